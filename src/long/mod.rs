//! Long counts: checkpoints that survive a crash, shards for a cluster, merging and auditing.

mod audit;
mod checkpoint;
mod format;
mod gather;
mod launcher;
mod reader;
mod shard;

pub(crate) use audit::{Audit, Finding};
pub(crate) use checkpoint::{Checkpoint, Recorded};
pub(crate) use format::Header;
pub(crate) use gather::Gathered;
pub(crate) use shard::{Shard, ShardChoice};

#[cfg(test)]
mod tests;
