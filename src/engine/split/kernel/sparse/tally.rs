//! Adds each hit to its count in a table.
//!
//! Hits land all over the table, so each place is fetched some hundreds of hits before its turn. Only
//! the lowest digit is touched at first, and the rare carries out of it are added at the end.

use super::super::table::{DIGIT_BITS, Table};
use crate::simd::{Vector, prefetch_at};

#[derive(Default)]
pub struct Tally {
    /// The places in the table whose lowest digit has wrapped to zero, with one entry for each wrap.
    carries: Vec<u32>,
    /// Places that are on their way to the cache.
    waiting: Vec<u32>,
}

impl Tally {
    #[inline(always)]
    pub fn add_one_at(&mut self, lowest_digits: &mut [u8], places: impl Iterator<Item = u32>) {
        for &place in &self.waiting {
            let digit = &mut lowest_digits[place as usize];
            *digit += 1;
            if *digit >= 1 << DIGIT_BITS {
                *digit = 0;
                carry(&mut self.carries, place);
            }
        }
        self.waiting.clear();
        // Unlike `inspect`, `map` promises its length, which spares a check for each place.
        #[allow(clippy::manual_inspect)]
        self.waiting.extend(places.map(|place| {
            prefetch_at(lowest_digits, place as usize);
            place
        }));
    }

    pub fn finish<V: Vector>(&mut self, table: &mut Table<V>) {
        self.add_one_at(table.digit_mut(0), std::iter::empty());
        self.carries.drain(..).for_each(|place| table.add_one(1, place as usize));
    }
}

/// This is out of line, so that the loop keeps its registers.
#[cold]
#[inline(never)]
fn carry(carries: &mut Vec<u32>, place: u32) {
    carries.push(place);
}
