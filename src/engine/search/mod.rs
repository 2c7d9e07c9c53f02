//! The `search` engine: row-by-row bitboard search.
//!
//! Each legal placement of the first few rows is a piece ([`prefixes`]), and a branch-free vector
//! [`kernel`] counts its completions.
//!
//! An empty board has two mirrors. The left-right one halves the pieces. The top-bottom one prunes
//! within a piece: the bottom queen keeps at least as far from the sides as the top queen, and a
//! solution where it is further in also stands for its upside-down image.

mod kernel;
mod prefixes;

pub(crate) use prefixes::Prefixes;

use super::{Group, Plan, Route};
use crate::Board;
use crate::cancel::{Stop, Stopped};
use crate::simd::Vector;
use kernel::BottomRow;
use prefixes::{Prefix, Rows};
use std::marker::PhantomData;
use std::time::Instant;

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
    /// Whether the top-bottom mirror is used.
    flips: bool,
    route: Route,
    vector: PhantomData<V>,
}

impl<V: Vector> Search<V> {
    pub(crate) fn new(board: &Board, depth: u32, by_column: bool, route: Route) -> Self {
        let flips = board.is_empty() && board.size() > 1 && !by_column;
        Self { prefixes: Prefixes::new(board, depth), flips, route, vector: PhantomData }
    }

    fn completions(&self, rows: &Rows, prefix: Prefix, stop: &Stop) -> Result<u128, Stopped> {
        // The top queen is in the left half, so its column is its distance from the side.
        let margin = usize::from(prefix.top_column);
        let bottom = match self.flips {
            true => BottomRow { counted: rows.inside(margin), counted_twice: rows.inside(margin + 1) },
            false => BottomRow { counted: u32::MAX, counted_twice: 0 },
        };
        kernel::completions::<V>(rows, prefix, bottom, stop)
    }
}

impl<V: Vector> Plan for Search<V> {
    fn pieces(&self) -> u64 {
        self.prefixes.len()
    }

    fn open(&self, _group: usize) -> Box<dyn Group + '_> {
        Box::new(self)
    }

    fn strata(&self) -> usize {
        1
    }

    /// Knuth's estimate: follow one random path until the rest is quick to count, and multiply by
    /// the choices on the way.
    fn time_sample(&self, _stratum: usize, rng: &mut fastrand::Rng, stop: &Stop) -> Result<f64, Stopped> {
        const ROWS_TIMED: usize = 14;
        if self.pieces() == 0 {
            return Ok(0.0);
        }
        let rows = self.prefixes.rows();
        let mut prefix = self.prefixes.get(rng.u64(..self.pieces()));
        let mut paths = self.pieces() as f64;
        while rows.left_after(prefix) > ROWS_TIMED {
            let children: Vec<Prefix> = rows.children(prefix).collect();
            paths *= children.len() as f64;
            let Some(child) = rng.choice(children) else { return Ok(0.0) };
            prefix = child;
        }
        let start = Instant::now();
        self.completions(rows, prefix, stop)?;
        Ok(paths * start.elapsed().as_secs_f64())
    }
}

impl<V: Vector> Group for &Search<V> {
    fn count(&self, piece: u64, stop: &Stop) -> Result<u128, Stopped> {
        let (rows, prefix) = (self.prefixes.rows(), self.prefixes.get(piece));
        let completions = match self.route {
            Route::Fastest => self.completions(rows, prefix, stop)?,
            Route::Other => {
                let (rows, prefix): (Rows, Prefix) = rows.mirror_image(prefix);
                self.completions(&rows, prefix, stop)?
            }
        };
        Ok(prefix.weight() * completions)
    }
}

#[cfg(test)]
mod tests;
