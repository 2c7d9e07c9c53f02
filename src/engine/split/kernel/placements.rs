//! Lists every way to put queens on some rows and columns of one lattice.

use super::super::sum::{Columns, Diagonals, Lattice, LineSet, Rank, Rows, Side, Span};
use super::records::Records;
use super::tag::Tag;
use crate::simd::{Vector, enter};

/// Up to N = 32, no class has more than twelve queens on a lattice.
pub const MAX_ROW_PAIRS: usize = 6;

/// Where the queens of a placement stand. Its rows are taken two at a time, and each pair of rows has
/// a byte, which picks a [pair plane](super::planes::PairPlanes).
///
/// Two queens in columns `a` and `b` have the byte `a * columns + b`, and a last queen on its own has
/// `a + 1`. No queens give 0, so that byte stands for padding, which fits nothing.
pub type RowPairs = [u8; MAX_ROW_PAIRS];

/// Reads [`RowPairs`] from the two fields that hold them. The upper half of the second is ignored.
#[inline(always)]
pub fn row_pairs(first: u32, second: u32) -> RowPairs {
    let [pairs @ .., _, _] = (u64::from(first) | u64::from(second) << 32).to_le_bytes();
    pairs
}

/// The fields of a listed placement start with the rising and the falling diagonals that it is on.
pub const RISING: usize = 0;
pub const FALLING: usize = 1;
/// The low 16 bits of this field are the columns that are still free. The high 16 are a [`Tag`] that
/// numbers the column set.
pub const SET: usize = 2;
/// This field and the next hold the [`RowPairs`].
pub const PAIRS: usize = 3;
/// How many fields a placement has without its `RowPairs`, and with them.
pub const BARE: usize = 3;
pub const FULL: usize = 5;

#[derive(Clone, Copy, Default)]
pub struct Placement {
    pub diagonals: Diagonals,
    /// These are zero if the placement was listed [`BARE`].
    pub queens: RowPairs,
}

/// The lists that one row set of a lattice has with some consecutive column sets.
#[derive(Clone, Copy)]
pub struct Lists<'a> {
    pub side: &'a Side,
    pub rows: Rank<Rows>,
    pub columns: Span<Columns>,
}

impl Lists<'_> {
    pub fn row_set(self) -> LineSet {
        self.side.rows[self.rows]
    }

    /// Divides the lists into the fewest groups that each have at most `most`.
    pub fn split(self, most: usize) -> impl Iterator<Item = Self> {
        self.columns.split(most).map(move |columns| Self { columns, ..self })
    }

    /// The groups to list together, which are large enough to fill the vectors, and small enough for the cache.
    fn batches(self) -> impl Iterator<Item = Self> {
        self.split((1 << 14 >> (2 * self.side.queens()).min(14)).clamp(1, 64))
    }
}

/// Lists placements, and keeps its buffers from one list to the next.
#[derive(Default)]
pub struct Placer<const FIELDS: usize> {
    partial: Records<FIELDS>,
    extended: Records<FIELDS>,
    sorted: Vec<Placement>,
    ends: Vec<usize>,
}

impl<const FIELDS: usize> Placer<FIELDS> {
    /// Calls `take` with the placements of some lists. Each call has a few lists, mixed together. Lists that
    /// the spread bound rules out are left out.
    pub fn list<V: Vector>(&mut self, lists: Lists, mut take: impl FnMut(&Records<FIELDS>)) {
        for batch in lists.batches() {
            self.place::<V>(batch, lists.columns.start);
            take(&self.partial);
        }
    }

    /// Calls `take` with each list's place among the `lists`, and its placements.
    pub fn list_by_set<V: Vector>(&mut self, lists: Lists, mut take: impl FnMut(usize, &[Placement])) {
        for batch @ Lists { columns, .. } in lists.batches() {
            self.place::<V>(batch, columns.start);
            self.sort_by_set(columns.len());
            let mut start = 0;
            for (set, &end) in (columns.start - lists.columns.start..).zip(&self.ends) {
                take(set, &self.sorted[std::mem::replace(&mut start, end)..end]);
            }
        }
    }

    /// Places the queens a row at a time in all placements together, so that no branch depends on a square.
    /// The tags number the column sets from `first_set`.
    fn place<V: Vector>(&mut self, lists @ Lists { side, .. }: Lists, first_set: usize) {
        self.start(lists, first_set);
        for (depth, row) in lists.row_set().lines().enumerate() {
            // The lanes past the last placement have no free column.
            let len = self.partial.len();
            self.partial.room(len)[SET][len..].fill(0);
            enter!(V, || self.extend::<V>(&side.lattice, row, depth, side.queens() - depth));
            std::mem::swap(&mut self.partial, &mut self.extended);
        }
    }

    /// Tries a queen on each of the `choices` free columns of each placement, and keeps those that fit.
    #[inline(always)]
    fn extend<V: Vector>(&mut self, lattice: &Lattice, row: usize, depth: usize, choices: usize) {
        let leads_a_pair = depth.is_multiple_of(2) && choices > 1;
        let place_value = (if leads_a_pair { lattice.columns as u64 } else { 1 }) << (8 * (depth / 2));
        let place_values = [V::splat(place_value as u32), V::splat((place_value >> 32) as u32)];
        let ([rising, falling], open) = (lattice.first_diagonals(row), V::splat(lattice.open[row].0));
        let (mut extended, mut len) = (self.extended.room(self.partial.len() * choices), 0);
        for partial in self.partial.vectors::<V>() {
            let attacked = partial[RISING].shr(rising) | partial[FALLING].shr(falling);
            let mut untried = (partial[SET] & open).without(attacked);
            for _ in 0..choices {
                let (column, mut next) = (untried.lowest_bit(), partial);
                untried = untried ^ column;
                next[RISING] = next[RISING] | column.shl(rising);
                next[FALLING] = next[FALLING] | column.shl(falling);
                next[SET] = next[SET] ^ column;
                for (pairs, place_value) in next[PAIRS..].iter_mut().zip(place_values) {
                    *pairs = pairs.add(column.bit_index().mul(place_value));
                }
                len = column.pack(next, &mut extended, len);
            }
        }
        self.extended.resize(len);
    }

    /// Begins with one placement for each column set, which has no queens yet.
    fn start(&mut self, Lists { side, rows, columns }: Lists, first_set: usize) {
        let lone_queen = (side.queens() as u64 % 2) << (8 * (side.queens() / 2));
        self.partial.resize(columns.len());
        let (mut fields, mut len) = (self.partial.fields_mut(), 0);
        for set in columns.ranks() {
            let free = Tag::new(set.0 - first_set).above(side.columns[set].0);
            let record = [0, 0, free, lone_queen as u32, (lone_queen >> 32) as u32];
            fields.iter_mut().zip(record).for_each(|(field, value)| field[len] = value);
            len += usize::from(side.may_pair(rows, set));
        }
        self.partial.resize(len);
    }

    /// Sorts the finished placements by column set, with a counting sort.
    fn sort_by_set(&mut self, sets: usize) {
        let fields = self.partial.fields();
        self.ends.clear();
        self.ends.resize(sets, 0);
        fields[SET].iter().for_each(|&set| self.ends[Tag::of(set).number()] += 1);
        let mut start = 0;
        self.ends.iter_mut().for_each(|end| start += std::mem::replace(end, start));
        self.sorted.resize(self.sorted.len().max(start), Placement::default());
        for i in 0..start {
            let diagonals = u64::from(fields[RISING][i]) | u64::from(fields[FALLING][i]) << 32;
            let queens = fields.get(PAIRS..FULL).map_or([0; _], |pairs| row_pairs(pairs[0][i], pairs[1][i]));
            let end = &mut self.ends[Tag::of(fields[SET][i]).number()];
            self.sorted[*end] = Placement { diagonals, queens };
            *end += 1;
        }
    }
}
