//! The `split` engine: counts without visiting solutions.
//!
//! A diagonal keeps to one colour, so white and black queens meet only through rows and columns.
//! Once it is settled which lines white uses (a *cell*: even rows Re, odd rows Ro, even columns Ce,
//! odd columns Co), the colours are independent:
//!
//! ```text
//! Q(N) = Σ over cells of W × B
//! W = pairs of placements on EE(Re, Ce) and OO(Ro, Co) that share no diagonal
//! B = the same on EO and OE, with the lines that white leaves
//! ```
//!
//! In reading order:
//!
//! | Idea | Files |
//! |---|---|
//! | The sum and its symmetry | [`lattice`], [`class`], [`colour`], [`spread`] |
//! | Cutting it into pieces | [`band`], [`group`], [`patch`] |
//! | Placements, listed and bit-sliced | [`placements`], [`planes`], [`slices`], [`walk`], [`table`] |
//! | Counting pairs where many fit | [`dense`], [`cohort`], [`runs`], [`counter`] |
//! | Counting pairs where few fit | [`sparse`], [`sieve`], [`bit_queue`] |
//! | Choosing sizes, and foreseeing cost | [`tuning`], [`cost`], [`sample`] |
//!
//! Splitting by colour is the method of Sergii Cherepanov and of Peter Allen Webb.

mod band;
mod bit_queue;
mod class;
mod cohort;
mod colour;
mod cost;
mod counter;
mod dense;
mod group;
mod lattice;
mod patch;
mod placements;
mod planes;
mod runs;
mod sample;
mod sieve;
mod slices;
mod sparse;
mod spread;
mod table;
mod tuning;
mod walk;

use super::{Group, Memory, Plan, Route};
use crate::Board;
use crate::cancel::{Stop, Stopped};
use crate::simd::Vector;
use band::Band;
use class::Class;
use group::{OpenBand, Workspaces};
use std::ops::Range;
use tuning::{Hardware, TunedClass};

pub(crate) struct Split<V> {
    classes: Vec<TunedClass>,
    /// Those with the longest pieces first, so that threads finish together.
    bands: Vec<Band>,
    workspaces: Workspaces<V>,
}

impl<V: Vector> Split<V> {
    pub(crate) fn new(n: u32, route: Route) -> Self {
        let hardware = Hardware { vector_bits: V::BITS, cache_bytes: crate::machine::second_level_cache() };
        Self::of_classes(
            Class::all(n as usize).map(|class| TunedClass::new(class, hardware, route)).collect(),
        )
    }

    fn of_classes(classes: Vec<TunedClass>) -> Self {
        let mut bands = band::bands(&classes);
        bands.sort_by_cached_key(|band| std::cmp::Reverse(piece_cost(&classes[band.class], band, 0) as u128));
        Self { classes, bands, workspaces: Workspaces::new() }
    }
}

fn piece_cost(tuned: &TunedClass, band: &Band, even_rows: usize) -> f64 {
    tuned.cycles(&tuned.leaders[band.leaders.clone()], even_rows)
}

impl<V: Vector> Plan for Split<V> {
    fn pieces(&self) -> u64 {
        self.bands.iter().map(|band| band.pieces.end).max().unwrap_or(0)
    }

    fn groups(&self) -> Vec<Range<u64>> {
        self.bands.iter().map(|band| band.pieces.clone()).collect()
    }

    fn open(&self, group: usize) -> Box<dyn Group + '_> {
        let band = &self.bands[group];
        Box::new(OpenBand::new(&self.classes[band.class], band, &self.workspaces))
    }

    fn cost(&self, group: usize, piece: u64) -> f64 {
        let band = &self.bands[group];
        piece_cost(&self.classes[band.class], band, (piece - band.pieces.start) as usize)
    }

    fn memory(&self) -> Memory {
        let most = |bytes: fn(&TunedClass, usize) -> f64| {
            self.bands
                .iter()
                .map(|band| bytes(&self.classes[band.class], band.leaders.len()) as u64)
                .max()
                .unwrap_or(0)
        };
        Memory {
            per_group: most(
                |tuned, leaders| {
                    if tuned.keeps_slices { tuned.slice_bytes(leaders, usize::MAX) } else { 0.0 }
                },
            ),
            per_thread: most(TunedClass::working_bytes),
        }
    }

    fn strata(&self) -> usize {
        self.classes.len()
    }

    fn time_sample(&self, stratum: usize, rng: &mut fastrand::Rng, stop: &Stop) -> Result<f64, Stopped> {
        self.time_class(stratum, rng, stop)
    }

    fn sample_board(
        &self,
        piece: u64,
        rng: &mut fastrand::Rng,
        stop: &Stop,
    ) -> Result<Option<(Board, u128)>, Stopped> {
        self.sample_cell(piece, rng, stop)
    }
}

#[cfg(test)]
mod tests;
