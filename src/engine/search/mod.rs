//! The `search` engine: row-by-row bitboard search.
//!
//! Each legal placement of the first few rows is a piece ([`prefixes`]), and a branch-free vector
//! kernel counts its completions: [`top_down`] on the empty board, and [`scarcest_first`] on any other.
//! The same [`buffers`] count [`nodes`], and give a [`listing`] of solutions.
//!
//! An empty board has two mirrors. The left-right one halves the pieces. The top-bottom one prunes
//! within a piece: the bottom queen keeps at least as far from the sides as the top queen, and a
//! solution where it is further in also stands for its upside-down image.

mod buffers;
mod each_square;
mod listing;
mod nodes;
mod prefixes;
mod remainder;
mod scarcest_first;
mod survey;
mod top_down;

pub(crate) use each_square::EachSquare;
pub(crate) use listing::{Completion, completions};
pub(crate) use nodes::Nodes;
pub(crate) use prefixes::{Node, Prefixes, Rows};
pub(crate) use remainder::Remainder;
pub(crate) use survey::core_seconds;

use super::{Group, Outcome, Plan, Route};
use crate::Board;
use crate::cancel::{Stop, Stoppable};
use crate::simd::Vector;
use fastrand::Rng;
use prefixes::Prefix;
use std::marker::PhantomData;
use survey::time_average;
use top_down::BottomRow;

/// With fewer rows than this left, a piece is too short to keep the vector lanes full.
const FEWEST_ROWS_LEFT: u32 = 10;

/// The depth that gives `threads` threads enough pieces to finish within about 1% of each other.
pub(crate) fn depth_for_threads(board: &Board, threads: usize) -> u32 {
    let deepest = board.size().saturating_sub(FEWEST_ROWS_LEFT).max(1);
    Prefixes::shallowest(board, 100 * threads.max(4) as u64, deepest)
}

/// The depth for subtotals that are recorded or compared, which may not depend on the machine.
/// It suits hundreds of threads, and from N = 22 gives as many pieces as can be numbered.
pub(crate) fn fixed_depth(board: &Board) -> u32 {
    let deepest = board.size().saturating_sub(FEWEST_ROWS_LEFT + 2).max(1);
    Prefixes::shallowest(board, if board.size() < 22 { 10_000 } else { u64::MAX }, deepest)
}

pub(crate) struct Search<V> {
    prefixes: Prefixes,
    by_column: bool,
    /// Whether the top-bottom mirror is used.
    flips: bool,
    method: Method,
    vector: PhantomData<V>,
}

/// How a prefix is completed.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Method {
    TopDown,
    ScarcestFirst,
    /// Scarcest first, with rows and columns exchanged, so that the work is unlike that of the others.
    Transposed,
}

impl<V: Vector> Search<V> {
    pub(crate) fn new(board: &Board, depth: u32, by_column: bool, route: Route) -> Self {
        let method = match route {
            Route::Fastest if board.is_empty() => Method::TopDown,
            Route::Fastest => Method::ScarcestFirst,
            Route::Other => Method::Transposed,
        };
        let flips = board.is_empty() && board.size() > 1 && !by_column;
        Self { prefixes: Prefixes::new(board, depth), by_column, flips, method, vector: PhantomData }
    }

    fn completions(&self, prefix: Prefix, stop: &Stop) -> Stoppable<u128> {
        let rows = &self.prefixes.rows;
        // The top queen is in the left half, so its column is its distance from the side.
        let margin = usize::from(prefix.top_column);
        let bottom = match self.flips {
            true => BottomRow { counted: rows.inside(margin), counted_twice: rows.inside(margin + 1) },
            false => BottomRow::ALL_ONCE,
        };
        let transposed = |board: Remainder| scarcest_first::completions::<V>(&board.transposed(), stop);
        match self.method {
            Method::TopDown => top_down::completions::<V>(rows, prefix, bottom, stop),
            Method::ScarcestFirst => scarcest_first::completions::<V>(&rows.remainder(prefix), stop),
            Method::Transposed if !self.flips => transposed(rows.remainder(prefix)),
            Method::Transposed => {
                let ending_on = |squares| transposed(rows.remainder(prefix).confined(rows.n - 1, squares));
                Ok(ending_on(bottom.counted ^ bottom.counted_twice)? + 2 * ending_on(bottom.counted_twice)?)
            }
        }
    }
}

impl<V: Vector> Plan for Search<V> {
    fn pieces(&self) -> u64 {
        self.prefixes.len()
    }

    fn open(&self, _group: usize) -> Box<dyn Group + '_> {
        Box::new(|piece, stop: &Stop| {
            let prefix = self.prefixes.get(piece);
            Ok(Outcome::of(prefix.weight() * self.completions(prefix, stop)?))
        })
    }

    /// A prefix says which column its subtotal belongs to, so its record need not.
    fn detailed(&self, piece: u64, Outcome { subtotal, eighths }: Outcome) -> Outcome {
        let eighths = if self.by_column { self.prefixes.by_column(piece, 8 * subtotal) } else { eighths };
        Outcome { subtotal, eighths }
    }

    fn time_sample(&self, _group: usize, rng: &mut Rng, stop: &Stop) -> Stoppable<f64> {
        let Self { prefixes, .. } = self;
        if self.method == Method::TopDown {
            return prefixes.time_one_path(rng, |prefix| self.completions(prefix, stop).map(drop));
        }
        let board = |rng: &mut Rng| prefixes.rows.remainder(prefixes.get(rng.u64(..prefixes.len())));
        time_average::<V>(|rng| Some(board(rng)), rng, stop)
    }
}

#[cfg(test)]
mod tests;
