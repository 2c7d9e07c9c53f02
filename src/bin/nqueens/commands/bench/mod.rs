//! `nqueens bench` and `nqueens stress`. The library measures, and all the rest is here.

mod delivery;
mod machine;
mod other_load;
mod pinning;
mod plot;
mod report;
mod saved;
mod simulate;
pub(crate) mod stress;
mod view;

pub(super) use machine::Machine;

use crate::failure::Failure;
use crate::lists::{range_ends, size};
use crate::options::{read_file, thread_count};
use crate::output::note;
use crate::output::progress::{Gauge, When};
use crate::output::units::{plural, time};
use crate::signals::Signals;
use delivery::Delivery;
use nqueens::bench::Workload;
use nqueens::internal::{default_threads, read_text, thread_pool};
use nqueens::{Cancel, Engine, Error, MAX_SIZE, Simd};
use report::{BenchReport, Identity};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The thread counts to run, such as 1..8 or 1,max [default: 1, 2, 4 and so on, up to all]
    #[arg(short, long, value_name = "T,...", value_delimiter = ',', value_parser = thread_range, allow_negative_numbers = true)]
    threads: Vec<RangeInclusive<usize>>,
    /// The engine to time
    #[arg(short, long, default_value = "search")]
    engine: Engine,
    /// The vector path
    #[arg(long, value_name = "PATH", default_value = "auto")]
    simd: Simd,
    /// The board's size [default: 17 for search, 19 for split]
    #[arg(long, value_name = "N", value_parser = |text: &str| size(text, MAX_SIZE), allow_negative_numbers = true)]
    size: Option<u32>,
    /// Samples at each thread count, each at least a second long
    #[arg(long, value_name = "R", default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..=10_000), allow_negative_numbers = true)]
    runs: u32,
    /// Keep each thread on one CPU, physical cores first
    #[arg(long)]
    pin: bool,
    #[command(flatten)]
    delivery: Delivery,
    /// Compare with the JSON of an earlier run
    #[arg(long, value_name = "FILE.json")]
    baseline: Option<PathBuf>,
    /// Measure nothing, and show saved reports: side by side, if there are several
    #[arg(long, value_name = "FILE.json", num_args = 1.., conflicts_with_all = ["threads", "engine", "simd", "size", "runs", "pin"])]
    load: Vec<PathBuf>,
    /// When to show progress: auto is a bar on a terminal, and always is a line for each row
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    progress: When,
    /// Time the pieces of the workload, and replay them as if on so many cores, such as 16,64,256
    #[arg(long, value_name = "CORES,...", value_delimiter = ',', value_parser = thread_count, conflicts_with_all = ["threads", "runs", "pin", "quiet", "output", "plot", "baseline", "load"])]
    simulate: Vec<usize>,
}

/// `4`, `1..8` or `1-8`, where `max` is every CPU.
fn thread_range(text: &str) -> Result<RangeInclusive<usize>, String> {
    let count = |text: &str| match text.trim().eq_ignore_ascii_case("max") {
        true => default_threads().map_err(|cause| cause.to_string()),
        false => thread_count(text).map_err(|advice| advice + ", or max, or a range such as 1..8"),
    };
    let (first, last) = range_ends(text);
    match (count(first)?, count(last)?) {
        (first, last) if first > last => Err(format!("the range runs backwards, from {first} to {last}")),
        (first, last) => Ok(first..=last),
    }
}

pub(crate) fn run(arguments: &Arguments, signals: &Signals) -> Result<(), Failure> {
    let baseline = arguments.baseline.as_deref().map(Baseline::read).transpose()?;
    if !arguments.load.is_empty() {
        return arguments.show_saved(baseline.as_ref());
    }
    // By default a pass takes one thread a second or two.
    let n = arguments.size.unwrap_or(if arguments.engine == Engine::Search { 17 } else { 19 });
    let simd = arguments.simd.resolve()?;
    match &arguments.simulate[..] {
        [] => arguments.measure(Workload::new(n, arguments.engine, simd)?, simd, baseline.as_ref(), signals),
        cores => {
            let simulation = simulate::Simulation::run(n, arguments.engine, simd, cores, signals.catch())?;
            Ok(arguments.delivery.format().print(&simulation)?)
        }
    }
}

fn read_report(path: &Path) -> Result<BenchReport, Error> {
    read_file(path, |file| BenchReport::parse(&read_text(file, 16)?).map_err(Error::Invalid))
}

struct Baseline<'a> {
    path: &'a Path,
    report: BenchReport,
}

impl<'a> Baseline<'a> {
    fn read(path: &'a Path) -> Result<Self, Error> {
        Ok(Self { path, report: read_report(path)? })
    }

    /// Compares each row of a report, which is that of `whose`, unless it is of other work.
    fn apply(&self, report: &mut BenchReport, whose: &str) -> Result<(), Error> {
        self.report
            .workload
            .check_against(&report.workload, whose)
            .map_err(|why| Error::in_file(self.path, why))?;
        report.results.iter_mut().for_each(|row| row.baseline = self.report.compare(row));
        report.baseline_cpu = Some(self.report.machine.cpu.clone());
        Ok(())
    }
}

impl Arguments {
    /// The reports that are read, each with its option.
    fn inputs(&self) -> Vec<(&str, &PathBuf)> {
        let baseline = self.baseline.iter().map(|path| ("--baseline", path));
        self.load.iter().map(|path| ("--load", path)).chain(baseline).collect()
    }

    fn show_saved(&self, baseline: Option<&Baseline>) -> Result<(), Failure> {
        let mut reports = self.load.iter().map(|path| read_report(path)).collect::<Result<Vec<_>, _>>()?;
        let first = self.load[0].display().to_string();
        for (path, report) in self.load.iter().zip(&reports) {
            report
                .workload
                .check_against(&reports[0].workload, &first)
                .map_err(|why| Error::in_file(path, why))?;
        }
        match (baseline, &mut reports[..]) {
            (None, _) => {}
            (Some(baseline), [report]) => baseline.apply(report, &first)?,
            _ => {
                return Err(Failure::usage(
                    "--baseline takes one report: to compare several, --load it first",
                ));
            }
        }
        self.delivery.claim(self.inputs())?.deliver(&reports, false)
    }

    /// In rising order. By default they are 1, 2, 4 and so on, up to all.
    fn thread_counts(&self) -> Result<Vec<usize>, Error> {
        let mut counts: BTreeSet<usize> = self.threads.iter().cloned().flatten().collect();
        if counts.is_empty() {
            let all = default_threads()?;
            counts.extend((0..=all.ilog2()).map(|power| 1 << power).chain([all]));
        }
        let unseen = if self.delivery.is_one_number() { counts.len() - 1 } else { 0 };
        Ok(counts.into_iter().skip(unseen).collect())
    }

    fn measure(
        &self,
        workload: Workload,
        simd: Simd,
        baseline: Option<&Baseline>,
        signals: &Signals,
    ) -> Result<(), Failure> {
        let thread_counts = self.thread_counts()?;
        // File names could name the user, so the command that repeats the measurement has none.
        let pin = if self.pin { " --pin" } else { "" };
        let options = format!("--threads {} --runs {}{pin}", listed(&thread_counts), self.runs);
        let report = BenchReport::new(
            command(workload.engine(), workload.n(), simd, &options),
            Machine::describe(simd),
            Identity::of(&workload),
        );
        let gauge = Gauge::new(self.progress, "");
        let mut run = Run { arguments: self, workload, baseline, report, gauge, rows: thread_counts.len() };
        run.compare()?;
        let destinations = self.delivery.claim(self.inputs())?;

        let measured =
            thread_counts.into_iter().try_for_each(|threads| run.add_row(threads, signals.catch()));
        let mut report = run.report;
        // A machine that got a count wrong has no score.
        if report.results.is_empty() || matches!(measured, Err(Error::Mismatch { .. })) {
            return Ok(measured?);
        }
        report.interrupted = measured.is_err();
        for warning in report.load_warning().into_iter().chain(report.speedup_warning()) {
            note(format_args!("warning: {warning}"));
        }
        let delivered = destinations.deliver(&[report], measured.is_err());
        measured?;
        delivered
    }
}

fn listed(threads: &[usize]) -> String {
    threads.iter().map(usize::to_string).collect::<Vec<_>>().join(",")
}

fn command(engine: Engine, n: u32, simd: Simd, options: &str) -> String {
    format!("nqueens bench --engine {engine} --size {n} --simd {simd} {options}")
}

/// A benchmark that is under way.
struct Run<'a> {
    arguments: &'a Arguments,
    workload: Workload,
    baseline: Option<&'a Baseline<'a>>,
    report: BenchReport,
    gauge: Gauge,
    /// How many the report will have.
    rows: usize,
}

impl Run<'_> {
    fn add_row(&mut self, threads: usize, cancel: &Cancel) -> Result<(), Error> {
        let (pool, title, runs) = (thread_pool(threads)?, plural(threads, "thread"), self.arguments.runs);
        if self.arguments.pin && pinning::pin(&pool).contains(&None) {
            return Err(Error::Conflict(
                "this system does not let threads be pinned: leave out --pin".to_owned(),
            ));
        }
        pool.install(|| self.workload.sample(Workload::SAMPLE / 2, cancel))?;
        // The signature is known only after that warm-up.
        self.report.workload = Identity::of(&self.workload);
        self.compare()?;
        let sample = |run: u32| {
            if self.gauge.draws_a_bar() {
                let rows_done = self.report.results.len() as f64 + f64::from(run) / f64::from(runs + 1);
                self.gauge
                    .show(title.clone(), rows_done / self.rows as f64, |_| format!("run {run} of {runs}"));
            }
            pool.install(|| self.workload.sample(Workload::SAMPLE, cancel)).map(|time| time.as_secs_f64())
        };
        let (samples, load) =
            other_load::with_other_load(|| (1..=runs).map(sample).collect::<Result<_, _>>());

        let millions = nqueens::published(self.workload.n()).unwrap_or(0) as f64 / 1e6;
        let row = self.report.add(threads, samples?, millions);
        if self.arguments.progress == When::Always || self.gauge.draws_a_bar() {
            note(format_args!("{title}: {} a pass", time(row.seconds)));
        }
        if row.is_noisy() {
            note(format_args!(
                "warning: the runs on {title} differ by {:.0}%, too much to trust: is the machine idle?",
                100.0 * row.spread
            ));
        }
        let most_load = &mut self.report.conditions.other_load;
        *most_load = load.into_iter().chain(*most_load).reduce(f64::max);
        self.compare()
    }

    fn compare(&mut self) -> Result<(), Error> {
        self.baseline.map_or(Ok(()), |baseline| baseline.apply(&mut self.report, "this run"))
    }
}

#[cfg(test)]
mod tests;
