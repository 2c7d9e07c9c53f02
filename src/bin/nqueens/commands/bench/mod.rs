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

use crate::failure::{Failure, Outcome};
use crate::lists::{range_ends, size};
use crate::options::{read_file, thread_count};
use crate::output::units::{plural, time};
use crate::output::{note, print, progress::Gauge, progress::When};
use crate::signals;
use delivery::Delivery;
use itertools::Itertools;
use nqueens::internal::{default_threads, read_text, thread_pool};
use nqueens::{Engine, Error, MAX_SIZE, Simd, bench::Workload};
use report::{BenchReport, Identity};
use std::{ops::RangeInclusive, path::Path, path::PathBuf};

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
    #[arg(long, value_name = "N", value_parser = size::<MAX_SIZE>, allow_negative_numbers = true)]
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

pub(crate) fn run(arguments: &Arguments) -> Outcome {
    let Arguments { engine, ref load, ref simulate, ref delivery, .. } = *arguments;
    let baseline = arguments.baseline.as_deref().map(read_report).transpose()?;
    let baseline = baseline.as_ref().zip(arguments.baseline.as_ref());
    let compare = |report: &mut BenchReport, whose: &str| match baseline {
        Some((baseline, path)) => baseline.apply_to(report, whose).map_err(|why| Error::in_file(path, why)),
        None => Ok(()),
    };
    let inputs =
        load.iter().map(|it| ("--load", it)).chain(arguments.baseline.iter().map(|it| ("--baseline", it)));
    if let Some(first) = load.first().map(|path| path.display().to_string()) {
        let mut reports: Vec<BenchReport> = load.iter().map(|path| read_report(path)).try_collect()?;
        for (path, BenchReport { workload, .. }) in load.iter().zip(&reports) {
            workload.check_against(&reports[0].workload, &first).map_err(|why| Error::in_file(path, why))?;
        }
        if baseline.is_some() && reports.len() > 1 {
            return Err(Failure::usage("--baseline takes one report: to compare several, --load it first"));
        }
        compare(&mut reports[0], &first)?;
        return delivery.send(delivery.claim(inputs.collect())?, &reports, false);
    }
    // By default a pass takes one thread a second or two.
    let n = arguments.size.unwrap_or(if engine == Engine::Search { 17 } else { 19 });
    let simd = arguments.simd.resolve()?;
    if !simulate.is_empty() {
        return print(delivery.format().render(&simulate::run(n, engine, simd, simulate)?));
    }

    let (mut workload, rows) = (Workload::new(n, engine, simd)?, arguments.thread_counts()?);
    // File names could name the user, so the command that repeats the measurement has none.
    let pin = if arguments.pin { " --pin" } else { "" };
    let options = format!("--threads {} --runs {}{pin}", rows.iter().join(","), arguments.runs);
    let command = command(workload.engine(), n, simd, &options);
    let mut report = BenchReport::new(command, Machine::describe(simd), Identity::of(&workload));
    compare(&mut report, "this run")?;
    let (files, gauge) = (delivery.claim(inputs.collect())?, Gauge::new(arguments.progress, ""));
    let measured = rows.iter().try_for_each(|&threads| {
        let pool = thread_pool(threads)?;
        if arguments.pin && pinning::pin(&pool).contains(&None) {
            let cause = "this system does not let threads be pinned: leave out --pin";
            return Err(Error::Conflict(cause.to_owned()));
        }
        // The signature is known only after a warm-up.
        pool.install(|| workload.sample(Workload::SAMPLE / 2, signals::catch()))?;
        report.workload = Identity::of(&workload);
        compare(&mut report, "this run")?;
        pool.install(|| arguments.add_row(&mut report, &mut workload, &gauge, rows.len()))?;
        compare(&mut report, "this run")
    });
    // A machine that got a count wrong has no score.
    if report.results.is_empty() || matches!(measured, Err(Error::Mismatch { .. })) {
        return Ok(measured?);
    }
    report.interrupted = measured.is_err();
    let warnings = [report.load_warning(), report.speedup_warning()];
    warnings.iter().flatten().for_each(|warning| note(format!("warning: {warning}")));
    let sent = delivery.send(files, &[report], measured.is_err());
    measured.map_err(Failure::from).and(sent)
}

fn read_report(path: &Path) -> Result<BenchReport, Error> {
    read_file(path, |file| BenchReport::parse(&read_text(file, 16)?).map_err(Error::Invalid))
}

fn command(engine: Engine, n: u32, simd: Simd, options: &str) -> String {
    format!("nqueens bench --engine {engine} --size {n} --simd {simd} {options}")
}

impl Arguments {
    /// In rising order. By default they are 1, 2, 4 and so on, up to all.
    fn thread_counts(&self) -> Result<Vec<usize>, Error> {
        let all = self.threads.is_empty().then(default_threads).transpose()?;
        let usual = all.into_iter().flat_map(|all| (0..=all.ilog2()).map(|power| 1 << power).chain([all]));
        let counts = self.threads.iter().cloned().flatten().chain(usual).sorted().dedup();
        Ok(if self.delivery.is_one_number() { counts.tail(1).collect() } else { counts.collect() })
    }

    /// Measures the current pool, as one of so many `rows`.
    fn add_row(
        &self,
        to: &mut BenchReport,
        work: &mut Workload,
        gauge: &Gauge,
        rows: usize,
    ) -> Result<(), Error> {
        let (threads, runs) = (rayon::current_num_threads(), self.runs);
        let title = plural(threads, "thread");
        let sample = |run: u32| {
            let done = (to.results.len() as f64 + f64::from(run) / f64::from(runs + 1)) / rows as f64;
            gauge.draws_a_bar().then(|| gauge.show(title.clone(), done, |_| format!("run {run} of {runs}")));
            work.sample(Workload::SAMPLE, signals::catch()).map(|time| time.as_secs_f64())
        };
        let (samples, load) = other_load::with_other_load(|| (1..=runs).map(sample).try_collect());
        let row = to.add(threads, samples?, nqueens::published(work.n()).unwrap_or(0) as f64 / 1e6);
        if self.progress == When::Always || gauge.draws_a_bar() {
            note(format_args!("{title}: {} a pass", time(row.seconds)));
        }
        if row.is_noisy() {
            let doubt = "too much to trust: is the machine idle?";
            note(format!("warning: the runs on {title} differ by {:.0}%, {doubt}", 100.0 * row.spread));
        }
        to.conditions.other_load = load.into_iter().chain(to.conditions.other_load).reduce(f64::max);
        Ok(())
    }
}

#[cfg(test)]
mod tests;
