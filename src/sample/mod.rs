//! Approximate counts and random solutions, by sequential Monte Carlo. docs/approximating.md has the method.
//!
//! `beliefs` works out once what the squares want, and `guide` turns that into weights. A `replica` takes
//! a population of partial `boards` down the rows by those weights, counts the `tail` exactly, and gives one
//! unbiased estimate. An `approximation` is the mean of many, and `draw` takes solutions from them.
//!
//! An approximation shares no logic with the engines, so it is a check on them.

mod approximation;
mod beliefs;
mod boards;
mod draw;
mod guide;
mod replica;
mod tail;

pub use approximation::Approximation;

use crate::cancel::Stop;
use crate::controls::{Controls, controls};
use crate::run::in_order;
use crate::{Board, Error, MAX_SAMPLED, MAX_SIZE, Progress, Result, Stage, published};
use approximation::{FOR_A_VERDICT, FOR_AN_ERROR_BAR, Tally};
use fastrand::Rng;
use guide::Guide;
use replica::{Found, Replica};
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use tail::WholeBoard;

const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// With no time given, sampling ends if so many replicas have all found nothing.
const IN_VAIN: u64 = 4096;

/// A random sample of the solutions of a board of up to [`MAX_SAMPLED`] rows, with its options.
///
/// ```
/// use nqueens::Approximator;
///
/// let approximation = Approximator::new(29).error(0.002).seed(1).run()?;
/// assert!(approximation.to_string().starts_with("2.8"));
/// assert_eq!(approximation.is_consistent(), Some(true));
///
/// let solution = Approximator::new(100).random_solution()?.unwrap();
/// assert_eq!(solution.columns().len(), 100);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Debug, derive_setters::Setters)]
#[setters(strip_option)]
#[must_use = "nothing is sampled until `run`, `random_solution` or `for_each_random` is called"]
pub struct Approximator<'a> {
    /// Samples for this long. With neither this nor an [`error`](Self::error), it takes five seconds, or as
    /// long as a first error bar needs.
    time: Option<Duration>,
    /// Samples until the relative standard error is this small and there are enough replicas for a verdict,
    /// unless the [`time`](Self::time) runs out first.
    error: Option<f64>,
    /// Repeats an earlier sample. Random solutions, and an approximation that ends at its
    /// [`error`](Self::error), are then the same on any threads and vector path.
    seed: u64,
    #[setters(skip)]
    n: u32,
    /// There is none above [`MAX_SIZE`].
    #[setters(skip)]
    board: Option<Board>,
    #[setters(skip)]
    controls: Controls<'a>,
}

impl<'a> Approximator<'a> {
    /// The smallest relative error that is ever reported. A board that was searched in full has it.
    pub const FINEST_ERROR: f64 = 1e-6;

    /// A sample of the empty board of size `n`.
    pub fn new(n: u32) -> Self {
        let (board, seed) = (Board::new(n).ok(), RandomState::new().hash_one(()));
        Self { n, board, seed, time: None, error: None, controls: Controls::default() }
    }

    /// A sample of the completions of a board.
    pub fn of(board: Board) -> Self {
        Self { n: board.size(), board: Some(board), ..Self::new(0) }
    }

    controls!(threads, simd, cancel_with, on_progress);

    /// Approximates the count. If it is cancelled after its first replica, it returns what it has.
    ///
    /// # Errors
    /// If the size or the error is out of range, the machine lacks the threads or the vector path, or it is
    /// cancelled before it has anything. A published count that disagrees is no error: see
    /// [`Approximation::is_consistent`].
    pub fn run(self) -> Result<Approximation> {
        if self.error.is_some_and(|error| !(Self::FINEST_ERROR..=1.0).contains(&error)) {
            return Err(Error::Invalid("the error to reach must be from 0.0001% to 100%".to_owned()));
        }
        let (start, threads) = (Instant::now(), self.controls.threads()?);
        let guide = self.guide(self.tail_rows(), 4096.max(8 * self.n as usize))?;
        let (mut tally, mut exact, is_late) = (Tally::default(), None, AtomicBool::new(false));
        let sampled = self.replicas(&guide, &is_late, |replica| {
            if let Some(found) = replica {
                tally.add(found.map(|found| found.log_estimate));
                if tally.replicas == FOR_AN_ERROR_BAR && tally.is_doubtful() {
                    exact = self.count_if_quick(&guide)?;
                }
            }
            let [of_error, of_time] = self.shares_done(&tally, start.elapsed());
            let share = of_error.max(of_time).min(1.0);
            self.controls.on_progress.call(Progress::steady(Stage::Sample, share, start.elapsed()));
            // When time is up, the replicas that have started still finish: dropping the slow ones could
            // bias the mean. An error is reached at one certain replica, so the ones after it are dropped.
            is_late.fetch_or(of_time >= 1.0 && tally.replicas > 0, Relaxed);
            Ok(if of_error >= 1.0 || exact.is_some() { Break(()) } else { Continue(()) })
        });
        match sampled {
            Err(Error::Cancelled) if tally.replicas > 0 => {}
            other => other?,
        }
        let (log10, error) = match exact {
            Some(0) => (None, None),
            Some(count) => (Some(f64::from(count).log10()), Some(Self::FINEST_ERROR)),
            None => (tally.log10(), tally.error()),
        };
        Ok(Approximation {
            n: self.n,
            log10,
            error,
            replicas: tally.replicas,
            allows_a_verdict: exact.is_some() || tally.allows_a_verdict(),
            published: published::solutions(self.n)
                .filter(|_| self.board.as_ref().is_some_and(Board::is_empty)),
            seed: self.seed,
            threads,
            elapsed: start.elapsed(),
        })
    }

    /// The boards that sample worst have few solutions, and most of them are quick to search in full.
    fn count_if_quick(&self, guide: &Guide) -> Result<Option<u32>> {
        if !(1..=MAX_SIZE).contains(&self.n) {
            return Ok(None);
        }
        self.controls.simd.dispatch(WholeBoard { rows: &guide.allowed.concat(), stop: &self.controls.stop() })
    }

    /// How far the sample is toward the error that it should reach, and toward the end of its time.
    fn shares_done(&self, tally: &Tally, elapsed: Duration) -> [f64; 2] {
        let of_replicas = |needed: u64| tally.fruitful as f64 / needed as f64;
        let of_error = match tally.error() {
            Some(error) => {
                (self.error.unwrap_or(Self::FINEST_ERROR) / error).powi(2).min(of_replicas(FOR_A_VERDICT))
            }
            None if tally.fruitful == 0 && self.time.is_none() => tally.replicas as f64 / IN_VAIN as f64,
            None => 0.0,
        };
        let of_time = match (self.time, self.error) {
            (Some(time), _) => elapsed.div_duration_f64(time.max(Duration::from_nanos(1))),
            (None, Some(_)) => 0.0,
            (None, None) => elapsed.div_duration_f64(DEFAULT_TIME).min(of_replicas(FOR_AN_ERROR_BAR)),
        };
        [of_error, of_time]
    }

    /// A longer tail has less variance and takes more time. The product of the two is least with ten rows that
    /// leave a choice of squares, or half of a small board.
    fn tail_rows(&self) -> usize {
        let Some(board) = &self.board else { return 0 };
        let (n, allowed) = (self.n as usize, board.allowed_squares());
        let with_a_choice = (0..n).rev().filter(|&row| allowed[row].count_ones() > 1);
        with_a_choice.take(10.min(n / 2)).last().map_or(0, |first| n - first)
    }

    fn guide(&self, tail_rows: usize, boards: usize) -> Result<Guide> {
        if self.n > MAX_SAMPLED {
            return Err(Error::SizeTooLarge { n: self.n, max: MAX_SAMPLED });
        }
        let n = self.n as usize;
        let allowed = match &self.board {
            Some(board) => board.allowed_squares()[..n].iter().map(|&row| vec![row]).collect(),
            None => {
                vec![(0..n).step_by(32).map(|first| u32::MAX >> (first + 32).saturating_sub(n)).collect(); n]
            }
        };
        Ok(Guide::new(allowed, tail_rows, boards, &self.controls.stop())?)
    }

    /// Starts replicas on every thread until it `is_late`, and gives `take` what each one found, in the
    /// order of their seeds. It gives `None` whenever the next one keeps it waiting.
    fn replicas<E: From<Error>>(
        &self,
        guide: &Guide,
        is_late: &AtomicBool,
        take: impl FnMut(Option<Option<Found>>) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        let (mut seeds, simd) = (Rng::with_seed(self.seed), self.controls.simd.resolve()?);
        let next = |_: &Stop| Ok((!is_late.load(Relaxed)).then(|| seeds.fork()));
        let work =
            |random, stop: &Stop| simd.dispatch(Replica { guide, random, stop }).expect("it is resolved");
        in_order(&self.controls, next, work, take)
    }
}

#[cfg(test)]
mod tests;
