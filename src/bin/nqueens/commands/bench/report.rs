//! A benchmark's results, in the shape of its JSON.

use super::machine::{Conditions, Machine};
use nqueens::bench::Workload;
use serde::{Deserialize, Serialize};
use std::fmt;

pub(super) const FORMAT_VERSION: u32 = 1;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct BenchReport {
    format_version: u32,
    /// With every default filled in.
    #[serde(default)]
    pub(crate) command: String,
    pub(crate) machine: Machine,
    pub(crate) workload: Identity,
    /// By rising thread count.
    pub(crate) results: Vec<Measurement>,
    /// Whether it was stopped before its last row.
    #[serde(default)]
    pub(crate) interrupted: bool,
    #[serde(default)]
    pub(crate) conditions: Conditions,
    /// Of the report that the rows were compared with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) baseline_cpu: Option<String>,
}

/// Which work a report is about.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub(crate) name: String,
    pub(crate) version: u32,
    pub(crate) n: u32,
    pub(crate) engine: String,
    pub(crate) signature: String,
}

impl Identity {
    /// Its signature is empty until a pass has run.
    pub(crate) fn of(workload: &Workload) -> Self {
        let (n, engine) = (workload.n(), workload.engine().to_string());
        let signature = workload.signature().map(|signature| format!("{signature:016x}")).unwrap_or_default();
        Self { name: format!("{engine}-{n}"), version: Workload::VERSION, n, engine, signature }
    }
}

/// One thread count.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Measurement {
    pub(crate) threads: usize,
    /// The median of `samples`.
    pub(crate) seconds: f64,
    /// Seconds for a pass, in each run.
    pub(crate) samples: Vec<f64>,
    /// The range of `samples`, as a share of their median.
    pub(crate) spread: f64,
    /// Millions of solutions a second.
    pub(crate) score: f64,
    pub(crate) speedup: f64,
    pub(crate) efficiency: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) baseline: Option<Comparison>,
}

impl Measurement {
    /// Whether its runs differ too much to trust.
    pub(crate) fn is_noisy(&self) -> bool {
        self.spread > 0.05
    }
}

impl BenchReport {
    pub(crate) fn new(command: String, machine: Machine, workload: Identity) -> Self {
        let (format_version, conditions) = (FORMAT_VERSION, Conditions::now());
        Self { format_version, command, machine, workload, conditions, ..Self::default() }
    }

    pub(crate) fn row(&self, threads: usize) -> Option<&Measurement> {
        self.results.iter().find(|row| row.threads == threads)
    }

    /// The row for the most threads that were asked for.
    pub(crate) fn all_threads(&self) -> Option<&Measurement> {
        self.results.last().filter(|_| !self.interrupted)
    }

    pub(crate) fn load_warning(&self) -> Option<String> {
        super::other_load::load_warning(self.conditions.other_load, self.results.last()?.threads)
    }

    /// Threads that each have a cache of their own can gain a little more than their number, but not a tenth.
    pub(crate) fn speedup_warning(&self) -> Option<String> {
        let Measurement { speedup, threads, .. } = self.results.iter().find(|row| row.efficiency > 1.1)?;
        let cause = format!("a speed-up of {speedup:.2} is more than {threads} threads can give");
        Some(cause + ", so the first row was probably slowed")
    }

    /// Adds the row for at least one sample of a pass that does `work`. Speed-up is over one
    /// thread. If that was not run, the first row is taken to scale perfectly.
    pub(crate) fn add(&mut self, threads: usize, samples: Vec<f64>, work: f64) -> &Measurement {
        let mut sorted = samples.clone();
        sorted.sort_by(f64::total_cmp);
        let last = sorted.len() - 1;
        let seconds = sorted[last / 2].midpoint(sorted[last.div_ceil(2)]);
        let first = self.results.first().map_or((seconds, threads), |first| (first.seconds, first.threads));
        let (spread, speedup) = ((sorted[last] - sorted[0]) / seconds, first.0 * first.1 as f64 / seconds);
        let (score, efficiency) = (work / seconds, speedup / threads as f64);
        let row =
            Measurement { threads, seconds, samples, spread, score, speedup, efficiency, baseline: None };
        self.results.push(row);
        &self.results[self.results.len() - 1]
    }
}

/// One row beside the baseline's row for as many threads.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Comparison {
    /// The baseline's.
    pub(crate) seconds: f64,
    /// The gain in speed: 0.1 is 10% faster.
    pub(crate) change: f64,
    /// Unknown if either side has a single sample.
    pub(crate) exceeds_noise: Option<bool>,
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = match self.exceeds_noise {
            Some(true) if self.change > 0.0 => "faster, beyond noise",
            Some(true) => "slower, beyond noise",
            Some(false) => "within noise",
            None => "noise unknown, with one run",
        };
        write!(f, "{:+.1}% ({verdict})", 100.0 * self.change)
    }
}
