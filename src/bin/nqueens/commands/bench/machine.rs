//! What a measurement ran on. It names neither the host nor the user.

use super::pinning::{core_of, physical_cores};
use crate::output::printable;
use itertools::Itertools;
use lazy_regex::regex_captures;
use nqueens::{Simd, bench::Resources, internal::cpu_setting};
use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, System};

pub(super) type Fact = (&'static str, String);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Machine {
    pub(crate) cpu: String,
    pub(crate) physical_cores: usize,
    pub(crate) logical_cores: usize,
    /// In CPUs, where a container sets one.
    pub(crate) cpu_quota: Option<f64>,
    pub(crate) simd: String,
    pub(crate) system: String,
    pub(crate) compiler: String,
    /// Of this program.
    pub(crate) version: String,
}

impl Machine {
    pub(crate) fn describe(simd: Simd) -> Self {
        let mut system = System::new();
        system.refresh_cpu_list(CpuRefreshKind::nothing());
        let brand = system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|brand| !brand.is_empty());
        let logical_cores = system.cpus().len().max(num_cpus::get());
        Self {
            cpu: printable(brand.unwrap_or("unknown CPU")) + &generation().unwrap_or_default(),
            physical_cores: physical_cores(logical_cores, core_of).unwrap_or_else(num_cpus::get_physical),
            logical_cores,
            cpu_quota: Resources::now().cpu_quota,
            simd: simd.to_string(),
            system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            compiler: env!("NQUEENS_COMPILER").to_owned(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
        }
    }

    pub(crate) fn cores(&self) -> String {
        let quota = self.cpu_quota.map(|cpus| format!(", with a quota of {cpus:.2} CPUs"));
        format!("{} physical, {} logical", self.physical_cores, self.logical_cores)
            + &quota.unwrap_or_default()
    }

    /// The hardware, then `more`, and then the program.
    pub(crate) fn facts(&self, more: impl IntoIterator<Item = Fact>) -> Vec<Fact> {
        let hardware =
            [("CPU", self.cpu.clone()), ("cores", self.cores()), ("vector path", self.simd.clone())];
        let program = format!("nqueens {} on {}, built by {}", self.version, self.system, self.compiler);
        hardware.into_iter().chain(more).chain([("program", program)]).collect()
    }
}

/// Virtual machines often cut a CPU's name short, but keep these numbers.
fn generation() -> Option<String> {
    let text = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let (_, family, model) = regex_captures!(r"cpu family\s*: (\d+)\nmodel\s*: (\d+)", &text)?;
    Some(format!(" (family {family}, model {model})"))
}

/// What explains a score, beside the machine's name. Each is unknown where the system does not say, and in
/// the earliest reports.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Conditions {
    /// Of the start, in UTC.
    date: Option<String>,
    kernel: Option<String>,
    /// The caches that one core sees.
    l1_data_bytes: Option<u64>,
    l2_bytes: Option<u64>,
    l3_bytes: Option<u64>,
    /// Whether cores run several threads each.
    smt: Option<bool>,
    governor: Option<String>,
    /// The CPUs that other work kept busy, during the row where it was most.
    pub(super) other_load: Option<f64>,
}

impl Conditions {
    pub(super) fn now() -> Self {
        let [l1_data_bytes, l2_bytes, l3_bytes] = Resources::now().caches;
        Self {
            date: Some(humantime::format_rfc3339_seconds(std::time::SystemTime::now()).to_string()),
            kernel: System::kernel_version(),
            l1_data_bytes,
            l2_bytes,
            l3_bytes,
            smt: cpu_setting("smt/active").map(|active| active == "1"),
            governor: cpu_setting("cpu0/cpufreq/scaling_governor"),
            other_load: None,
        }
    }

    /// Those that are known.
    pub(super) fn facts(&self) -> impl Iterator<Item = Fact> {
        let cache = |(level, bytes): (&str, Option<u64>)| match bytes? >> 10 {
            kibibytes if kibibytes % 1024 == 0 => Some(format!("{level} {} MiB", kibibytes >> 10)),
            kibibytes => Some(format!("{level} {kibibytes} KiB")),
        };
        let caches = [("L1d", self.l1_data_bytes), ("L2", self.l2_bytes), ("L3", self.l3_bytes)].map(cache);
        let system = [
            self.kernel.as_ref().map(|kernel| format!("kernel {kernel}")),
            self.smt.map(|smt| format!("SMT {}", if smt { "on" } else { "off" })),
            self.governor.as_ref().map(|governor| format!("governor {governor}")),
        ];
        let [caches, system] = [caches, system].map(|parts| parts.iter().flatten().join(", "));
        let facts = [("caches", caches), ("system", system), ("date", self.date.clone().unwrap_or_default())];
        facts.into_iter().filter(|(_, value)| !value.is_empty())
    }
}
