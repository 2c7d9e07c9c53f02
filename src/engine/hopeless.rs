//! Stands in for the plan of a board that is [proved](crate::Board::is_hopeless) to have no solution.
//! It keeps that plan's pieces, since checkpoints number them, and each is zero at once.

use super::{Group, Outcome, Plan};
use crate::cancel::Stop;

pub(super) struct Hopeless {
    pub(super) pieces: u64,
    /// How many an outcome has.
    pub(super) eighths: usize,
}

impl Plan for Hopeless {
    fn pieces(&self) -> u64 {
        self.pieces
    }

    fn open(&self, _group: usize) -> Box<dyn Group + '_> {
        Box::new(|_, _: &Stop| Ok(Outcome { subtotal: 0, eighths: vec![0; self.eighths] }))
    }
}
