//! The sparse kernel's walk. It is kept as records, so that vectors can filter it.

use super::super::placements::{FALLING, FULL, Lists, PAIRS, Placer, RISING, RowPairs, SET, row_pairs};
use super::super::records::Records;
use super::super::tag::Tag;
use super::key::Keys;
use crate::simd::{Vector, enter};

/// The placements of one Re and some column sets, in three fields. The first is the placement's
/// [key](super::key), and the second has four bytes of its [`RowPairs`].
pub type Walk = Records<3>;
pub const KEY: usize = 0;
/// The third field has the other two bytes, below a [`Tag`] that every hit of the placement carries.
pub const TAGGED: usize = 2;

impl Walk {
    /// Lists the placements anew, and tags each with its column of the table.
    pub fn refill<V: Vector>(&mut self, placer: &mut Placer<FULL>, lists: Lists) {
        let keys = Keys::new(lists.side.lattice.n);
        self.resize(0);
        placer.list::<V>(lists, |found| {
            let start = self.len();
            let [key, pairs, tagged] = self.room(start + found.len());
            enter!(V, || for (at, placement) in (start..).step_by(V::LANES).zip(found.vectors::<V>()) {
                keys.of(placement[RISING], placement[FALLING]).store(key, at);
                placement[PAIRS].store(pairs, at);
                // A finished placement has no free columns, so only the tag is left in its `SET` field.
                (placement[PAIRS + 1] | placement[SET]).store(tagged, at);
            });
        });
    }

    /// The table column of a placement, given its number in the walk.
    pub fn column(&self, placement: usize) -> usize {
        Tag::of(self.fields()[TAGGED][placement]).number()
    }

    pub fn row_pairs(&self, placement: usize) -> RowPairs {
        let [_, pairs, tagged] = self.fields();
        row_pairs(pairs[placement], tagged[placement])
    }

    /// The numbers of the placements in the first `columns` columns of the table.
    pub fn in_first(&self, columns: usize) -> Vec<usize> {
        (0..self.len()).filter(|&placement| self.column(placement) < columns).collect()
    }

    /// Copies some placements, and tags each copy with its place among them.
    pub fn renumber(&self, some: &[usize], copies: &mut Walk) {
        copies.resize(some.len());
        for (copies, field) in copies.fields_mut().into_iter().zip(self.fields()) {
            copies.iter_mut().zip(some).for_each(|(copy, &placement)| *copy = field[placement]);
        }
        for (number, tagged) in copies.fields_mut()[TAGGED].iter_mut().enumerate() {
            *tagged = Tag::new(number).above(*tagged);
        }
    }
}
