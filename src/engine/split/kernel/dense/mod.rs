//! The dense kernel serves a colour where many pairs fit. It adds up its results while they are sliced.
//!
//! In a [block], each bit of a vector is one list, and successive vectors hold its placements:
//!
//! ```text
//!  bit        0 1 2 3 4 5 6 7
//!  vector 0   p p p p p p p p    Testing one walked placement against a vector gives a bit for each.
//!  vector 1   p p p p p p p p    Carry-save adders sum those over the vectors and over the walked
//!  vector 2   p p p p p p . .    placements of a column set. That is one column of the table.
//!  vector 3   p p . . . . . .
//! ```
//!
//! The vectors go in [cohorts](cohort), and each is tested only against the walked placements that
//! avoid its shared diagonals.

mod block;
mod cohort;
mod counter;
mod walk;

pub use block::Block;
pub use walk::Walk;

use super::super::sum::Lattice;
use super::planes::{PairPlanes, with_row_pairs};
use super::table::{EXCESS, Table};
use crate::cancel::{Stop, Stopped};
use crate::simd::{TRANSPOSED_COLUMNS, Vector, enter, transposed_bytes};
use cohort::WIDTH;
use counter::BitCounter;

/// The buffers that the dense kernel works in.
pub struct Dense<V> {
    pairs: PairPlanes<V>,
    /// There is a counter for each walked column set.
    counters: Vec<BitCounter<V>>,
    /// For each page of the walk, the placements that a cohort has to test.
    chosen: Vec<u64>,
    /// Room for one digit of one strip of a table, as eight square matrices of bytes. A row of a matrix is
    /// one counter, and a column is one list of the block.
    unsliced: Vec<V>,
}

impl<V: Vector> Dense<V> {
    pub fn new() -> Self {
        Self {
            pairs: PairPlanes::new(),
            counters: Vec::new(),
            chosen: Vec::new(),
            unsliced: vec![V::zeroed(); 8 * V::BYTES],
        }
    }

    /// Adds the pairs of some blocks to the first `columns` columns of a table.
    pub fn count<'a>(
        &mut self,
        blocks: impl Iterator<Item = &'a Block<V>>,
        (lattice, walk): (&Lattice, &Walk),
        columns: usize,
        table: &mut Table<V>,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        self.counters.resize_with(self.counters.len().max(columns), BitCounter::new);
        for block in blocks {
            with_row_pairs!(walk.rows.len().div_ceil(2), PAIRS => self.add_up::<PAIRS>(block, lattice, walk, columns, stop)?);
            for digit in 0..self.counters[..columns].iter().map(BitCounter::digits).max().unwrap_or(0) {
                enter!(V, || self.add_to_table(block, columns, digit, table));
            }
        }
        Ok(())
    }

    /// Leaves in each counter the pairs that its walked column set has with each list of a block.
    fn add_up<const PAIRS: usize>(
        &mut self,
        block: &Block<V>,
        lattice: &Lattice,
        walk: &Walk,
        columns: usize,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        enter!(V, || {
            let (runs, counters) = (walk.of_first(columns), &mut self.counters[..columns]);
            counters.iter_mut().for_each(BitCounter::clear);
            for (cohort, &shared) in block.shared.iter().enumerate() {
                stop.poll()?;
                let fitter =
                    self.pairs.refill::<WIDTH>(block.planes.group(cohort), lattice, walk.rows, shared);
                walk.avoiding(shared, &mut self.chosen);
                for run in runs {
                    counters[usize::from(run.column)].add_eights(
                        walk.select::<{ 8 / WIDTH }>(run, &self.chosen),
                        #[inline(always)]
                        |walked, i| fitter.fits::<PAIRS>(walked[i / WIDTH], i % WIDTH),
                    );
                }
            }
            Ok(())
        })
    }

    /// Adds one digit of the counters to a table. A counter is a column there, and a bit is a row.
    #[inline(always)]
    fn add_to_table(&mut self, block: &Block<V>, columns: usize, digit: usize, table: &mut Table<V>) {
        let (unsliced, mut any_sum) = (&mut self.unsliced[..8 * V::BYTES], V::zeroed());
        let digits: &mut [V] = bytemuck::cast_slice_mut(table.digit_mut(digit));
        for (strip, counters) in self.counters[..columns].chunks(V::BYTES).enumerate() {
            for column in 0..V::BYTES {
                let bytes = if let Some(counter) = counters.get(column) {
                    counter.unslice(digit)
                } else {
                    [V::zeroed(); 8]
                };
                for (matrix, &bytes) in bytes.iter().enumerate() {
                    unsliced[matrix * V::BYTES + column] = bytes;
                }
            }
            for (matrix, rows) in unsliced.chunks_exact(V::BYTES).zip(block.rows.chunks_exact(V::BYTES)) {
                for (part, rows) in rows.as_chunks::<TRANSPOSED_COLUMNS>().0.iter().enumerate() {
                    for (&row, &bytes) in rows.iter().zip(&transposed_bytes(matrix, part)) {
                        let sums = &mut digits[row as usize / V::BYTES + strip];
                        *sums = sums.add(bytes);
                        any_sum = any_sum | *sums;
                    }
                }
            }
        }
        if (any_sum & V::splat(EXCESS)).any() {
            table.carry(digit, &block.rows);
        }
    }
}

#[cfg(test)]
mod tests;
