//! The boundary between the mathematics and everything else.
//!
//! An engine turns a problem into a [`Plan`]: a numbered list of independent pieces, any of which
//! it counts on request. The answer is their sum. A piece's subtotal is fixed by the [`Problem`]
//! alone, whatever the vector path and the threads. Engines know nothing of threads, files or
//! terminals.

pub(crate) mod search;
pub(crate) mod split;
pub(crate) mod symmetric;

use crate::cancel::{Stop, Stopped};
use crate::simd::{Vector, WithVector};
use crate::{Board, Error, Simd};
use std::fmt;
use std::ops::Range;

/// A way to count. The two share no logic, so each is a check on the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Engine {
    /// The fastest engine that can do the job
    #[default]
    Auto,
    /// Row-by-row bitboard search: takes any board, and almost no memory
    Search,
    /// Counts the two colours apart, without visiting solutions: far faster, for empty boards
    Split,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Search => "search",
            Self::Split => "split",
        })
    }
}

/// What is counted and how it is cut into pieces: all that their subtotals depend on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Problem {
    /// With `by_column`, a piece counts just the solutions that have its own top queen.
    Search {
        board: Box<Board>,
        depth: u32,
        by_column: bool,
    },
    Split {
        n: u32,
    },
}

/// Which of two independent ways a plan takes to the same subtotals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Route {
    Fastest,
    /// For audits: repeating a count exactly would repeat a bug.
    Other,
}

impl Problem {
    pub(crate) fn n(&self) -> u32 {
        match self {
            Self::Search { board, .. } => board.size(),
            Self::Split { n } => *n,
        }
    }

    pub(crate) fn engine(&self) -> Engine {
        match self {
            Self::Search { .. } => Engine::Search,
            Self::Split { .. } => Engine::Split,
        }
    }

    /// The board, if it has queens or blocked squares.
    pub(crate) fn given_board(&self) -> Option<&Board> {
        match self {
            Self::Search { board, .. } if !board.is_empty() => Some(board),
            _ => None,
        }
    }

    pub(crate) fn plan(&self, simd: Simd, route: Route) -> Result<Box<dyn Plan>, Error> {
        struct Planning<'a>(&'a Problem, Route);
        impl WithVector for Planning<'_> {
            type Output = Box<dyn Plan>;
            fn run<V: Vector>(self) -> Box<dyn Plan> {
                match self.0 {
                    Problem::Search { board, depth, by_column } => {
                        Box::new(search::Search::<V>::new(board, *depth, *by_column, self.1))
                    }
                    Problem::Split { n } => Box::new(split::Split::<V>::new(*n, self.1)),
                }
            }
        }
        simd.dispatch(Planning(self, route))
    }
}

/// A problem, cut into pieces.
pub(crate) trait Plan: Send + Sync {
    /// Pieces are numbered from 0 to one less than this. Neighbours cost about the same.
    fn pieces(&self) -> u64;

    /// The runs of pieces that share set-up, in the best order to count them.
    fn groups(&self) -> Vec<Range<u64>> {
        std::iter::once(0..self.pieces()).collect()
    }

    /// Makes room for the set-up of a group, by its place in [`Plan::groups`]. This is quick.
    fn open(&self, group: usize) -> Box<dyn Group + '_>;

    /// What a piece costs, roughly, beside the plan's other pieces.
    fn cost(&self, _group: usize, _piece: u64) -> f64 {
        1.0
    }

    fn memory(&self) -> Memory {
        Memory { per_group: 0, per_thread: 1 << 20 }
    }

    /// How many unlike kinds of work an estimate has to sample.
    fn strata(&self) -> usize {
        0
    }

    /// Times a small random part of one stratum, and scales it up to the seconds that one thread
    /// would take over all of it.
    fn time_sample(&self, _stratum: usize, _rng: &mut fastrand::Rng, _stop: &Stop) -> Result<f64, Stopped> {
        Ok(0.0)
    }

    /// A small random part of a piece, where the engine can put one as a board for the other engine
    /// to check: that board, and this engine's count for it.
    fn sample_board(
        &self,
        _piece: u64,
        _rng: &mut fastrand::Rng,
        _stop: &Stop,
    ) -> Result<Option<(Board, u128)>, Stopped> {
        Ok(None)
    }
}

/// The set-up that some pieces share, which any number of threads may make and use at once.
pub(crate) trait Group: Send + Sync {
    /// How many independent parts the set-up has.
    fn parts(&self) -> usize {
        0
    }

    /// Makes one part ahead of need. [`Group::count`] makes, or waits for, any that it lacks.
    fn prepare(&self, _part: usize) {}

    fn count(&self, piece: u64, stop: &Stop) -> Result<u128, Stopped>;
}

/// Upper estimates, in bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Memory {
    pub(crate) per_group: u64,
    pub(crate) per_thread: u64,
}

#[cfg(test)]
pub(crate) mod testing;
