//! The limits that a container or a batch scheduler sets, through Linux's control groups.
//!
//! Both versions are read. A limit on any group above the process's own binds it too.

use super::number_after;
use std::path::{Path, PathBuf};

pub(super) struct Groups {
    /// Lines of `id:controllers:path`.
    pub(super) membership: String,
    pub(super) mount: PathBuf,
}

impl Groups {
    pub(super) fn of_this_process() -> Self {
        let membership = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        Self { membership, mount: "/sys/fs/cgroup".into() }
    }

    /// How many CPUs' worth of time the process may use, if that is limited.
    pub(super) fn cpu_quota(&self) -> Option<f64> {
        let quota = |folder: &Path| {
            let time = number(folder, "cpu.max", 0).or_else(|| number(folder, "cpu.cfs_quota_us", 0))?;
            let period = number(folder, "cpu.max", 1).or_else(|| number(folder, "cpu.cfs_period_us", 0))?;
            Some(time as f64 / period.max(1) as f64)
        };
        self.folders("cpu").iter().filter_map(|folder| quota(folder)).reduce(f64::min)
    }

    /// How many more bytes the process may take, if that is limited.
    pub(super) fn memory_left(&self) -> Option<u64> {
        let left = |folder: &Path| {
            // Above `memory.high` the kernel kills nothing, but slows the process to a crawl.
            let limits = ["memory.max", "memory.high", "memory.limit_in_bytes"];
            let limit = limits.into_iter().filter_map(|file| number(folder, file, 0)).min()?;
            // Cached files count as in use too, but give way.
            let in_use = |name| number_after(name, folder.join("memory.stat"));
            Some(limit.saturating_sub(in_use("anon ").or_else(|| in_use("total_rss ")).unwrap_or(0)))
        };
        self.folders("memory").iter().filter_map(|folder| left(folder)).min()
    }

    /// The folders of the process's group for one controller, and of the groups above it.
    fn folders(&self, controller: &str) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        let groups = self.membership.lines().filter_map(|line| line.split_once(':')?.1.split_once(':'));
        for (controllers, path) in groups {
            if controllers.is_empty() || controllers.split(',').any(|name| name == controller) {
                // `cpuacct,cpu` is mounted as `cpu,cpuacct`, with a link for each single name.
                let link = self.mount.join(if controllers.is_empty() { "" } else { controller });
                let root = if link.exists() { link } else { self.mount.join(controllers) };
                let path = Path::new(path.trim_start_matches('/'));
                folders.extend(path.ancestors().map(|group| root.join(group)));
            }
        }
        folders
    }
}

/// One word of a file. "No limit" is `max` or `-1`, and neither is a number here.
fn number(folder: &Path, file: &str, word: usize) -> Option<u64> {
    std::fs::read_to_string(folder.join(file)).ok()?.split_whitespace().nth(word)?.parse().ok()
}
