//! From bytes to numbered lines, and from those to messages.

use crate::{Error, quoted::quoted};
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use lazy_regex::regex;
use std::io::{self, BufRead, BufReader, Read};
use std::{borrow::Cow, fmt::Display};

pub(crate) const SAVE_AS_UTF8: &str = "this is not text in UTF-8: save the file as UTF-8";
const MOST_LINES: usize = 1 << 20;
/// A line of more bytes may come in parts, which have one number. A checkpoint's longest record
/// is shorter: it has 1,025 counts, of under 30 digits each.
pub(crate) const LONG_LINE: usize = 1 << 15;

/// The lines of UTF-8, or of UTF-16 with a byte-order mark, whichever of LF, CRLF and CR ends them.
pub(crate) struct Lines<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    /// What has been read, and where the next line starts in it.
    text: String,
    start: usize,
    number: usize,
}

pub(crate) struct Line<'a> {
    /// From 1.
    pub(crate) number: usize,
    pub(crate) text: &'a str,
    /// Whether a line end follows it.
    pub(crate) ended: bool,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(source: impl Read + 'a) -> Self {
        let utf8 = DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).build(source);
        let source = BufReader::with_capacity(1 << 16, Box::new(utf8) as Box<dyn Read>);
        Self { source, text: String::new(), start: 0, number: 1 }
    }

    #[inline(always)]
    pub(crate) fn next(&mut self) -> io::Result<Option<Line<'_>>> {
        let length = loop {
            let rest = &self.text.as_bytes()[self.start..];
            let length = memchr::memchr2(b'\n', b'\r', rest);
            // A CR at the very end may be the first half of CRLF.
            if length.map_or(rest.len() >= LONG_LINE, |at| rest[at..] != *b"\r") || !self.read_more()? {
                break length;
            }
        };
        let (rest, number, ended) = (&self.text[self.start..], self.number, length.is_some());
        let (text, after) = rest.split_at(length.unwrap_or(rest.len()));
        self.start += text.len() + usize::from(ended) + usize::from(after.starts_with("\r\n"));
        self.number += usize::from(ended);
        Ok((ended || !text.is_empty()).then_some(Line { number, text, ended }))
    }

    /// Returns whether there was more. The decoder gives only whole characters.
    fn read_more(&mut self) -> io::Result<bool> {
        self.text.drain(..std::mem::take(&mut self.start));
        self.text += str::from_utf8(self.source.fill_buf()?).map_err(io::Error::other)?;
        let length = self.source.buffer().len();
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
    let read = source.take((mebibytes << 20) as u64 + 1).read_to_end(&mut bytes);
    let text = visible(&rewritten!(UTF_8.decode(&bytes).0, "\r\n?" => "\n")).into_owned();
    match text.lines().position(|line| line.contains('\0')) {
        _ if bytes.len() > mebibytes << 20 => Err(too_large(format_args!("{mebibytes} MiB"))),
        _ if text.lines().count() > MOST_LINES => Err(too_large(format_args!("{MOST_LINES} lines"))),
        Some(at) => Err(on_line(at + 1, SAVE_AS_UTF8)),
        None => read.map(|_| text).map_err(|cause| Error::Invalid(cause.to_string())),
    }
}

/// Text without a terminal's colours, or the marks that editors and web pages leave and nobody sees.
pub(super) fn visible(text: &str) -> Cow<'_, str> {
    regex!(r"\x1b\[[0-9;]*[a-zA-Z]|[\x1a\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]").replace_all(text, "")
}

/// Says that some text is `what`, unless its fault is in its encoding.
pub(super) fn objection(text: &str, what: &str) -> String {
    let is_undecoded = text.contains([char::REPLACEMENT_CHARACTER, '\0']);
    if is_undecoded { SAVE_AS_UTF8.to_owned() } else { format!("{} is {what}", quoted(text)) }
}

pub(super) fn has_digit(text: &str) -> bool {
    text.contains(char::is_numeric)
}

pub(super) fn too_large(limit: impl Display) -> Error {
    Error::Invalid(format!("this is too large: the limit is {limit}"))
}

pub(super) fn on_line(number: usize, cause: impl Display) -> Error {
    Error::Invalid(format!("line {number}: {cause}"))
}
