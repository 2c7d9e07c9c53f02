//! Foresees a count's time, by timing random samples of it on all threads at once.
//!
//! The plan's model says what each piece costs, and samples say how long a unit of cost takes in each
//! stratum. They are drawn from the pieces that are wanted, in proportion to their cost.

use super::driver::Driver;
use super::ledger::Ledger;
use super::progress::duration_of;
use crate::cancel::Stop;
use crate::controls::Controls;
use crate::engine::{Plan, Problem, Route};
use crate::{Engine, Result, machine};
use parking_lot::Mutex;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// The relative spread that is assumed of samples, until there are enough to tell.
const ASSUMED_SPREAD: f64 = 0.3;

/// With so many, a shard spends under a tenth of its time on set-up that others make too, and has
/// enough pieces to keep a node's threads busy to the end.
const FEWEST_PIECES_IN_A_SHARD: u64 = 1000;

/// What a count should take.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// The time from start to finish on [`cpus`](Self::cpus) CPUs, if they are otherwise idle.
    pub time: Duration,
    /// The CPUs that this time assumes: one for each thread, as far as the process has them.
    pub cpus: usize,
    /// The time of all CPUs together, which is what a cluster charges for.
    pub core_time: Duration,
    /// Its standard error, as a share of it. A machine whose speed drifts adds more.
    pub error: f64,
    /// The peak memory, erring on the high side.
    pub bytes: u64,
    /// The engine that would count; never [`Engine::Auto`].
    pub engine: Engine,
    /// How many pieces the whole count has, in a checkpoint or in shards.
    pub pieces: u64,
    /// The most shards that the whole count is worth cutting into. More would repeat much of the set-up.
    pub most_shards: u32,
}

impl Estimate {
    /// Of this count, and then another.
    pub(super) fn followed_by(self, other: Self) -> Self {
        let [a, b] = [self, other].map(|estimate| estimate.time.as_secs_f64());
        let error = (a * self.error).hypot(b * other.error) / (a + b).max(f64::MIN_POSITIVE);
        let (time, core_time) =
            (self.time.saturating_add(other.time), self.core_time.saturating_add(other.core_time));
        Self { time, core_time, error, bytes: self.bytes.max(other.bytes), ..self }
    }
}

#[derive(Default)]
struct Stratum {
    /// Each with the cost of what is wanted of it and of those before it.
    groups: Vec<(usize, f64)>,
    cost: f64,
    started: u64,
    /// Seconds for each unit of cost.
    rates: Vec<f64>,
}

impl Stratum {
    /// Successive samples are a golden ratio apart, which spreads any number of them evenly.
    fn next_group(&mut self) -> usize {
        let share = (0.5 + self.started as f64 * 0.618_033_988_749_895).fract();
        self.started += 1;
        self.groups[self.groups.partition_point(|&(_, cost)| cost < share * self.cost)].0
    }

    fn mean(&self) -> Option<f64> {
        (!self.rates.is_empty()).then(|| self.rates.iter().sum::<f64>() / self.rates.len() as f64)
    }

    /// Of the mean. The assumed spread counts as one more sample.
    fn variance(&self, mean: f64) -> f64 {
        let squares: f64 = self.rates.iter().map(|rate| (rate - mean).powi(2)).sum();
        (squares + (ASSUMED_SPREAD * mean).powi(2)) / (self.rates.len().max(1) as f64).powi(2)
    }
}

/// One thread's seconds and their standard error. A stratum without samples goes like the others.
fn seconds(strata: &[Stratum]) -> (f64, f64) {
    let sampled = || strata.iter().filter_map(|stratum| Some((stratum.cost, stratum.mean()?)));
    let usual =
        sampled().map(|(cost, mean)| cost * mean).sum::<f64>() / sampled().map(|(cost, _)| cost).sum::<f64>();
    strata.iter().fold((0.0, 0.0), |(seconds, error), stratum| {
        let mean = stratum.mean().unwrap_or(usual);
        (seconds + stratum.cost * mean, (stratum.cost * stratum.variance(mean).sqrt()).hypot(error))
    })
}

/// Estimates the pieces that `ledger` wants. It samples for `patience`, or for less if the count is
/// short, but always finishes one sample.
pub(super) fn estimate(
    problem: &Problem,
    ledger: &dyn Ledger,
    patience: Duration,
    controls: &Controls,
) -> Result<Estimate> {
    let (start, threads) = (Instant::now(), rayon::current_num_threads());
    let plan = &*problem.plan(controls.simd, Route::Fastest)?;
    let wanted = Driver::new(plan, ledger, &controls.cancel)?;
    // Threads beyond the CPUs add no speed. And if the count would not fit, nor might its samples.
    let cores = threads.min(machine::usable_cpus());
    let samplers = wanted.footprint().threads_with_room(cores)?;

    let mut strata = BTreeMap::<usize, Stratum>::new();
    for (group, cost) in wanted.wanted_groups().filter(|&(_, cost)| cost > 0.0) {
        let stratum = strata.entry(plan.stratum(group)).or_default();
        stratum.cost += cost;
        stratum.groups.push((group, stratum.cost));
    }
    let strata = Mutex::new(strata.into_values().collect());
    let survey = Survey { plan, strata, start, patience, cores, stop: controls.stop() };
    (0..samplers).into_par_iter().with_max_len(1).for_each(|_| survey.sample());
    controls.stop().poll()?;

    let (seconds, error) = seconds(&survey.strata.into_inner());
    Ok(Estimate {
        time: duration_of(seconds / cores as f64),
        cpus: cores,
        core_time: duration_of(seconds),
        pieces: plan.pieces(),
        most_shards: (plan.pieces() / FEWEST_PIECES_IN_A_SHARD).max(1) as u32,
        error: error / seconds.max(f64::MIN_POSITIVE),
        bytes: wanted.footprint().bytes(threads),
        engine: problem.engine(),
    })
}

struct Survey<'a> {
    plan: &'a dyn Plan,
    strata: Mutex<Vec<Stratum>>,
    start: Instant,
    patience: Duration,
    cores: usize,
    stop: Stop,
}

impl Survey<'_> {
    /// One thread's share. Each sample goes to the stratum with the most cost for each so far.
    fn sample(&self) {
        loop {
            let mut strata = self.strata.lock();
            let has_samples = strata.iter().any(|stratum| !stratum.rates.is_empty());
            let enough =
                || (0.5 * seconds(&strata).0 / self.cores as f64).max(0.02).min(self.patience.as_secs_f64());
            if has_samples && self.start.elapsed().as_secs_f64() >= enough() {
                break;
            }
            let need = |place: &usize| strata[*place].cost / (0.2 + strata[*place].started as f64);
            let Some(place) = (0..strata.len()).max_by(|a, b| need(a).total_cmp(&need(b))) else { return };
            let (group, seed) = (strata[place].next_group(), strata[place].started << 8 | place as u64);
            drop(strata);

            let deadline = self.start.checked_add(self.patience).filter(|_| has_samples);
            let (mut rng, stop) = (fastrand::Rng::with_seed(seed), self.stop.or_at(deadline));
            let Ok(rate) = self.plan.time_sample(group, &mut rng, &stop) else { break };
            self.strata.lock()[place].rates.push(rate);
        }
        // Samples that began before there was any have no deadline of their own.
        if self.start.elapsed() >= self.patience {
            self.stop.abort();
        }
    }
}
