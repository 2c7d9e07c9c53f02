//! How far the shards of a count have come, by the same measure of work as a running count's progress.

use super::recorded::Recorded;
use super::shard::Shard;
use crate::engine::Route;
use crate::run::{Ledger, duration_of, priced};
use crate::{Result, Simd};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

/// How far a count has come, from [`Checkpoints::status`](crate::Checkpoints::status).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Status {
    /// The size of the board.
    pub n: u32,
    /// Whether every piece is recorded, so that a merge gives the total.
    pub complete: bool,
    /// The share of the work that is done, from 0 to 1.
    pub done: f64,
    /// The time that all shards have taken together.
    pub elapsed: Duration,
    /// The time that they should still take together. It is unknown until a piece has finished.
    pub remaining: Option<Duration>,
    /// Each shard that has a file, and each that lacks one and is needed, in order.
    pub shards: Vec<ShardStatus>,
}

/// How far one shard has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ShardStatus {
    /// The shard. A count that was not sharded is 1/1.
    pub shard: Shard,
    /// Whether it needs anything done about it.
    pub state: ShardState,
    /// The share of its work that is done, from 0 to 1.
    pub done: f64,
    /// The time that it has taken.
    pub elapsed: Duration,
    /// The time that it should still take: at its own pace, or before it has one at that of the others.
    pub remaining: Option<Duration>,
}

/// What a shard is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum ShardState {
    /// All of its pieces are recorded.
    Done,
    /// A count has its checkpoint locked.
    Running,
    /// It has a checkpoint and work left, but nothing is counting it.
    Stopped,
    /// None of the files is its checkpoint.
    Missing,
}

/// The cost of some pieces, in the units of their plan.
#[derive(Clone, Copy, Default)]
struct Work {
    done: f64,
    left: f64,
    lacks_pieces: bool,
}

impl Work {
    fn add(&mut self, cost: f64, is_done: bool) {
        *(if is_done { &mut self.done } else { &mut self.left }) += cost;
        self.lacks_pieces |= !is_done;
    }

    fn share_done(self) -> f64 {
        if self.lacks_pieces { self.done / (self.done + self.left).max(f64::MIN_POSITIVE) } else { 1.0 }
    }

    /// The seconds for each unit of cost, if what is done took `time`.
    fn pace(self, time: Duration) -> Option<f64> {
        (self.done > 0.0 && !time.is_zero()).then(|| time.as_secs_f64() / self.done)
    }
}

pub(super) fn status(recorded: &Recorded) -> Result<Status> {
    let (header, files) = (&recorded.header, recorded.sources.iter().into_group_map_by(|file| file.shard));
    let counts: BTreeSet<u32> = files.keys().map(|shard| shard.count()).collect();
    let finest = counts.last().copied().unwrap_or(1);

    let (plan, mut whole) = (header.plan(Simd::Portable, Route::Fastest)?, Work::default());
    let mut by_shard: BTreeMap<Shard, Work> = files.keys().map(|&shard| (shard, Work::default())).collect();
    for (group, pieces) in plan.groups().into_iter().enumerate() {
        for (piece, cost) in priced(&*plan, group, pieces) {
            let is_done = recorded.find(piece).is_some();
            whole.add(cost, is_done);
            for &count in &counts {
                by_shard.entry(header.shard_of(piece, count)).or_default().add(cost, is_done);
            }
        }
    }

    // What the files lack is told in the shards of the largest K.
    by_shard.retain(|shard, work| files.contains_key(shard) || shard.count() == finest && work.lacks_pieces);
    let elapsed = recorded.earlier();
    let usual_pace = whole.pace(elapsed);
    let status_of = |(shard, work): (Shard, Work)| {
        let files = files.get(&shard).map_or(&[][..], Vec::as_slice);
        let elapsed = files.iter().map(|file| file.elapsed).max().unwrap_or_default();
        let state = match files {
            _ if !work.lacks_pieces => ShardState::Done,
            [] => ShardState::Missing,
            _ if files.iter().any(|file| file.is_in_use) => ShardState::Running,
            _ => ShardState::Stopped,
        };
        let pace = work.pace(elapsed).or(usual_pace).or((state == ShardState::Done).then_some(0.0));
        let remaining = pace.map(|pace| duration_of(pace * work.left));
        ShardStatus { shard, state, done: work.share_done(), elapsed, remaining }
    };
    let mut shards: Vec<ShardStatus> = by_shard.into_iter().map(status_of).collect();
    shards.sort_by_key(|status| (status.shard.count(), status.shard.index()));
    let of_finest = shards.iter().filter(|status| status.shard.count() == finest);
    let remaining = of_finest.map(|it| it.remaining).fold_options(Duration::ZERO, Duration::saturating_add);
    let (n, complete) = (header.problem.n(), !whole.lacks_pieces);
    Ok(Status { n, complete, done: whole.share_done(), elapsed, remaining, shards })
}
