//! Finds solutions, where the engines only count them.

mod constrained;
mod constructed;
mod nth;
mod ordered;
mod solver;

pub use ordered::Solutions;
pub use solver::Solver;

use crate::cancel::Stop;
use crate::{Board, Error, MAX_SIZE, Result, Solution};
use constrained::Searcher;

/// The largest N that [`solution`] takes.
pub const MAX_CONSTRUCTED: u32 = 10_000_000;

/// The solutions of the empty board of size `n`, lazily, in lexicographic order.
///
/// ```
/// assert_eq!(nqueens::solutions(8)?.count(), 92);
/// assert_eq!(nqueens::solutions(8)?.filter(|solution| solution.is_canonical()).count(), 12);
/// # Ok::<(), nqueens::Error>(())
/// ```
///
/// # Errors
/// If `n` is above [`MAX_SIZE`].
pub fn solutions(n: u32) -> Result<Solutions> {
    Ok(Board::new(n)?.solutions())
}

/// One solution of the empty board of size `n`: the lexicographically first up to [`MAX_SIZE`], and
/// a constructed one above it. Only N = 2 and 3 have none.
///
/// # Errors
/// If `n` is above 10,000,000.
pub fn solution(n: u32) -> Result<Option<Solution>> {
    match n {
        0..=MAX_SIZE => Ok(solutions(n)?.next()),
        _ if n <= MAX_CONSTRUCTED => Ok(Some(constructed::staircases(n))),
        _ => Err(Error::SizeTooLarge { n, max: MAX_CONSTRUCTED }),
    }
}

impl Board {
    /// The board's completions, lazily, in lexicographic order.
    pub fn solutions(&self) -> Solutions {
        Solutions::new(self)
    }

    /// One completion, the same every time. On a hard board this is far quicker than taking the
    /// first of [`solutions`](Self::solutions).
    pub fn solve(&self) -> Option<Solution> {
        self.solve_with_progress(|_| {})
    }

    /// Like [`solve`](Self::solve), and tells `on_progress` many times a second roughly what share of
    /// the search is over, from 0 to 1.
    pub fn solve_with_progress(&self, mut on_progress: impl FnMut(f64)) -> Option<Solution> {
        Searcher::new(&Stop::default(), &mut on_progress).solve(self).expect("nothing can cancel it")
    }
}

#[cfg(test)]
mod tests;
