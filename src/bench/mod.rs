//! Measuring machines: the benchmark, its simulation of more cores, and the stress test.

mod baseline;
mod description;
mod pinning;
mod plot;
mod results;
mod simulate;
mod stress;
mod workload;

pub(crate) use baseline::Baseline;
pub(crate) use description::Machine;
pub(crate) use pinning::{cpus_in_pinning_order, pinned_pool};
pub(crate) use plot::speedup_plot;
pub(crate) use results::{BenchReport, Measurement};
pub(crate) use simulate::Recording;
pub(crate) use stress::{KnownWork, Stress};
pub(crate) use workload::Workload;

#[cfg(test)]
mod tests;
