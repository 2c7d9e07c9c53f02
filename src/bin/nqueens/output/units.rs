//! Numbers, as people read them.

use itertools::Itertools;
use std::fmt::Display;

/// `14,772,512`
pub(crate) fn grouped(count: impl Display) -> String {
    count.to_string().as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

/// `6.4 ms`, `2.10 s`, `3.5 days`
pub(crate) fn time(seconds: f64) -> String {
    const DAY: f64 = 86_400.0;
    match seconds {
        ..0.9995 => format!("{:.1} ms", 1e3 * seconds),
        ..120.0 => format!("{seconds:.2} s"),
        ..7200.0 => format!("{:.1} min", seconds / 60.0),
        _ if seconds < 2.0 * DAY => format!("{:.1} h", seconds / 3600.0),
        _ if seconds < 730.0 * DAY => format!("{:.1} days", seconds / DAY),
        _ => format!("{} years", grouped((seconds / (365.25 * DAY)).round() as u128)),
    }
}

/// `1 thread`, `2 threads`
pub(crate) fn plural(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// A share of 1, as in `97.5%`.
pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// A share from 0 to 1 as a percentage, rounded down so that only what is complete shows as 100%.
pub(crate) fn percent_done(share: f64) -> String {
    format!("{:.1}%", (1e3 * share).floor() / 10.0)
}

pub(crate) fn megabytes(bytes: u64) -> String {
    format!("{} MB", grouped(bytes.div_ceil(1_000_000)))
}
