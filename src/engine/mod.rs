//! The boundary between the mathematics and everything else.
//!
//! An engine turns a problem into a [`Plan`]: a numbered list of independent pieces, any of which
//! it counts on request. The answer is their sum. A piece's subtotal is fixed by the [`Problem`]
//! alone, whatever the vector path and the threads. Engines know nothing of threads, files or
//! terminals.

/// Evaluates `$body` with a number as the constant `$name`, so that the loops over it unroll.
macro_rules! with_constant {
    ($name:ident = $number:expr, of $($value:literal)* => $body:expr) => {
        match $number {
            $($value => {
                const $name: usize = $value;
                $body
            })*
            other => unreachable!("no kernel is made for {other}"),
        }
    };
}

mod choice;
mod hopeless;
mod problem;
pub(crate) mod search;
pub(crate) mod split;
pub(crate) mod symmetric;

pub(crate) use choice::faster_engine;
pub(crate) use problem::{Pieces, Problem};

use crate::Board;
use crate::cancel::{Stop, Stoppable};
use fastrand::Rng;
use std::ops::{Add, Range};
use strum::{Display, VariantArray};

/// A way to count. The two share no logic, so each is a check on the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Engine {
    /// The fastest engine that can do the job
    #[default]
    Auto,
    /// Bitboard search: best on a small or crowded board, and takes almost no memory
    Search,
    /// Counts the two colours apart, without visiting solutions: far faster, unless the board is crowded
    Split,
}

/// Which further counts a problem asks for, beside its total.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Detail {
    Total,
    /// The solutions with a queen on each square of the top row.
    ByColumn,
    /// The same for every square, row by row from the top.
    BySquare,
    /// The legal placements of the top 0, 1, … N rows.
    ByDepth,
}

impl Detail {
    /// How many counts that is.
    pub(crate) fn len(self, n: usize) -> usize {
        match self {
            Self::Total => 0,
            Self::ByColumn => n,
            Self::BySquare => n * n,
            Self::ByDepth => n + 1,
        }
    }
}

/// What a piece comes to, or several together.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Outcome {
    pub(crate) subtotal: u128,
    /// Its share of each count of the [`Detail`], times eight: symmetry can spread one solution over
    /// eight squares, and this keeps the shares whole.
    pub(crate) eighths: Vec<u128>,
}

impl Outcome {
    pub(crate) fn of(subtotal: u128) -> Self {
        Self { subtotal, eighths: Vec::new() }
    }
}

impl Add for Outcome {
    type Output = Self;

    /// Eighths that either one lacks are zero.
    fn add(mut self, other: Self) -> Self {
        self.eighths.resize(self.eighths.len().max(other.eighths.len()), 0);
        self.eighths.iter_mut().zip(other.eighths).for_each(|(sum, eighths)| *sum += eighths);
        Self { subtotal: self.subtotal + other.subtotal, ..self }
    }
}

/// Which of two independent ways a plan takes to the same subtotals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Route {
    Fastest,
    /// For audits: repeating a count exactly would repeat a bug.
    Other,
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

    /// Adds the eighths that a record leaves out, because the piece's number implies them.
    fn detailed(&self, _piece: u64, outcome: Outcome) -> Outcome {
        outcome
    }

    fn memory(&self) -> Memory {
        Memory { per_group: 0, per_thread: 1 << 20 }
    }

    /// Groups of one stratum are alike in how their time goes with their cost.
    fn stratum(&self, _group: usize) -> usize {
        0
    }

    /// Times a small random part of a group, and gives one thread's seconds for each unit of cost.
    fn time_sample(&self, _group: usize, _rng: &mut Rng, _stop: &Stop) -> Stoppable<f64> {
        Ok(0.0)
    }

    /// A small random part of a piece, where the engine can put one as a board for the other engine
    /// to check: that board, and this engine's count for it.
    fn sample_board(&self, _piece: u64, _rng: &mut Rng, _stop: &Stop) -> Stoppable<Option<(Board, u128)>> {
        Ok(None)
    }
}

impl std::fmt::Debug for dyn Plan {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} pieces", self.pieces())
    }
}

/// The set-up that some pieces share, which any number of threads may make and use at once.
pub(crate) trait Group: Send + Sync {
    /// How many independent parts the set-up has.
    fn parts(&self) -> usize {
        0
    }

    /// Makes one part ahead of need. [`Group::outcome`] makes, or waits for, any that it lacks.
    fn prepare(&self, _part: usize) {}

    /// Counts a piece. It must poll `stop` many times a second.
    fn outcome(&self, piece: u64, stop: &Stop) -> Stoppable<Outcome>;
}

/// Pieces that need no set-up.
impl<F: Fn(u64, &Stop) -> Stoppable<Outcome> + Send + Sync> Group for F {
    fn outcome(&self, piece: u64, stop: &Stop) -> Stoppable<Outcome> {
        self(piece, stop)
    }
}

/// How many groups ahead of their pieces some threads make the set-up, so that it is ready when they
/// arrive. One or two threads lose little by waiting for it, and save a group's memory.
pub(crate) fn groups_ahead(threads: usize) -> usize {
    if threads <= 2 { 0 } else { 1 + threads / 16 }
}

/// The most groups whose set-up is in memory at once: those being counted, and those ahead of them.
pub(crate) fn open_groups(threads: usize, pieces_in_a_group: u64) -> usize {
    (1 + threads.div_ceil(pieces_in_a_group.max(1) as usize)).min(threads) + groups_ahead(threads)
}

/// Upper estimates, in bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Memory {
    pub(crate) per_group: u64,
    pub(crate) per_thread: u64,
}

#[cfg(test)]
pub(crate) mod testing;
