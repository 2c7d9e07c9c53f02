//! What this process may use of the machine that it runs on.

mod cgroup;
mod memory;
mod threads;

pub(crate) use cgroup::cpu_quota;
pub(crate) use memory::available_memory;
pub(crate) use threads::{default_threads, ensure_current_pool, thread_pool, usable_cpus};

use std::sync::OnceLock;

/// The bytes of a core's second-level cache, or a common size where the system does not say.
pub(crate) fn second_level_cache() -> usize {
    static BYTES: OnceLock<usize> = OnceLock::new();
    *BYTES.get_or_init(|| {
        let size =
            std::fs::read_to_string("/sys/devices/system/cpu/cpu0/cache/index2/size").unwrap_or_default();
        size.trim().strip_suffix('K').and_then(|kib| kib.parse::<u16>().ok()).map_or(1024, usize::from) << 10
    })
}
