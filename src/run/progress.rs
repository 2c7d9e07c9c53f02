//! How far a count has come, by the cost of its pieces rather than their number.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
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
    /// The time that it should still take, once a piece of it has finished.
    pub remaining: Option<Duration>,
}

pub(super) struct Meter {
    stage: Stage,
    start: Instant,
    /// What earlier runs of the same count took, and the cost of what they finished.
    earlier: (Duration, f64),
    cost_to_do: f64,
    /// In units of `cost_to_do / TICKS`.
    done: AtomicU64,
}

const TICKS: f64 = (1u64 << 52) as f64;

impl Meter {
    pub(super) fn start(stage: Stage, earlier: (Duration, f64), cost_to_do: f64) -> Self {
        Self { stage, start: Instant::now(), earlier, cost_to_do, done: AtomicU64::new(0) }
    }

    pub(super) fn add(&self, cost: f64) {
        self.done.fetch_add((cost / self.cost_to_do * TICKS) as u64, Relaxed);
    }

    pub(super) fn now(&self) -> Progress {
        self.at(self.start.elapsed(), (self.done.load(Relaxed) as f64 / TICKS).min(1.0))
    }

    pub(super) fn finished(&self) -> Progress {
        self.at(self.start.elapsed(), 1.0)
    }

    /// The pace is this run's own, since an earlier one may have had another machine.
    pub(super) fn at(&self, running: Duration, share_done: f64) -> Progress {
        let (earlier_time, earlier_cost) = self.earlier;
        let left = (1.0 - share_done) * self.cost_to_do;
        Progress {
            stage: self.stage,
            fraction: if left > 0.0 { 1.0 - left / (earlier_cost + self.cost_to_do) } else { 1.0 },
            elapsed: earlier_time.saturating_add(running),
            remaining: Duration::try_from_secs_f64(running.as_secs_f64() * (1.0 - share_done) / share_done)
                .ok(),
        }
    }
}
