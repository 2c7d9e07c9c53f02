//! Simulates the benchmark on a machine with more cores, by replaying the measured times of its own
//! tasks in the driver's own schedule. That shows whether the work is cut finely enough.

use super::workload::{Workload, passes_for};
use crate::machine::in_pool;
use crate::run::{Driver, Ledger, Phase, Task, phases};
use crate::{Cancel, Engine, MAX_THREADS, Result, Simd};
use parking_lot::Mutex;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::{Duration, Instant};

/// The times of the tasks of one pass of a [`Workload`], to replay as if on other cores. That knows
/// nothing of shared caches, memory bandwidth, or clocks that slow down when every core is busy.
#[derive(Clone, Debug)]
pub struct Recording {
    /// What it counted.
    pub solutions: u128,
    /// The engine that counted; never [`Engine::Auto`].
    pub engine: Engine,
    /// What happens in a sample before the threads can start.
    pub(super) serial: Duration,
    /// By group and phase, in the order that they are taken.
    pub(super) tasks: Vec<[Vec<Duration>; 3]>,
}

/// Keeps each task's time.
impl Ledger for Mutex<Vec<(Task, Duration)>> {
    fn time(&self, task: Task, time: Duration) {
        self.lock().push((task, time));
    }
}

impl Recording {
    /// Counts a pass, and times every task. If a sample on so many `threads` would repeat the pass, it
    /// is counted twice and the first is left out, since the benchmark too warms up.
    ///
    /// # Errors
    /// As for [`Workload::new`] and [`Workload::sample`].
    pub fn new(n: u32, engine: Engine, simd: Simd, threads: usize, cancel: &Cancel) -> Result<Self> {
        let workload = Workload::new(n, engine, simd)?;
        in_pool(None, || match Self::of(&workload, cancel)? {
            cold if cold.replay(threads) < Workload::SAMPLE / 2 => Self::of(&workload, cancel),
            only => Ok(only),
        })
    }

    fn of(workload: &Workload, cancel: &Cancel) -> Result<Self> {
        let (log, start) = (Mutex::new(Vec::new()), Instant::now());
        let driver = Driver::new(&*workload.plan, &log, cancel)?;
        let serial = start.elapsed();
        let solutions = driver.sum()?.subtotal;
        workload.expected.check(workload.n(), solutions)?;

        let mut tasks = vec![<[Vec<Duration>; 3]>::default(); workload.plan.groups().len()];
        let mut log = log.into_inner();
        log.sort_unstable_by_key(|(task, _)| task.number);
        log.into_iter().for_each(|(task, time)| tasks[task.group][task.phase as usize].push(time));
        Ok(Self { solutions, engine: workload.engine(), serial, tasks })
    }

    /// How many pieces the count had.
    pub fn pieces(&self) -> usize {
        self.tasks.iter().map(|group| group[Phase::Count as usize].len()).sum()
    }

    /// The time for a pass that a sample of the benchmark would give on `threads` cores, from 1 to
    /// [`MAX_THREADS`].
    pub fn replay(&self, threads: usize) -> Duration {
        // As in the benchmark, the time of a pass in each sample sets the number of passes in the next.
        (0..4).fold(Duration::MAX, |pass, _| {
            let passes = passes_for(Workload::SAMPLE, pass);
            self.replay_passes(passes as usize, threads.clamp(1, MAX_THREADS)) / passes
        })
    }

    /// The time from start to finish. No piece starts before all the set-up that it needs has ended.
    fn replay_passes(&self, passes: usize, threads: usize) -> Duration {
        let mut free_at = Threads(vec![Reverse(self.serial); threads].into());
        let mut ready_at = vec![Duration::ZERO; passes * self.tasks.len()];
        for (phase, group) in phases(ready_at.len(), threads) {
            let tasks = |phase: Phase| self.tasks[group % self.tasks.len()][phase as usize].iter().copied();
            if phase == Phase::Prepare {
                let opened_at = free_at.take(tasks(Phase::Open), Duration::ZERO);
                free_at.wait_until(opened_at);
                ready_at[group] = free_at.take(tasks(phase), Duration::ZERO);
            } else {
                free_at.take(tasks(phase), ready_at[group]);
            }
        }
        free_at.0.into_iter().map(|thread| thread.0).max().unwrap_or_default()
    }
}

/// When each simulated thread is next free.
struct Threads(BinaryHeap<Reverse<Duration>>);

impl Threads {
    /// Gives each task to the thread that is free first, and returns when the last of them ends.
    fn take(&mut self, tasks: impl IntoIterator<Item = Duration>, earliest: Duration) -> Duration {
        tasks.into_iter().fold(Duration::ZERO, |end, time| {
            let mut thread = self.0.peek_mut().expect("there is a thread");
            thread.0 = thread.0.max(earliest) + time;
            end.max(thread.0)
        })
    }

    fn wait_until(&mut self, moment: Duration) {
        while self.0.peek().is_some_and(|thread| thread.0 < moment) {
            self.take([Duration::ZERO], moment);
        }
    }
}
