//! What a run is told of its pieces, and where their outcomes go.

use super::schedule::Task;
use crate::Result;
use crate::engine::Outcome;
use std::time::Duration;

#[derive(Debug, PartialEq)]
pub(crate) enum PieceState {
    Wanted,
    /// An earlier run counted it, and found this.
    Done(Outcome),
    /// It is no part of this run.
    Elsewhere,
}

/// Says which pieces a run is for, and takes their subtotals. `()` wants all and keeps none.
pub(crate) trait Ledger: Sync {
    fn state(&self, _piece: u64) -> PieceState {
        PieceState::Wanted
    }

    /// The time that earlier runs took.
    fn earlier(&self) -> Duration {
        Duration::ZERO
    }

    /// Called on the thread that counted the piece. An error ends the run.
    fn record(&self, _piece: u64, _outcome: &Outcome) -> Result {
        Ok(())
    }

    /// Called with the time that each task took.
    fn time(&self, _task: Task, _time: Duration) {}

    /// Whether the records are to outlast the run, so that they need [saving](Self::save).
    fn is_stored(&self) -> bool {
        false
    }

    /// Called ten times a second on a thread that does not count, and a last time when the counting has
    /// ended or been cancelled. An error ends the run.
    fn save(&self, _is_last: bool) -> Result {
        Ok(())
    }
}

impl Ledger for () {}
