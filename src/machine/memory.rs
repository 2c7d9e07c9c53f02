//! How much memory a count may take.

use super::{Groups, number_after};

/// The stack of each thread, where the address space is limited.
pub(super) const SMALL_STACK: u64 = 1 << 20;

/// How much more address space the heap of one run may hold than that of another, when a count starts.
const HEAP_VARIATION: u64 = 12 << 20;

/// In bytes. What has no limit is `u64::MAX`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    /// The least of what the machine has free and what a container allows.
    pub(crate) memory: u64,
    /// What `ulimit -v` leaves now.
    pub(crate) address_space: u64,
}

impl Room {
    /// With the threads that are running.
    pub(crate) fn now(self) -> u64 {
        self.memory.min(self.address_space)
    }

    /// What a new run that has so many threads fewer can count on.
    pub(crate) fn without_threads(self, threads: usize) -> u64 {
        let stacks = threads as u64 * SMALL_STACK;
        self.memory.min(self.address_space.saturating_add(stacks).saturating_sub(HEAP_VARIATION))
    }
}

pub(crate) fn available_memory() -> Room {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // macOS compresses memory to make room, and meanwhile is reported to have almost none.
    let free = if cfg!(target_os = "macos") { system.total_memory() } else { system.available_memory() };
    let memory = (free > 0).then_some(free).into_iter().chain(Groups::of_this_process().memory_left()).min();
    Room { memory: memory.unwrap_or(u64::MAX), address_space: address_space_left().unwrap_or(u64::MAX) }
}

/// What `ulimit -v` leaves, if that is set.
pub(crate) fn address_space_left() -> Option<u64> {
    let limit = number_after("Max address space", "/proc/self/limits")?;
    Some(limit.saturating_sub(number_after("VmSize:", "/proc/self/status")? << 10))
}

/// Keeps threads from using up an `address_space` that is limited. glibc would reserve 64 MiB of it
/// for each thread's own heap, at a moment that no check can foresee. This allows one heap for every 4 GiB.
#[cfg_attr(not(all(target_os = "linux", target_env = "gnu")), allow(unused_variables))]
#[allow(unsafe_code)]
pub(super) fn share_heaps(address_space: u64) {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        const M_ARENA_MAX: i32 = -8;
        // SAFETY: this is the documented signature, and the function takes any arguments.
        unsafe extern "C" {
            safe fn mallopt(parameter: i32, value: i32) -> i32;
        }
        mallopt(M_ARENA_MAX, 1 + (address_space >> 32).min(1024) as i32);
    }
}
