//! How many threads to use, and starting them.

use crate::{Error, MAX_THREADS};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::error::Error as _;
use std::sync::OnceLock;

pub(crate) struct DefaultThreads {
    pub(crate) count: usize,
    /// Whether `RAYON_NUM_THREADS` chose it.
    pub(crate) from_environment: bool,
}

/// What `RAYON_NUM_THREADS` says, or else every usable CPU.
pub(crate) fn default_threads() -> DefaultThreads {
    // Like rayon, take 0 and what is not a number to mean the default.
    let chosen = std::env::var("RAYON_NUM_THREADS")
        .ok()
        .and_then(|text| text.trim().parse().ok())
        .filter(|&count| count > 0);
    DefaultThreads { count: chosen.unwrap_or_else(usable_cpus), from_environment: chosen.is_some() }
}

/// The CPUs that affinity and a container's quota leave.
pub(crate) fn usable_cpus() -> usize {
    let quota = super::cpu_quota().map_or(usize::MAX, |cpus| cpus.ceil() as usize);
    visible_cpus().min(quota).clamp(1, MAX_THREADS)
}

#[cfg(not(windows))]
fn visible_cpus() -> usize {
    num_cpus::get()
}

/// Windows reports one processor group, of at most 64 CPUs, unless it is asked for all of them.
#[cfg(windows)]
#[allow(unsafe_code)]
fn visible_cpus() -> usize {
    const ALL_PROCESSOR_GROUPS: u16 = 0xffff;
    // SAFETY: this is the documented signature, and the function takes any argument.
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn GetActiveProcessorCount(group: u16) -> u32;
    }
    num_cpus::get().max(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS) as usize)
}

pub(crate) fn thread_pool(threads: usize) -> Result<ThreadPool, Error> {
    if !(1..=MAX_THREADS).contains(&threads) {
        return Err(Error::ThreadCount(threads));
    }
    let builder = ThreadPoolBuilder::new().num_threads(threads);
    builder.build().map_err(|cause| Error::ThreadsRefused { threads, cause: cause.to_string() })
}

/// Starts rayon's global pool if that is the current one. Left to itself, rayon would panic if the
/// system refused.
pub(crate) fn ensure_current_pool() -> Result<(), Error> {
    static REFUSAL: OnceLock<Option<String>> = OnceLock::new();
    if rayon::current_thread_index().is_some() {
        return Ok(());
    }
    // A pool that was already running is the only error without a source.
    let start = || Some(ThreadPoolBuilder::new().build_global().err()?.source()?.to_string());
    match REFUSAL.get_or_init(start) {
        Some(cause) => Err(Error::ThreadsRefused { threads: default_threads().count, cause: cause.clone() }),
        None => Ok(()),
    }
}
