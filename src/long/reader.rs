//! Reads a checkpoint, and finds what in it is damaged.

use super::format::{Header, Record};
use crate::Error;
use std::fmt;
use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

/// All of N = 32 in one file would be about 6 GB.
const MAX_FILE_BYTES: u64 = 64 << 30;
/// The longest header, with a board of size 32, is about 1,200 bytes.
const MAX_LINE_BYTES: u64 = 4096;
/// A file with more damaged lines than this is not worth salvaging.
const MAX_DAMAGED_LINES: usize = 1 << 20;

pub(super) struct Contents {
    pub(super) header: Header,
    pub(super) records: Vec<Record>,
    /// The number of each damaged line, and its bytes without the line end.
    pub(super) damaged: Vec<(usize, Range<u64>)>,
    pub(super) ends_with_newline: bool,
}

/// The lines of a file that were ignored.
pub(crate) struct Damage {
    path: PathBuf,
    lines: Vec<usize>,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMED: usize = 10;
        let named: Vec<String> = self.lines.iter().take(NAMED).map(usize::to_string).collect();
        let more = if self.lines.len() > NAMED {
            format!(" and {} more", self.lines.len() - NAMED)
        } else {
            String::new()
        };
        write!(f, "{}: damaged or cut-off record on line {}{more}", self.path.display(), named.join(", "))
    }
}

/// Opens a file that could be a checkpoint. Opening a pipe would wait for ever.
pub(super) fn open(path: &Path, options: &OpenOptions) -> Result<File, Error> {
    let metadata = path.metadata().map_err(Error::io(path))?;
    if !metadata.is_file() {
        return Err(Error::in_file(path, "this is not a checkpoint, which is an ordinary file"));
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(Error::in_file(
            path,
            format_args!("a checkpoint takes at most {} GiB", MAX_FILE_BYTES >> 30),
        ));
    }
    options.open(path).map_err(Error::io(path))
}

impl Contents {
    pub(super) fn read(path: &Path, file: impl Read) -> Result<Self, Error> {
        let mut lines = Lines { reader: BufReader::new(file), bytes: Vec::new(), next_start: 0, ended: true };
        let first = lines.next().map_err(Error::io(path))?.map(|(text, _)| text).unwrap_or_default();
        let header = Header::parse(first.trim_start_matches('\u{feff}'))
            .map_err(|cause| Error::in_file(path, cause))?;
        let seal = header.seal();
        let (mut records, mut damaged, mut number) = (Vec::new(), Vec::new(), 2);
        while let Some((text, bytes)) = lines.next().map_err(Error::io(path))? {
            match Record::parse(&text, seal) {
                Some(record) if header.has_piece(record.piece) => records.push(record),
                Some(Record { piece, .. }) => {
                    return Err(Error::in_file(
                        path,
                        format_args!("line {number}: piece {piece} is not one of shard {}", header.shard),
                    ));
                }
                None if text.is_empty() => {}
                None if Header::parse(&text).is_ok() => {
                    return Err(Error::in_file(
                        path,
                        format_args!(
                            "line {number}: a second checkpoint starts here; give them as separate files"
                        ),
                    ));
                }
                None if damaged.len() == MAX_DAMAGED_LINES => {
                    return Err(Error::in_file(path, "too much of this checkpoint is damaged"));
                }
                None => damaged.push((number, bytes)),
            }
            number += usize::from(lines.ended);
        }
        Ok(Self { header, records, damaged, ends_with_newline: lines.ended })
    }

    pub(super) fn damage(&self, path: &Path) -> Option<Damage> {
        let lines: Vec<usize> = self.damaged.iter().map(|(number, _)| *number).collect();
        (!lines.is_empty()).then(|| Damage { path: path.to_owned(), lines })
    }
}

struct Lines<R> {
    reader: BufReader<R>,
    bytes: Vec<u8>,
    next_start: u64,
    /// Whether the last line had a line end.
    ended: bool,
}

impl<R: Read> Lines<R> {
    /// A line without its trailing space, and where that is in the file. A line that is too long
    /// comes in parts.
    fn next(&mut self) -> io::Result<Option<(String, Range<u64>)>> {
        self.bytes.clear();
        if (&mut self.reader).take(MAX_LINE_BYTES).read_until(b'\n', &mut self.bytes)? == 0 {
            return Ok(None);
        }
        let start = self.next_start;
        self.next_start += self.bytes.len() as u64;
        self.ended = self.bytes.ends_with(b"\n");
        let text = self.bytes.trim_ascii_end();
        Ok(Some((String::from_utf8_lossy(text).into_owned(), start..start + text.len() as u64)))
    }
}
