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

/// Reads bytes as a checkpoint: as they are, and with the checksums that a fuzzer would not find.
#[cfg(fuzzing)]
pub(crate) fn fuzz(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let header = text.lines().next().unwrap_or_default();
    let checksum =
        |place, line| crc32fast::hash(format!("{}{line}", if place == 0 { "" } else { header }).as_bytes());
    let sealed: String = text
        .lines()
        .enumerate()
        .map(|(place, line)| format!("{line} {:08x}\n", checksum(place, line)))
        .collect();
    for bytes in [bytes, sealed.as_bytes()] {
        drop(reader::Contents::read("".as_ref(), bytes));
    }
}

#[cfg(test)]
mod tests;
