//! Keeps each thread on a CPU of its own.

use itertools::Itertools;
use nqueens::bench::Resources;
use std::collections::BTreeSet;

/// The CPUs that this process may use: one of each physical core first, and then their siblings.
/// There are none if threads could not be pinned to all of them.
pub(crate) fn cpus_in_pinning_order() -> Vec<usize> {
    let cpus = core_affinity::get_core_ids().unwrap_or_default();
    // Windows lists only one processor group.
    let are_all = cpus.len() >= Resources::now().cpus;
    physical_first(cpus.into_iter().map(|core| core.id).filter(|_| are_all), core_of)
}

/// The CPUs that share a core with this one, where Linux says.
pub(super) fn core_of(cpu: usize) -> Option<String> {
    nqueens::internal::cpu_setting(&format!("cpu{cpu}/topology/thread_siblings_list"))
}

/// Among so many CPUs, if the core of each is known. On Arm Linux, `num_cpus` cannot tell.
pub(super) fn physical_cores<T: Ord>(cpus: usize, core_of: impl Fn(usize) -> Option<T>) -> Option<usize> {
    (0..cpus).map(core_of).collect::<Option<BTreeSet<T>>>().map(|cores| cores.len())
}

/// `core_of` gives something that only the CPUs of one core share, if that is known.
pub(super) fn physical_first<T: Ord>(
    cpus: impl Iterator<Item = usize>,
    core_of: fn(usize) -> Option<T>,
) -> Vec<usize> {
    let (cpus, cores): (Vec<_>, Vec<_>) = cpus.map(|cpu| (cpu, core_of(cpu))).unzip();
    let siblings_before =
        |at: usize| cores[..at].iter().filter(|&it| it.is_some() && *it == cores[at]).count();
    (0..cpus.len()).sorted_by_cached_key(|&at| (siblings_before(at), cpus[at])).map(|at| cpus[at]).collect()
}

/// Has a pool's threads take the CPUs in turn. Returns each thread's CPU, or `None` where the system
/// would not pin it.
pub(crate) fn pin(pool: &rayon::ThreadPool) -> Vec<Option<usize>> {
    let cpus = cpus_in_pinning_order();
    pool.broadcast(|thread| {
        let cpu = cpus[thread.index().checked_rem(cpus.len())?];
        core_affinity::set_for_current(core_affinity::CoreId { id: cpu }).then_some(cpu)
    })
}
