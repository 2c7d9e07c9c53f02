//! Reads the JSON of an earlier benchmark, and compares with it.

use super::report::{BenchReport, Comparison, FORMAT_VERSION, Identity, Measurement};
use nqueens::{MAX_THREADS, internal::quoted};

impl BenchReport {
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        #[derive(serde::Deserialize)]
        struct Versioned {
            format_version: u64,
        }
        let not_a_report = |cause| format!("this is not the JSON of one `nqueens bench`: {cause}");
        let Versioned { format_version } = serde_json::from_str(text).map_err(not_a_report)?;
        if format_version != u64::from(FORMAT_VERSION) {
            let cause =
                format!("this report has format {format_version}, and this program reads {FORMAT_VERSION}");
            return Err(cause + ": a newer one needs a newer nqueens");
        }
        let mut report: Self = serde_json::from_str(text).map_err(not_a_report)?;
        report.results.sort_by_key(|row| row.threads);
        match report.results.iter().find_map(|row| Some((row.threads, impossible_figure(row)?))) {
            Some((threads, what)) => Err(format!("the row for {threads} threads has an impossible {what}")),
            None if report.results.is_empty() => Err("this report has no results".to_owned()),
            None => Ok(report),
        }
    }

    /// Compares each row of a report, which is that of `whose`, unless it is of other work.
    pub(crate) fn apply_to(&self, report: &mut Self, whose: &str) -> Result<(), String> {
        self.workload.check_against(&report.workload, whose)?;
        report.results.iter_mut().for_each(|row| row.baseline = self.compare(row));
        report.baseline_cpu = Some(self.machine.cpu.clone());
        Ok(())
    }

    /// A change exceeds the noise if it is more than 1%, and more than the mean of the two spreads.
    pub(crate) fn compare(&self, ours: &Measurement) -> Option<Comparison> {
        let theirs = self.row(ours.threads)?;
        let change = theirs.seconds / ours.seconds - 1.0;
        let is_large = change.abs() > theirs.spread.midpoint(ours.spread).max(0.01);
        let repeated = theirs.samples.len().min(ours.samples.len()) > 1;
        Some(Comparison { seconds: theirs.seconds, change, exceeds_noise: repeated.then_some(is_large) })
    }
}

fn impossible_figure(row: &Measurement) -> Option<&'static str> {
    let is_plausible = |figure: f64| (1e-12..1e15).contains(&figure);
    let figures = [
        ("number of threads", (1..=MAX_THREADS).contains(&row.threads)),
        ("time", is_plausible(row.seconds)),
        ("spread", row.spread == 0.0 || is_plausible(row.spread)),
        ("score", is_plausible(row.score)),
        ("speed-up", is_plausible(row.speedup) && is_plausible(row.efficiency)),
    ];
    figures.into_iter().find_map(|(name, possible)| (!possible).then_some(name))
}

impl Identity {
    /// Says why this work cannot be compared with the `other`, which is that of `whose`, if so. A
    /// signature that the other does not know yet is passed over.
    pub(crate) fn check_against(&self, other: &Self, whose: &str) -> Result<(), String> {
        let options =
            |it: &Self| format!("{} (--engine {} --size {})", quoted(&it.name), quoted(&it.engine), it.n);
        let (what, [ours, theirs]) = match [self, other] {
            both if (&self.name, self.n, &self.engine) != (&other.name, other.n, &other.engine) => {
                ("workload", both.map(options))
            }
            both if self.version != other.version => {
                ("workload version", both.map(|it| it.version.to_string()))
            }
            _ if other.signature.is_empty() || self.signature == other.signature => return Ok(()),
            both => ("workload signature", both.map(|work| quoted(&work.signature))),
        };
        let cause = format!("it has {what} {ours}, and {whose} has {theirs}");
        Err(cause + ": scores of different work cannot be compared")
    }
}
