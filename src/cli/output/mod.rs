//! Everything that is printed. Results go to standard output, and all else through [`note`].

pub(super) mod benchmark;
pub(super) mod boards;
pub(super) mod counts;
pub(super) mod progress;
mod svg;
pub(super) mod table;
pub(super) mod units;

use crate::text::printable;
use std::fmt::Display;
use std::io::{self, Write};

/// Prints one line on standard error. It may hold text from outside, and nobody may be listening.
pub(super) fn note(line: impl Display) {
    let _ = io::stderr().write_all(format!("{}\n", printable(&line.to_string())).as_bytes());
}

/// Prints one line of results, which may hold text from outside.
pub(super) fn print_line(line: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable(&line.to_string()))
}
