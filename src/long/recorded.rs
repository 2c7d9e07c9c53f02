//! The records of one or more checkpoints of one problem, as one table.

use super::file;
use super::format::{Header, Record};
use super::reader::Reader;
use super::shard::Shard;
use crate::cancel::Stop;
use crate::engine::{Outcome, Route};
use crate::run::{Ledger, PieceState};
use crate::{Damage, Error, Result, Simd};
use itertools::Itertools;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

const AUDIT: &str = "audit each file to see which is wrong";

/// A piece's subtotal, and the first file that has it. There can be millions, so it takes 20 bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    piece: u32,
    file: u32,
    subtotal: [u8; 12],
}

impl Entry {
    fn new(record: &Record, file: usize) -> Self {
        let bytes = record.outcome.subtotal.to_le_bytes();
        let piece = record.piece.try_into().expect("a header that fits its problem has under 2³² pieces");
        Self { piece, file: file as u32, subtotal: std::array::from_fn(|byte| bytes[byte]) }
    }

    pub(super) fn piece(self) -> u64 {
        self.piece.into()
    }

    pub(super) fn subtotal(self) -> u128 {
        self.subtotal.iter().rev().fold(0, |high, &byte| high << 8 | u128::from(byte))
    }
}

/// One of the files.
pub(super) struct Source {
    pub(super) path: PathBuf,
    pub(super) shard: Shard,
    pub(super) damage: Option<Damage>,
    pub(super) elapsed: Duration,
    /// Whether a count had it locked when it was opened.
    pub(super) is_in_use: bool,
}

/// The work that earlier runs finished.
pub(crate) struct Recorded {
    /// Its shard is the work that they set out to do.
    pub(crate) header: Header,
    pub(super) sources: Vec<Source>,
    /// By piece, each once.
    pub(super) entries: Vec<Entry>,
    /// By piece, in a count by column or by square.
    eighths: HashMap<u64, Vec<u128>>,
}

impl Recorded {
    /// Reads the checkpoints of any shards of one problem, as the work on all of it.
    pub(super) fn gather(paths: &[PathBuf]) -> Result<Self> {
        const OTHER_FORMAT: &str = ". Formats 1 and 2 cut a count into different pieces, so move the shards of one \
            format away, and count them again with --checkpoint-format set to the other";
        let mut gathered: Option<Self> = None;
        for path in paths {
            // A count that ends after this has written all its records by the time that they are read.
            let is_in_use = file::is_in_use(path);
            let mut reader = Reader::new(path, file::open_to_read(path)?)?;
            let header = Header { shard: Shard::WHOLE, ..reader.header.clone() };
            let recorded = match &mut gathered {
                Some(recorded) => recorded,
                None => gathered.insert(Self::nothing(path, header.clone())?),
            };
            if let Some([found, expected]) = header.difference(&recorded.header) {
                let is_same_board = header.problem.board == recorded.header.problem.board;
                let is_cut_apart = is_same_board && header.format() != recorded.header.format();
                let (first, advice) = (paths[0].display(), if is_cut_apart { OTHER_FORMAT } else { "" });
                bail_in!(path, "this checkpoint has {found}, but {first} has {expected}{advice}");
            }
            recorded.add(&mut reader, is_in_use, &Stop::default())?;
        }
        gathered.ok_or_else(|| Error::Invalid("no checkpoint was named".to_owned()))?.sorted()
    }

    /// Reads a checkpoint without locking or changing it. It must have the `expected` header.
    pub(crate) fn peek(path: &Path, expected: &Header, stop: &Stop) -> Result<Self> {
        Self::accept(&mut Reader::new(path, file::open_to_read(path)?)?, expected, stop)
    }

    /// Reads one checkpoint, which must have the `expected` header.
    pub(super) fn accept(reader: &mut Reader, expected: &Header, stop: &Stop) -> Result<Self> {
        let mut recorded = Self::nothing(reader.path, reader.header.clone())?;
        if let Some([found, expected]) = reader.header.difference(expected) {
            let advice = "change the options, or name another file";
            bail_in!(reader.path, "this checkpoint is for another count ({found}, not {expected}): {advice}");
        }
        recorded.add(reader, false, stop)?;
        recorded.sorted()
    }

    /// No work yet on the `header` of a file, if that header fits its own problem.
    fn nothing(path: &Path, header: Header) -> Result<Self> {
        header.plan(Simd::Portable, Route::Fastest).map_err(|cause| Error::in_file(path, cause))?;
        Ok(Self { header, sources: Vec::new(), entries: Vec::new(), eighths: HashMap::new() })
    }

    fn add(&mut self, reader: &mut Reader, is_in_use: bool, stop: &Stop) -> Result {
        let (path, shard, mut elapsed) = (reader.path, reader.header.shard, Duration::ZERO);
        reader.records(stop, |record| {
            const SIZE: usize = size_of::<Entry>();
            let len = self.entries.len();
            if len == self.entries.capacity() && self.entries.try_reserve_exact(1024 + len / 4).is_err() {
                bail_in!(path, "out of memory after {len} records, which take {SIZE} bytes each: allow more");
            }
            self.entries.push(Entry::new(&record, self.sources.len()));
            elapsed = elapsed.max(record.elapsed);
            let Record { piece, outcome: Outcome { eighths, .. }, .. } = record;
            if !eighths.is_empty() && *self.eighths.entry(piece).or_insert(eighths.clone()) != eighths {
                bail_in!(path, "piece {piece} has other counts here than in an earlier record: {AUDIT}");
            }
            Ok(())
        })?;
        let lines = std::mem::take(&mut reader.damaged_lines);
        let damage = (!lines.is_empty()).then(|| Damage { path: path.to_owned(), lines });
        self.sources.push(Source { path: path.to_owned(), shard, damage, elapsed, is_in_use });
        Ok(())
    }

    fn sorted(mut self) -> Result<Self> {
        self.entries.sort_unstable();
        let mut neighbours = self.entries.iter().copied().tuple_windows();
        if let Some((a, b)) = neighbours.find(|(a, b)| a.piece == b.piece && a.subtotal != b.subtotal) {
            let (fault, first, second) =
                (format!("piece {} has two values", a.piece), a.subtotal(), b.subtotal());
            let [here, there] = [a, b].map(|entry| self.path_of(entry).display());
            if a.file == b.file {
                bail!(Invalid, "{here}: {fault}, {first} and {second}: delete both lines to count it again");
            }
            bail!(Invalid, "{fault}: {first} in {here}, and {second} in {there}; {AUDIT}");
        }
        self.entries.dedup_by_key(|entry| entry.piece);
        self.entries.shrink_to_fit();
        Ok(self)
    }

    pub(super) fn path_of(&self, entry: Entry) -> &Path {
        &self.sources[entry.file as usize].path
    }

    pub(super) fn find(&self, piece: u64) -> Option<Entry> {
        self.entries.binary_search_by_key(&piece, |entry| entry.piece()).ok().map(|place| self.entries[place])
    }

    pub(super) fn outcome(&self, entry: Entry) -> Outcome {
        let eighths = self.eighths.get(&entry.piece()).cloned().unwrap_or_default();
        Outcome { subtotal: entry.subtotal(), eighths }
    }

    pub(super) fn lacks_some_of(&self, shard: Shard) -> bool {
        self.header.pieces_of(shard).any(|piece| self.find(piece).is_none())
    }
}

impl Ledger for Recorded {
    fn state(&self, piece: u64) -> PieceState {
        let done = self.find(piece).map(|entry| PieceState::Done(self.outcome(entry)));
        done.unwrap_or_else(|| self.header.state(piece))
    }

    /// The time of all the shards together. Of two files of one shard, the longer counts.
    fn earlier(&self) -> Duration {
        let times = self.sources.iter().map(|source| (source.shard, source.elapsed));
        times.into_grouping_map().max().into_values().fold(Duration::ZERO, Duration::saturating_add)
    }
}
