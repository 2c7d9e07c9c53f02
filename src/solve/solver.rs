//! Searches for solutions that may take long: on many threads, with progress, and with a way to stop.

use super::constrained::Searcher;
use super::nth::Seeker;
use super::ordered::{Batch, Starts};
use crate::cancel::Stop;
use crate::controls::{Callback, Controls, controls};
use crate::machine::in_pool;
use crate::run::in_order;
use crate::{Board, Error, Result, Solution};
use parking_lot::Mutex;
use std::ops::ControlFlow;

/// A search for the solutions of a board, with its options. They are those of [`Counter`](crate::Counter).
///
/// ```
/// use nqueens::{Board, Error, Solver};
/// use std::ops::ControlFlow;
///
/// let last = Solver::of(Board::new(8)?).nth(91)?.unwrap();
/// assert_eq!(last.to_string(), "8 4 1 3 6 2 7 5");
///
/// let mut listed = 0;
/// Solver::of(Board::new(12)?).threads(2).for_each(|solutions| {
///     listed += solutions.len();
///     Ok::<_, Error>(ControlFlow::Continue(()))
/// })?;
/// assert_eq!(listed, 14_200);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
#[must_use = "nothing is searched until `any`, `nth` or `for_each` is called"]
pub struct Solver<'a> {
    board: Board,
    controls: Controls<'a>,
    on_share: Callback<'a, f64>,
}

impl<'a> Solver<'a> {
    /// A search for the completions of a board.
    pub fn of(board: Board) -> Self {
        Self { board, controls: Controls::default(), on_share: Callback::default() }
    }

    controls!(threads, cancel_with);

    /// Tells `callback` many times a second roughly what share of the search is over, from 0 to 1.
    pub fn on_progress(self, callback: impl FnMut(f64) + Send + 'a) -> Self {
        Self { on_share: Callback::new(callback), ..self }
    }

    /// One solution, as [`Board::solve`] finds it, on the calling thread.
    ///
    /// # Errors
    /// If it is cancelled.
    pub fn any(self) -> Result<Option<Solution>> {
        Ok(Searcher::new(&self.controls.stop(), &mut |share| self.on_share.call(share)).solve(&self.board)?)
    }

    /// The solution that has `index` others before it in lexicographic order. They are counted, not
    /// listed, so this takes no longer than a few counts of the board.
    ///
    /// # Errors
    /// As for [`Counter::run`](crate::Counter::run).
    pub fn nth(self, index: u128) -> Result<Option<Solution>> {
        let on_progress = &|skip| self.on_share.call(1.0 - skip as f64 / (index as f64).max(1.0));
        let mut seeker = Seeker { skip: index, cancel: &self.controls.cancel, on_progress };
        in_pool(self.controls.threads, || seeker.seek(&self.board, 0))
    }

    /// Gives `take` every solution in lexicographic order, a few at a time, until it breaks off. It is
    /// called on this thread, and with no solutions whenever the next ones keep it waiting. The search
    /// stays only a little ahead of it, so a slow `take` costs no memory.
    ///
    /// # Errors
    /// If it is cancelled, no thread can start, or `take` fails.
    pub fn for_each<E: From<Error>>(
        self,
        mut take: impl FnMut(&[Solution]) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        const AT_ONCE: usize = 256;
        let mut starts = Starts::new(&self.board);
        let (rows, share) = (starts.rows.clone(), Mutex::new(0.0));
        let mut solutions = vec![Solution::new(vec![0; rows.n]); AT_ONCE];
        let next = |stop: &Stop| starts.next(&mut Searcher::new(stop, &mut |now| *share.lock() = now));
        let spell_out = |mut batch: Option<Batch>| {
            let share = *share.lock();
            self.on_share.call(share);
            loop {
                let fill = |batch: &mut Batch| solutions.iter_mut().position(|place| !batch.next_into(place));
                let filled = batch.as_mut().map_or(Some(0), fill).unwrap_or(AT_ONCE);
                let flow = take(&solutions[..filled])?;
                if flow.is_break() || filled < AT_ONCE {
                    return Ok(flow);
                }
            }
        };
        in_order(&self.controls, next, |start, stop| Batch::list(&rows, start, stop), spell_out)
    }
}
