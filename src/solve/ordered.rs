//! Lists solutions in lexicographic order. Plain backtracking goes down the top rows, and the search
//! engine lists what lies below each *start* that it reaches.

use super::constrained::{Searcher, Share};
use crate::board::RowMasks;
use crate::cancel::{Stop, Stoppable};
use crate::engine::search::{self, Completion, Node, Rows};
use crate::{Board, Cancel, Solution};
use std::iter::FusedIterator;

/// The rows left below the first start. Each later start may have one more, so the first solution
/// comes at once, and the rest in batches that fill the vectors.
const FIRST_ROWS_LEFT: usize = 6;

/// The solutions that begin with one start, in order.
#[derive(Clone, Debug)]
pub(super) struct Batch {
    start: Node,
    completions: std::vec::IntoIter<Completion>,
}

impl Batch {
    pub(super) fn list(rows: &Rows, start: Node, stop: &Stop) -> Stoppable<Self> {
        Ok(Self { start, completions: search::completions(rows, start.prefix, stop)?.into_iter() })
    }

    /// Overwrites a solution of the same size with the next one, if there is one.
    pub(super) fn next_into(&mut self, solution: &mut Solution) -> bool {
        let columns = solution.columns_mut();
        columns.iter_mut().zip(self.start.columns()).for_each(|(place, column)| *place = column);
        self.completions.next().inspect(|rest| rest.spell_out(self.start.prefix, columns)).is_some()
    }
}

/// Every start that may have a solution, in order.
#[derive(Clone, Debug)]
pub(super) struct Starts {
    pub(super) rows: Rows,
    /// Those that are still to be looked at, with the next one last.
    waiting: Vec<Node>,
    most_rows_left: usize,
    /// The last solution that a look ahead found. The way to it needs no second look.
    witness: Option<RowMasks>,
}

impl Starts {
    pub(super) fn new(board: &Board) -> Self {
        let rows = Rows::new(board);
        let waiting = if board.is_hopeless() { Vec::new() } else { vec![Node::root(&rows)] };
        Self { rows, waiting, most_rows_left: FIRST_ROWS_LEFT, witness: None }
    }

    pub(super) fn next(&mut self, search: &mut Searcher) -> Stoppable<Option<Node>> {
        while let Some(start) = self.waiting.pop() {
            let share =
                start.columns().fold(Share::WHOLE, |all, column| all.part(column, self.rows.n as u32));
            if self.rows.left_after(start.prefix) <= self.most_rows_left {
                self.most_rows_left = Completion::MOST_ROWS.min(self.most_rows_left + 1);
                (search.on_progress)(share.start);
                return Ok(Some(start));
            }
            if self.can_complete(start, share, search)? {
                self.waiting.extend(Vec::from_iter(start.children(&self.rows)).into_iter().rev());
            }
        }
        Ok(None)
    }

    /// High up, a dead end is costly enough to be worth a search of its own to rule out.
    fn can_complete(&mut self, start: Node, share: Share, search: &mut Searcher) -> Stoppable<bool> {
        if self.witness.is_some_and(|witness| start.columns().zip(witness).all(|(a, b)| a == b)) {
            return Ok(true);
        }
        search.queens.iter_mut().zip(start.columns()).for_each(|(place, column)| *place = column);
        let is_found = search.complete(&self.rows.remainder(start.prefix), share)?;
        self.witness = is_found.then_some(search.queens).or(self.witness);
        Ok(is_found)
    }
}

/// The solutions of a board, from [`solutions`](crate::solutions) or [`Board::solutions`].
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Solutions {
    starts: Starts,
    batch: Option<Batch>,
    stop: Stop,
}

impl Solutions {
    pub(super) fn new(board: &Board) -> Self {
        Self { starts: Starts::new(board), batch: None, stop: Stop::default() }
    }

    /// Lets `cancel` end the solutions early, even in the middle of a long search for the next one.
    pub fn cancel_with(self, cancel: &Cancel) -> Self {
        Self { stop: Stop::new(cancel), ..self }
    }

    /// Like [`next`](Iterator::next), and tells `on_progress` many times a second roughly what share
    /// of the search for all solutions is over, from 0 to 1.
    pub fn next_with_progress(&mut self, mut on_progress: impl FnMut(f64)) -> Option<Solution> {
        let mut solution = Solution::new(vec![0; self.starts.rows.n]);
        while !self.batch.as_mut().is_some_and(|batch| batch.next_into(&mut solution)) {
            self.stop.poll().ok()?;
            let start = self.starts.next(&mut Searcher::new(&self.stop, &mut on_progress)).ok()??;
            self.batch = Some(Batch::list(&self.starts.rows, start, &self.stop).ok()?);
        }
        Some(solution)
    }
}

impl Iterator for Solutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        self.next_with_progress(|_| {})
    }
}

impl FusedIterator for Solutions {}
