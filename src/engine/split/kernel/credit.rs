//! Counts a patch's solutions by the squares that their queens are on.
//!
//! A pair of one colour is part of as many solutions as the other colour has pairs in its cell. So
//! once both tables are filled, the sparse kernel finds every pair again, and credits that many to
//! both of its placements. Each placement then passes its credit on to its squares.

use super::super::sum::Parity::Odd;
use super::super::sum::{Colour, Lattice, LineSet};
use super::patch::{Patch, Workspace};
use super::placements::{MAX_ROW_PAIRS, RowPairs};
use super::slices::Slices;
use super::sparse::{Hits, Walk};
use super::table::DIGIT_BITS;
use super::tag::Tag;
use crate::cancel::{Stop, Stoppable};
use crate::simd::{Vector, enter};

/// The credit of some placements on one row set, summed for each pair of rows and each byte of
/// [`RowPairs`]. That takes half as many additions as summing it by square.
#[derive(Clone)]
struct ByPairs([[u64; 256]; MAX_ROW_PAIRS]);

impl ByPairs {
    const ZERO: Self = Self([[0; 256]; MAX_ROW_PAIRS]);

    #[inline(always)]
    fn add(&mut self, queens: usize, pairs: RowPairs, credit: u64) {
        for (credits, byte) in self.0.iter_mut().zip(pairs).take(queens.div_ceil(2)) {
            credits[usize::from(byte)] += credit;
        }
    }

    /// Adds the credit to the squares of the queens, who are on `rows` of the lattice.
    fn pass_on(&self, lattice: &Lattice, rows: LineSet, squares: &mut [u128]) {
        let rows: Vec<usize> = rows.lines().map(|row| lattice.parities[0].position(row)).collect();
        for (rows, credits) in rows.chunks(2).zip(&self.0) {
            for (queens, &credit) in credits.iter().enumerate().filter(|&(_, &credit)| credit > 0) {
                let columns = match rows.len() {
                    1 => [queens - 1; 2],
                    _ => [queens / lattice.columns, queens % lattice.columns],
                };
                for (row, column) in rows.iter().zip(columns) {
                    squares[row * lattice.n + lattice.parities[1].position(column)] += u128::from(credit);
                }
            }
        }
    }
}

/// A placement's credit so far. The places of a sliced and a walked placement add up to the place of
/// their cell in the table.
struct Account {
    place: u32,
    credit: u64,
}

/// Credits both placements of each hit.
#[inline(never)]
fn pay(hits: Hits, worth: &[u32], sliced: &mut [Account], walked: &mut [Account]) {
    for hit in hits.iter() {
        let (sliced, walked) = (&mut sliced[hit.sliced], &mut walked[hit.tag.number()]);
        let worth = u64::from(worth[(sliced.place + walked.place) as usize]);
        sliced.credit += worth;
        walked.credit += worth;
    }
}

/// The credit so far, and the buffers that crediting works in.
#[derive(Default)]
pub struct Accounts {
    /// The solutions with a queen on each square, row by row from the top.
    pub squares: Vec<u128>,
    /// How many solutions a pair stands for, by the place of its cell in its colour's table.
    worth: Vec<u32>,
    sliced: Vec<Account>,
    walked: Vec<Account>,
    /// The walked placements that have those accounts.
    numbered: Walk,
}

impl<V: Vector> Workspace<V> {
    /// Credits the queens of one colour, if its slices have their squares. The workspace must hold the
    /// patch's tables and that colour's sparse walk.
    pub fn credit(&mut self, patch: Patch, slices: &Slices<V>, stop: &Stop) -> Stoppable {
        let Some(forest) = &slices.with_squares else { return Ok(()) };
        let (sides, each_row_set) = (slices.tile.sides, slices.tile.layout().row(1, 0));
        enter!(V, || value(self, patch, sides.colour));
        let Accounts { squares, worth, sliced, walked, numbered } = &mut self.accounts;
        let (walk, lists) = (&self.sparse_walks[sides.colour], patch.walked(sides));
        let mut by_walked = ByPairs::ZERO;
        let mut by_sliced = vec![ByPairs::ZERO; patch.cells.rows[Odd].len()];

        // Each walked placement is tagged with the number of its account, in place of its column.
        for some in walk.in_first(lists.columns.len()).chunks(Tag::COUNT) {
            walk.renumber(some, numbered);
            self.sparse.start(numbered, Tag::COUNT);
            walked.clear();
            walked.extend(some.iter().map(|&i| Account { place: walk.column(i) as u32, credit: 0 }));
            for tree in (0..forest.len()).map(|place| forest.tree(place)) {
                sliced.clear();
                sliced.extend(tree.rows().iter().map(|&place| Account { place, credit: 0 }));
                self.sparse.join(tree, lists, &mut |hits| pay(hits, worth, sliced, walked), stop)?;
                for (account, pairs) in sliced.iter().zip(tree.row_pairs()) {
                    let row_set = (account.place / each_row_set) as usize;
                    by_sliced[row_set].add(sides.sliced.queens(), pairs, account.credit);
                }
            }
            for (account, &i) in walked.iter().zip(some) {
                by_walked.add(sides.walked.queens(), walk.row_pairs(i), account.credit);
            }
        }

        by_walked.pass_on(&sides.walked.lattice, lists.row_set(), squares);
        for (rank, credits) in patch.cells.rows[Odd].ranks().zip(by_sliced) {
            credits.pass_on(&sides.sliced.lattice, sides.sliced.rows[rank], squares);
        }
        Ok(())
    }
}

/// Works out what a colour's pairs are worth: the cell's weight times the other colour's count.
#[inline(always)]
fn value<V: Vector>(workspace: &mut Workspace<V>, patch: Patch, colour: Colour) {
    let layout = workspace.tables[colour].layout;
    workspace.accounts.worth.clear();
    workspace.accounts.worth.resize(layout.len(), 0);
    for cells in patch.visited() {
        workspace.transpose(patch, cells, colour.other());
        let counts = &workspace.transposed;
        for (cells, weight) in patch.class.by_weight(cells) {
            let (row_set, [rows, columns]) = patch.places(cells, colour);
            for (digits, shift) in counts.digits() {
                assert!(shift + DIGIT_BITS <= 28, "a weight times a count must fit in 32 bits");
                for row in rows.clone() {
                    let worth = &mut workspace.accounts.worth[layout.row(row_set, row) as usize..];
                    let digits = &digits[counts.layout.row(0, row) as usize..];
                    for (worth, &digit) in worth[columns.clone()].iter_mut().zip(&digits[columns.clone()]) {
                        *worth += u32::from(weight as u16 * u16::from(digit)) << shift;
                    }
                }
            }
        }
    }
}
