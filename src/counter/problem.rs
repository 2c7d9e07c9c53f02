//! Settles a count's engine and pieces, from its options.

use super::Counter;
use crate::engine::search::{self, Prefixes};
use crate::engine::{Detail, Pieces, Problem, faster_engine, split};
use crate::long::NEWEST_FORMAT;
use crate::{Board, Engine, Error, Unique};

/// What the depth of a search is chosen for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DepthFor {
    /// For the threads of the current pool.
    ThisMachine,
    /// For subtotals that are recorded or compared.
    EveryMachine,
}

impl Counter<'_> {
    /// Checks the options, and settles what they leave open.
    pub(crate) fn problem(&self, purpose: DepthFor) -> Result<Problem, Error> {
        self.problem_like(self.detail(), None, purpose)
    }

    /// What the options ask for beside the total.
    pub(super) fn detail(&self) -> Option<Detail> {
        let by_column = (self.by_column || self.divides_by_column()).then_some(Detail::ByColumn);
        self.by_square.then_some(Detail::BySquare).or(by_column)
    }

    /// What the options leave open is as in a checkpoint that has the `found` pieces.
    pub(super) fn problem_like(
        &self,
        detail: Option<Detail>,
        found: Option<Pieces>,
        purpose: DepthFor,
    ) -> Result<Problem, Error> {
        let board = self.board.clone().map_or_else(|| Board::new(self.n), Ok)?;
        self.controls.simd.resolve()?;
        Unique::admit(self.unique, &board)?;
        if board.size() != self.n {
            return Err(Error::Conflict(format!("the board has size {}, but N is {}", board.size(), self.n)));
        }
        let (detail, format) =
            (detail.unwrap_or(Detail::Total), self.checkpoint_format.unwrap_or(NEWEST_FORMAT));
        let newest = split::Cut::of_format(format).ok_or_else(|| {
            Error::Invalid(format!("there is no checkpoint format {format}: use 1 or {NEWEST_FORMAT}"))
        })?;
        let is_plain = board.is_empty() && detail == Detail::Total;
        let keeps_its_cut = is_plain && self.checkpoint_format.is_none();
        let only_search = match self.depth {
            Some(_) => Some("a depth"),
            None => {
                (format == 1 && !is_plain).then_some("checkpoint format 1, on a given board or by column,")
            }
        };
        let engine = match (self.engine, only_search, found) {
            (_, Some(what), _) if detail == Detail::BySquare => {
                let what = if self.depth.is_some() { what } else { "checkpoint format 1" };
                return Err(Error::Conflict(format!("a count by square cannot have {what}")));
            }
            (Engine::Split, Some(what), _) => {
                return Err(Error::Conflict(format!("{what} needs the search engine, not split")));
            }
            (Engine::Auto, None, Some(Pieces::Bands(_))) => Engine::Split,
            (Engine::Auto, None, None) => faster_engine(&board, detail),
            (Engine::Split, ..) => Engine::Split,
            _ => Engine::Search,
        };
        let pieces = match (engine, found) {
            (Engine::Split, Some(bands @ Pieces::Bands(_))) if keeps_its_cut => bands,
            (Engine::Split, _) => Pieces::Bands(newest),
            _ if detail == Detail::BySquare => Pieces::Squares,
            (_, Some(Pieces::Prefixes { depth })) => prefixes(&board, self.depth.or(Some(depth)), purpose),
            _ => prefixes(&board, self.depth, purpose),
        };
        Ok(Problem { board, detail, pieces })
    }
}

fn prefixes(board: &Board, depth: Option<u32>, purpose: DepthFor) -> Pieces {
    let depth = match (depth, purpose) {
        (Some(depth), _) => Prefixes::new(board, depth).depth(),
        (None, DepthFor::EveryMachine) => search::fixed_depth(board),
        (None, DepthFor::ThisMachine) => search::depth_for_threads(board, rayon::current_num_threads()),
    };
    Pieces::Prefixes { depth }
}
