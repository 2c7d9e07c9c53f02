//! The dense kernel's walk. Its placements are kept in *pages* of 64, so that the bits of a word can
//! pick the ones that a cohort has to test. A *run* is what one column set has on one page.

use super::super::super::sum::Diagonals;
use super::super::placements::{FULL, Lists, Placement, Placer, RowPairs};
use crate::bits;
use crate::simd::{Vector, enter};

const PAGE: usize = u64::BITS as usize;

pub struct Run {
    /// The run's placements, as bits of its page.
    members: u64,
    page: u32,
    /// The column set, counted from the start of the chunk.
    pub column: u16,
}

/// The placements of one Re and some column sets.
#[derive(Default)]
pub struct Walk {
    runs: Vec<Run>,
    /// The last entry of a page is padding, which is picked when a word has no bit left.
    pages: Vec<[RowPairs; PAGE + 1]>,
    /// How many entries of the last page are still free.
    room: usize,
    /// For each diagonal and each page, the placements that are on that diagonal.
    on: Vec<u64>,
    /// The diagonals of each page's placements, on their way to `on`.
    unsliced: Vec<[Diagonals; PAGE]>,
}

impl Walk {
    pub fn refill<V: Vector>(&mut self, placer: &mut Placer<FULL>, lists: Lists) {
        self.clear();
        placer.list_by_set::<V>(lists, |column, list| self.push_column(column as u16, list));
        self.finish::<V>();
    }

    pub(super) fn clear(&mut self) {
        self.room = 0;
        self.runs.clear();
        self.pages.clear();
        self.unsliced.clear();
    }

    pub(super) fn push_column(&mut self, column: u16, placements: &[Placement]) {
        for placements in placements.chunks(PAGE) {
            if placements.len() > self.room {
                self.pages.push([RowPairs::default(); PAGE + 1]);
                self.unsliced.push([0; PAGE]);
                self.room = PAGE;
            }
            let (page, first) = (self.pages.len() - 1, PAGE - self.room);
            let entries = self.pages[page][first..].iter_mut().zip(&mut self.unsliced[page][first..]);
            for ((queens, diagonals), placement) in entries.zip(placements) {
                (*queens, *diagonals) = (placement.queens, placement.diagonals);
            }
            let members = u64::MAX >> (PAGE - placements.len()) << first;
            self.runs.push(Run { members, page: page as u32, column });
            self.room -= placements.len();
        }
    }

    /// Slices the diagonals of each page, once every column set has been pushed.
    pub(super) fn finish<V: Vector>(&mut self) {
        let pages = self.pages.len();
        self.on.resize(Diagonals::BITS as usize * pages, 0);
        for (page, diagonals) in self.unsliced.iter_mut().enumerate() {
            enter!(V, || transpose_words(diagonals));
            self.on[page..].iter_mut().step_by(pages).zip(diagonals).for_each(|(on, plane)| *on = *plane);
        }
    }

    /// The runs of the first `columns` column sets.
    pub fn of_first(&self, columns: usize) -> &[Run] {
        &self.runs[..self.runs.partition_point(|run| usize::from(run.column) < columns)]
    }

    /// Finds, for each page, the placements that are on none of some diagonals.
    #[inline(always)]
    pub fn avoiding(&self, diagonals: Diagonals, found: &mut Vec<u64>) {
        found.clear();
        found.resize(self.pages.len(), u64::MAX);
        for on in bits::members(diagonals).map(|diagonal| &self.on[diagonal * self.pages.len()..]) {
            found.iter_mut().zip(on).for_each(|(found, on)| *found &= !on);
        }
    }

    /// A run's placements that are `chosen` on its page. They come a few at a time, with padding to
    /// make up the number.
    #[inline(always)]
    pub fn select<const AT_ONCE: usize>(
        &self,
        run: &Run,
        chosen: &[u64],
    ) -> impl Iterator<Item = [&RowPairs; AT_ONCE]> {
        let (page, mut left) = (&self.pages[run.page as usize], chosen[run.page as usize] & run.members);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                if left == 0 {
                    return None;
                }
                let mut queens = [&page[PAGE]; AT_ONCE];
                for walked in &mut queens {
                    *walked = &page[left.trailing_zeros() as usize];
                    left &= left.wrapping_sub(1);
                }
                Some(queens)
            },
        )
    }
}

/// Transposes a 64 × 64 matrix of bits, by swapping the corners of ever smaller squares.
#[inline(always)]
fn transpose_words(words: &mut [u64; 64]) {
    let mut low_bits = u64::MAX;
    for side in [32, 16, 8, 4, 2, 1] {
        low_bits ^= low_bits << side;
        for square in words.chunks_exact_mut(2 * side) {
            let (upper, lower) = square.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> side ^ *lower) & low_bits;
                (*upper, *lower) = (*upper ^ differing << side, *lower ^ differing);
            }
        }
    }
}
