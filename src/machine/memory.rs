//! How much memory a count may take.

/// The least of what the machine has free, what a container allows and what `ulimit -v` leaves.
pub(crate) fn available_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let free = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    [free, super::cgroup::memory_left(), address_space_left()].into_iter().flatten().min()
}

fn address_space_left() -> Option<u64> {
    let field = |file: &str, name: &str| -> Option<u64> {
        let text = std::fs::read_to_string(file).ok()?;
        text.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
    };
    let limit = field("/proc/self/limits", "Max address space")?;
    Some(limit.saturating_sub(field("/proc/self/status", "VmSize:")? << 10))
}
