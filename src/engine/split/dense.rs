//! The dense kernel, for a colour where many pairs fit: it tests every pair, and adds bit-sliced.
//!
//! Each bit of a vector is one (Ro, column set), and slot `j` holds the `j`-th placement of each.
//! Sorting them by their number of placements keeps the padding small:
//!
//! ```text
//!  bit      0 1 2 3 4 5 6 7
//!  slot 0   p p p p p p p p      Testing one walked placement against a slot gives a bit for each.
//!  slot 1   p p p p p p p p      Carry-save adders sum those over the slots and over the walked
//!  slot 2   p p p p p p . .      placements of a column set. That is one column of the table.
//!  slot 3   p p . . . . . .
//! ```

use super::colour::Colour;
use super::counter::BitCounter;
use super::lattice::Diagonals;
use super::planes::{DiagonalPlanes, PADDING, PairPlanes, with_row_pairs};
use super::slices::Lists;
use super::table::Table;
use super::walk::Walk;
use crate::cancel::{Stop, Stopped};
use crate::simd::{Vector, transpose_counts};
use std::cmp::Reverse;

/// Slots tested together. Two cache lines for each pair of queens keep the pair planes within a
/// first-level cache of 32 KB.
const fn slots_at_once<V: Vector>() -> usize {
    if size_of::<V>() >= 64 { 2 } else { 4 }
}

/// Walked placements tested together, to give the counter eight vectors at a time.
pub(super) const fn steps_at_once<V: Vector>() -> usize {
    8 / slots_at_once::<V>()
}

pub(super) struct Block<V> {
    planes: DiagonalPlanes<V>,
    /// The table row of each bit.
    rows: Vec<u32>,
}

#[inline(always)]
pub(super) fn blocks<V: Vector>(colour: &Colour, mut lists: Lists) -> Vec<Block<V>> {
    lists.lists.sort_by_key(|list| Reverse(list.placements.len()));
    let mut blocks = Vec::new();
    let mut slots: Vec<Diagonals> = Vec::new();
    for members in lists.lists.chunks(V::BITS) {
        slots.clear();
        slots.resize(members[0].placements.len().next_multiple_of(slots_at_once::<V>()) * V::BITS, PADDING);
        let mut rows = vec![lists.layout.spare_row(); V::BITS];
        for (bit, list) in members.iter().enumerate() {
            rows[bit] = list.row;
            for (slot, &diagonals) in lists.diagonals[list.placements.clone()].iter().enumerate() {
                slots[slot * V::BITS + bit] = diagonals;
            }
        }
        blocks.push(Block { planes: DiagonalPlanes::new(&colour.sliced.lattice, &slots), rows });
    }
    blocks
}

pub(super) struct Dense<V> {
    pairs: PairPlanes<V>,
    /// One for each walked column set.
    counters: Vec<BitCounter<V>>,
}

impl<V: Vector> Dense<V> {
    pub(super) fn new() -> Self {
        Self { pairs: PairPlanes::new(), counters: Vec::new() }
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
            with_row_pairs!(colour.walked.queens().div_ceil(2), PAIRS => if const { slots_at_once::<V>() == 2 } {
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
                for first in (0..block.planes.slots()).step_by(SLOTS) {
                    stop.poll()?;
                    let fitter = self.pairs.refill::<SLOTS>(
                        &block.planes,
                        first,
                        &colour.walked.lattice,
                        walk.rows,
                        0,
                    );
                    for (counter, ends) in self.counters.iter_mut().zip(walk.starts[..=columns].windows(2)) {
                        counter.add_eights(
                            walk.steps[ends[0]..ends[1]].as_chunks::<STEPS>().0,
                            #[inline(always)]
                            |steps, i| fitter.fits::<PAIRS>(&steps[i / SLOTS].queens, i % SLOTS),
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
