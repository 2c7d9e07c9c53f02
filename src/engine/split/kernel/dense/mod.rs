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

use super::placements::Lists;
use super::planes::PairPlanes;
use super::table::{EXCESS, Table};
use crate::cancel::{Stop, Stoppable};
use crate::simd::{TRANSPOSED_COLUMNS, Vector, enter, transposed_bytes};
use cohort::WIDTH;
use counter::BitCounter;

/// The buffers that the dense kernel works in.
pub struct Dense<V> {
    pairs: PairPlanes<V>,
    /// There is a counter for each walked list.
    counters: Vec<BitCounter<V>>,
    /// For each page of the walk, the placements that a cohort has to test.
    chosen: Vec<u64>,
    /// Room for one digit of one strip of a table, as eight square matrices of bytes. A row of a matrix is
    /// one counter, and a column is one list of the block.
    unsliced: Vec<V>,
}

impl<V: Vector> Dense<V> {
    pub fn new() -> Self {
        let unsliced = vec![V::zeroed(); 8 * V::BYTES];
        Self { pairs: PairPlanes::new(), counters: Vec::new(), chosen: Vec::new(), unsliced }
    }

    /// Counts the pairs that each of some `lists` at the start of a walk has with each list of a block.
    pub fn count(&mut self, block: &Block<V>, walk: &Walk, lists: Lists, stop: &Stop) -> Stoppable {
        self.counters.resize_with(lists.columns.len(), BitCounter::new);
        with_constant!(PAIRS = lists.side.queens().div_ceil(2), of 1 2 3 4 5 6 => enter!(V, || {
            let (runs, counters) = (walk.of_first(self.counters.len()), &mut self.counters[..]);
            counters.iter_mut().for_each(BitCounter::clear);
            for (cohort, &shared) in block.shared.iter().enumerate() {
                stop.poll()?;
                let fitter = self.pairs.refill::<WIDTH>(block.planes.group(cohort), lists, shared);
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
        }))
    }

    /// Adds what was counted for a block to a table. A counter is a column there, and a bit is a row.
    pub fn add_to(&mut self, table: &mut Table<V>, block: &Block<V>) {
        for digit in 0..self.counters.iter().map(BitCounter::digits).max().unwrap_or(0) {
            enter!(V, || self.add_digit(table, block, digit));
        }
    }

    #[inline(always)]
    fn add_digit(&mut self, table: &mut Table<V>, block: &Block<V>, digit: usize) {
        let (unsliced, mut any_sum) = (&mut self.unsliced[..8 * V::BYTES], V::zeroed());
        let digits: &mut [V] = bytemuck::cast_slice_mut(table.digit_mut(digit));
        for (strip, counters) in self.counters.chunks(V::BYTES).enumerate() {
            for column in 0..V::BYTES {
                let bytes =
                    if column < counters.len() { counters[column].unslice(digit) } else { [V::zeroed(); 8] };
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
