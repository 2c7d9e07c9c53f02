//! Random solutions: from a list of all of them where that is short, and otherwise from replicas.
//!
//! A replica draws a board by its share of the replica's estimate. That favours the solutions of unlucky
//! replicas, and keeping each draw with a chance in proportion to the estimate undoes it. The chance is 1
//! at the highest estimate of a pilot, so the only bias left comes from the few replicas above that.

use super::Approximator;
use super::guide::Guide;
use crate::{Error, Result, Solution, Solver};
use fastrand::Rng;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::AtomicBool;

/// The longest list of solutions that is kept in memory.
const MOST_LISTED: usize = 1 << 18;
/// The replicas that show roughly how many solutions there are, and how hard they are to find.
const PILOT: usize = 32;

impl Approximator<'_> {
    /// One random solution, unless the board has none. Every solution is equally likely on a board with few
    /// of them, as up to N = 12, and nearly so on others.
    ///
    /// # Errors
    /// If the size is out of range, the machine lacks the threads or the vector path, or it is cancelled.
    pub fn random_solution(self) -> Result<Option<Solution>> {
        let mut first = None;
        self.for_each_random(|solutions| {
            first = solutions.first().cloned();
            Ok::<_, Error>(if first.is_some() { Break(()) } else { Continue(()) })
        })?;
        Ok(first)
    }

    /// Gives `take` independent [random solutions](Self::random_solution) until it breaks off, unless the
    /// board has none. It is called on this thread, and with no solutions whenever the next keeps it waiting.
    ///
    /// # Errors
    /// As for one solution, or if `take` fails.
    pub fn for_each_random<E: From<Error>>(
        self,
        mut take: impl FnMut(&[Solution]) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        // This must not repeat the numbers that seed the pilot.
        let mut random = Rng::with_seed(!self.seed);
        let boards = 256.max(self.n as usize);
        let mut guide = self.guide(0, boards)?;
        let mut pilot = self.pilot(&guide)?;
        if pilot.len() < PILOT / 2 {
            guide = self.guide(0, 64 * boards)?;
            pilot = self.pilot(&guide)?;
        }
        let highest = pilot.into_iter().fold(f64::NEG_INFINITY, f64::max);
        let list = if highest.exp() < MOST_LISTED as f64 { self.all_solutions()? } else { None };
        let Some(list) = list else {
            return Self { seed: random.u64(..), ..self }.draw(&guide, highest, random, take);
        };
        // A range of `usize` would draw other numbers on a 32-bit machine.
        while !list.is_empty() && take(&list[random.u64(..list.len() as u64) as usize..][..1])?.is_continue()
        {
            self.controls.stop().poll().map_err(Error::from)?;
        }
        Ok(())
    }

    /// Keeps each replica's draw with the chance that its estimate is of the `highest`. Both are logarithms.
    pub(super) fn draw<E: From<Error>>(
        &self,
        guide: &Guide,
        highest: f64,
        mut random: Rng,
        mut take: impl FnMut(&[Solution]) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        self.replicas(guide, &AtomicBool::new(false), |replica| {
            let kept = replica.flatten().filter(|found| random.f64() < (found.log_estimate - highest).exp());
            take(kept.map(|found| Solution::from_columns(found.columns)).transpose()?.as_slice())
        })
    }

    /// The logarithms of the estimates of those among some first replicas that find solutions.
    pub(super) fn pilot(&self, guide: &Guide) -> Result<Vec<f64>> {
        let mut replicas = Vec::new();
        self.replicas(guide, &AtomicBool::new(false), |replica| {
            replicas.extend(replica);
            Ok::<_, Error>(if replicas.len() < PILOT { Continue(()) } else { Break(()) })
        })?;
        Ok(replicas.into_iter().flatten().map(|found| found.log_estimate).collect())
    }

    /// Every solution, unless they are too many.
    fn all_solutions(&self) -> Result<Option<Vec<Solution>>> {
        let Some(board) = self.board.clone() else { return Ok(None) };
        let (solver, mut all) = (Solver::of(board).threads(self.controls.threads()?), Vec::new());
        solver.cancel_with(&self.controls.cancel).for_each(|more| {
            all.extend_from_slice(more);
            Ok::<_, Error>(if all.len() <= MOST_LISTED { Continue(()) } else { Break(()) })
        })?;
        Ok(Some(all).filter(|all| all.len() <= MOST_LISTED))
    }
}
