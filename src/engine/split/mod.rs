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
//! In reading order, and imports point up:
//!
//! | Folder | Job | May change? |
//! |---|---|---|
//! | [`sum`] | The mathematics: lattices, classes, weights | Not in any subtotal |
//! | [`cut`] | The pieces that checkpoints store | Only by a new cut |
//! | [`kernel`] | Counting pairs, bit-sliced | Freely |
//! | [`schedule`] | Choosing kernels and tiles, and foreseeing cost | Freely |
//!
//! Splitting by colour is the method of Sergii Cherepanov and of Peter Allen Webb.

mod cut;
mod kernel;
mod schedule;
mod sum;

pub(crate) use cut::Cut;

use super::{Detail, Group, Memory, Plan, Route};
use crate::cancel::{Stop, Stoppable};
use crate::simd::Vector;
use crate::{Board, machine};
use cut::Band;
use fastrand::Rng;
use schedule::{OpenBand, Resources, Tiling, TunedClass, Workspaces};
use std::ops::Range;
use std::sync::OnceLock;
use sum::Class;

/// How many of the model's cycles a core gets through in a second on a given board. That is more than
/// its clock, since the model is fitted to empty boards. `scripts/check_auto.py` tests this number.
const CYCLES_A_SECOND: f64 = 4.8e9;

pub(crate) struct Split<V> {
    classes: Vec<TunedClass>,
    /// The bands with the longest pieces come first, so that threads finish together.
    bands: Vec<Band>,
    /// These are settled by the first thread pool that asks.
    resources: OnceLock<Resources>,
    workspaces: Workspaces<V>,
}

/// About how long one core takes over a board. It is a model, and the same on every machine.
pub(crate) fn core_seconds(board: &Board, detail: Detail) -> f64 {
    let tuned = Class::all(board).map(|class| TunedClass::new(class, Route::Fastest, detail));
    tuned.map(|tuned| tuned.cycles(tuned.class.cells())).sum::<f64>() / CYCLES_A_SECOND
}

impl<V: Vector> Split<V> {
    pub(crate) fn new(board: &Board, cut: Cut, detail: Detail, route: Route) -> Self {
        let classes: Vec<_> = Class::all(board).collect();
        let mut bands = cut.bands(&classes);
        let classes: Vec<_> = classes.into_iter().map(|it| TunedClass::new(it, route, detail)).collect();
        let first_piece = |band: &Band| classes[band.class].cycles(band.cells_of(band.pieces.start));
        bands.sort_by_cached_key(|band| std::cmp::Reverse(first_piece(band) as u128));
        Self { classes, bands, resources: OnceLock::new(), workspaces: Workspaces::default() }
    }

    fn resources(&self) -> Resources {
        *self.resources.get_or_init(|| {
            /// More would buy little speed. It keeps two threads under 4 GB.
            const MOST_BYTES_A_THREAD: f64 = 1.9e9;
            let threads = rayon::current_num_threads();
            let is_large = self.classes.iter().any(|tuned| tuned.class.n >= 19);
            let available = if is_large { machine::available_memory().now() as f64 } else { f64::MAX };
            let memory_bytes = (0.8 * available).min(MOST_BYTES_A_THREAD * threads.max(2) as f64);
            let cache_bytes = machine::second_level_cache();
            Resources { vector_bits: V::BITS, cache_bytes, threads, memory_bytes }
        })
    }

    fn tiling(&self, band: &Band) -> Tiling {
        Tiling::new(&self.classes[band.class], band.cells, self.resources())
    }

    fn open_band<'a>(&'a self, band: &'a Band) -> OpenBand<'a, V> {
        OpenBand::new(&self.classes[band.class], band, self.tiling(band), &self.workspaces)
    }
}

impl<V: Vector> Plan for Split<V> {
    fn pieces(&self) -> u64 {
        self.bands.iter().map(|band| band.pieces.end).max().unwrap_or(0)
    }

    fn groups(&self) -> Vec<Range<u64>> {
        self.bands.iter().map(|band| band.pieces.clone()).collect()
    }

    fn open(&self, group: usize) -> Box<dyn Group + '_> {
        Box::new(self.open_band(&self.bands[group]))
    }

    /// The cost is in cycles.
    fn cost(&self, group: usize, piece: u64) -> f64 {
        let band = &self.bands[group];
        self.classes[band.class].cycles(band.cells_of(piece))
    }

    fn memory(&self) -> Memory {
        let (mut most, threads) = (Memory { per_group: 0, per_thread: 0 }, self.resources().threads);
        for band in &self.bands {
            let (tuned, tiling) = (&self.classes[band.class], self.tiling(band));
            most.per_group = most.per_group.max(tiling.band_bytes(tuned, band.cells) as u64);
            most.per_thread = most.per_thread.max(tiling.thread_bytes(tuned, threads) as u64);
        }
        most
    }

    fn stratum(&self, group: usize) -> usize {
        self.bands[group].class
    }

    fn time_sample(&self, group: usize, rng: &mut Rng, stop: &Stop) -> Stoppable<f64> {
        schedule::time_band(&self.open_band(&self.bands[group]), rng, stop)
    }

    fn sample_board(&self, piece: u64, rng: &mut Rng, stop: &Stop) -> Stoppable<Option<(Board, u128)>> {
        let band = self.bands.iter().find(|band| band.pieces.contains(&piece));
        band.map(|band| self.open_band(band).sample_cell(piece, rng, stop)).transpose()
    }
}

#[cfg(test)]
mod tests;
