//! Simulates a machine with more cores, by replaying measured times in the driver's own schedule.
//!
//! It shows whether the work is cut finely enough. It knows nothing of shared caches, memory
//! bandwidth, or clocks that slow down when every core is busy.

use crate::cancel::{Stop, Stopped};
use crate::engine::{Group, Memory, Plan, Problem, Route};
use crate::run::{Driver, Phase, phases};
use crate::{Cancel, Error, Simd, Stage, published};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// The times of one real count.
pub(crate) struct Recording {
    pub(crate) solutions: u128,
    /// What happens before the threads can start.
    pub(super) serial: Duration,
    /// By group and phase, in the order that they are taken.
    pub(super) tasks: Vec<[Vec<Duration>; 2]>,
}

impl Recording {
    /// Counts an empty board in the current pool, and times every task.
    pub(crate) fn make(problem: &Problem, simd: Simd, cancel: &Cancel) -> Result<Self, Error> {
        let start = Instant::now();
        let timed = Timed { plan: problem.plan(simd, Route::Fastest)?, log: Mutex::default() };
        let driver = Driver::new(&timed, &(), cancel)?;
        let serial = start.elapsed();
        let total = driver.run(Stage::Count, None)?;
        published::solutions(problem.n()).map_or(Ok(()), |term| term.check(problem.n(), total))?;

        let mut tasks = vec![[Vec::new(), Vec::new()]; timed.plan.groups().len()];
        let mut log = timed.log.into_inner().unwrap_or_else(PoisonError::into_inner);
        log.sort_unstable_by_key(|task| task.number);
        log.into_iter().for_each(|task| tasks[task.group][task.phase as usize].push(task.time));
        Ok(Self { solutions: total, serial, tasks })
    }

    pub(crate) fn pieces(&self) -> usize {
        self.tasks.iter().map(|group| group[Phase::Count as usize].len()).sum()
    }

    /// The time from start to finish on `threads` cores. No piece starts before all of its group's
    /// set-up has ended.
    pub(crate) fn replay(&self, threads: usize) -> Duration {
        let mut free_at: BinaryHeap<_> = vec![Reverse(self.serial); threads].into();
        let mut ready_at = vec![Duration::ZERO; self.tasks.len()];
        for (phase, group) in phases(self.tasks.len(), threads) {
            for &time in &self.tasks[group][phase as usize] {
                let Some(mut thread) = free_at.peek_mut() else { break };
                thread.0 =
                    time + if phase == Phase::Count { thread.0.max(ready_at[group]) } else { thread.0 };
                if phase == Phase::Prepare {
                    ready_at[group] = ready_at[group].max(thread.0);
                }
            }
        }
        free_at.into_iter().map(|thread| thread.0).max().unwrap_or_default()
    }
}

struct Task {
    group: usize,
    phase: Phase,
    number: u64,
    time: Duration,
}

/// A plan that times another's tasks.
struct Timed {
    plan: Box<dyn Plan>,
    log: Mutex<Vec<Task>>,
}

struct TimedGroup<'a> {
    inner: Box<dyn Group + 'a>,
    number: usize,
    log: &'a Mutex<Vec<Task>>,
}

impl Plan for Timed {
    fn pieces(&self) -> u64 {
        self.plan.pieces()
    }

    fn groups(&self) -> Vec<Range<u64>> {
        self.plan.groups()
    }

    fn open(&self, group: usize) -> Box<dyn Group + '_> {
        Box::new(TimedGroup { inner: self.plan.open(group), number: group, log: &self.log })
    }

    fn cost(&self, group: usize, piece: u64) -> f64 {
        self.plan.cost(group, piece)
    }

    fn memory(&self) -> Memory {
        self.plan.memory()
    }
}

impl TimedGroup<'_> {
    fn time<R>(&self, phase: Phase, number: u64, task: impl FnOnce() -> R) -> R {
        let start = Instant::now();
        let result = task();
        let task = Task { group: self.number, phase, number, time: start.elapsed() };
        self.log.lock().unwrap_or_else(PoisonError::into_inner).push(task);
        result
    }
}

impl Group for TimedGroup<'_> {
    fn parts(&self) -> usize {
        self.inner.parts()
    }

    fn prepare(&self, part: usize) {
        self.time(Phase::Prepare, part as u64, || self.inner.prepare(part));
    }

    fn count(&self, piece: u64, stop: &Stop) -> Result<u128, Stopped> {
        self.time(Phase::Count, piece, || self.inner.count(piece, stop))
    }
}
