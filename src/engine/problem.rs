//! What is counted and how it is cut into pieces, and the plan that each engine makes of it.

use super::hopeless::Hopeless;
use super::search::{EachSquare, Nodes, Search};
use super::split::{Cut, Split};
use super::{Detail, Engine, Outcome, Plan, Route};
use crate::simd::{Vector, WithVector};
use crate::{Board, Result, Simd};

/// All that the pieces' outcomes depend on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Problem {
    pub(crate) board: Board,
    pub(crate) detail: Detail,
    pub(crate) pieces: Pieces,
}

/// What a piece is, which also settles the engine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pieces {
    /// A placement of the top rows. By column, it counts just the solutions that have its own top queen.
    Prefixes { depth: u32 },
    /// A square, whose solutions are searched for.
    Squares,
    /// A band of `split` with one even row set.
    Bands(Cut),
}

impl Problem {
    /// The total, by `split`.
    pub(crate) fn split(board: Board) -> Self {
        Self { board, detail: Detail::Total, pieces: Pieces::Bands(Cut::NEWEST) }
    }

    pub(crate) fn n(&self) -> u32 {
        self.board.size()
    }

    pub(crate) fn engine(&self) -> Engine {
        match self.pieces {
            Pieces::Prefixes { .. } | Pieces::Squares => Engine::Search,
            Pieces::Bands(_) => Engine::Split,
        }
    }

    /// The counts of its [`Detail`], from the sum of all its pieces.
    pub(crate) fn details(&self, sum: &Outcome) -> Vec<u128> {
        let count = |at| sum.eighths.get(at).map_or(0, |eighths| eighths / 8);
        (0..self.detail.len(self.n() as usize)).map(count).collect()
    }

    /// How many [`Outcome::eighths`] a record has. A prefix needs none, since
    /// it says which column its subtotal belongs to.
    pub(crate) fn eighths(&self) -> usize {
        match self.pieces {
            Pieces::Prefixes { .. } => 0,
            _ => self.detail.len(self.n() as usize),
        }
    }

    pub(crate) fn plan(&self, simd: Simd, route: Route) -> Result<Box<dyn Plan>> {
        struct Planning<'a>(&'a Problem, Route);
        impl WithVector for Planning<'_> {
            type Output = Box<dyn Plan>;
            fn run<V: Vector>(self) -> Box<dyn Plan> {
                let Self(&Problem { ref board, detail, pieces }, route) = self;
                let (by_column, by_depth) = (detail == Detail::ByColumn, detail == Detail::ByDepth);
                match pieces {
                    Pieces::Prefixes { depth } if by_depth => Box::new(Nodes::<V>::new(board, depth)),
                    Pieces::Prefixes { depth } => Box::new(Search::<V>::new(board, depth, by_column, route)),
                    Pieces::Squares => Box::new(EachSquare::<V>::new(board, route)),
                    // The checkpoint formats give such a board no piece, as if every square were blocked.
                    Pieces::Bands(cut) if !board.is_empty() && !board.has_matching() => {
                        let blocked = Board::with_blocked(board.size() as usize, |_, _| true);
                        Box::new(Split::<V>::new(&blocked, cut, detail, route))
                    }
                    Pieces::Bands(cut) => Box::new(Split::<V>::new(board, cut, detail, route)),
                }
            }
        }
        let plan = simd.dispatch(Planning(self, route))?;
        Ok(match self.detail != Detail::ByDepth && self.board.is_hopeless() {
            true => Box::new(Hopeless { pieces: plan.pieces(), eighths: self.eighths() }),
            false => plan,
        })
    }
}
