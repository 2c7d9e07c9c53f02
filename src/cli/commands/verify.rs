//! `nqueens verify`

use crate::cli::failure::Failure;
use crate::cli::input::{self, Claim, Entry, Sizes};
use crate::cli::options::Hardware;
use crate::cli::outlook::warn_if_long;
use crate::cli::output::units::{grouped, plural};
use crate::cli::output::{print_line, progress};
use crate::cli::signals::Signals;
use crate::run::Cut;
use crate::{Cancel, Counter, Engine, Error, MAX_SIZE, Simd, published};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The sizes to recount [default: what fits in about ten seconds]
    #[arg(value_name = "SIZES", allow_negative_numbers = true)]
    sizes: Vec<Sizes>,
    /// Check a b-file or a two-column CSV, or - for standard input, in place of the built-in table
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// The engine to count with; auto is both
    #[arg(short, long, default_value = "auto")]
    engine: Engine,
    #[command(flatten)]
    hardware: Hardware,
}

/// With no sizes, each way to count stops before a size that would take more than its share of
/// this. Sizes are several times apart, so they use about two thirds of it.
const DEFAULT_BUDGET: Duration = Duration::from_secs(14);
/// An entry of a table that was asked for by size is too large to count if it takes longer.
const ENTRY_BUDGET: Duration = Duration::from_secs(600);

pub(crate) fn run(arguments: &Arguments, signals: &Signals) -> Result<(), Failure> {
    let entries = arguments
        .against
        .as_deref()
        .map(|path| input::parse_file(path, input::MAX_TABLE_BYTES, input::parse_table))
        .transpose()?;
    let asked: BTreeSet<u32> = Sizes::flatten(&arguments.sizes).into_iter().collect();
    let mut ways: Vec<(Engine, Simd)> = Vec::new();
    for engine in [Engine::Search, Engine::Split]
        .into_iter()
        .filter(|&engine| [Engine::Auto, engine].contains(&arguments.engine))
    {
        ways.extend(
            Simd::available()
                .filter(|&path| [Simd::Auto, path].contains(&arguments.hardware.simd))
                .map(|path| (engine, path)),
        );
    }
    let pool = arguments.hardware.pool()?;
    let budget = match (asked.is_empty(), &entries) {
        (true, _) => Some(DEFAULT_BUDGET / ways.len() as u32),
        (false, Some(_)) => Some(ENTRY_BUDGET),
        (false, None) => None,
    };
    let sizes: BTreeSet<u32> = match &entries {
        Some(entries) => entries.iter().map(|entry| entry.n).chain(asked.iter().copied()).collect(),
        None if asked.is_empty() => (0..=MAX_SIZE).collect(),
        None => asked.clone(),
    };
    let mut verifier = Verifier { arguments, ways, budget, cancel: signals.catch(), tally: Tally::default() };
    pool.install(|| {
        sizes.into_iter().try_for_each(|n| {
            let counts =
                if asked.is_empty() || asked.contains(&n) { verifier.recount(n)? } else { Vec::new() };
            verifier.judge(n, &counts, entries.iter().flatten().filter(|entry| entry.n == n).collect())
        })
    })?;
    verifier.tally.conclude(entries.map(|entries| entries.len()))
}

struct Verifier<'a> {
    arguments: &'a Arguments,
    /// Those that have not yet met a size too large for the budget.
    ways: Vec<(Engine, Simd)>,
    /// For one count.
    budget: Option<Duration>,
    cancel: &'a Cancel,
    tally: Tally,
}

impl Verifier<'_> {
    /// The count by each way that can afford it, with that way's name.
    fn recount(&mut self, n: u32) -> Result<Vec<(String, u128)>, Error> {
        let mut counts = Vec::new();
        for (engine, simd) in std::mem::take(&mut self.ways) {
            let counter = Counter::new(n).engine(engine).simd(simd).cancel_with(self.cancel);
            if self.can_afford(n, &counter)? {
                let mut counter = counter.on_progress(progress::show(self.arguments.hardware.progress, n));
                let report = counter.count(&counter.problem(Cut::ForThisMachine)?, &())?;
                counts.push((format!("{engine:<6} {simd:<8}"), report.solutions));
                self.ways.push((engine, simd));
            }
        }
        Ok(counts)
    }

    fn can_afford(&self, n: u32, counter: &Counter) -> Result<bool, Error> {
        match (self.budget, n) {
            (_, ..15) => Ok(true),
            (Some(_), 26..) => Ok(false),
            (Some(budget), _) => Ok(counter
                .foresee(&counter.problem(Cut::ForThisMachine)?, &(), Duration::from_millis(20))?
                .time
                <= budget),
            (None, _) => warn_if_long(counter, &counter.problem(Cut::ForThisMachine)?, &()).map(|()| true),
        }
    }

    fn judge(&mut self, n: u32, counts: &[(String, u128)], entries: Vec<&Entry>) -> Result<(), Failure> {
        let built_in = published::solutions(n);
        let mut references: Vec<(Claim, String)> =
            entries.iter().map(|entry| (entry.claim, format!("line {} of the file", entry.line))).collect();
        if entries.is_empty() {
            let first = counts.first().map(|(_, count)| (Claim::Exact(*count), "the first count".to_owned()));
            references
                .extend(built_in.map(|term| (Claim::Exact(term.count), term.source.to_owned())).or(first));
        }
        for (claim, source) in references {
            for (way, count) in counts {
                self.tally.compare(n, &format!("{way}  counted"), *count, claim, &source, true)?;
            }
            match built_in {
                _ if !counts.is_empty() || entries.is_empty() => {}
                Some(term) => self.tally.compare(
                    n,
                    &format!("not recounted: the built-in table ({}) has", term.source),
                    term.count,
                    claim,
                    &source,
                    false,
                )?,
                None => {
                    self.tally.unchecked += 1;
                    print_line(format_args!(
                        "UNCHECKED  N = {n:<2}  too large to count, and not in the built-in table"
                    ))?;
                }
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct Tally {
    recounts_passed: usize,
    comparisons_passed: usize,
    unchecked: usize,
    /// By size.
    failed: BTreeSet<u32>,
    rounded: BTreeSet<u32>,
}

impl Tally {
    fn compare(
        &mut self,
        n: u32,
        how: &str,
        truth: u128,
        claim: Claim,
        source: &str,
        recounted: bool,
    ) -> std::io::Result<()> {
        let (shown, claimed) = (grouped(truth), grouped(claim.value()));
        if claim.value() == truth {
            *(if recounted { &mut self.recounts_passed } else { &mut self.comparisons_passed }) += 1;
            print_line(format_args!("{}  N = {n:<2}  {how} {shown}", if recounted { "PASS" } else { "SAME" }))
        } else if claim.is_rounding_of(truth) {
            self.rounded.insert(n);
            print_line(format_args!(
                "ROUNDED  N = {n:<2}  {how} {shown}, which {source} has rounded to {claimed}"
            ))
        } else {
            self.failed.insert(n);
            print_line(format_args!("FAIL  N = {n:<2}  {how} {shown}, but {source} has {claimed}"))
        }
    }

    /// `entries` is how many a file had.
    fn conclude(self, entries: Option<usize>) -> Result<(), Failure> {
        let list =
            |sizes: &BTreeSet<u32>| sizes.iter().map(|n| format!("N = {n}")).collect::<Vec<_>>().join(", ");
        let mut parts = vec![format!("{} passed", plural(self.recounts_passed, "recount"))];
        parts.extend((self.comparisons_passed > 0).then(|| {
            format!(
                "{} the same as the built-in table, but not recounted",
                plural(self.comparisons_passed, "value")
            )
        }));
        parts.extend((self.unchecked > 0).then(|| format!("{} unchecked", plural(self.unchecked, "value"))));
        parts.extend((!self.rounded.is_empty()).then(|| format!("rounded at {}", list(&self.rounded))));
        parts.extend((!self.failed.is_empty()).then(|| format!("FAILED at {}", list(&self.failed))));
        print_line(format_args!("Summary: {}", parts.join("; ")))?;
        if !self.failed.is_empty() {
            Err(Failure::ALREADY_REPORTED)
        } else if !self.rounded.is_empty() {
            Err(Failure::usage(format!(
                "the file has rounded values ({}), which cannot be verified: save that column as text, with every digit",
                list(&self.rounded)
            )))
        } else if entries == Some(self.unchecked) {
            Err(Failure::usage("no entry of the file could be checked"))
        } else {
            Ok(())
        }
    }
}
