//! Farms a plan's pieces out to the current rayon pool, and sums their outcomes.
//!
//! Pieces differ in cost by orders of magnitude, so nothing is dealt out in advance. Each thread
//! takes the next task in the [schedule](super::schedule) with one atomic addition, and engines put
//! their long pieces first, so that all threads finish together.

use super::ledger::{Ledger, PieceState};
use super::progress::{Meter, Progress, Stage, priced, with_ticks};
use super::schedule::{Footprint, Phase, Task, phases};
use crate::cancel::Stop;
use crate::controls::Callback;
use crate::engine::{Group, Outcome, Plan};
use crate::{Cancel, Error, Result};
use itertools::Itertools;
use parking_lot::Mutex;
use rayon::prelude::*;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

/// A run that is ready to start.
pub(crate) struct Driver<'a> {
    plan: &'a dyn Plan,
    ledger: &'a dyn Ledger,
    /// Those with a piece that is wanted.
    groups: Vec<Slot<'a>>,
    wanted_pieces: u64,
    /// The sum of the pieces that were done before.
    done: Outcome,
    pub(super) meter: Meter,
    stop: Stop,
}

/// A group, whose set-up lives from when the first thread reaches it until the last one leaves.
#[derive(Default)]
struct Slot<'a> {
    number: usize,
    pieces: Range<u64>,
    wanted_cost: f64,
    /// What the ledger's numbers for its pieces have been raised by.
    offset: u64,
    /// The set-up is made when the group is opened, and dropped from here when it is closed.
    set_up: OnceLock<Mutex<Option<Arc<dyn Group + 'a>>>>,
    /// How many tasks of each phase have been taken.
    taken: [AtomicU64; 2],
}

impl<'a> Slot<'a> {
    fn new(number: usize, pieces: Range<u64>, wanted_cost: f64, offset: u64) -> Self {
        Self { number, pieces, wanted_cost, offset, ..Self::default() }
    }

    fn open(&self, plan: &'a dyn Plan, ledger: &dyn Ledger) -> Option<Arc<dyn Group + 'a>> {
        let set_up = self.set_up.get_or_init(|| {
            let (start, group) = (Instant::now(), plan.open(self.number));
            ledger.time(Task { group: self.number, phase: Phase::Open, number: 0 }, start.elapsed());
            Mutex::new(Some(group.into()))
        });
        set_up.lock().clone()
    }

    /// The tasks of a phase, each of which goes to one thread only.
    fn take(&self, phase: Phase, tasks: Range<u64>) -> impl Iterator<Item = u64> {
        let numbers =
            std::iter::repeat_with(move || tasks.start + self.taken[phase as usize].fetch_add(1, Relaxed));
        numbers.take_while(move |&task| task < tasks.end)
    }
}

impl<'a> Driver<'a> {
    pub(crate) fn new(plan: &'a dyn Plan, ledger: &'a dyn Ledger, cancel: &Cancel) -> Result<Self> {
        let (stop, mut done) = (Stop::new(cancel), Outcome::default());
        let (mut groups, mut wanted_pieces, mut done_cost) = (Vec::<Slot>::new(), 0, 0.0);
        for (number, pieces) in plan.groups().into_iter().enumerate() {
            stop.poll()?;
            let (wanted_before, mut wanted_cost) = (wanted_pieces, 0.0);
            for (piece, cost) in priced(plan, number, pieces.clone()) {
                match ledger.state(piece) {
                    PieceState::Wanted => {
                        (wanted_pieces, wanted_cost) = (wanted_pieces + 1, wanted_cost + cost)
                    }
                    PieceState::Done(outcome) => {
                        (done, done_cost) = (done + plan.detailed(piece, outcome), done_cost + cost)
                    }
                    PieceState::Elsewhere => {}
                }
            }
            groups.extend((wanted_pieces > wanted_before).then(|| Slot::new(number, pieces, wanted_cost, 0)));
        }
        let meter = Meter::start((ledger.earlier(), done_cost), groups.iter().map(|it| it.wanted_cost).sum());
        Ok(Self { plan, ledger, groups, wanted_pieces, done, meter, stop })
    }

    /// Counts every piece `passes` times, from one queue, so that the end of one pass overlaps the
    /// start of the next. The ledger gets the pieces of each pass numbered on from those before.
    pub(crate) fn repeated(mut self, passes: u64) -> Self {
        self.meter.cost_to_do *= passes as f64;
        let slots = (0..passes).map(|pass| pass * self.plan.pieces()).cartesian_product(&self.groups);
        let groups = slots.map(|(first, it)| Slot::new(it.number, it.pieces.clone(), it.wanted_cost, first));
        Self { groups: groups.collect(), wanted_pieces: passes * self.wanted_pieces, ..self }
    }

    pub(super) fn footprint(&self) -> Footprint<'a> {
        Footprint { plan: self.plan, groups: self.groups.len(), pieces: self.wanted_pieces }
    }

    /// Each group with a wanted piece, and their cost.
    pub(super) fn wanted_groups(&self) -> impl Iterator<Item = (usize, f64)> {
        self.groups.iter().map(|slot| (slot.number, slot.wanted_cost))
    }

    /// Counts the wanted pieces, and returns their sum with that of the ones done before.
    pub(crate) fn run(self, stage: Stage, on_progress: &Callback<Progress>) -> Result<Outcome> {
        self.footprint().check_now()?;
        if !self.ledger.is_stored() && !on_progress.is_set() {
            return self.count();
        }
        let save = || self.ledger.save(false).inspect_err(|_| self.stop.abort());
        let sum = with_ticks(|| save().map(|()| on_progress.call(self.meter.now(stage))), || self.count());
        // After a failed write, more records would only follow a torn one.
        if let Ok(_) | Err(Error::Cancelled) = sum {
            self.ledger.save(true)?;
        }
        sum.inspect(|_| on_progress.call(self.meter.finished(stage)))
    }

    /// A [run](Self::run) that nobody watches.
    pub(crate) fn sum(self) -> Result<Outcome> {
        self.run(Stage::Count, &Callback::default())
    }

    fn count(&self) -> Result<Outcome> {
        let threads = rayon::current_num_threads();
        let work = |_| self.work(threads).inspect_err(|_| self.stop.abort());
        let mut shares: Vec<_> = (0..threads).into_par_iter().with_max_len(1).map(work).collect();
        // One thread's failure cancels the others, and is the error to report.
        shares.sort_by_key(|share| matches!(share, Err(Error::Cancelled)));
        shares.into_iter().try_fold(self.done.clone(), |sum, share| Ok(sum + share?))
    }

    /// One thread's share.
    fn work(&self, threads: usize) -> Result<Outcome> {
        let mut sum = Outcome::default();
        for (phase, slot) in phases(self.groups.len(), threads) {
            let slot = &self.groups[slot];
            let Some(group) = slot.open(self.plan, self.ledger) else { continue };
            let tasks = if phase == Phase::Prepare { 0..group.parts() as u64 } else { slot.pieces.clone() };
            let is_wanted =
                |&task: &u64| phase == Phase::Prepare || self.ledger.state(task) == PieceState::Wanted;
            for number in slot.take(phase, tasks).filter(is_wanted) {
                self.stop.poll()?;
                let start = Instant::now();
                if phase == Phase::Prepare {
                    group.prepare(number as usize);
                } else {
                    let outcome = group.outcome(number, &self.stop)?;
                    self.ledger.record(slot.offset + number, &outcome)?;
                    self.meter.add(self.plan.cost(slot.number, number));
                    sum = sum + self.plan.detailed(number, outcome);
                }
                self.ledger.time(Task { group: slot.number, phase, number }, start.elapsed());
            }
            if let (Phase::Count, Some(set_up)) = (phase, slot.set_up.get()) {
                *set_up.lock() = None;
            }
        }
        Ok(sum)
    }
}
