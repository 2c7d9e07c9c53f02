//! Settles a count's engine and pieces, from its options.

use super::Counter;
use crate::engine::search::{self, Prefixes};
use crate::engine::{Detail, Pieces, Problem, faster_engine, split};
use crate::long::NEWEST_FORMAT;
use crate::{Board, Engine, Result, Unique};

/// What decides whatever the options leave open.
#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    /// The pieces are for the threads of the current pool.
    ThisMachine,
    /// Their subtotals are recorded or compared.
    EveryMachine,
    /// They go on with a checkpoint that has this problem.
    Like(&'a Problem),
    /// They are one shard of such a count.
    ShardOf(&'a Problem),
}

impl Counter<'_> {
    /// What the options ask for beside the total.
    fn detail(&self) -> Option<Detail> {
        let by_column = (self.by_column || self.divides_by_column()).then_some(Detail::ByColumn);
        self.by_square.then_some(Detail::BySquare).or(by_column)
    }

    /// Checks the options, and settles what they leave open.
    pub(crate) fn problem(&self, purpose: Purpose) -> Result<Problem> {
        let (found, implied) = match purpose {
            Purpose::Like(found) => (Some(found.pieces), Detail::Total),
            // A shard shows only its subtotal, so it can record by column or by square without being told.
            Purpose::ShardOf(found) => (Some(found.pieces), found.detail),
            _ => (None, Detail::Total),
        };
        let detail = self.detail().unwrap_or(implied);
        let board = self.board.clone().map_or_else(|| Board::new(self.n), Ok)?;
        self.controls.simd.resolve()?;
        Unique::admit(self.unique, &board)?;
        if board.size() != self.n {
            bail!(Conflict, "the board has size {}, but N is {}", board.size(), self.n);
        }
        let format = self.checkpoint_format.unwrap_or(NEWEST_FORMAT);
        let Some(newest) = split::Cut::of_format(format) else {
            bail!(Invalid, "there is no checkpoint format {format}: use 1 or {NEWEST_FORMAT}");
        };
        let is_plain = board.is_empty() && detail == Detail::Total;
        let keeps_its_cut = is_plain && self.checkpoint_format.is_none();
        let too_old = "checkpoint format 1, on a given board or by column,";
        let only_search = self.depth.map(|_| "a depth").or((format == 1 && !is_plain).then_some(too_old));
        let engine = match (self.engine, only_search, found) {
            (_, Some(what), _) if detail == Detail::BySquare => {
                let what = if self.depth.is_some() { what } else { "checkpoint format 1" };
                bail!(Conflict, "a count by square cannot have {what}");
            }
            (Engine::Split, Some(what), _) => bail!(Conflict, "{what} needs the search engine, not split"),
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

fn prefixes(board: &Board, depth: Option<u32>, purpose: Purpose) -> Pieces {
    let depth = match (depth, purpose) {
        (Some(depth), _) => Prefixes::new(board, depth).depth,
        (None, Purpose::ThisMachine) => search::depth_for_threads(board, rayon::current_num_threads()),
        (None, _) => search::fixed_depth(board),
    };
    Pieces::Prefixes { depth }
}
