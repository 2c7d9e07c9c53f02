//! How a band is divided into patches, and the memory that this takes.
//!
//! To fit the constants again, vary one at a time, and compare whole counts of N = 17 to 21 and
//! `--estimate-for 1m` at N = 22 to 28.

use super::super::kernel::Kernel;
use super::super::sum::Parity::{self, Even, Odd};
use super::super::sum::{Cells, Colour, Columns, Rank, Rows, Span};
use super::tuning::TunedClass;
use crate::engine::{Route, open_groups};

/// A patch has this many cells for each byte of the second-level cache, if its heavy colour is dense.
const DENSE_CELLS: f64 = 0.75;
/// The sparse kernel skips more pairs in a larger tile, which repays a table that outgrows the cache.
const SPARSE_CELLS: f64 = 3.0;
/// The same, where the walked column sets make only one chunk. Tallying the hits then takes most of the time,
/// so the table must stay in the cache.
const SHORT_SPARSE_CELLS: f64 = 1.0;
/// A chunk has at most about this many column sets.
const CHUNK: f64 = 256.0;
/// The sparse kernel walks shorter chunks, so that a row of its table is one cache line.
const SPARSE_CHUNK: f64 = 64.0;
/// Each thread is allowed at least this many bytes. Smaller tiles are so slow that fewer threads
/// would be better.
const LEAST_BYTES: f64 = 32e6;
/// A walk has at most about this many placements, to bound its memory.
const MOST_WALKED: f64 = 1.5e6;
/// A dense tile has at most about this many placements, because slicing it cannot be interrupted.
const MOST_DEALT: f64 = 3e6;
/// The placements of a tile can exceed the typical number by this factor.
const HEADROOM: f64 = 1.5;

/// What the sizes of tiles follow from.
#[derive(Clone, Copy)]
pub struct Resources {
    pub vector_bits: usize,
    /// The size of the second-level cache.
    pub cache_bytes: usize,
    pub threads: usize,
    /// The memory that the whole count may take.
    pub memory_bytes: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    /// The most Ro in a tile.
    pub row_sets: usize,
    /// The most column sets in a chunk of even sets, and in a chunk of odd ones.
    pub column_sets: [usize; 2],
    /// Whether the band keeps its slices. Otherwise each piece makes its own, a tile at a time.
    pub keeps_slices: bool,
    pub vector_bits: usize,
}

impl Tiling {
    /// The fastest tiling that fits in memory.
    pub fn new(tuned: &TunedClass, band: Cells, resources: Resources) -> Self {
        let (threads, mut tiling) = (resources.threads, Self::fastest(tuned, band, resources));
        let open_bands = open_groups(threads, band.rows[Even].len() as u64);
        let thread_bytes = (0.35 * resources.memory_bytes / threads as f64).max(LEAST_BYTES);
        tiling.keeps_slices = tiling.band_bytes(tuned, band) * open_bands as f64
            <= resources.memory_bytes - thread_bytes * threads as f64;
        if tuned.route == Route::Other {
            // An audit uses other tiles, so that a fault at the edge of a tile is not repeated.
            tiling.row_sets -= tiling.row_sets / 3;
        }
        while tiling.thread_bytes(tuned, threads) > thread_bytes {
            let [even, odd] = &mut tiling.column_sets;
            let longer = if *even > *odd { even } else { odd };
            match (tiling.row_sets, *longer) {
                (2.., _) if 64 * tiling.row_sets > *longer => tiling.row_sets = tiling.row_sets.div_ceil(2),
                (_, 2..) => *longer = longer.div_ceil(2),
                _ => break,
            }
        }
        tiling
    }

    /// The fastest tiling, given any amount of memory.
    fn fastest(tuned: &TunedClass, band: Cells, resources: Resources) -> Self {
        let (heavy, rows, cache) = (tuned.heavy(), band.rows[Odd].len(), resources.cache_bytes as f64);
        let (cells, chunks) = match tuned.kernels[heavy] {
            // A short band needs longer chunks to fill the vectors.
            Kernel::Dense => {
                (DENSE_CELLS * cache, [(DENSE_CELLS * cache / rows as f64).sqrt().max(CHUNK); 2])
            }
            Kernel::Sparse => {
                let is_short = band.columns[heavy.walks()].len() as f64 <= CHUNK;
                let (cells, walked) =
                    if is_short { (SHORT_SPARSE_CELLS, CHUNK) } else { (SPARSE_CELLS, SPARSE_CHUNK) };
                let walked = walked.max((resources.vector_bits / rows) as f64);
                (cells * cache, Colour::BOTH.map(|colour| if colour == heavy { walked } else { f64::MAX }))
            }
        };
        // Each colour walks the columns of one parity.
        let column_sets = Colour::BOTH.map(|colour| {
            let most = chunks[colour].min(MOST_WALKED / tuned.lists[colour].walked).max(1.0) as usize;
            let sets = band.columns[colour.walks()].len();
            sets.div_ceil(sets.div_ceil(most))
        });
        // A count by square also has a table of what pairs are worth, which it reads for every hit.
        let cells = if tuned.with_squares { cells / 4.0 } else { cells };
        let mut row_sets = cells / (column_sets[Even] * column_sets[Odd]) as f64;
        for colour in Colour::BOTH.into_iter().filter(|&colour| tuned.kernels[colour] == Kernel::Dense) {
            row_sets =
                row_sets.min(MOST_DEALT / (column_sets[colour.slices()] as f64 * tuned.lists[colour].sliced));
        }
        let row_sets = (row_sets as usize).clamp(1, rows);
        Self { row_sets, column_sets, keeps_slices: true, vector_bits: resources.vector_bits }
    }

    /// Divides a band's even column sets into chunks, and its odd ones.
    pub fn chunks(self, band: Cells) -> [Vec<Span<Columns>>; 2] {
        Parity::BOTH.map(|parity| band.columns[parity].split(self.column_sets[parity]).collect())
    }

    /// Divides a band's Ro into the cheapest tiles, by dynamic programming. A long tile wastes work,
    /// because a higher Ro is visited with more column sets, and the whole tile is tested against those of
    /// its highest. A short tile skips fewer pairs, and leaves more bits of its vectors idle.
    pub fn tiles(self, tuned: &TunedClass, band: Cells) -> Vec<Span<Rows>> {
        let (first, len) = (band.rows[Odd].start, band.rows[Odd].len());
        let one_patch = Cells { columns: self.column_sets.map(|sets| Span::new(0..sets)), ..band };
        // Entry i has the least cost of the first i Ro, and where the last of their tiles starts.
        let mut cheapest = vec![(0.0, 0)];
        for end in 1..=len {
            let (last, mut lists) = (tuned.class.visited(band, Rank::new(first + end - 1)), [0; 2]);
            let choices = (end.saturating_sub(self.row_sets)..end).rev().map(|start| {
                let visited = tuned.class.visited(one_patch, Rank::new(first + start));
                let cycles = Colour::BOTH.map(|colour| {
                    lists[colour] += visited.columns[colour.slices()].len();
                    let chunks =
                        last.columns[colour.slices()].len().div_ceil(self.column_sets[colour.slices()]);
                    let walked = chunks * last.rows[Even].len() * last.columns[colour.walks()].len();
                    walked as f64
                        * tuned.costs[colour].per_cell
                        * self.lists_paid_for(tuned, colour, lists[colour])
                });
                (cheapest[start].0 + cycles[0] + cycles[1], start)
            });
            cheapest.push(choices.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a tile may have one Ro"));
        }
        let (mut tiles, mut end) = (Vec::new(), len);
        while end > 0 {
            tiles.insert(0, Span::new(first + cheapest[end].1..first + end));
            end = cheapest[end].1;
        }
        tiles
    }

    /// The cost of a tile of so many lists, where a list in a tile of the usual size costs 1. The dense kernel
    /// pays for whole blocks, and the sparse one pays less for each list as the tile grows.
    fn lists_paid_for(self, tuned: &TunedClass, colour: Colour, lists: usize) -> f64 {
        match tuned.kernels[colour] {
            Kernel::Dense => (lists.next_multiple_of(self.vector_bits) + self.vector_bits / 2) as f64,
            Kernel::Sparse => lists as f64 * (3e5 / (lists as f64 * tuned.lists[colour].sliced)).powf(0.25),
        }
    }

    /// An upper estimate of the memory that a band's slices take.
    pub fn band_bytes(self, tuned: &TunedClass, band: Cells) -> f64 {
        let placements = placements(tuned, band.rows[Odd].len(), band.columns.map(Span::len));
        if self.keeps_slices { placements * bytes_when_sliced(tuned) } else { 0.0 }
    }

    /// An upper estimate of the memory that each thread needs for itself.
    pub fn thread_bytes(self, tuned: &TunedClass, threads: usize) -> f64 {
        let cells = self.row_sets * self.column_sets.iter().map(|sets| sets + 64).product::<usize>();
        let tables = cells * if tuned.with_squares { 9 } else { 5 };
        let walks =
            Colour::BOTH.map(|colour| self.column_sets[colour.walks()] as f64 * tuned.lists[colour].walked);
        let longest_list = tuned.lists.iter().map(|list| list.walked.max(list.sliced)).fold(0.0, f64::max);
        let tile = placements(tuned, self.row_sets, self.column_sets);
        let listed = tile * if tuned.with_squares { 20.0 } else { 12.0 };
        let unshared = listed + tile * bytes_when_sliced(tuned);
        let slicing = if self.keeps_slices { listed / threads as f64 } else { unshared };
        3e6 + tables as f64 + 70.0 * HEADROOM * walks.iter().sum::<f64>() + 640.0 * longest_list + slicing
    }
}

/// An upper estimate of the sliced placements of both colours, on so many Ro and column sets.
fn placements(tuned: &TunedClass, row_sets: usize, column_sets: [usize; 2]) -> f64 {
    let of_one = Colour::BOTH.map(|colour| column_sets[colour.slices()] as f64 * tuned.lists[colour].sliced);
    HEADROOM * row_sets as f64 * of_one.iter().sum::<f64>()
}

/// A sliced placement takes a bit for each diagonal, and four bytes for its table row. A count by
/// square has all of that again, and eight bytes for the queens' squares.
fn bytes_when_sliced(tuned: &TunedClass) -> f64 {
    let bytes = tuned.class.n / 4 + 4;
    (if tuned.with_squares { 2 * bytes + 8 } else { bytes }) as f64
}
