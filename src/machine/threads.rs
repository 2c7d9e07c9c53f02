//! How many threads to use, and starting them.

use super::memory::{SMALL_STACK, address_space_left, share_heaps};
use crate::{Error, MAX_THREADS, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::error::Error as _;
use std::sync::OnceLock;

/// The CPUs that affinity, a container's quota and Slurm leave. The standard library would round a
/// quota of 1.5 down, and `num_cpus` misses one that is set on a group further up.
pub(crate) fn usable_cpus() -> usize {
    let quota = super::Groups::of_this_process().cpu_quota().map(|cpus| cpus.ceil() as usize);
    quota.into_iter().chain(slurm_cpus()).fold(visible_cpus(), usize::min).clamp(1, MAX_THREADS)
}

/// By default Slurm confines a task in no way, and only tells it how many CPUs are its own.
pub(super) fn slurm_cpus() -> Option<usize> {
    positive_variable("SLURM_CPUS_PER_TASK")
}

pub(super) fn chosen_threads() -> Option<usize> {
    positive_variable("RAYON_NUM_THREADS")
}

/// Like rayon, this takes 0 and what is not a number to say nothing.
fn positive_variable(name: &str) -> Option<usize> {
    std::env::var(name).ok()?.trim().parse().ok().filter(|&count| count > 0)
}

/// What `RAYON_NUM_THREADS` says, or else one for each CPU that the process may use.
///
/// # Errors
/// If the variable asks for more than [`MAX_THREADS`].
pub fn default_threads() -> Result<usize> {
    match chosen_threads().unwrap_or_else(usable_cpus) {
        count @ ..=MAX_THREADS => Ok(count),
        count => Err(Error::Invalid(format!("RAYON_NUM_THREADS is {count}: use 1 to {MAX_THREADS}"))),
    }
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

/// Starts a rayon pool.
///
/// # Errors
/// If the number is out of range, or the system has no room for so many threads.
pub fn thread_pool(threads: usize) -> Result<ThreadPool> {
    builder(threads)?.build().map_err(|cause| Error::ThreadsRefused { threads, cause: cause.to_string() })
}

fn builder(threads: usize) -> Result<ThreadPoolBuilder> {
    /// What a thread takes beside its stack, and what the program needs to get as far as its own checks.
    const BESIDE: [u64; 2] = [1 << 16, 12 << 20];
    if !(1..=MAX_THREADS).contains(&threads) {
        return Err(Error::ThreadCount(threads));
    }
    let builder = ThreadPoolBuilder::new().num_threads(threads);
    let Some(available) = address_space_left() else { return Ok(builder) };
    share_heaps(available);
    let needed = |threads: usize| threads as u64 * (SMALL_STACK + BESIDE[0]) + BESIDE[1];
    match (1..=threads).take_while(|&threads| needed(threads) <= available).count() {
        all if all == threads => Ok(builder.stack_size(SMALL_STACK as usize)),
        threads_that_fit => Err(Error::OutOfMemory { needed: needed(threads), available, threads_that_fit }),
    }
}

/// Works on so many threads of its own, or else in the current pool.
pub(crate) fn in_pool<R: Send, E: From<Error> + Send>(
    threads: Option<usize>,
    work: impl FnOnce() -> Result<R, E> + Send,
) -> Result<R, E> {
    match threads {
        Some(threads) => return thread_pool(threads)?.install(work),
        None if rayon::current_thread_index().is_none() => start_global_pool()?,
        None => {}
    }
    work()
}

/// Left to itself, rayon would panic if the system refused.
fn start_global_pool() -> Result {
    static REFUSAL: OnceLock<Option<(usize, String)>> = OnceLock::new();
    if REFUSAL.get().is_none() {
        let threads = default_threads()?;
        let builder = builder(threads)?;
        // A pool that was already running is the only error without a source.
        REFUSAL.get_or_init(|| Some((threads, builder.build_global().err()?.source()?.to_string())));
    }
    let refusal = REFUSAL.get().cloned().flatten();
    refusal.map_or(Ok(()), |(threads, cause)| Err(Error::ThreadsRefused { threads, cause }))
}
