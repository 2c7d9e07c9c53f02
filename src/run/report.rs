//! What a count found, and checking it.

use super::driver::Driver;
use super::progress::Stage;
use crate::controls::Controls;
use crate::engine::symmetric::{Symmetric, Turn};
use crate::published::{self, Published};
use crate::{Board, Branch, Engine, Error, Result, Simd};
use std::time::Duration;

/// The result of a count.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The size of the board.
    pub n: u32,
    /// How many solutions it has.
    pub solutions: u128,
    /// The published or claimed count that it was checked against. There is none past N = 29, or
    /// for a board with queens or blocked squares.
    pub published: Option<u128>,
    /// The engine that counted; never [`Engine::Auto`].
    pub engine: Engine,
    /// The vector path that it took; never [`Simd::Auto`].
    pub simd: Simd,
    /// The threads that it had.
    pub threads: usize,
    /// The time that everything asked for took.
    pub elapsed: Duration,
    /// From [`Counter::unique`](crate::Counter::unique).
    pub unique: Option<Unique>,
    /// From [`Counter::by_column`](crate::Counter::by_column): the solutions for each column of the
    /// top row's queen, from the left.
    pub by_column: Option<Vec<u128>>,
    /// From [`Counter::by_square`](crate::Counter::by_square): the solutions with a queen on each
    /// square, as rows from the top.
    pub by_square: Option<Vec<Vec<u128>>>,
    /// From [`Counter::cross_check`](crate::Counter::cross_check).
    pub cross_check: Option<CrossCheck>,
    /// From [`Counter::nodes`](crate::Counter::nodes): the legal placements of the top 0, 1, … N rows.
    pub nodes: Option<Vec<u128>>,
    /// From [`Counter::divide`](crate::Counter::divide): each legal placement of some top rows, in
    /// order, with its solutions.
    pub branches: Option<Vec<Branch>>,
}

/// The count up to symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unique {
    /// The solutions, with those that are rotations or reflections of each other counted once.
    pub solutions: u128,
    /// The solutions that a half turn leaves unchanged.
    pub half_turn: u128,
    /// The solutions that a quarter turn leaves unchanged.
    pub quarter_turn: u128,
}

/// The other engine's count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CrossCheck {
    /// That engine.
    pub engine: Engine,
    /// What it found.
    pub solutions: u128,
}

impl Unique {
    /// Fails if a count up to symmetry is wanted of a given board.
    pub(crate) fn admit(is_wanted: bool, board: &Board) -> Result {
        let why =
            "a count up to symmetry needs an empty board, since a given one has other symmetries or none";
        if is_wanted && !board.is_empty() { Err(Error::Conflict(why.to_owned())) } else { Ok(()) }
    }

    /// Counts the symmetric solutions, and applies Burnside's lemma.
    pub(crate) fn count(n: u32, all: u128, controls: &Controls) -> Result<Self> {
        let count = |turn, stage| {
            Driver::new(&Symmetric::new(n, turn), &(), &controls.cancel)?.run(stage, &controls.on_progress)
        };
        let half_turn = count(Turn::Half, Stage::HalfTurn)?.subtotal;
        let quarter_turn = count(Turn::Quarter, Stage::QuarterTurn)?.subtotal;
        let solutions = match n {
            0 | 1 => all,
            // Only from here on is no solution its own reflection.
            _ => (all + half_turn + 2 * quarter_turn) / 8,
        };
        Ok(Self { solutions, half_turn, quarter_turn })
    }
}

impl Report {
    /// The report, or a mismatch that holds it.
    pub(crate) fn checked(self) -> Result<Self> {
        let Err(mut error) = self.check() else { return Ok(self) };
        if let Error::Mismatch { report, .. } = &mut error {
            *report = Some(Box::new(self));
        }
        Err(error)
    }

    /// Compares every count with all that it can be compared with.
    pub(super) fn check(&self) -> Result {
        let n = self.n;
        let against = |counted, term: Option<Published>| term.map_or(Ok(()), |term| term.check(n, counted));

        against(self.solutions, published::solutions(n).filter(|_| self.published.is_some()))?;
        if let Some(other) = self.cross_check {
            Error::unless_equal(n, self.solutions, other.solutions, &format!("the {} engine", other.engine))?;
        }
        let squares = self.by_square.as_deref().unwrap_or_default();
        let rows = self.by_column.iter().filter(|_| n > 0).chain(squares).map(|row| row.iter().sum());
        let columns = (0..squares.len()).map(|column| squares.iter().map(|row| row[column]).sum());
        for sum in rows.chain(columns) {
            Error::unless_equal(n, self.solutions, sum, "the sum over the squares of one row or column")?;
        }
        if let Some(&deepest) = self.nodes.as_ref().and_then(|nodes| nodes.last()) {
            Error::unless_equal(n, self.solutions, deepest, "the last depth of its nodes")?;
        }
        if let Some(branches) = &self.branches {
            let sum = branches.iter().map(|branch| branch.solutions).sum();
            Error::unless_equal(n, self.solutions, sum, "the sum of its parts")?;
        }
        if let Some(unique) = self.unique {
            against(unique.half_turn, published::HALF_TURN.term(n))?;
            against(unique.quarter_turn, published::QUARTER_TURN.term(n))?;
            against(unique.solutions, published::UNIQUE.term(n))?;
            if n >= 2 {
                // This still tests the total where nothing is published.
                let implied =
                    (8 * unique.solutions).saturating_sub(unique.half_turn + 2 * unique.quarter_turn);
                Error::unless_equal(n, self.solutions, implied, "the nearest total that symmetry allows")?;
            }
        }
        Ok(())
    }
}
