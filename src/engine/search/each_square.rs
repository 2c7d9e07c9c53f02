//! Counts by square, with a search for each: a piece is a square, and puts a queen there.

use super::remainder::Remainder;
use super::scarcest_first;
use super::survey::time_average;
use crate::Board;
use crate::cancel::{Stop, Stoppable};
use crate::engine::{Group, Outcome, Plan, Route};
use crate::simd::Vector;
use std::marker::PhantomData;

pub(crate) struct EachSquare<V> {
    board: Remainder,
    route: Route,
    vector: PhantomData<V>,
}

impl<V: Vector> EachSquare<V> {
    pub(crate) fn new(board: &Board, route: Route) -> Self {
        Self { board: Remainder::of(board), route, vector: PhantomData }
    }

    /// The board with a queen on a square, if one may stand there. At N = 0 it is the board itself.
    fn with_queen(&self, square: u64) -> Option<Remainder> {
        let n = self.board.queens_left();
        let Some(row) = (square as usize).checked_div(n) else { return Some(self.board) };
        let column = square as usize % n;
        (self.board.open[row] >> column & 1 == 1).then(|| self.board.with_queen(row, column))
    }
}

impl<V: Vector> Plan for EachSquare<V> {
    fn pieces(&self) -> u64 {
        self.board.queens_left().pow(2).max(1) as u64
    }

    fn open(&self, _group: usize) -> Box<dyn Group + '_> {
        Box::new(|piece, stop: &Stop| {
            let solutions = match (self.with_queen(piece), self.route) {
                (None, _) => 0,
                (Some(board), Route::Fastest) => scarcest_first::completions::<V>(&board, stop)?,
                (Some(board), Route::Other) => scarcest_first::completions::<V>(&board.transposed(), stop)?,
            };
            // The top row alone has each solution once.
            let n = self.board.queens_left() as u64;
            let eighths = (0..n * n).map(|square| if square == piece { 8 * solutions } else { 0 }).collect();
            Ok(Outcome { subtotal: if piece < n.max(1) { solutions } else { 0 }, eighths })
        })
    }

    fn time_sample(&self, _group: usize, rng: &mut fastrand::Rng, stop: &Stop) -> Stoppable<f64> {
        time_average::<V>(|rng| self.with_queen(rng.u64(..self.pieces())), rng, stop)
    }
}
