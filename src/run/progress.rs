//! How far a count has come, by the cost of its pieces rather than their number.

use crate::engine::Plan;
use crate::{Error, Result};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::{Duration, Instant};

/// One of the counts that a run can consist of. Each has its own [`Progress`], from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// The count itself.
    Count,
    /// The same count with the other engine.
    CrossCheck,
    /// The solutions that a half turn leaves unchanged.
    HalfTurn,
    /// The solutions that a quarter turn leaves unchanged.
    QuarterTurn,
    /// The legal placements of the top rows, for [`Counter::nodes`](crate::Counter::nodes).
    Nodes,
    /// The solutions below each placement, for [`Counter::divide`](crate::Counter::divide).
    Branches,
    /// The random sample of an [`Approximator`](crate::Approximator).
    Sample,
}

/// A moment in a count.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What is being counted.
    pub stage: Stage,
    /// The share of the stage's work that is done, from 0 to 1.
    pub fraction: f64,
    /// The time that the stage has taken.
    pub elapsed: Duration,
    /// The time that it should still take, once there is an estimate or a piece of it has finished.
    pub remaining: Option<Duration>,
}

impl Progress {
    /// Of work that should go on at the pace that it has had.
    pub(crate) fn steady(stage: Stage, fraction: f64, elapsed: Duration) -> Self {
        let remaining = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - fraction) / fraction).ok();
        Self { stage, fraction, elapsed, remaining }
    }
}

/// A time that has been foreseen, which may be longer than any that can be held.
pub(crate) fn duration_of(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

/// A group's pieces, each with its cost. This is the one measure of work, for progress, the ETA, and
/// the status of checkpoints.
pub(crate) fn priced(plan: &dyn Plan, group: usize, pieces: Range<u64>) -> impl Iterator<Item = (u64, f64)> {
    // Neighbours cost about the same, so of very many pieces only some are priced.
    let stride = 1 + (plan.pieces() >> 20);
    pieces.clone().step_by(stride as usize).flat_map(move |first| {
        let cost = plan.cost(group, first);
        (first..pieces.end.min(first + stride)).map(move |piece| (piece, cost))
    })
}

/// Does `work`, while a thread of its own calls `tick` ten times a second.
pub(super) fn with_ticks<R>(
    mut tick: impl FnMut() -> Result + Send,
    work: impl FnOnce() -> Result<R>,
) -> Result<R> {
    const TICK: Duration = Duration::from_millis(100);
    let (running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let ticker = std::thread::Builder::new().spawn_scoped(scope, move || {
            while ended.recv_timeout(TICK) == Err(mpsc::RecvTimeoutError::Timeout) {
                tick()?;
            }
            Ok(())
        });
        let threads = rayon::current_num_threads() + 1;
        let ticker = ticker.map_err(|cause| Error::ThreadsRefused { threads, cause: cause.to_string() })?;
        let result = work();
        drop(running);
        ticker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(result)
    })
}

pub(super) struct Meter {
    start: Instant,
    /// What earlier runs of the same count took, and the cost of what they finished.
    earlier: (Duration, f64),
    pub(super) cost_to_do: f64,
    /// What an estimate gave for this run, which is the first ETA.
    pub(super) expected: Option<Duration>,
    /// In units of `cost_to_do / TICKS`.
    done: AtomicU64,
}

const TICKS: f64 = (1u64 << 52) as f64;
/// An estimate counts as much toward the ETA as this share of the run itself.
const TRUST_IN_ESTIMATE: f64 = 0.005;

impl Meter {
    pub(super) fn start(earlier: (Duration, f64), cost_to_do: f64) -> Self {
        Self { start: Instant::now(), earlier, cost_to_do, expected: None, done: AtomicU64::new(0) }
    }

    pub(super) fn add(&self, cost: f64) {
        self.done.fetch_add((cost / self.cost_to_do * TICKS) as u64, Relaxed);
    }

    pub(super) fn now(&self, stage: Stage) -> Progress {
        self.at(stage, self.start.elapsed(), (self.done.load(Relaxed) as f64 / TICKS).min(1.0))
    }

    pub(super) fn finished(&self, stage: Stage) -> Progress {
        self.at(stage, self.start.elapsed(), 1.0)
    }

    /// The pace is this run's own, since an earlier one may have had another machine.
    pub(super) fn at(&self, stage: Stage, running: Duration, share_done: f64) -> Progress {
        let (earlier_time, earlier_cost) = self.earlier;
        let left = (1.0 - share_done) * self.cost_to_do;
        let trust = self.expected.map_or(0.0, |_| TRUST_IN_ESTIMATE);
        let foreseen = trust * self.expected.unwrap_or_default().as_secs_f64();
        let whole_run = (running.as_secs_f64() + foreseen) / (share_done + trust);
        Progress {
            stage,
            fraction: if left > 0.0 { 1.0 - left / (earlier_cost + self.cost_to_do) } else { 1.0 },
            elapsed: earlier_time.saturating_add(running),
            remaining: Duration::try_from_secs_f64(whole_run * (1.0 - share_done)).ok(),
        }
    }
}
