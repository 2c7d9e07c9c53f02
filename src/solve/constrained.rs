//! Finds one completion, by always placing a queen on the row or column with the fewest squares left.

use crate::board::RowMasks;
use crate::cancel::{Stop, Stoppable};
use crate::engine::search::Remainder;
use crate::{Board, Solution};

/// A branch's stretch of the whole search, as if all branches of a fork were equally long.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub(super) start: f64,
    length: f64,
}

impl Share {
    pub(super) const WHOLE: Self = Self { start: 0.0, length: 1.0 };

    pub(super) fn part(self, place: u32, parts: u32) -> Self {
        let length = self.length / f64::from(parts);
        Self { start: self.start + length * f64::from(place), length }
    }
}

/// A search that can be stopped, and tells its caller how far it has come.
pub(super) struct Searcher<'a> {
    /// The column of each row's queen, after a completion has been found.
    pub(super) queens: RowMasks,
    steps: u32,
    stop: &'a Stop,
    pub(super) on_progress: &'a mut dyn FnMut(f64),
}

impl<'a> Searcher<'a> {
    pub(super) fn new(stop: &'a Stop, on_progress: &'a mut dyn FnMut(f64)) -> Self {
        Self { queens: RowMasks::default(), steps: 0, stop, on_progress }
    }

    pub(super) fn solve(&mut self, board: &Board) -> Stoppable<Option<Solution>> {
        let is_found = !board.is_hopeless() && self.complete(&Remainder::of(board), Share::WHOLE)?;
        Ok(is_found.then(|| Solution::new(self.queens[..board.size() as usize].to_vec())))
    }

    /// Whether the `rest` of a board, which is this share of a search, can be completed.
    pub(super) fn complete(&mut self, rest: &Remainder, share: Share) -> Stoppable<bool> {
        const STEPS_BETWEEN_REPORTS: u32 = 1 << 16;
        if rest.queens_left() == 0 {
            return Ok(true);
        }
        self.steps = (self.steps + 1) % STEPS_BETWEEN_REPORTS;
        if self.steps == 0 {
            (self.on_progress)(share.start);
        }
        self.stop.poll()?;
        let line = rest.scarcest_line();
        for (place, (row, column)) in (0..).zip(line.squares()) {
            self.queens[row] = column as u32;
            if self.complete(&rest.with_queen(row, column), share.part(place, line.len()))? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
