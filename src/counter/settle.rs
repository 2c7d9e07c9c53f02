//! Settles what a count is and where its work is recorded, once for a run, an estimate and a dry run.

use super::{Counter, Purpose};
use crate::engine::Problem;
use crate::long::{Checkpoint, Header, Reader, Recorded, Siblings};
use crate::machine::in_pool;
use crate::run::{Job, Ledger};
use crate::{Result, Shard};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Intent {
    /// The checkpoint is created and locked.
    Count,
    /// The checkpoint is at most read.
    Foresee,
}

impl Counter<'_> {
    /// Makes a job from the options and any checkpoint, and does `work` on it in the counter's pool.
    pub(super) fn settled<R: Send>(
        &self,
        shard: Option<Shard>,
        intent: Intent,
        work: impl FnOnce(Job) -> Result<R> + Send,
    ) -> Result<R> {
        let Self { unique, cross_check, nodes, ref controls, .. } = *self;
        let work = |problem: &Problem, ledger: &dyn Ledger| {
            work(Job { problem, ledger, controls, unique, cross_check, nodes })
        };
        in_pool(controls.threads, move || {
            let Some(name) = &self.checkpoint else {
                if shard.is_none() && intent == Intent::Count {
                    return work(&self.problem(Purpose::ThisMachine)?, &());
                }
                return self.header(None, shard).and_then(|header| work(&header.problem, &header));
            };
            let path = shard.map_or(name.clone(), |shard| shard.checkpoint(name));
            let is_new = path.symlink_metadata().is_err();
            let siblings = || shard.map(|shard| Siblings::of(shard, name)).unwrap_or_default();
            let header = if is_new {
                let siblings = siblings();
                let header = self.header(siblings.first(), shard)?;
                siblings.admit(&header).map(|()| header)?
            } else {
                self.header(Some(&Reader::header_of(&path)?), shard)?
            };
            match intent {
                Intent::Foresee if is_new => work(&header.problem, &header),
                Intent::Foresee => work(&header.problem, &Recorded::peek(&path, &header, &controls.stop())?),
                Intent::Count => {
                    // Of two shards that start at the same moment, at least one sees the other now.
                    Checkpoint::create(&path, &header, || siblings().admit(&header))?;
                    work(&header.problem, &Checkpoint::open(&path, &header, controls)?)
                }
            }
        })
    }

    /// The header that this run needs. What the options leave open is as in the one that was `found`.
    fn header(&self, found: Option<&Header>, shard: Option<Shard>) -> Result<Header> {
        let like = if shard.is_some() { Purpose::ShardOf } else { Purpose::Like };
        let purpose = found.map_or(Purpose::EveryMachine, |header| like(&header.problem));
        Header::new(self.problem(purpose)?, shard.unwrap_or(Shard::WHOLE))
    }
}
