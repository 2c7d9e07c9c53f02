//! Cuts a stream into phrases. A phrase is a line, except that a list of numbers in brackets may take any
//! number of lines, and that a very long line is cut before a bracket.

use crate::Error;
use crate::read::text::{Line, Lines, too_large, unreadable};
use std::io::Read;

const MOST_MEBIBYTES: usize = 128;
const LONG_LINE: usize = 1 << 16;

/// Gives `take` each phrase with its first line, and whether its last line ends with it.
pub(super) fn each(
    file: impl Read,
    mut take: impl FnMut(usize, &str, bool) -> Result<(), Error>,
) -> Result<(), Error> {
    let (mut lines, mut held, mut start) = (Lines::new(file, LONG_LINE), String::new(), 1);
    while let Some(Line { number, text, ended }) = lines.next().map_err(unreadable)? {
        if number > u32::MAX as usize || held.len() + text.len() > MOST_MEBIBYTES << 20 {
            return Err(too_large(format!("{MOST_MEBIBYTES} MiB for one solution, and {} lines", u32::MAX)));
        }
        // A list is open if only numbers follow its bracket, whether that is on this line or held.
        let bracket = memchr::memrchr2(b'[', b'(', text.as_bytes());
        let is_open = (bracket.is_some() || held.starts_with(['[', '(']))
            && are_numbers(&text[bracket.map_or(0, |at| at + 1)..]);
        let goes_on = is_open || !ended && text.len() >= LONG_LINE;
        start = if held.is_empty() { number } else { start };
        if !goes_on && held.is_empty() {
            take(number, text, true)?;
            continue;
        }
        let end = if goes_on { bracket } else { Some(text.len()) };
        if let Some(end) = end {
            take(start, &(std::mem::take(&mut held) + &text[..end]), !goes_on)?;
            start = number;
        }
        held.extend([&text[end.unwrap_or(0)..], if goes_on && ended { "  " } else { "" }]);
    }
    take(start, &held, true)
}

fn are_numbers(text: &str) -> bool {
    let rest = text.trim_end_matches(|c| matches!(c, '0'..='9' | '-' | '.' | ',' | ' ' | '\t'));
    ["", "null", "None"].contains(&rest.trim_start())
}
