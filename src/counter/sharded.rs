//! One share of a count, whose result is no total.

use super::{Counter, Intent};
use crate::{Engine, Estimate, Report, Result, Shard, Simd};
use std::time::Duration;

/// One share of a count, from [`Counter::shard`].
#[derive(Debug)]
#[must_use = "nothing is counted until `run` is called"]
pub struct ShardCounter<'a> {
    counter: Counter<'a>,
    shard: Shard,
}

/// What one shard found. Nothing has checked it: [`merge`](crate::merge) gives the total.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Subtotal {
    /// The size of the board.
    pub n: u32,
    /// The share that was counted.
    pub shard: Shard,
    /// The sum over its pieces.
    pub sum: u128,
    /// The engine that counted; never [`Engine::Auto`].
    pub engine: Engine,
    /// The vector path that it took; never [`Simd::Auto`].
    pub simd: Simd,
    /// The threads that it had.
    pub threads: usize,
    /// The time that it took, with that of any earlier runs.
    pub elapsed: Duration,
}

impl<'a> Counter<'a> {
    /// Does only one share of the count, cut in the same way on every machine. This comes after the
    /// other options, and each shard needs a [checkpoint](Self::checkpoint) of its own to be merged.
    ///
    /// A new shard looks for the others, whose files differ from its own in their number. It takes from
    /// them whatever it was not told, and refuses to start if it would not merge with them.
    pub fn shard(self, shard: Shard) -> ShardCounter<'a> {
        ShardCounter { counter: self, shard }
    }
}

impl ShardCounter<'_> {
    /// Counts the share.
    ///
    /// # Errors
    /// As for [`Counter::run`], and if the options ask for what only a whole count has.
    pub fn run(self) -> Result<Subtotal> {
        let Self { counter, shard } = self;
        if counter.unique || counter.cross_check || counter.nodes || counter.divide.is_some() {
            let lacks = "count up to symmetry, cross-check, nodes or branches";
            bail!(Conflict, "a shard is only part of a count, so it has no {lacks}");
        }
        let Report { n, solutions, engine, simd, threads, elapsed, .. } = counter.count(Some(shard))?;
        Ok(Subtotal { n, shard, sum: solutions, engine, simd, threads, elapsed })
    }

    /// As [`Counter::estimate`], for the share.
    ///
    /// # Errors
    /// As for [`Counter::estimate`].
    pub fn estimate(self) -> Result<Estimate> {
        self.estimate_for(Counter::PATIENCE)
    }

    /// As [`Counter::estimate_for`], for the share.
    ///
    /// # Errors
    /// As for [`Counter::estimate`].
    pub fn estimate_for(self, patience: Duration) -> Result<Estimate> {
        self.counter.settled(Some(self.shard), Intent::Foresee, |job| job.foresee(patience))
    }
}
