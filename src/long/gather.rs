//! The records of several checkpoints of one problem, as one table.

use super::format::Header;
use super::reader::{self, Contents, Damage};
use super::shard::Shard;
use crate::engine::Route;
use crate::run::{Ledger, PieceState};
use crate::{Error, Simd};
use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::path::PathBuf;
use std::time::Duration;

/// A piece's subtotal, and the first file that has it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    pub(super) piece: u64,
    pub(super) file: usize,
    pub(super) subtotal: u128,
}

pub(crate) struct Gathered<'a> {
    /// As for a single checkpoint of the whole problem.
    pub(crate) header: Header,
    pub(crate) damage: Vec<Damage>,
    pub(super) paths: &'a [PathBuf],
    /// By piece, each once.
    pub(super) entries: Vec<Entry>,
    elapsed: HashMap<Shard, Duration>,
}

impl<'a> Gathered<'a> {
    pub(crate) fn read(paths: &'a [PathBuf]) -> Result<Self, Error> {
        let mut first: Option<Header> = None;
        let (mut damage, mut entries, mut elapsed) = (Vec::new(), Vec::new(), HashMap::new());
        for (file, path) in paths.iter().enumerate() {
            let contents = Contents::read(path, reader::open(path, File::options().read(true))?)?;
            let whole = Header { shard: Shard::WHOLE, ..contents.header.clone() };
            if let Some([found, expected]) = whole.difference(first.get_or_insert_with(|| whole.clone())) {
                return Err(Error::in_file(
                    path,
                    format_args!("this checkpoint has {found}, but {} has {expected}", paths[0].display()),
                ));
            }
            damage.extend(contents.damage(path));
            let longest: &mut Duration = elapsed.entry(contents.header.shard).or_default();
            for record in contents.records {
                *longest = record.elapsed.max(*longest);
                entries.push(Entry { piece: record.piece, file, subtotal: record.subtotal });
            }
        }
        let header = first.ok_or_else(|| Error::Invalid("no checkpoint was named".to_owned()))?;
        header.plan(Simd::Portable, Route::Fastest).map_err(|cause| Error::in_file(&paths[0], cause))?;

        entries.sort_unstable();
        if let Some([a, b]) = entries
            .windows(2)
            .find(|pair| pair[0].piece == pair[1].piece && pair[0].subtotal != pair[1].subtotal)
        {
            let [first, second] =
                [a, b].map(|entry| format!("{} in {}", entry.subtotal, paths[entry.file].display()));
            return Err(Error::Invalid(format!(
                "piece {} has two values: {first}, and {second}; audit each file to see which is wrong",
                a.piece
            )));
        }
        entries.dedup_by_key(|entry| entry.piece);
        Ok(Self { header, damage, paths, entries, elapsed })
    }

    pub(super) fn find(&self, piece: u64) -> Option<Entry> {
        self.entries.binary_search_by_key(&piece, |entry| entry.piece).ok().map(|place| self.entries[place])
    }

    pub(crate) fn missing_pieces(&self) -> u64 {
        self.header.pieces - self.entries.len() as u64
    }

    /// The shards that would supply the missing pieces, in the finest sharding that any file has.
    pub(crate) fn missing_shards(&self) -> Vec<Shard> {
        let count = self.elapsed.keys().map(|shard| shard.count()).max().unwrap_or(1);
        let mut present = self.entries.iter().map(|entry| entry.piece).peekable();
        let mut missing = BTreeSet::new();
        for piece in (0..self.header.pieces).filter(|piece| present.next_if_eq(piece).is_none()) {
            missing.insert(Shard::owning(piece, count));
        }
        missing.into_iter().collect()
    }
}

impl Ledger for Gathered<'_> {
    fn state(&self, piece: u64) -> PieceState {
        self.find(piece).map_or(PieceState::Elsewhere, |entry| PieceState::Done(entry.subtotal))
    }

    /// The time of all the shards together.
    fn earlier(&self) -> Duration {
        self.elapsed.values().fold(Duration::ZERO, |sum, &elapsed| sum.saturating_add(elapsed))
    }
}
