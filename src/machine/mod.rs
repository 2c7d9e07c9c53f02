//! What this process may use of the machine that it runs on.

mod cgroup;
mod memory;
mod threads;

use cgroup::Groups;
pub(crate) use memory::{Room, address_space_left, available_memory};
pub use threads::{default_threads, thread_pool};
pub(crate) use threads::{in_pool, usable_cpus};

/// What this process may use of its machine.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Resources {
    /// The CPUs that affinity, any quota and Slurm leave.
    pub cpus: usize,
    /// How many CPUs' worth of time a container allows, if it limits that.
    pub cpu_quota: Option<f64>,
    /// The CPUs that `SLURM_CPUS_PER_TASK` gives this task, if it is set.
    pub slurm_cpus: Option<usize>,
    /// The threads that `RAYON_NUM_THREADS` asks for, if it is set.
    pub chosen_threads: Option<usize>,
    /// The bytes that a count may still take, if that is known.
    pub memory: Option<u64>,
    /// The bytes of a core's data caches, from the first level to the third, where they are known.
    pub caches: [Option<u64>; 3],
}

impl Resources {
    /// Asks the system.
    pub fn now() -> Self {
        Self {
            cpus: usable_cpus(),
            cpu_quota: Groups::of_this_process().cpu_quota(),
            slurm_cpus: threads::slurm_cpus(),
            chosen_threads: threads::chosen_threads(),
            memory: Some(available_memory().now()).filter(|&bytes| bytes < u64::MAX),
            caches: [1, 2, 3].map(|level| data_cache(level, cpu_setting)),
        }
    }
}

/// The bytes of a core's second-level cache, or a common size where the system does not say.
pub(crate) fn second_level_cache() -> usize {
    static BYTES: std::sync::OnceLock<u64> = std::sync::OnceLock::new();
    *BYTES.get_or_init(|| data_cache(2, cpu_setting).unwrap_or(1 << 20).min(64 << 20)) as usize
}

/// One of the files in which Linux describes its CPUs.
pub fn cpu_setting(name: &str) -> Option<String> {
    Some(std::fs::read_to_string(format!("/sys/devices/system/cpu/{name}")).ok()?.trim().to_owned())
}

/// The number that follows a name, at the start of a line of a file.
fn number_after(name: &str, file: impl AsRef<std::path::Path>) -> Option<u64> {
    let text = std::fs::read_to_string(file).ok()?;
    text.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
}

fn data_cache(level: u32, setting: impl Fn(&str) -> Option<String>) -> Option<u64> {
    let of = |index: usize, name: &str| setting(&format!("cpu0/cache/index{index}/{name}"));
    let holds_data = |&index: &usize| {
        of(index, "level") == Some(level.to_string()) && of(index, "type").as_deref() != Some("Instruction")
    };
    let kibibytes: u32 = of((0..8).find(holds_data)?, "size")?.strip_suffix('K')?.parse().ok()?;
    Some(u64::from(kibibytes) << 10)
}

#[cfg(test)]
mod tests;
