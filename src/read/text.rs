//! From bytes to numbered lines, and from those to messages.

use crate::Error;
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Read};

/// What a byte that is not UTF-8 becomes.
pub(crate) const UNDECODED: char = char::REPLACEMENT_CHARACTER;
pub(crate) const SAVE_AS_UTF8: &str = "this is not text in UTF-8: save the file as UTF-8";
const MOST_LINES: usize = 1 << 20;

/// The lines of UTF-8, or of UTF-16 with a byte-order mark, whichever of LF, CRLF and CR ends them.
pub(crate) struct Lines<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    /// A line of more bytes may come in parts, which have one number.
    longest: usize,
    /// What has been read, with LF for each line end, and where the next line starts in it.
    text: String,
    start: usize,
    number: usize,
    is_after_return: bool,
}

pub(crate) struct Line<'a> {
    /// From 1.
    pub(crate) number: usize,
    pub(crate) text: &'a str,
    /// Whether a line end follows it.
    pub(crate) ended: bool,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(source: impl Read + 'a, longest: usize) -> Self {
        let utf8 = DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).build(source);
        let source = BufReader::with_capacity(1 << 16, Box::new(utf8) as Box<dyn Read>);
        Self { source, longest, text: String::new(), start: 0, number: 1, is_after_return: false }
    }

    #[inline(always)]
    pub(crate) fn next(&mut self) -> io::Result<Option<Line<'_>>> {
        let length = loop {
            let length = memchr::memchr(b'\n', &self.text.as_bytes()[self.start..]);
            if length.is_some() || self.text.len() - self.start >= self.longest || !self.read_more()? {
                break length;
            }
        };
        let (rest, number, ended) = (&self.text[self.start..], self.number, length.is_some());
        let text = &rest[..length.unwrap_or(rest.len())];
        self.start += text.len() + usize::from(ended);
        self.number += usize::from(ended);
        Ok((ended || !text.is_empty()).then_some(Line { number, text, ended }))
    }

    /// Returns whether there was more. The decoder gives only whole characters.
    fn read_more(&mut self) -> io::Result<bool> {
        let more = str::from_utf8(self.source.fill_buf()?).map_err(io::Error::other)?;
        let (length, more) =
            (more.len(), more.strip_prefix('\n').filter(|_| self.is_after_return).unwrap_or(more));
        self.text.drain(..std::mem::take(&mut self.start));
        self.text += &pattern!("\r\n?").replace_all(more, "\n");
        self.is_after_return = more.ends_with('\r');
        self.source.consume(length);
        Ok(length > 0)
    }
}

/// All the text of a file of at most `mebibytes`, with LF for each line end.
///
/// # Errors
/// If it is larger, or is no text.
pub fn whole(source: impl Read, mebibytes: usize) -> Result<String, Error> {
    let mut bytes = Vec::new();
    source.take((mebibytes << 20) as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() > mebibytes << 20 {
        return Err(too_large(format_args!("{mebibytes} MiB")));
    }
    let (mut lines, mut all) = (Lines::new(&bytes[..], 1 << 16), String::new());
    while let Some(Line { number, text, ended }) = lines.next().map_err(unreadable)? {
        if text.contains('\0') {
            return Err(on_line(number, SAVE_AS_UTF8));
        } else if number > MOST_LINES {
            return Err(too_large(format_args!("{MOST_LINES} lines")));
        }
        all.extend([&*visible(text), if ended { "\n" } else { "" }]);
    }
    Ok(all)
}

/// Text without a terminal's colours, or the marks that editors and web pages leave and nobody sees.
pub(super) fn visible(text: &str) -> Cow<'_, str> {
    pattern!(r"\x1b\[[0-9;]*[a-zA-Z]|[\x1a\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]").replace_all(text, "")
}

pub(super) fn has_digit(text: &str) -> bool {
    text.contains(char::is_numeric)
}

pub(super) fn too_large(limit: impl Display) -> Error {
    Error::Invalid(format!("this is too large: the limit is {limit}"))
}

pub(super) fn unreadable(cause: io::Error) -> Error {
    Error::Invalid(cause.to_string())
}

pub(super) fn on_line(number: usize, cause: impl Display) -> Error {
    Error::Invalid(format!("line {number}: {cause}"))
}
