//! Placements, bit-sliced: one in each bit of a vector, so that an AND tests them all.
//!
//! ```text
//!                  placement  0 1 2 3 4 5 …
//! plane of diagonal 7         1 0 1 1 0 1      1: that placement leaves it free
//! plane of diagonal 22        1 1 0 1 0 1
//! their AND, a square         1 0 0 1 0 1      1: a queen there fits with that placement
//! ```
//!
//! Placement `i` of a vector is bit `i / LANES` of lane `i % LANES`.

use super::lattice::{Diagonals, Lattice, LineSet, MAX_LINES};
use super::placements::{MAX_ROW_PAIRS, RowPairs};
use crate::bits;
use crate::simd::{MAX_LANES, Vector, prefetch, transpose_bits};

/// Stands in for a placement where there is none. It takes every diagonal, so nothing fits it.
pub(super) const PADDING: Diagonals = Diagonals::MAX;

/// For each diagonal, which placements leave it free. A *slot* is one vector's worth of placements.
pub(super) struct DiagonalPlanes<V> {
    planes: Vec<V>,
    slots: usize,
}

impl<V: Vector> DiagonalPlanes<V> {
    pub(super) fn empty() -> Self {
        Self { planes: Vec::new(), slots: 0 }
    }

    #[inline(always)]
    pub(super) fn new(lattice: &Lattice, placements: &[Diagonals]) -> Self {
        let mut planes = Self::empty();
        planes.refill(lattice, placements);
        planes
    }

    /// `placements` is a whole number of slots.
    #[inline(always)]
    pub(super) fn refill(&mut self, lattice: &Lattice, placements: &[Diagonals]) {
        self.slots = placements.len() / V::BITS;
        self.planes.resize(lattice.diagonals * self.slots, V::zeroed());
        for (slot, placements) in placements.chunks_exact(V::BITS).enumerate() {
            for lowest in (0..lattice.diagonals).step_by(32) {
                let mut free = [V::zeroed(); 32];
                for (row, placements) in free.iter_mut().zip(placements.chunks_exact(V::LANES)) {
                    let mut words = [0u32; MAX_LANES];
                    for (word, diagonals) in words.iter_mut().zip(placements) {
                        *word = !(diagonals >> lowest) as u32;
                    }
                    *row = V::load(&words);
                }
                transpose_bits(&mut free);
                for (diagonal, plane) in (lowest..lattice.diagonals).zip(free) {
                    self.planes[diagonal * self.slots + slot] = plane;
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self) {
        prefetch(&self.planes);
    }

    /// One diagonal's plane, slot by slot.
    #[inline(always)]
    pub(super) fn of(&self, diagonal: usize) -> &[V] {
        &self.planes[diagonal * self.slots..][..self.slots]
    }
}

/// The most slots that [`PairPlanes`] covers at once.
pub(super) const MAX_WIDTH: usize = 4;

/// For each two queens on a pair of facing rows, which placements they fit. Testing a facing
/// placement then takes one load for every two queens.
pub(super) struct PairPlanes<V> {
    /// By pair of rows, then by [`RowPairs`] byte, then by slot.
    planes: Vec<V>,
    squares: [[Square<V>; MAX_LINES]; 2],
}

impl<V: Vector> PairPlanes<V> {
    pub(super) fn new() -> Self {
        Self {
            planes: bytemuck::zeroed_vec(MAX_ROW_PAIRS * 256 * MAX_WIDTH),
            squares: [[([V::zeroed(); MAX_WIDTH], 0); MAX_LINES]; 2],
        }
    }

    /// Covers the `WIDTH` slots of `source`, for queens on `rows` of the `facing` lattice.
    /// Squares on the diagonals of `unused` are left out, and must not be asked about.
    #[inline(always)]
    pub(super) fn refill<const WIDTH: usize>(
        &mut self,
        source: &DiagonalPlanes<V>,
        facing: &Lattice,
        rows: LineSet,
        unused: Diagonals,
    ) -> Fitter<'_, V, WIDTH> {
        let tables = self.planes.as_chunks_mut::<WIDTH>().0.as_chunks_mut::<256>().0;
        let squares_of = |row: usize| &facing.through[row][..facing.columns];
        let mut rows = rows.lines();
        let [uppers, lowers] = &mut self.squares;
        for table in tables.iter_mut() {
            let Some(upper) = rows.next() else { break };
            let uppers = free_squares::<V, WIDTH>(uppers, source, squares_of(upper), unused);
            if let Some(lower) = rows.next() {
                let lowers = free_squares::<V, WIDTH>(lowers, source, squares_of(lower), unused);
                for &(upper, a) in uppers {
                    for (lower, b) in lowers {
                        table[usize::from(a * facing.columns as u8 + b)] = and(&upper, lower);
                    }
                }
            } else {
                uppers
                    .iter()
                    .for_each(|(upper, a)| table[usize::from(a + 1)].copy_from_slice(&upper[..WIDTH]));
            }
            table[0] = [V::zeroed(); WIDTH];
        }
        Fitter { tables: tables.first_chunk().expect("there is room for the widest tables") }
    }
}

/// The planes of one square, and its column.
type Square<V> = ([V; MAX_WIDTH], u8);

/// The squares of one row that are on no `unused` diagonal.
#[inline(always)]
fn free_squares<'a, V: Vector, const WIDTH: usize>(
    squares: &'a mut [Square<V>; MAX_LINES],
    source: &DiagonalPlanes<V>,
    through: &[Diagonals],
    unused: Diagonals,
) -> &'a [Square<V>] {
    let columns = through
        .iter()
        .rev()
        .fold(0u32, |columns, diagonals| 2 * columns + u32::from(diagonals & unused == 0));
    for (square, column) in squares.iter_mut().zip(bits::members(columns)) {
        let rising = through[column].trailing_zeros() as usize;
        let falling = through[column].ilog2() as usize;
        let planes: [V; WIDTH] = and(&source.of(rising)[..WIDTH], &source.of(falling)[..WIDTH]);
        square.0[..WIDTH].copy_from_slice(&planes);
        square.1 = column as u8;
    }
    &squares[..columns.count_ones() as usize]
}

#[inline(always)]
fn and<V: Vector, const WIDTH: usize>(a: &[V], b: &[V]) -> [V; WIDTH] {
    let mut both = [V::zeroed(); WIDTH];
    for slot in 0..WIDTH {
        both[slot] = a[slot] & b[slot];
    }
    both
}

/// Filled [`PairPlanes`], in a shape that needs no bounds checks.
#[derive(Clone, Copy)]
pub(super) struct Fitter<'a, V, const WIDTH: usize> {
    tables: &'a [[[V; WIDTH]; 256]; MAX_ROW_PAIRS],
}

impl<V: Vector, const WIDTH: usize> Fitter<'_, V, WIDTH> {
    /// The placements in `slot` that share no diagonal with the facing one.
    #[inline(always)]
    pub(super) fn fits<const PAIRS: usize>(self, facing: &RowPairs, slot: usize) -> V {
        let mut fits = self.tables[0][usize::from(facing[0])][slot];
        for (pair, &queens) in facing[1..PAIRS].iter().enumerate() {
            fits = fits & self.tables[pair + 1][usize::from(queens)][slot];
        }
        fits
    }
}

/// Evaluates `$body` with `$pairs` as the constant `$name`, so that the loops over it unroll.
macro_rules! with_row_pairs {
    ($pairs:expr, $name:ident => $body:expr) => {
        with_row_pairs!($pairs, $name => $body, 1 2 3 4 5 6)
    };
    ($pairs:expr, $name:ident => $body:expr, $($value:literal)*) => {
        match $pairs {
            $($value => {
                const $name: usize = $value;
                $body
            })*
            pairs => unreachable!("no kernel is given {pairs} pairs of rows"),
        }
    };
}
pub(super) use with_row_pairs;
