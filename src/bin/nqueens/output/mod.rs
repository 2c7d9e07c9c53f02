//! Everything that is printed. Results go to standard output, and all else to standard error.

pub(super) mod file;
pub(super) mod progress;
mod render;
pub(super) mod solutions;
mod table;
pub(super) mod units;

pub(super) use render::{Block, Format, Printable, Series};
pub(super) use table::{Cell, Table, unquoted};

use std::fmt::Display;
use std::io::{self, Write};

/// Replaces what could steer a terminal, break a line or reorder it, with its escape.
pub(super) fn printable(text: &str) -> String {
    let steers = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    let mut shown = String::with_capacity(text.len());
    text.chars().for_each(|c| if steers(c) { shown.extend(c.escape_default()) } else { shown.push(c) });
    shown
}

/// Prints results that are ready to be shown.
pub(super) fn print(text: impl AsRef<[u8]>) -> io::Result<()> {
    progress::make_way();
    io::stdout().write_all(text.as_ref())
}

/// Prints one line of results, which may hold text from outside.
pub(super) fn print_line(line: impl Display) -> io::Result<()> {
    print(printable(&line.to_string()) + "\n")
}

/// Prints one line on standard error. It may hold text from outside, and nobody may be listening.
pub(super) fn note(line: impl Display) {
    progress::make_way();
    let _ = io::stderr().write_all(format!("{}\n", printable(&line.to_string())).as_bytes());
}

#[cfg(test)]
mod tests;
