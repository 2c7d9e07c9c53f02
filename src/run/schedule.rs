//! The order of work, and the memory that it takes.
//!
//! Threads take tasks from one queue. A group's set-up comes some groups ahead of its pieces, so
//! that with many threads it is ready by the time that they arrive:
//!
//! ```text
//! prepare 0, prepare 1, count 0, prepare 2, count 1, prepare 3, count 2, count 3
//! ```

use crate::engine::{Plan, groups_ahead, open_groups};
use crate::machine::{Room, address_space_left, available_memory};
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    Prepare,
    Count,
    /// Done by the first thread that reaches a group. Any others that arrive meanwhile wait for it.
    Open,
}

/// What one thread does in one go: opening a group, making a part of its set-up, or counting a piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Task {
    pub(crate) group: usize,
    pub(crate) phase: Phase,
    pub(crate) number: u64,
}

/// Both phases of each of `groups` groups, in the order that `threads` threads take them.
pub(crate) fn phases(groups: usize, threads: usize) -> impl Iterator<Item = (Phase, usize)> {
    let ahead = groups_ahead(threads);
    (0..groups + ahead).flat_map(move |step| {
        let prepare = (step < groups).then_some((Phase::Prepare, step));
        prepare.into_iter().chain(step.checked_sub(ahead).map(|group| (Phase::Count, group)))
    })
}

/// What some of a plan's pieces need in memory.
pub(super) struct Footprint<'a> {
    pub(super) plan: &'a dyn Plan,
    pub(super) groups: usize,
    pub(super) pieces: u64,
}

impl Footprint<'_> {
    /// The program itself.
    const BASE_BYTES: u64 = 4_000_000;

    pub(super) fn bytes(&self, threads: usize) -> u64 {
        // A thread takes memory only once it has a piece.
        let busy = self.pieces.min(threads as u64);
        let open_groups = open_groups(threads, self.pieces / self.groups.max(1) as u64).min(self.groups);
        let memory = self.plan.memory();
        Self::BASE_BYTES + open_groups as u64 * memory.per_group + busy * memory.per_thread
    }

    /// Fails if it does not fit on the threads of the current pool.
    pub(super) fn check_now(&self) -> Result {
        /// Asking the system takes longer than a small count.
        const NOT_WORTH_ASKING: u64 = 32_000_000;
        let threads = rayon::current_num_threads();
        let is_small = self.bytes(threads) <= NOT_WORTH_ASKING && address_space_left().is_none();
        if is_small { Ok(()) } else { self.check(threads, available_memory()) }
    }

    /// Fails if it does not fit in `room`, with the threads that would in a new run.
    pub(super) fn check(&self, threads: usize, room: Room) -> Result {
        let needed = self.bytes(threads);
        if needed <= room.now() {
            return Ok(());
        }
        let fits = |&fewer: &usize| self.bytes(fewer) <= room.without_threads(threads - fewer);
        let threads_that_fit = (1..threads).take_while(fits).count();
        Err(Error::OutOfMemory { needed, available: room.now(), threads_that_fit })
    }

    /// How many of the running threads, up to `most`, have room to work at once.
    pub(super) fn threads_with_room(&self, most: usize) -> Result<usize> {
        let room = available_memory();
        match (1..=most).take_while(|&threads| self.bytes(threads) <= room.now()).last() {
            Some(threads) => Ok(threads),
            None => self.check(rayon::current_num_threads(), room).map(|()| 1),
        }
    }
}
