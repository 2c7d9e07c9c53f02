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

use super::super::sum::{Diagonals, Lattice, MAX_LINES};
use super::placements::{Lists, MAX_ROW_PAIRS, RowPairs};
use crate::simd::{Vector, enter, prefetch, transpose_bits};

/// The diagonals of a bit that holds no placement. It is on them all, so nothing fits it.
pub const PADDING: u32 = u32::MAX;

/// The planes of some groups of sliced placements. A group is a cohort or a leaf, and is `width`
/// vectors wide. It has a plane for each rising and each falling diagonal.
pub struct Planes<V> {
    /// They are ordered by group, then by diagonal, then by vector.
    planes: Vec<V>,
    n: usize,
    width: usize,
}

impl<V: Vector> Planes<V> {
    pub fn new(n: usize, width: usize, groups: usize) -> Self {
        Self { planes: Vec::with_capacity(groups * 2 * n * width), n, width }
    }

    /// Adds a group, from the rising and the falling diagonals of its placements.
    pub fn push(&mut self, diagonals: [&[u32]; 2]) {
        for diagonals in diagonals {
            let start = self.planes.len();
            self.planes.resize(start + self.n * self.width, V::zeroed());
            for (vector, diagonals) in diagonals.chunks_exact(V::BITS).enumerate() {
                let planes = self.planes[start..].iter_mut().skip(vector).step_by(self.width);
                enter!(V, || {
                    let mut free = [V::zeroed(); 32];
                    for (row, diagonals) in free.iter_mut().zip(diagonals.chunks_exact(V::LANES)) {
                        *row = V::load(diagonals) ^ V::splat(u32::MAX);
                    }
                    transpose_bits(&mut free);
                    planes.zip(free).for_each(|(plane, free)| *plane = free);
                });
            }
        }
    }

    /// Returns a group's planes, and starts the next group's on their way to the cache.
    #[inline(always)]
    pub fn group(&self, group: usize) -> &[V] {
        let len = 2 * self.n * self.width;
        let (planes, later) = self.planes[group * len..].split_at(len);
        prefetch(later.get(..len).unwrap_or_default());
        planes
    }
}

/// The most vectors that [`PairPlanes`] covers at once.
pub const MAX_WIDTH: usize = 4;

/// For each way to put two walked queens on a pair of rows, the sliced placements that fit them both.
/// Testing a walked placement then takes one load for every two queens.
pub struct PairPlanes<V> {
    /// They are ordered by pair of rows, then by [`RowPairs`] byte, then by vector.
    planes: Vec<V>,
    /// The planes of the squares in the lower row of a pair.
    lowers: Vec<V>,
}

impl<V: Vector> PairPlanes<V> {
    pub fn new() -> Self {
        Self {
            planes: bytemuck::zeroed_vec(MAX_ROW_PAIRS * 256 * MAX_WIDTH),
            lowers: bytemuck::zeroed_vec(MAX_LINES * MAX_WIDTH),
        }
    }

    /// Makes the pair planes of a group, for the queens of some `walked` lists. Squares on the
    /// `unused` diagonals are left out, so no placement with a queen there may be tested.
    #[inline(always)]
    pub fn refill<const WIDTH: usize>(
        &mut self,
        group: &[V],
        walked: Lists,
        unused: Diagonals,
    ) -> Fitter<'_, V, WIDTH> {
        let tables = self.planes.as_chunks_mut::<WIDTH>().0.as_chunks_mut::<256>().0;
        let group = group.as_chunks::<WIDTH>().0;
        let (mut rows, walked) = (walked.row_set().lines(), &walked.side.lattice);
        let lowers = &mut self.lowers.as_chunks_mut::<WIDTH>().0[..MAX_LINES];
        for table in tables.iter_mut() {
            let Some(upper) = rows.next() else { break };
            let uppers = squares(group, walked, upper, unused);
            if let Some(lower) = rows.next() {
                let (mut columns, mut count) = ([0u8; MAX_LINES], 0);
                for (b, lower) in squares(group, walked, lower, unused) {
                    (lowers[count % MAX_LINES], columns[count % MAX_LINES]) = (lower, b as u8);
                    count += 1;
                }
                for (a, upper) in uppers {
                    let row = &mut table[a * walked.columns..][..MAX_LINES];
                    for (lower, &b) in lowers.iter().zip(&columns).take(count) {
                        row[usize::from(b) % MAX_LINES] = and(&upper, lower);
                    }
                }
            } else {
                uppers.for_each(|(a, upper)| table[a + 1] = upper);
            }
            table[0] = [V::zeroed(); WIDTH];
        }
        Fitter { tables: tables.first_chunk().expect("there is room for the widest tables") }
    }
}

/// The columns and the planes of a row's squares that are on no `unused` diagonal.
#[inline(always)]
fn squares<V: Vector, const WIDTH: usize>(
    group: &[[V; WIDTH]],
    walked: &Lattice,
    row: usize,
    unused: Diagonals,
) -> impl Iterator<Item = (usize, [V; WIDTH])> {
    let [rising, falling] = walked.first_diagonals(row);
    let (rising, falling) = (&group[rising as usize..], &group[walked.n + falling as usize..]);
    walked.avoiding(row, unused).lines().map(
        #[inline(always)]
        move |column| (column, and(&rising[column], &falling[column])),
    )
}

#[inline(always)]
fn and<V: Vector, const WIDTH: usize>(a: &[V; WIDTH], b: &[V; WIDTH]) -> [V; WIDTH] {
    let mut both = *a;
    for vector in 0..WIDTH {
        both[vector] = a[vector] & b[vector];
    }
    both
}

/// Filled [`PairPlanes`], in a shape that needs no bounds checks.
#[derive(Clone, Copy)]
pub struct Fitter<'a, V, const WIDTH: usize> {
    tables: &'a [[[V; WIDTH]; 256]; MAX_ROW_PAIRS],
}

impl<V: Vector, const WIDTH: usize> Fitter<'_, V, WIDTH> {
    /// The sliced placements in `vector` that share no diagonal with a walked placement.
    #[inline(always)]
    pub fn fits<const PAIRS: usize>(self, walked: &RowPairs, vector: usize) -> V {
        let mut fits = self.tables[0][usize::from(walked[0])][vector];
        for (pair, &queens) in walked[1..PAIRS].iter().enumerate() {
            fits = fits & self.tables[pair + 1][usize::from(queens)][vector];
        }
        fits
    }
}
