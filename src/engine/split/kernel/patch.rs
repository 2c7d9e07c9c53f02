//! Counts a patch, which is a box of cells with one Re.
//!
//! A kernel fills a table for each colour, and the subtotal is the weighted sum of their products.

use super::super::sum::Colour::{self, Black, White};
use super::super::sum::Parity::{Even, Odd};
use super::super::sum::{Cell, Cells, Class, Sides};
use super::credit::Accounts;
use super::dense::{self, Dense};
use super::placements::{FULL, Lists, Placer};
use super::slices::{Form, Kernel, Slices};
use super::sparse::{self, Hit, Hits, Sparse, Tally};
use super::table::Table;
use crate::cancel::{Stop, Stoppable};
use crate::simd::{Vector, enter};
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Patch<'a> {
    pub class: &'a Class,
    pub cells: Cells,
}

impl Patch<'_> {
    /// The visited cells, in a box for each Ro that has any.
    pub(super) fn visited(self) -> impl Iterator<Item = Cells> {
        let boxes = self.cells.rows[Odd].ranks().map(move |rank| self.class.visited(self.cells, rank));
        boxes.filter(|cells| cells.len() > 0)
    }

    /// Finds a box with one Ro in a colour's table. Returns its Ro, its sliced column sets and its
    /// walked column sets, each counted from the start of the patch.
    pub(super) fn places(self, cells: Cells, colour: Colour) -> (usize, [Range<usize>; 2]) {
        let sets = [colour.slices(), colour.walks()].map(|parity| {
            let (span, first) = (cells.columns[parity], self.cells.columns[parity].start);
            span.start - first..span.end - first
        });
        (cells.rows[Odd].start - self.cells.rows[Odd].start, sets)
    }

    /// The walked lists of a colour that belong to a visited cell.
    pub(super) fn walked(self, sides: &Sides) -> Lists<'_> {
        walked_lists(sides, self.class.trimmed(self.cells))
    }
}

fn walked_lists(sides: &Sides, Cells { rows, columns }: Cells) -> Lists<'_> {
    Lists { side: &sides.walked, rows: rows[Even].first(), columns: columns[sides.colour.walks()] }
}

/// The buffers that one thread counts with. Each array of two is indexed by colour.
pub struct Workspace<V> {
    placer: Placer<FULL>,
    dense_walks: [dense::Walk; 2],
    pub(super) sparse_walks: [sparse::Walk; 2],
    pub(super) tables: [Table<V>; 2],
    /// What one Ro has in a table, turned to match the other colour's table.
    pub(super) transposed: Table<V>,
    dense: Dense<V>,
    pub(super) sparse: Sparse<V>,
    pub accounts: Accounts,
}

impl<V: Vector> Workspace<V> {
    pub fn new() -> Self {
        Self {
            placer: Placer::default(),
            dense_walks: Default::default(),
            sparse_walks: Default::default(),
            tables: [Table::new(), Table::new()],
            transposed: Table::new(),
            dense: Dense::new(),
            sparse: Sparse::new(),
            accounts: Accounts::default(),
        }
    }

    /// Lists a colour's walk for some cells, in a kernel's form. It serves every patch until the next call.
    pub fn walk(&mut self, sides: &Sides, kernel: Kernel, cells: Cells) {
        let (lists, placer) = (walked_lists(sides, cells), &mut self.placer);
        match kernel {
            Kernel::Dense => self.dense_walks[sides.colour].refill::<V>(placer, lists),
            Kernel::Sparse => self.sparse_walks[sides.colour].refill::<V>(placer, lists),
        }
    }

    /// Fills a colour's table with the pairs in some sections of the patch's slices.
    pub fn fill_table(
        &mut self,
        patch: Patch,
        slices: &Slices<V>,
        sections: impl Iterator<Item = usize>,
        stop: &Stop,
    ) -> Stoppable {
        let (colour, lists) = (slices.tile.sides.colour, patch.walked(slices.tile.sides));
        let table = &mut self.tables[colour];
        table.clear(slices.tile.layout());
        match &slices.form {
            // Below N = 2 a colour may have no queens. Its one pair is then two empty placements.
            _ if lists.side.queens() == 0 => table.digit_mut(0).fill(1),
            Form::Dense(blocks) => {
                let blocks = blocks.get_or_init(|| dense::Block::all(&slices.tile));
                for block in sections.map(|section| &blocks[section]) {
                    self.dense.count(block, &self.dense_walks[colour], lists, stop)?;
                    self.dense.add_to(table, block);
                }
            }
            Form::Sparse(forest) => {
                let (mut tally, lowest_digits) = (Tally::default(), table.digit_mut(0));
                self.sparse.start(&self.sparse_walks[colour], lists.columns.len());
                for tree in sections.map(|section| forest.tree(section)) {
                    let rows = tree.rows();
                    let place = |hit: Hit| rows[hit.sliced] + hit.tag.number() as u32;
                    let mut take = |hits: Hits| tally.add_one_at(lowest_digits, hits.iter().map(place));
                    self.sparse.join(tree, lists, &mut take, stop)?;
                }
                tally.finish(table);
            }
        }
        Ok(())
    }

    /// Fills both colours' tables for the patch.
    pub fn fill_tables(&mut self, patch: Patch, slices: [&Slices<V>; 2], stop: &Stop) -> Stoppable {
        slices.iter().try_for_each(|slices| self.fill_table(patch, slices, 0..slices.sections(), stop))
    }

    /// The sum of weight × W × B over the patch. A count by square also credits the queens.
    pub fn count(&mut self, patch: Patch, slices: [&Slices<V>; 2], stop: &Stop) -> Stoppable<u128> {
        self.fill_tables(patch, slices, stop)?;
        slices.iter().try_for_each(|slices| self.credit(patch, slices, stop)).map(|()| self.weigh(patch))
    }

    /// W and B in a cell of the patch whose tables are filled.
    pub fn counts(&self, patch: Patch, cell: Cell) -> [u64; 2] {
        Colour::BOTH.map(|colour| {
            let (table, (row_set, [row, column])) = (&self.tables[colour], patch.places(cell.into(), colour));
            table.count(table.layout.row(row_set, row.start) as usize + column.start)
        })
    }

    /// Transposes the counts that a colour has in the visited cells of one Ro.
    pub(super) fn transpose(&mut self, patch: Patch, cells: Cells, colour: Colour) {
        let (row_set, [rows, columns]) = patch.places(cells, colour);
        enter!(V, || self.transposed.transpose(&self.tables[colour], row_set, [rows.end, columns.end]));
    }

    /// The sum of weight × W × B over the patch whose tables are filled.
    pub fn weigh(&mut self, patch: Patch) -> u128 {
        let mut subtotal = 0;
        for cells in patch.visited() {
            self.transpose(patch, cells, Black);
            for (cells, weight) in patch.class.by_weight(cells) {
                let (row_set, [rows, columns]) = patch.places(cells, White);
                let sum = enter!(V, || self.tables[White].dot(row_set, &self.transposed, rows, columns));
                subtotal += u128::from(weight) * sum;
            }
        }
        subtotal
    }
}
