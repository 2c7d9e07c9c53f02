//! Reads a checkpoint, and finds what in it is damaged.

use super::format::{Header, MAGIC, Record};
use crate::cancel::Stop;
use crate::read::text::{Lines, SAVE_AS_UTF8};
use crate::{Error, Result};
use std::io::{self, Read};
use std::path::Path;

/// A file with more damaged lines than this is not worth salvaging.
const MAX_DAMAGED_LINES: usize = 1 << 20;

/// A checkpoint whose header has been read.
pub(crate) struct Reader<'a> {
    pub(super) path: &'a Path,
    pub(super) header: Header,
    /// Of the lines so far.
    pub(super) damaged_lines: Vec<usize>,
    pub(super) ending: Ending,
    lines: Lines<'a>,
}

/// What a file ends with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ending {
    LineEnd,
    /// So many bytes of a record that was being written.
    Torn(u64),
    /// Any other text.
    Open,
}

impl<'a> Reader<'a> {
    pub(super) fn new(path: &'a Path, file: impl Read + 'a) -> Result<Self> {
        let mut lines = Lines::new(file);
        let (mut first, mut ended) = (String::new(), true);
        for _ in 0..MAX_DAMAGED_LINES {
            let Some(line) = lines.next().map_err(unreadable(path))? else { break };
            (first, ended) = (trimmed(line.text).to_owned(), line.ended);
            if !first.is_empty() {
                break;
            }
        }
        if !first.starts_with(MAGIC) && first.replace('\0', "").starts_with(MAGIC) {
            bail_in!(path, "{SAVE_AS_UTF8}");
        }
        let header = Header::parse(&first, path)?;
        let ending = if ended { Ending::LineEnd } else { Ending::Open };
        Ok(Self { path, header, damaged_lines: Vec::new(), ending, lines })
    }

    /// The header of a file, which is neither locked nor changed.
    pub(crate) fn header_of(path: &Path) -> Result<Header> {
        Ok(Reader::new(path, super::file::open_to_read(path)?)?.header)
    }

    /// Reads the rest, and hands over each record.
    pub(super) fn records(&mut self, stop: &Stop, mut take: impl FnMut(Record) -> Result) -> Result {
        let (path, seal, shard) = (self.path, self.header.seal(), self.header.shard);
        // A line that is too long comes in parts, and each of them counts.
        let mut damaged = 0;
        while let Some(line) = self.lines.next().map_err(unreadable(path))? {
            stop.poll()?;
            let (text, at, starts_line) = (trimmed(line.text), line.number, self.ending == Ending::LineEnd);
            self.ending = if line.ended { Ending::LineEnd } else { Ending::Open };
            match Record::parse(text, seal, self.header.problem.eighths()) {
                Some(record) if self.header.has_piece(record.piece) => take(record)?,
                Some(stray) => bail_in!(path, "line {at}: piece {} is not one of shard {shard}", stray.piece),
                None if text.is_empty() => {}
                None if text.contains(MAGIC) => {
                    bail_in!(path, "line {at}: a second checkpoint starts here; give them as separate files")
                }
                None if damaged == MAX_DAMAGED_LINES => {
                    bail_in!(path, "too much of this checkpoint is damaged")
                }
                None => {
                    damaged += 1;
                    self.damaged_lines.extend((self.damaged_lines.last() != Some(&at)).then_some(at));
                    if starts_line && !line.ended && Record::could_start_with(line.text) {
                        self.ending = Ending::Torn(line.text.len() as u64);
                    }
                }
            }
        }
        Ok(())
    }
}

/// Without the spaces and byte-order marks that editors leave.
fn trimmed(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim_ascii_end()
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> Error {
    const LOCKED: &str = "a running count may have it locked; wait for that to end";
    move |cause| match cause.kind() {
        // The file did open. On SMB, a lock keeps readers out as well.
        io::ErrorKind::PermissionDenied => Error::in_file(path, format_args!("{cause}: {LOCKED}")),
        _ => Error::io(path)(cause),
    }
}
