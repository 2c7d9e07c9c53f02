//! The dense kernel, for a colour where many pairs fit: it adds its results bit-sliced.
//!
//! Each bit of a vector is one (Ro, column set), and each slot holds one placement of each.
//! Sorting them by their number of placements keeps the padding small:
//!
//! ```text
//!  bit      0 1 2 3 4 5 6 7
//!  slot 0   p p p p p p p p      Testing one walked placement against a slot gives a bit for each.
//!  slot 1   p p p p p p p p      Carry-save adders sum those over the slots and over the walked
//!  slot 2   p p p p p p . .      placements of a column set. That is one column of the table.
//!  slot 3   p p . . . . . .
//! ```
//!
//! The slots go in [cohorts](super::cohort), and each is tested only against the walked placements
//! that avoid its shared diagonals.

use super::cohort::{self, Prices, cohort_slots};
use super::colour::Colour;
use super::counter::BitCounter;
use super::lattice::Diagonals;
use super::planes::{DiagonalPlanes, PairPlanes, with_row_pairs};
use super::slices::Lists;
use super::table::Table;
use super::walk::Walk;
use crate::cancel::{Stop, Stopped};
use crate::simd::{Vector, transpose_counts};
use std::cmp::Reverse;

struct Cohort<V> {
    /// The diagonals that all of its placements are on.
    shared: Diagonals,
    planes: DiagonalPlanes<V>,
}

pub(super) struct Block<V> {
    cohorts: Vec<Cohort<V>>,
    /// The table row of each bit.
    rows: Vec<u32>,
}

impl<V> Block<V> {
    pub(super) fn thin(&mut self, mut keep: impl FnMut() -> bool) {
        self.cohorts.retain(|_| keep());
    }
}

#[inline(always)]
pub(super) fn blocks<V: Vector>(colour: &Colour, mut lists: Lists) -> Vec<Block<V>> {
    lists.lists.sort_by_key(|list| Reverse(list.placements.len()));
    let (lattice, prices) = (&colour.sliced.lattice, Prices::new(&colour.walked));
    let mut blocks = Vec::new();
    for members in lists.lists.chunks(V::BITS) {
        let placements: Vec<_> =
            members.iter().map(|list| &lists.diagonals[list.placements.clone()]).collect();
        let mut cohorts = Vec::new();
        cohort::deal::<V>(
            &placements,
            lattice.diagonals,
            &prices,
            #[inline(always)]
            |shared, slots| cohorts.push(Cohort { shared, planes: DiagonalPlanes::new(lattice, slots) }),
        );
        let mut rows: Vec<_> = members.iter().map(|list| list.row).collect();
        rows.resize(V::BITS, lists.layout.spare_row());
        blocks.push(Block { cohorts, rows });
    }
    blocks
}

pub(super) struct Dense<V> {
    pairs: PairPlanes<V>,
    /// One for each walked column set.
    counters: Vec<BitCounter<V>>,
    /// For each run of the walk, the steps that a cohort has to test.
    candidates: Vec<u64>,
}

impl<V: Vector> Dense<V> {
    pub(super) fn new() -> Self {
        Self { pairs: PairPlanes::new(), counters: Vec::new(), candidates: Vec::new() }
    }

    /// Fills the first `columns` columns of the blocks' rows.
    pub(super) fn count(
        &mut self,
        colour: &Colour,
        blocks: &[Block<V>],
        walk: &Walk<V>,
        columns: usize,
        table: &mut Table,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        self.counters.resize_with(columns.next_multiple_of(8), BitCounter::new);
        for block in blocks {
            self.counters.iter_mut().for_each(BitCounter::clear);
            with_row_pairs!(colour.walked.queens().div_ceil(2), PAIRS => if const { cohort_slots::<V>() == 2 } {
                self.add_up::<PAIRS, 2, 4>(colour, block, walk, columns, stop)?
            } else {
                self.add_up::<PAIRS, 4, 2>(colour, block, walk, columns, stop)?
            });
            self.store(block, table);
            table.ceiling =
                self.counters.iter().fold(table.ceiling, |ceiling, counter| ceiling | counter.ceiling());
        }
        Ok(())
    }

    fn add_up<const PAIRS: usize, const SLOTS: usize, const STEPS: usize>(
        &mut self,
        colour: &Colour,
        block: &Block<V>,
        walk: &Walk<V>,
        columns: usize,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        V::enter(
            #[inline(always)]
            || {
                let (runs, counters) = (walk.runs.of_first(columns), &mut self.counters[..]);
                for (place, &Cohort { shared, ref planes }) in block.cohorts.iter().enumerate() {
                    stop.poll()?;
                    let fitter =
                        self.pairs.refill::<SLOTS>(planes, &colour.walked.lattice, walk.rows, shared);
                    if let Some(next) = block.cohorts.get(place + 1) {
                        next.planes.prefetch();
                    }
                    walk.runs.avoiding(shared, &mut self.candidates);
                    for (run, &candidates) in runs.iter().zip(&self.candidates) {
                        counters[usize::from(run.column)].add_eights(
                            run.select::<STEPS>(candidates),
                            #[inline(always)]
                            |steps, i| fitter.fits::<PAIRS>(steps[i / SLOTS], i % SLOTS),
                        );
                    }
                }
                Ok(())
            },
        )
    }

    /// Unslices the counters, and writes them to their bits' rows, eight columns at a time.
    fn store(&self, block: &Block<V>, table: &mut Table) {
        V::enter(
            #[inline(always)]
            || {
                let rows = &block.rows[..V::BITS];
                let mut unsliced = [[V::zeroed(); 16]; 8];
                for (eighth, counters) in self.counters.as_chunks::<8>().0.iter().enumerate() {
                    for (counts, counter) in unsliced.iter_mut().zip(counters) {
                        counter.unslice(counts);
                    }
                    let table = &mut table.counts[8 * eighth..];
                    for vector in 0..16 {
                        let mut columns = [V::zeroed(); 8];
                        for (column, counts) in columns.iter_mut().zip(&unsliced) {
                            *column = counts[vector];
                        }
                        transpose_counts(
                            columns,
                            #[inline(always)]
                            |place, counts| {
                                let row = rows[BitCounter::<V>::bit_at(vector, place)] as usize;
                                table[row..row + 8].copy_from_slice(&counts);
                            },
                        );
                    }
                }
            },
        );
    }
}
