//! The built command, from outside.

#[path = "../common/mod.rs"]
mod common;

mod bench;
mod count;
mod long;
#[cfg(unix)]
mod manual;
mod solve;
mod verify;
