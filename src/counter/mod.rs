//! The options of a count, and the problem that they settle on.

mod divide;
mod problem;
mod settle;
mod sharded;

pub use sharded::{ShardCounter, Subtotal};

pub(crate) use problem::Purpose;

use crate::controls::{Callback, Controls, controls};
use crate::{Board, Engine, Estimate, Notice, Report, Result, Shard};
use settle::Intent;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A count, with its options.
///
/// ```
/// use nqueens::{Counter, Engine};
///
/// let mut shares = Vec::new();
/// let counter = Counter::new(12).engine(Engine::Search).threads(4).unique(true);
/// let report = counter.on_progress(|progress| shares.push(progress.fraction)).run()?;
/// assert_eq!(report.solutions, 14_200);
/// assert_eq!(report.unique.map(|unique| unique.solutions), Some(1_787));
/// assert_eq!(shares.last(), Some(&1.0));
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Debug, Default, derive_setters::Setters)]
#[setters(strip_option)]
#[must_use = "nothing is counted until `run` is called"]
pub struct Counter<'a> {
    /// Counts the completions of a board, whose size must be `n`.
    board: Option<Board>,
    /// Chooses the engine.
    engine: Engine,
    /// How many rows [`Engine::Search`] enumerates into pieces. It takes at least one, and stops
    /// above the last row or at some millions of pieces.
    depth: Option<u32>,
    /// Also counts up to rotation and reflection.
    unique: bool,
    /// Also counts by the column of the top row's queen.
    by_column: bool,
    /// Also counts the solutions with a queen on each square.
    by_square: bool,
    /// Also counts the solutions below each legal placement of so many top rows, as
    /// [`Tree::divide`](crate::Tree::divide) does.
    divide: Option<u32>,
    /// Also counts the legal placements of the top 0, 1, … N rows, as [`Tree::nodes`](crate::Tree::nodes) does.
    nodes: bool,
    /// Also counts with the other engine, and compares.
    cross_check: bool,
    /// The newest format, 1 or 2, that a checkpoint may have. The shards of one count must all have
    /// the same: [`Checkpoints::format_of`](crate::Checkpoints::format_of) tells what the others have.
    checkpoint_format: Option<u32>,
    #[setters(skip)]
    checkpoint: Option<PathBuf>,
    #[setters(skip)]
    n: u32,
    #[setters(skip)]
    controls: Controls<'a>,
}

impl<'a> Counter<'a> {
    /// A count of the solutions on an empty board of `n` × `n` squares.
    pub fn new(n: u32) -> Self {
        Self { n, ..Self::default() }
    }

    controls!(threads, simd, cancel_with, on_progress);

    /// Calls `callback` with what a user should hear, perhaps from another thread. To tell whether
    /// it will be long, a large count first samples for a moment.
    pub fn on_notice(self, callback: impl FnMut(Notice) + Send + 'a) -> Self {
        Self { controls: Controls { on_notice: Callback::new(callback), ..self.controls }, ..self }
    }

    /// Records finished work in a file, and resumes from what the file has. The engine, the depth and
    /// the format are then the file's, unless they are chosen. Only the count itself is recorded, and no
    /// cross-check or symmetric count. For a [shard](Self::shard), `{shard}` in the name becomes its number.
    pub fn checkpoint(self, path: impl AsRef<Path>) -> Self {
        Self { checkpoint: Some(path.as_ref().to_owned()), ..self }
    }

    /// Counts, and checks the result against the published value where there is one.
    ///
    /// # Errors
    /// If an option is out of range or at odds with another, the machine cannot run the count, it
    /// is cancelled, or it fails a check. Also if the checkpoint is of another count, in use, or
    /// cannot be written.
    pub fn run(self) -> Result<Report> {
        self.count(None)?.checked()
    }

    /// Checks the options and the memory, and gives any [`Notice::Long`], but counts nothing.
    ///
    /// # Errors
    /// Those that [`run`](Self::run) would give before it counts.
    pub fn dry_run(self) -> Result {
        self.settled(None, Intent::Foresee, |job| job.look_ahead().map(drop))
    }

    /// Times samples of the count, for some seconds at most, and says what all of it should take.
    /// Work that the checkpoint has is left out.
    ///
    /// # Errors
    /// As for [`run`](Self::run), though nothing is checked.
    pub fn estimate(self) -> Result<Estimate> {
        self.estimate_for(Self::PATIENCE)
    }

    /// An [estimate](Self::estimate) that samples for up to `patience`.
    ///
    /// # Errors
    /// As for [`run`](Self::run), though nothing is checked.
    pub fn estimate_for(self, patience: Duration) -> Result<Estimate> {
        self.settled(None, Intent::Foresee, |job| job.foresee(patience))
    }

    /// How long an [estimate](Self::estimate) samples for, at most.
    pub const PATIENCE: Duration = Duration::from_secs(5);

    /// Counts all or one shard, and leaves the checking to the caller.
    fn count(self, shard: Option<Shard>) -> Result<Report> {
        let mut report = self.settled(shard, Intent::Count, |job| self.with_branches(&job))?;
        let top_row = report.by_square.as_ref().map(|rows| rows.first().cloned().unwrap_or_default());
        report.by_column = report.by_column.or(top_row).filter(|_| self.by_column);
        Ok(report)
    }
}
