//! A walk in *runs* of up to 64 placements of one column set, so that a word can pick among them.

use super::lattice::{Diagonals, Lattice};
use super::placements::{MAX_ROW_PAIRS, Placement, RowPairs};
use crate::bits;

const RUN: usize = u64::BITS as usize;
/// The padding, which fits nothing.
const NOTHING: RowPairs = [0; MAX_ROW_PAIRS];

/// A run is the end of a *window* of 64 steps, and padding follows it. So the lowest bit of an
/// empty word picks the padding, with no branch.
#[derive(Default)]
pub(super) struct Runs {
    steps: Vec<RowPairs>,
    /// Where each run's window starts.
    windows: Vec<usize>,
    /// For each run, the steps of its window that belong to it.
    members: Vec<u64>,
    /// By diagonal and run, the steps that are on it.
    on: Vec<Vec<u64>>,
    /// Each column set's first run, and the end of the last one's.
    starts: Vec<usize>,
}

impl Runs {
    pub(super) fn clear(&mut self, lattice: &Lattice) {
        self.steps.resize(RUN, NOTHING);
        self.windows.clear();
        self.members.clear();
        self.on.resize(lattice.diagonals, Vec::new());
        self.on.iter_mut().for_each(Vec::clear);
        self.starts.resize(1, 0);
    }

    #[inline(always)]
    pub(super) fn push_column(&mut self, placements: &[Placement]) {
        for run in placements.chunks(RUN) {
            self.steps.extend(run.iter().map(|p| p.row_pairs()));
            self.windows.push(self.steps.len() - RUN);
            self.steps.push(NOTHING);
            self.members.push(u64::MAX << (RUN - run.len()));
            let mut on = [0; 64];
            for (bit, placement) in (RUN - run.len()..).zip(run) {
                bits::members(placement.diagonals).for_each(|diagonal| on[diagonal] |= 1 << bit);
            }
            self.on.iter_mut().zip(on).for_each(|(runs, on)| runs.push(on));
        }
        self.starts.push(self.windows.len());
    }

    /// Finds, for each run, the steps that are on none of some diagonals.
    #[inline(always)]
    pub(super) fn avoiding(&self, diagonals: Diagonals, found: &mut Vec<u64>) {
        found.clone_from(&self.members);
        for diagonal in bits::members(diagonals) {
            found.iter_mut().zip(&self.on[diagonal]).for_each(|(found, on)| *found &= !on);
        }
    }

    /// One column set's steps among the `chosen`, a few at a time, with padding to make up the number.
    #[inline(always)]
    pub(super) fn select<'a, const STEPS: usize>(
        &'a self,
        column: usize,
        chosen: &'a [u64],
    ) -> impl Iterator<Item = [&'a RowPairs; STEPS]> {
        let runs = self.starts[column]..self.starts[column + 1];
        let mut runs = self.windows[runs.clone()].iter().zip(&chosen[runs]);
        let (mut window, mut left) = (&[NOTHING; RUN + 1], 0u64);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while left == 0 {
                    let (&start, &chosen) = runs.next()?;
                    (window, left) = (self.steps[start..].first_chunk()?, chosen);
                }
                let mut steps = [&window[RUN]; STEPS];
                for step in &mut steps {
                    *step = &window[left.trailing_zeros() as usize];
                    left &= left.wrapping_sub(1);
                }
                Some(steps)
            },
        )
    }
}
