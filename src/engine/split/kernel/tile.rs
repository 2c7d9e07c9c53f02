//! A tile is what is sliced together: one colour's placements on some Ro and a chunk of column sets.

use super::super::sum::Parity::Odd;
use super::super::sum::{Cells, Class, Side, Sides};
use super::placements::Lists;
use super::table::Layout;
use crate::bits;

#[derive(Clone, Copy)]
pub struct Tile<'a> {
    pub class: &'a Class,
    pub sides: &'a Sides,
    /// Its Ro and its sliced column sets say what to slice. Its walked column sets only set the width of the
    /// table, so the same slices serve every walked chunk.
    pub cells: Cells,
    pub lengths: Lengths,
}

/// About how many placements a colour's lists have.
#[derive(Clone, Copy)]
pub struct Lengths {
    pub walked: f64,
    pub sliced: f64,
}

impl<'a> Tile<'a> {
    /// The layout of the tile's table, which has no room for column sets that are never visited.
    pub fn layout(&self) -> Layout {
        let (colour, columns) = (self.sides.colour, self.class.trimmed(self.cells).columns);
        Layout::new(self.cells.rows[Odd].len(), columns[colour.slices()].len(), columns[colour.walks()].len())
    }

    /// The tile's lists that belong to a visited cell, in groups of at most `most`.
    pub fn lists(&self, most: usize) -> Vec<Lists<'a>> {
        let columns = |rows| self.class.visited(self.cells, rows).columns[self.sides.colour.slices()];
        let lists = |rows| Lists { side: &self.sides.sliced, rows, columns: columns(rows) };
        self.cells.rows[Odd].ranks().flat_map(|rows| lists(rows).split(most)).collect()
    }

    /// Where the table row of each of some of the tile's lists starts.
    pub fn table_rows(&self, lists: Lists) -> Vec<u32> {
        let (layout, row_set) = (self.layout(), lists.rows.0 - self.cells.rows[Odd].start);
        let first = self.cells.columns[self.sides.colour.slices()].start;
        lists.columns.ranks().map(|set| layout.row(row_set, set.0 - first)).collect()
    }
}

/// For each diagonal, about what share of a lattice's placements have a queen on it.
pub fn shares_of_diagonals(side: &Side) -> [f64; 64] {
    let mut shares = [0.0; 64];
    for (row, open) in side.lattice.open.iter().enumerate() {
        let each = side.queens() as f64 / side.lattice.usable()[0].len() as f64 / open.len() as f64;
        let diagonals = open.lines().flat_map(|column| bits::members(side.lattice.through(row, column)));
        diagonals.for_each(|diagonal| shares[diagonal] += each);
    }
    shares
}
