//! Records the compiler's version, which benchmark reports name.

use std::process::Command;

fn main() {
    let compiler = std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let output = Command::new(compiler).arg("--version").output();
    let version =
        output.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default();
    println!("cargo::rustc-env=NQUEENS_COMPILER={}", version.trim());
    println!("cargo::rerun-if-changed=build.rs");
}
