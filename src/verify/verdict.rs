//! The rules by which a count passes or fails.

use crate::table::{Entry, Sequence};
use crate::{Approximation, Engine, Published, Report, Simd};
use itertools::Itertools;

/// What a comparison came to, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    /// The two counts are the same.
    Pass,
    /// There is no exact count to compare with.
    Unchecked,
    /// The table has only a rounding of the right count.
    Rounded,
    /// The two counts differ.
    Fail,
}

/// What a count is compared with.
#[derive(Clone, Copy, Debug)]
pub enum Evidence {
    /// A count that was made just now, by this engine on this vector path.
    Recount(Engine, Simd, u128),
    /// A count from the built-in table.
    Published(Published),
    /// An approximation that was made just now. It can fail a count, but never pass one.
    Sample(Approximation),
    /// There is nothing.
    Lacking,
}

impl Evidence {
    fn of(report: &Report, sequence: Sequence) -> Self {
        let unique = report.unique.filter(|_| sequence == Sequence::Unique).map(|unique| unique.solutions);
        Self::Recount(report.engine, report.simd, unique.unwrap_or(report.solutions))
    }

    /// Where nothing is published, under one solution in a billion is symmetric. The others come in eights.
    fn of_sample(mut sample: Approximation, sequence: Sequence) -> Self {
        if sequence == Sequence::Unique {
            (sample.log10, sample.published) = (sample.log10.map(|log| log - 8f64.log10()), None);
        }
        Self::Sample(sample)
    }

    /// The verdict on a `claimed` count. `is_rounding_of` says whether it could be a rounded form of another.
    fn judge(self, claimed: u128, is_rounding_of: impl Fn(u128) -> bool) -> (Self, Verdict) {
        let is_far_from = |sample: Approximation| {
            sample.agrees_with(claimed) == Some(false)
                && !sample.nearest_plausible(claimed).is_some_and(&is_rounding_of)
        };
        let verdict = match self {
            Self::Sample(sample) if is_far_from(sample) => Verdict::Fail,
            Self::Sample(_) | Self::Lacking => Verdict::Unchecked,
            Self::Recount(.., count) | Self::Published(Published { count, .. }) => match count {
                _ if count == claimed => Verdict::Pass,
                _ if is_rounding_of(count) => Verdict::Rounded,
                _ => Verdict::Fail,
            },
        };
        (self, verdict)
    }
}

/// What was found for one size.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Findings {
    /// The size of the board.
    pub n: u32,
    /// Its count by each engine and vector path that could afford it.
    pub recounts: Vec<Report>,
    /// What the table has for it.
    pub entries: Vec<Entry>,
    /// An approximation of its count, if an entry could be neither recounted nor looked up.
    pub sample: Option<Approximation>,
    pub(super) is_asked: bool,
    pub(super) has_table: bool,
}

impl Findings {
    /// Compares a recount with the published count, or else with the other engine's.
    pub fn judge_recount(&self, recount: &Report) -> (Evidence, Verdict) {
        let other = self.recounts.iter().find(|other| other.engine != recount.engine);
        let evidence = Sequence::All.term(self.n).map(Evidence::Published);
        let evidence = evidence.or(other.map(|other| Evidence::of(other, Sequence::All)));
        evidence.unwrap_or(Evidence::Lacking).judge(recount.solutions, |_| false)
    }

    /// Compares an entry with each recount, or else with the published count, or else with a sample.
    pub fn judge_entry(&self, entry: &Entry) -> Vec<(Evidence, Verdict)> {
        let judge = |evidence: Evidence| evidence.judge(entry.claimed, |truth| entry.is_rounding_of(truth));
        if !self.recounts.is_empty() {
            return self.recounts.iter().map(|report| judge(Evidence::of(report, entry.sequence))).collect();
        }
        let published = entry.sequence.term(self.n).map(Evidence::Published);
        let sample = self.sample.map(|sample| Evidence::of_sample(sample, entry.sequence));
        vec![judge(published.or(sample).unwrap_or(Evidence::Lacking))]
    }

    /// The worst that an entry's comparisons came to.
    pub fn verdict_on(&self, entry: &Entry) -> Verdict {
        self.judge_entry(entry).into_iter().map(|(_, verdict)| verdict).fold(Verdict::Pass, Ord::max)
    }

    /// Whether the size was asked for, and the table lacks it.
    pub fn is_missing(&self) -> bool {
        self.is_asked && self.has_table && self.entries.is_empty()
    }

    /// Whether the size was asked for, and was not counted because there would be nothing to compare with.
    pub fn is_skipped(&self) -> bool {
        self.is_asked && !self.has_table && self.recounts.is_empty()
    }

    /// Whether this verdict stands for the size. A table may go further than anything can check, so an
    /// unchecked entry does not stand against it.
    fn has(&self, verdict: Verdict) -> bool {
        let of_recount = || self.recounts.iter().any(|recount| self.judge_recount(recount).1 == verdict);
        match verdict {
            Verdict::Unchecked => self.entries.is_empty() && (self.is_skipped() || of_recount()),
            _ => of_recount() || self.entries.iter().any(|entry| self.verdict_on(entry) == verdict),
        }
    }
}

/// All that [`Verifier::run`](super::Verifier::run) found.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "a verification has passed only if its verdict says so"]
pub struct Verification {
    /// In rising order.
    pub sizes: Vec<Findings>,
}

impl Verification {
    /// The worst verdict of any size. It is also `Unchecked` if no entry of a table could be checked.
    pub fn verdict(&self) -> Verdict {
        let verdicts = self.sizes.iter().flat_map(|size| size.entries.iter().map(|it| size.verdict_on(it)));
        let is_idle = verdicts.dedup().eq([Verdict::Unchecked]);
        let faults = [Verdict::Fail, Verdict::Rounded, Verdict::Unchecked];
        let worst = faults.into_iter().find(|&verdict| !self.sizes_with(verdict).is_empty());
        worst.unwrap_or(if is_idle { Verdict::Unchecked } else { Verdict::Pass })
    }

    /// The sizes for which a verdict stands. Of unchecked sizes, those that the table has are left out.
    pub fn sizes_with(&self, verdict: Verdict) -> Vec<u32> {
        self.sizes.iter().filter(|size| size.has(verdict)).map(|size| size.n).collect()
    }
}
