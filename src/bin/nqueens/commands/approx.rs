//! `nqueens approx`

use super::count::with_published;
use crate::failure::{Failure, Outcome};
use crate::options::{Given, Hardware, duration, seed};
use crate::output::{Cell, Format, Printable, Series, Table, note, progress::Gauge, units::grouped};
use crate::{lists::Sizes, signals};
use nqueens::{Approximation, Approximator, MAX_SAMPLED, MAX_SIZE};
use serde_json::json;
use std::time::Duration;

const EXAMPLES: &str = "\
Examples:
  nqueens approx 29                     Check the leading digits of the claimed count
  nqueens approx 100 --for 1m           Sample for a minute
  nqueens approx 30..32 --error 0.05%   Sample each size until its standard error is that small
  nqueens approx 32 --queens a1,c2      The completions of a board";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Board sizes from 0 to 1000: 100, a range such as 28..32, or several
    #[arg(value_name = "SIZES", required_unless_present = "board", allow_negative_numbers = true)]
    sizes: Vec<Sizes<MAX_SAMPLED>>,
    /// How long to sample each size [default: 5s, or as long as a first error bar needs]
    #[arg(long = "for", value_name = "TIME", value_parser = duration)]
    time: Option<Duration>,
    /// Sample until the standard error is this small, such as 0.1%
    #[arg(long, value_name = "PERCENT", value_parser = share, allow_negative_numbers = true)]
    error: Option<f64>,
    /// Repeat an earlier run; with --error, the result is the same on any number of threads
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten)]
    hardware: Hardware,
    /// How to print the results
    #[arg(long, default_value = "text", value_parser = Format::Markdown.or_earlier())]
    format: Format,
    /// Print the bare estimates, one a line
    #[arg(short, long, conflicts_with = "format")]
    quiet: bool,
    #[command(flatten)]
    given: Given,
}

/// `0.1%` or `0.001`
fn share(text: &str) -> Result<f64, String> {
    let (number, whole) = text.trim().strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.trim().parse().ok().map(|number: f64| number / whole);
    let share = share.filter(|share| (Approximator::FINEST_ERROR..1.0).contains(share));
    share.ok_or_else(|| "give a share of at least 0.0001% and under 100%, such as 0.1% or 0.001".to_owned())
}

pub(crate) fn run(arguments: &Arguments) -> Outcome {
    let Arguments { time, error, ref hardware, ref given, .. } = *arguments;
    let sizes = Sizes::flatten(&arguments.sizes);
    if given.is_present() && sizes.iter().any(|&n| n > MAX_SIZE) {
        return Err(Failure::usage(format!("above N = {MAX_SIZE} only the empty board can be sampled")));
    }
    let samplers: Vec<(u32, Approximator)> = match given.is_present() {
        true => given.boards(&sizes)?.into_iter().map(|it| (it.size(), Approximator::of(it))).collect(),
        false => sizes.into_iter().map(|n| (n, Approximator::new(n))).collect(),
    };
    // A short seed is easy to copy.
    let seed = arguments.seed.unwrap_or_else(|| seed(None) >> 32);
    let (threads, cancel) = (hardware.workers.threads()?, signals::catch());
    Series::print(if arguments.quiet { Format::Bare } else { arguments.format }, |series| {
        samplers.into_iter().try_for_each(|(n, sampler)| {
            let gauge = Gauge::new(hardware.workers.progress, "");
            let sampler = time.into_iter().fold(sampler, Approximator::time);
            let sampler = error.into_iter().fold(sampler, Approximator::error);
            let sampler = sampler.seed(seed).threads(threads).simd(hardware.simd).cancel_with(cancel);
            let found = sampler.on_progress(move |progress| gauge.count(n, progress)).run()?;
            if let (Some(false), Some(term)) = (found.is_consistent(), found.published) {
                let (source, count) = (term.source, grouped(term.count));
                note(format!("INCONSISTENT at N = {n}: the sample gives {found}, but {source} has {count}"));
                series.passed = false;
            }
            series.add(&found).and_then(|()| Ok(signals::poll()?))
        })
    })
}

impl Printable for Approximation {
    #[rustfmt::skip]
    fn table(&self) -> Table {
        let check = match (self.published, self.is_consistent()) {
            (None, _) => "unpublished",
            (_, None) => "unchecked",
            (_, Some(true)) => "consistent",
            (_, Some(false)) => "inconsistent",
        };
        let published = self.published.map(|term| term.count);
        let error = self.percent_error().map(|percent| Cell::new(self.error, percent));
        let table = Table::default()
            .data("n", [self.n]).titled("N").width(4)
            .data("approximate", [Cell::new(self.scientific(), self.bare(false).concat())]).titled("approximately").width(16)
            .data("error", [error]).titled("standard error")
            .shown("published", [published]).width(26);
        with_published(table, self.n, published)
            .data("check", [Cell::text(check)]).titled("check").width(12).left()
            .data("seed", [Cell::text(self.seed)]).titled("seed").width(10)
            .data("replicas", [json!(self.replicas)])
            .data("threads", [self.threads]).titled("threads")
            .data("seconds", [self.elapsed]).titled("time").width(8)
    }

    fn bare(&self, _is_b_file: bool) -> Vec<String> {
        vec![self.scientific().unwrap_or_else(|| "no solution seen".to_owned())]
    }
}
