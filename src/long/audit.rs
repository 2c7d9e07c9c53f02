//! Counts recorded pieces again, by another route than the one that made them.

use super::recorded::Recorded;
use crate::controls::Controls;
use crate::engine::{Detail, Outcome, Plan, Route};
use crate::run::{Driver, Ledger, PieceState, search_here};
use crate::{Damage, Error, Result, Stage};
use fastrand::Rng;
use parking_lot::Mutex;
use std::path::PathBuf;

/// The most cells that the other engine checks.
const CELLS: usize = 16;

/// What [`Checkpoints::audit`](crate::Checkpoints::audit) did and found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[must_use = "an audit has passed only if it has no findings"]
pub struct Audit {
    /// How many records were counted again.
    pub recounted: u64,
    /// How many cells of [`Engine::Split`](crate::Engine::Split) the other engine checked.
    pub cells: usize,
    /// The faults. The audit has passed if there is none.
    pub findings: Vec<Finding>,
}

/// A fault that an audit found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Finding {
    /// A record differs from its piece's recount.
    #[error("{}: piece {piece} is recorded as {recorded}, but recounts as {recounted}", path.display())]
    #[non_exhaustive]
    WrongRecord {
        /// The first file that has it.
        path: PathBuf,
        /// The piece's number.
        piece: u64,
        /// The subtotal in the file, or else the first of its counts by square that differs.
        recorded: u128,
        /// The same by the second route.
        recounted: u128,
    },
    /// The engines disagree on one cell of a piece, so one of them, or this machine, is faulty.
    #[error("a cell of piece {piece} has {split} solutions by split, but {search} by search")]
    #[non_exhaustive]
    WrongCell {
        /// The piece's number.
        piece: u64,
        /// The cell's solutions by one engine.
        split: u128,
        /// And by the other.
        search: u128,
    },
    /// A file has damaged lines, and its shard lacks pieces.
    #[error("{0}")]
    Damaged(Damage),
}

/// Counts so many random records again, in the current pool.
pub(super) fn audit(recorded: &Recorded, controls: &Controls, sample: usize, seed: u64) -> Result<Audit> {
    let mut rng = Rng::with_seed(seed);
    let mut chosen: Vec<u64> = recorded.entries.iter().map(|entry| entry.piece()).collect();
    rng.shuffle(&mut chosen);
    chosen.truncate(sample);
    chosen.sort_unstable();

    let (plan, cancel) = (|route| recorded.header.plan(controls.simd, route), &controls.cancel);
    let recount = Recount { recorded, chosen: &chosen, audit: Mutex::default() };
    let outcome =
        Driver::new(&*plan(Route::Other)?, &recount, cancel)?.run(Stage::Count, &controls.on_progress);
    let mut audit = recount.audit.into_inner();
    rng.shuffle(&mut chosen);
    chosen.truncate(CELLS);
    match outcome.and_then(|_| audit.check_cells(&*plan(Route::Fastest)?, &chosen, controls, &mut rng)) {
        Err(Error::Cancelled) if !audit.findings.is_empty() => {}
        outcome => outcome?,
    }
    let damaged = recorded.sources.iter().filter_map(|source| {
        source.damage.clone().filter(|_| recorded.lacks_some_of(source.shard)).map(Finding::Damaged)
    });
    audit.findings.splice(..0, damaged);
    Ok(audit)
}

impl Audit {
    /// Puts a cell of each piece to the other engine.
    pub(super) fn check_cells(
        &mut self,
        plan: &dyn Plan,
        pieces: &[u64],
        controls: &Controls,
        rng: &mut Rng,
    ) -> Result {
        for &piece in pieces {
            let Some((board, split)) = plan.sample_board(piece, rng, &controls.stop())? else { continue };
            let other = search_here(board, Detail::Total).plan(controls.simd, Route::Fastest)?;
            let search = Driver::new(&*other, &(), &controls.cancel)?.sum()?.subtotal;
            self.findings.extend((search != split).then_some(Finding::WrongCell { piece, split, search }));
            self.cells += 1;
        }
        Ok(())
    }
}

/// Wants the chosen pieces, and compares each with its record.
struct Recount<'a> {
    recorded: &'a Recorded,
    /// In order.
    chosen: &'a [u64],
    audit: Mutex<Audit>,
}

impl Ledger for Recount<'_> {
    fn state(&self, piece: u64) -> PieceState {
        if self.chosen.binary_search(&piece).is_ok() { PieceState::Wanted } else { PieceState::Elsewhere }
    }

    fn record(&self, piece: u64, recount: &Outcome) -> Result {
        let mut audit = self.audit.lock();
        audit.recounted += 1;
        let Some(entry) = self.recorded.find(piece) else { return Ok(()) };
        let counts = |outcome: Outcome| std::iter::once(outcome.subtotal).chain(outcome.eighths);
        let mut both = counts(self.recorded.outcome(entry)).zip(counts(recount.clone()));
        if let Some((recorded, recounted)) = both.find(|(recorded, recounted)| recorded != recounted) {
            let path = self.recorded.path_of(entry).to_owned();
            audit.findings.push(Finding::WrongRecord { path, piece, recorded, recounted });
        }
        Ok(())
    }
}
