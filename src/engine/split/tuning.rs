//! How a class is best counted, and the memory that this takes. Nothing here changes a subtotal.

use super::class::Class;
use super::colour::{Colour, Kernel, Side};
use super::cost::{Cost, crowding, typical_list};
use super::lattice::Parity;
use crate::engine::Route;

/// Above this [`crowding`], so few pairs fit that the sparse kernel wins.
const SPARSE_CROWDING: f64 = 3.2;
/// A chunk has at most this many column sets, and about this many placements for a row set.
const CHUNK_SETS: usize = 256;
const CHUNK_PLACEMENTS: f64 = 131_072.0;
/// Slices that are larger than this for a single leader are not kept.
const MOST_KEPT_BYTES: f64 = 400e6;
/// How far the longest lists exceed the typical one.
const HEADROOM: f64 = 2.0;

/// What tile sizes follow from.
#[derive(Clone, Copy)]
pub(super) struct Hardware {
    pub(super) vector_bits: usize,
    /// Of the second level.
    pub(super) cache_bytes: usize,
}

/// A class, with the choices that were made for it.
pub(super) struct TunedClass {
    pub(super) class: Class,
    /// White and black.
    pub(super) colours: [Colour; 2],
    pub(super) leaders: Vec<usize>,
    /// The most leaders that are sliced together.
    pub(super) tile: usize,
    /// The most column sets that are sliced or walked together.
    pub(super) chunk: usize,
    /// Whether a band keeps its slices. Otherwise each piece makes its own, a chunk at a time.
    pub(super) keeps_slices: bool,
    pub(super) costs: [Cost; 2],
}

impl TunedClass {
    pub(super) fn new(class: Class, hardware: Hardware, route: Route) -> Self {
        let mut colours = Colour::both(&class);
        for colour in &mut colours {
            let few_fit = crowding(colour, class.n) > SPARSE_CROWDING;
            colour.kernel = if few_fit == (route == Route::Fastest) { Kernel::Sparse } else { Kernel::Dense };
        }
        let leaders = class.leaders();
        let sets = class.sets(Parity::Even).len().max(class.sets(Parity::Odd).len());
        let chunk = ((CHUNK_PLACEMENTS / longest_typical_list(&colours)) as usize).clamp(1, CHUNK_SETS);
        let chunk = sets.div_ceil(sets.div_ceil(chunk));

        // A larger tile sorts more lists into each vector, so less of it is padding. But its table
        // outgrows the cache, and all of its leaders walk as far as the last one reaches.
        let fills_the_vectors = (10 * hardware.vector_bits).div_ceil(chunk);
        let stays_near_the_cache = 3 * hardware.cache_bytes / (2 * chunk * chunk);
        let wastes_little_reach = leaders.len().div_ceil(8);
        let tile = fills_the_vectors.min(stays_near_the_cache).min(wastes_little_reach).clamp(8, 32);

        let costs = colours.each_ref().map(|colour| Cost::new(&class, colour));
        let tile = if route == Route::Fastest { tile } else { tile - 3 };
        let mut tuned = Self { class, colours, leaders, tile, chunk, keeps_slices: true, costs };
        tuned.keeps_slices = tuned.slice_bytes(1, usize::MAX) <= MOST_KEPT_BYTES;
        tuned
    }

    /// The colour with more queens: 0 for white, 1 for black.
    pub(super) fn heavy_colour(&self) -> usize {
        usize::from(self.colours[1].queens() > self.colours[0].queens())
    }

    /// The cells that are visited with this Ro and Re.
    pub(super) fn cells(&self, leader: usize, even_rows: usize) -> usize {
        let [even, odd] = [Parity::Even, Parity::Odd].map(|parity| self.class.reach(parity, leader));
        if even_rows < even { even * odd } else { 0 }
    }

    /// An upper estimate of the slices of some leaders, over at most `sets` column sets.
    pub(super) fn slice_bytes(&self, leaders: usize, sets: usize) -> f64 {
        // A bit for each diagonal, and a table row.
        self.sliced_placements(leaders, sets) * (self.class.n / 4 + 4) as f64
    }

    /// An upper estimate of what one thread works with, in a band of `leaders`.
    pub(super) fn working_bytes(&self, leaders: usize) -> f64 {
        let tile = self.tile.min(leaders);
        let tables = (2 * tile + 1) * (self.chunk + 8) * (self.chunk + 64) * size_of::<u16>();
        let longest_list = HEADROOM * longest_typical_list(&self.colours);
        let walks = 2.0 * self.chunk as f64 * longest_list * 32.0;
        let partial_placements = 2.0 * 16.0 * longest_list * 16.0;
        let slicing = self.sliced_placements(tile, self.chunk) * 32.0 + self.slice_bytes(tile, self.chunk);
        1e6 + tables as f64 + walks + partial_placements + slicing
    }

    fn sliced_placements(&self, leaders: usize, sets: usize) -> f64 {
        let per_leader = |side: &Side| side.columns.len().min(sets) as f64 * HEADROOM * typical_list(side);
        leaders as f64 * self.colours.iter().map(|colour| per_leader(&colour.sliced)).sum::<f64>()
    }
}

fn longest_typical_list(colours: &[Colour; 2]) -> f64 {
    colours.iter().flat_map(|colour| [&colour.walked, &colour.sliced]).map(typical_list).fold(1.0, f64::max)
}
