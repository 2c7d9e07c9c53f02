//! Counts a *patch* of cells: a tile of Ro, one Re, and a chunk each of Ce and Co.
//!
//! A kernel fills a table for each colour, and the subtotal is the weighted sum of their products.
//! White slices Co and walks Ce, and black the reverse, so black's table is transposed first.

use super::class::Cell;
use super::dense::Dense;
use super::lattice::Parity;
use super::slices::{Blocks, Slices};
use super::sparse::Sparse;
use super::table::{OVERFLOW, Table, small_dot_product};
use super::tuning::TunedClass;
use super::walk::Walk;
use crate::cancel::{Stop, Stopped};
use crate::simd::Vector;
use std::ops::Range;

pub(super) struct Patch<'a> {
    pub(super) tile: &'a [usize],
    pub(super) even_rows: usize,
    /// The even and the odd column sets.
    pub(super) chunks: [Range<usize>; 2],
}

impl Patch<'_> {
    /// The column sets of one parity that go with `leader`. There are none if Re does not.
    pub(super) fn in_reach(&self, tuned: &TunedClass, parity: Parity, leader: usize) -> Range<usize> {
        let chunk = &self.chunks[parity as usize];
        let visited = self.even_rows < tuned.class.reach(Parity::Even, leader);
        let reach = if visited { tuned.class.reach(parity, leader) } else { 0 };
        chunk.start..reach.clamp(chunk.start, chunk.end)
    }

    pub(super) fn cells(&self, tuned: &TunedClass) -> usize {
        let sets = |parity, leader| self.in_reach(tuned, parity, leader).len();
        self.tile.iter().map(|&leader| sets(Parity::Even, leader) * sets(Parity::Odd, leader)).sum()
    }
}

/// The buffers that one thread counts with. Arrays of two are white, then black.
pub(super) struct Workspace<V> {
    walks: [Walk<V>; 2],
    pub(super) tables: [Table; 2],
    transposed: Table,
    dense: Dense<V>,
    sparse: Sparse<V>,
}

impl<V: Vector> Workspace<V> {
    pub(super) fn new() -> Self {
        Self {
            walks: [Walk::new(), Walk::new()],
            tables: [Table::new(), Table::new()],
            transposed: Table::new(),
            dense: Dense::new(),
            sparse: Sparse::new(),
        }
    }

    /// Makes one colour's walk for the patches that follow.
    pub(super) fn walk(&mut self, tuned: &TunedClass, colour: usize, even_rows: usize, chunk: Range<usize>) {
        self.walks[colour].refill(&tuned.colours[colour], even_rows, chunk);
    }

    /// Fills one colour's table. The walk and the slices are those of the patch.
    pub(super) fn fill_table(
        &mut self,
        tuned: &TunedClass,
        colour: usize,
        patch: &Patch,
        slices: &Slices<V>,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let (walk, table, colour) = (&self.walks[colour], &mut self.tables[colour], &tuned.colours[colour]);
        let columns =
            patch.in_reach(tuned, colour.walked.column_parity, patch.tile[patch.tile.len() - 1]).len();
        table.reshape(slices.layout);
        match &slices.blocks {
            Blocks::Dense(blocks) => {
                table.clear_rows(&slices.empty_rows);
                self.dense.count(colour, blocks, walk, columns, table, stop)
            }
            Blocks::Sparse(blocks) => {
                table.clear();
                self.sparse.count(colour, blocks, walk, columns, table, stop)
            }
        }
    }

    /// The sum of weight × W × B over the patch.
    pub(super) fn count(
        &mut self,
        tuned: &TunedClass,
        patch: &Patch,
        slices: [&Slices<V>; 2],
        stop: &Stop,
    ) -> Result<u128, Stopped> {
        for (colour, slices) in slices.into_iter().enumerate() {
            self.fill_table(tuned, colour, patch, slices, stop)?;
        }
        (0..patch.tile.len()).map(|place| self.weigh(tuned, patch, place, stop)).sum()
    }

    /// The part of the sum that belongs to the leader at `place` in the tile.
    pub(super) fn weigh(
        &mut self,
        tuned: &TunedClass,
        patch: &Patch,
        place: usize,
        stop: &Stop,
    ) -> Result<u128, Stopped> {
        let leader = patch.tile[place];
        let [even, odd] = [Parity::Even, Parity::Odd].map(|parity| patch.in_reach(tuned, parity, leader));
        let change = tuned.class.weight_changes_at(leader).clamp(even.start, even.end);
        let [white, black] = &self.tables;
        V::enter(
            #[inline(always)]
            || {
                self.transposed.transpose::<V>(black, place, even.len(), odd.len());
                let ceilings = [white.ceiling, black.ceiling];
                let largest_row_sum = u64::from(ceilings[0]) * u64::from(ceilings[1]) * even.len() as u64;
                let small = ceilings[0].max(ceilings[1]) < OVERFLOW && largest_row_sum <= i32::MAX as u64;
                let mut subtotal = 0;
                for (row, odd_columns) in odd.clone().enumerate() {
                    for run in [even.start..change, change..even.end] {
                        let first = Cell {
                            even_rows: patch.even_rows,
                            odd_rows: leader,
                            even_columns: run.start,
                            odd_columns,
                        };
                        let columns = run.start - even.start..run.end - even.start;
                        let (w, b) =
                            (&white.row(place, row)[columns.clone()], &self.transposed.row(0, row)[columns]);
                        let sum = if small {
                            small_dot_product(w, b).into()
                        } else {
                            exact_dot_product(tuned, first, w, b, stop)?
                        };
                        subtotal += u128::from(tuned.class.weight(first)) * sum;
                    }
                }
                Ok(subtotal)
            },
        )
    }
}

/// The sum of W × B along a run of Ce from `first`, however large the counts.
pub(super) fn exact_dot_product(
    tuned: &TunedClass,
    first: Cell,
    white: &[u16],
    black: &[u16],
    stop: &Stop,
) -> Result<u128, Stopped> {
    let mut sum = 0;
    for (offset, (&w, &b)) in white.iter().zip(black).enumerate() {
        let cell = Cell { even_columns: first.even_columns + offset, ..first };
        let exact = |count: u16, colour: usize| {
            if count < OVERFLOW {
                return Ok(u128::from(count));
            }
            stop.poll().map(|()| tuned.colours[colour].count_plainly(cell).into())
        };
        sum += exact(w, 0)? * exact(b, 1)?;
    }
    Ok(sum)
}
