//! How a class is best counted, and the memory that this takes. Nothing here changes a subtotal.

use super::band::leaders_per_band;
use super::class::Class;
use super::colour::{Colour, Kernel, Side};
use super::cost::{Cost, crowding, typical_list};
use super::lattice::Parity;
use crate::engine::Route;

/// In column sets. A chunk grows beyond the usual where a band has too few leaders to fill the vectors.
const USUAL_CHUNK: usize = 256;
const LARGEST_CHUNK: usize = 1024;
/// About the most placements in a walk, and in the slices of a tile, for memory's sake.
const MOST_PLACEMENTS: f64 = 3e6;
/// Above this [`crowding`], hits are so rare that the size of the table hardly matters.
const RARE_HITS: f64 = 3.9;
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
    costs: [Cost; 2],
}

impl TunedClass {
    pub(super) fn new(class: Class, hardware: Hardware, route: Route) -> Self {
        let mut colours = Colour::both(&class);
        for colour in &mut colours {
            colour.kernel = if few_fit(colour, class.n) == (route == Route::Fastest) {
                Kernel::Sparse
            } else {
                Kernel::Dense
            };
        }
        let leaders = class.leaders();
        let (tile, chunk) = tile_and_chunk(&class, &colours, hardware);
        let costs = colours.each_ref().map(|colour| Cost::new(&class, colour));
        let tile = if route == Route::Fastest { tile } else { tile - tile / 3 };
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

    /// About what one Re takes with some leaders.
    pub(super) fn cycles(&self, leaders: &[usize], even_rows: usize) -> f64 {
        self.costs.iter().map(|cost| cost.of(&self.class, leaders, even_rows)).sum()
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
        let walks = 2.0 * self.chunk as f64 * longest_list * 40.0;
        let partial_placements = 2.0 * 16.0 * longest_list * 16.0;
        let slicing = self.sliced_placements(tile, self.chunk) * 32.0 + self.slice_bytes(tile, self.chunk);
        1e6 + tables as f64 + walks + partial_placements + slicing
    }

    fn sliced_placements(&self, leaders: usize, sets: usize) -> f64 {
        let per_leader = |side: &Side| side.columns.len().min(sets) as f64 * HEADROOM * typical_list(side);
        leaders as f64 * self.colours.iter().map(|colour| per_leader(&colour.sliced)).sum::<f64>()
    }
}

/// Whether so few pairs fit that the sparse kernel wins. With more queens lists are longer, so the
/// dense kernel has better cohorts, and holds out further.
fn few_fit(colour: &Colour, n: usize) -> bool {
    crowding(colour, n) > 1.65 + 0.16 * colour.queens() as f64
}

/// The most leaders, and the most column sets, in a patch.
fn tile_and_chunk(class: &Class, colours: &[Colour; 2], hardware: Hardware) -> (usize, usize) {
    let (band, list) = (leaders_per_band(colours), longest_typical_list(colours));
    // Sorting more lists into each vector leaves less of it as padding.
    let enough_lists = 10 * hardware.vector_bits;
    let sets = class.sets(Parity::Even).len().max(class.sets(Parity::Odd).len());
    let chunk =
        (enough_lists / band).clamp(USUAL_CHUNK, LARGEST_CHUNK).min((MOST_PLACEMENTS / list) as usize);
    let chunk = sets.div_ceil(sets.div_ceil(chunk.max(1)));

    // A larger tile also has better clusters. But its table outgrows the cache, and all of its
    // leaders walk as far as the last one reaches, which differs most on an even board.
    let stays_near_the_cache = 3 * hardware.cache_bytes / (2 * chunk * chunk);
    let wastes_little_reach = class.leaders().len().div_ceil(if class.n.is_multiple_of(2) { 24 } else { 8 });
    let tile = if colours.iter().any(|colour| crowding(colour, class.n) > RARE_HITS) {
        (2 * wastes_little_reach).clamp(8, 32)
    } else {
        enough_lists.div_ceil(chunk).min(stays_near_the_cache).min(wastes_little_reach).clamp(8, 32)
    };
    (tile.min((MOST_PLACEMENTS / (list * chunk as f64)) as usize).max(1), chunk)
}

fn longest_typical_list(colours: &[Colour; 2]) -> f64 {
    colours.iter().flat_map(|colour| [&colour.walked, &colour.sliced]).map(typical_list).fold(1.0, f64::max)
}
