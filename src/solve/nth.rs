//! Finds a solution by its place in lexicographic order, by counting the branches that come before it.
//!
//! The first branch of each fork is entered and not counted. So the counts start small and grow only
//! as far as they must, and an early solution of a board that is too large to count is still quick.

use crate::cancel::Stop;
use crate::solve::Solver;
use crate::{Board, Cancel, Counter, Result, Solution, bits};

/// With so few rows left, listing the solutions is quicker than setting up counts.
const ROWS_LISTED: usize = 11;

pub(super) struct Seeker<'a> {
    /// How many solutions are still to be passed over.
    pub(super) skip: u128,
    pub(super) cancel: &'a Cancel,
    /// Is told `skip` many times a second.
    pub(super) on_progress: &'a (dyn Fn(u128) + Sync),
}

impl Seeker<'_> {
    /// Looks among the solutions of a board whose rows above `row` all have a queen. If the one that is
    /// sought is not there, all of them have been passed over.
    pub(super) fn seek(&mut self, board: &Board, row: usize) -> Result<Option<Solution>> {
        Stop::new(self.cancel).poll()?;
        if board.size() as usize - row <= ROWS_LISTED {
            return Ok(board.solutions().find(|_| !self.pass_over(1)));
        }
        let mut is_first = true;
        for column in bits::members(board.allowed_squares()[row]) {
            let mut branch = board.clone();
            branch.place(board.square(row, column))?;
            let is_entered = if is_first {
                Solver::of(branch.clone()).cancel_with(self.cancel).any()?.is_some()
            } else {
                let counter = Counter::new(board.size()).board(branch.clone()).cancel_with(self.cancel);
                let solutions = counter.on_progress(|_| (self.on_progress)(self.skip)).run()?.solutions;
                !self.pass_over(solutions)
            };
            is_first &= !is_entered;
            if is_entered && let Some(solution) = self.seek(&branch, row + 1)? {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    /// Passes over some solutions, unless the one that is sought is among them.
    fn pass_over(&mut self, solutions: u128) -> bool {
        self.skip.checked_sub(solutions).inspect(|&skip| self.skip = skip).is_some()
    }
}
