//! Everything that is printed. Results go to standard output, and all else to standard error.

pub(super) mod file;
pub(super) mod progress;
mod render;
mod table;
pub(super) mod units;

pub(super) use render::{Block, Format, Printable, Series};
pub(super) use table::{Cell, Table, unquoted};

use crate::failure::Outcome;
use std::fmt::Display;
use std::io::{self, Write};

/// The largest board that is drawn square by square.
pub(super) const LARGEST_DRAWN: u32 = 1000;

/// Replaces what could steer a terminal, break a line or reorder it, with its escape.
pub(super) fn printable(text: &str) -> String {
    let steers = |c: char| {
        c.is_control() || matches!(u32::from(c), 0x2028..=0x202e | 0x2066..=0x2069 | 0xfffe | 0xffff)
    };
    let mut shown = String::with_capacity(text.len());
    text.chars().for_each(|c| if steers(c) { shown.extend(c.escape_default()) } else { shown.push(c) });
    shown
}

/// Prints results that are ready to be shown.
pub(super) fn print(text: impl AsRef<[u8]>) -> Outcome {
    progress::make_way();
    Ok(io::stdout().write_all(text.as_ref())?)
}

/// Prints one line of results, which may hold text from outside.
pub(super) fn print_line(line: impl Display) -> Outcome {
    print(printable(&line.to_string()) + "\n")
}

/// Prints one line on standard error. It may hold text from outside, and nobody may be listening.
pub(super) fn note(line: impl Display) {
    progress::make_way();
    let _ = io::stderr().write_all(format!("{}\n", printable(&line.to_string())).as_bytes());
}

#[cfg(test)]
mod tests;
