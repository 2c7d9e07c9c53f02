//! The checkpoints of one count, to add up or to audit.

use super::audit::{Audit, audit};
use super::reader::Reader;
use super::recorded::Recorded;
use super::shard::Shard;
use super::status::{ShardState, Status, status};
use crate::controls::{Controls, controls};
use crate::machine::in_pool;
use crate::run::Job;
use crate::{Damage, Engine, Error, Report, Result, Unique};
use std::path::{Path, PathBuf};

/// Adds up the checkpoints of one count, and checks the total as [`Counter::run`](crate::Counter::run) does.
///
/// ```
/// use nqueens::{Counter, Shard};
///
/// # let folder = tempfile::tempdir().unwrap();
/// let paths = ["a.ckpt", "b.ckpt"].map(|name| folder.path().join(name));
/// for (index, path) in (1..).zip(&paths) {
///     Counter::new(12).checkpoint(path).shard(Shard::new(index, 2)?).run()?;
/// }
/// assert_eq!(nqueens::merge(&paths)?.solutions, 14_200);
/// # Ok::<(), nqueens::Error>(())
/// ```
///
/// # Errors
/// As for [`Checkpoints::read`] and [`Checkpoints::merge`].
pub fn merge(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Report> {
    Checkpoints::read(paths)?.merge()
}

/// What the checkpoints of one count have recorded. They may be of any shards, and still in use.
/// The options are those of [`Counter`](crate::Counter).
#[must_use = "nothing is checked until `status`, `merge` or `audit` is called"]
pub struct Checkpoints<'a> {
    recorded: Recorded,
    unique: bool,
    controls: Controls<'a>,
}

impl<'a> Checkpoints<'a> {
    /// Reads the files, and changes none.
    ///
    /// # Errors
    /// If one is no checkpoint, is of another count than the first, or contradicts any.
    pub fn read(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
        Ok(Self { recorded: Recorded::gather(&paths)?, unique: false, controls: Controls::default() })
    }

    /// The format of one file, from its header alone.
    ///
    /// # Errors
    /// If it is no checkpoint that this program can read.
    pub fn format_of(path: impl AsRef<Path>) -> Result<u32> {
        Ok(Reader::header_of(path.as_ref())?.format())
    }

    /// The size of the board.
    pub fn n(&self) -> u32 {
        self.recorded.header.problem.n()
    }

    /// The engine that counted.
    pub fn engine(&self) -> Engine {
        self.recorded.header.problem.engine()
    }

    /// How many pieces the whole count has.
    pub fn pieces(&self) -> u64 {
        self.recorded.header.pieces
    }

    /// How many of them are recorded.
    pub fn records(&self) -> u64 {
        self.recorded.entries.len() as u64
    }

    /// The shard of each file, in order. A count that was not sharded is 1/1.
    pub fn shards(&self) -> impl Iterator<Item = Shard> {
        self.recorded.sources.iter().map(|source| source.shard)
    }

    /// The lines that were ignored.
    pub fn damage(&self) -> impl Iterator<Item = &Damage> {
        self.recorded.sources.iter().filter_map(|source| source.damage.as_ref())
    }

    /// How far each shard had come when the files were read, and how long the rest should take.
    ///
    /// ```
    /// use nqueens::{Checkpoints, Counter, Shard, ShardState};
    ///
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("first.ckpt");
    /// Counter::new(14).checkpoint(&path).shard(Shard::new(1, 2)?).run()?;
    /// let status = Checkpoints::read([&path])?.status()?;
    /// assert!(!status.complete && (0.3..0.7).contains(&status.done));
    /// assert_eq!(status.shards[1].state, ShardState::Missing);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the headers give another number of pieces than their count has.
    pub fn status(&self) -> Result<Status> {
        status(&self.recorded)
    }

    controls!(threads, simd, cancel_with, on_progress);

    /// Has a merge also count up to rotation and reflection.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Adds the records up, and checks the total. The report's time is that of all shards together,
    /// but its vector path and threads are only the merge's.
    ///
    /// # Errors
    /// [`Error::Incomplete`] if a piece is missing, and otherwise as for [`Counter::run`](crate::Counter::run).
    pub fn merge(self) -> Result<Report> {
        let (missing, pieces) = (self.pieces() - self.records(), self.pieces());
        if missing > 0 {
            let (status, finest) = (Box::new(self.status()?), self.shards().map(Shard::count).max());
            let unfinished = status.shards.iter().filter(|shard| shard.state != ShardState::Done);
            let shards = unfinished.map(|status| status.shard).filter(|shard| Some(shard.count()) == finest);
            return Err(Error::Incomplete { missing, pieces, shards: shards.collect(), status });
        }
        let Self { recorded: ref ledger, unique, ref controls } = self;
        let problem = &ledger.header.problem;
        Unique::admit(unique, &problem.board)?;
        // With every piece done, a count only adds them up and goes on to its later stages.
        let job = Job { problem, ledger, controls, unique, cross_check: false, nodes: false };
        in_pool(controls.threads, || job.run())?.checked()
    }

    /// Counts `sample` random records again, or all, by another route than the one that made them.
    /// The same `seed` makes the same choices.
    ///
    /// # Errors
    /// If there is no record, the machine cannot run it, or it is cancelled before it has found any
    /// fault. A fault is no error, but one of the [`Audit::findings`].
    pub fn audit(self, sample: Option<usize>, seed: u64) -> Result<Audit> {
        if self.records() == 0 && self.pieces() > 0 && self.damage().next().is_none() {
            bail!(Invalid, "there is no record to audit");
        }
        let Self { recorded, controls, .. } = &self;
        in_pool(controls.threads, || audit(recorded, controls, sample.unwrap_or(usize::MAX), seed))
    }
}

impl std::fmt::Debug for Checkpoints<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Checkpoints").field("header", &self.recorded.header).finish_non_exhaustive()
    }
}
