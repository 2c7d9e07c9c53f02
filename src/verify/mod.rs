//! Recounts published values, or those of somebody's table, and decides what each one is worth.
//!
//! ```
//! use nqueens::table::Table;
//! use nqueens::verify::{Verdict, Verifier};
//!
//! let table = Table::read("n,solutions\n7,40\n8,93\n".as_bytes(), None, &[])?;
//! let verification = Verifier::new(&[]).against(&table).run(|_| Ok::<_, nqueens::Error>(()))?;
//! assert_eq!(verification.verdict(), Verdict::Fail);
//! assert_eq!(verification.sizes_with(Verdict::Fail), [8]);
//! # Ok::<(), nqueens::Error>(())
//! ```

mod verdict;

pub use verdict::{Evidence, Findings, Verdict, Verification};

use crate::controls::{Callback, Controls, controls};
use crate::machine::in_pool;
use crate::table::{Entry, Sequence, Table};
use crate::{
    Approximator, Counter, Engine, Error, MAX_SAMPLED, MAX_SIZE, Notice, Progress, Report, Result, Simd,
};
use itertools::{Itertools, iproduct};
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

/// With no sizes, each way to count stops before a size that would take more than its share of
/// this. Sizes are several times apart, so they use about two thirds of it.
const DEFAULT_BUDGET: Duration = Duration::from_secs(14);

/// The first size with a count that is not published: the one up to symmetry.
const FIRST_SAMPLED: u32 = 28;

/// An entry has too few digits for a count from this size on. The first such entry fails its table, and
/// sampling all the others could take an hour.
const BEYOND_ENTRIES: u32 = 50;

/// An engine, a vector path, and the most time that a count by them may take.
type Way = (Engine, Simd, Option<Duration>);

/// A verification, with its options. They are those of [`Counter`], and it works in the current rayon pool.
#[derive(Debug, Default)]
#[must_use = "nothing is verified until `run` is called"]
pub struct Verifier<'a> {
    asked: BTreeSet<u32>,
    table: Option<&'a Table>,
    engine: Engine,
    controls: Controls<'a>,
    on_progress: Callback<'a, (u32, Progress)>,
    on_notice: Callback<'a, (u32, Notice)>,
}

impl<'a> Verifier<'a> {
    /// Recounts these sizes with every engine and vector path. With none, it takes what fits in about
    /// ten seconds.
    pub fn new(sizes: &[u32]) -> Self {
        Self { asked: sizes.iter().copied().collect(), ..Self::default() }
    }

    /// Checks the entries of a table. Those outside the sizes, or that would take over ten minutes,
    /// are compared with the published counts, or else with a sample.
    pub fn against(self, table: &'a Table) -> Self {
        Self { table: Some(table), ..self }
    }

    /// Keeps to one engine and one vector path. `Auto` is all of them.
    pub fn only(self, engine: Engine, simd: Simd) -> Self {
        Self { engine, controls: Controls { simd, ..self.controls }, ..self }
    }

    controls!(cancel_with);

    /// Calls `callback` with each count's size and progress.
    pub fn on_progress(self, mut callback: impl FnMut(u32, Progress) + Send + 'a) -> Self {
        Self { on_progress: Callback::new(move |(n, progress)| callback(n, progress)), ..self }
    }

    /// Calls `callback` with each count's size and notices.
    pub fn on_notice(self, mut callback: impl FnMut(u32, Notice) + Send + 'a) -> Self {
        Self { on_notice: Callback::new(move |(n, notice)| callback(n, notice)), ..self }
    }

    /// Works through the sizes in rising order, and shows `on_size` what it finds for each.
    ///
    /// # Errors
    /// If the machine cannot run a count, it is cancelled, or `on_size` fails. A wrong count is no
    /// error, but a [`Verdict`].
    pub fn run<E: From<Error> + Send>(
        self,
        mut on_size: impl FnMut(&Findings) -> Result<(), E> + Send,
    ) -> Result<Verification, E> {
        let (has_table, mut ways) = (self.table.is_some(), self.ways()?);
        let sizes = if has_table || !self.asked.is_empty() { &self.asked } else { &(0..=MAX_SIZE).collect() };
        let mut entries: BTreeMap<u32, Vec<Entry>> = sizes.iter().map(|&n| (n, Vec::new())).collect();
        for &entry in self.table.iter().flat_map(|table| &table.entries) {
            entries.entry(entry.n).or_default().push(entry);
        }
        let first_beyond = entries.range(BEYOND_ENTRIES..).next().map(|(&n, _)| n);
        let sampled = FIRST_SAMPLED..=first_beyond.unwrap_or(MAX_SAMPLED).min(MAX_SAMPLED);
        let look_into = |(n, entries): (u32, Vec<Entry>)| {
            // With one engine and nothing published, a count could be compared only with itself.
            let has_second_source =
                !entries.is_empty() || crate::published(n).is_some() || self.engine == Engine::Auto;
            let is_asked = self.asked.contains(&n);
            let unique = entries.iter().any(|entry| entry.sequence == Sequence::Unique);
            let is_recounted = (self.asked.is_empty() || is_asked) && has_second_source;
            let recounts = if is_recounted { self.recount(n, unique, &mut ways)? } else { Vec::new() };
            let mut findings = Findings { n, is_asked, has_table, recounts, entries, sample: None };
            if sampled.contains(&n) {
                self.sample(&mut findings)?;
            }
            on_size(&findings).map(|()| findings)
        };
        in_pool(None, || Ok(Verification { sizes: entries.into_iter().map(look_into).try_collect()? }))
    }

    /// Samples a size for as long as it has an unchecked entry: first roughly, and then closely. The seed is
    /// fixed, so that a table always gets the same verdict.
    fn sample(&self, findings: &mut Findings) -> Result {
        let (n, Controls { simd, cancel, .. }) = (findings.n, &self.controls);
        for error in [1.0, 0.001] {
            if findings.entries.iter().any(|entry| findings.verdict_on(entry) == Verdict::Unchecked) {
                let sampler = Approximator::new(n).error(error).seed(0).simd(*simd).cancel_with(cancel);
                findings.sample = Some(sampler.on_progress(|now| self.on_progress.call((n, now))).run()?);
                self.controls.stop().poll()?;
            }
        }
        Ok(())
    }

    fn ways(&self) -> Result<Vec<Way>> {
        self.controls.simd.resolve()?;
        let paths = Simd::available().filter(|&path| [Simd::Auto, path].contains(&self.controls.simd));
        let ways = iproduct!([Engine::Search, Engine::Split], paths.collect_vec());
        let ways = ways.filter(|&(engine, _)| [Engine::Auto, engine].contains(&self.engine));
        let share = self.asked.is_empty().then(|| DEFAULT_BUDGET / ways.clone().count() as u32);
        Ok(ways.map(|(engine, path)| (engine, path, share.or(self.table.map(|_| Notice::LONG)))).collect())
    }

    /// Counts by each of the `ways` that can afford it, and drops the others from them.
    fn recount(&self, n: u32, unique: bool, ways: &mut Vec<Way>) -> Result<Vec<Report>> {
        let (mut reports, cancel) = (Vec::new(), &self.controls.cancel);
        for (engine, simd, budget) in std::mem::take(ways) {
            let counter = || Counter::new(n).engine(engine).simd(simd).unique(unique).cancel_with(cancel);
            let is_affordable = match (budget, n) {
                (None, _) | (_, ..15) => true,
                (_, 26..) => false,
                (Some(budget), _) => counter().estimate_for(Duration::from_millis(20))?.time <= budget,
            };
            if is_affordable {
                let counter = counter().on_progress(|progress| self.on_progress.call((n, progress)));
                let counter = counter.on_notice(|notice| self.on_notice.call((n, notice)));
                reports.push(counter.run().or_else(Error::into_report)?);
                ways.push((engine, simd, budget));
            }
        }
        Ok(reports)
    }
}
