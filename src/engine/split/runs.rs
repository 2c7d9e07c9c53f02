//! A walk in *runs* of up to 64 placements of one column set, so that a word can pick among them.

use super::lattice::{Diagonals, Lattice};
use super::placements::{Placement, RowPairs};
use crate::bits;

const RUN: usize = u64::BITS as usize;

pub(super) struct Run {
    /// The last is padding, which the lowest bit of an empty word picks. A short run's steps
    /// stand next to it, to share its cache line.
    steps: [RowPairs; RUN + 1],
    /// Its column set, counted from the start of the chunk.
    pub(super) column: u16,
}

impl Run {
    /// The `chosen` steps, a few at a time, with padding to make up the number.
    #[inline(always)]
    pub(super) fn select<const STEPS: usize>(
        &self,
        mut chosen: u64,
    ) -> impl Iterator<Item = [&RowPairs; STEPS]> {
        std::iter::from_fn(
            #[inline(always)]
            move || {
                if chosen == 0 {
                    return None;
                }
                let mut steps = [&self.steps[RUN]; STEPS];
                for step in &mut steps {
                    *step = &self.steps[chosen.trailing_zeros() as usize];
                    chosen &= chosen.wrapping_sub(1);
                }
                Some(steps)
            },
        )
    }
}

#[derive(Default)]
pub(super) struct Runs {
    runs: Vec<Run>,
    /// For each run, the steps that it has.
    members: Vec<u64>,
    /// By diagonal and run, the steps that are on it.
    on: Vec<Vec<u64>>,
}

impl Runs {
    pub(super) fn clear(&mut self, lattice: &Lattice) {
        self.runs.clear();
        self.members.clear();
        self.on.resize(lattice.diagonals, Vec::new());
        self.on.iter_mut().for_each(Vec::clear);
    }

    #[inline(always)]
    pub(super) fn push_column(&mut self, column: u16, placements: &[Placement]) {
        for placements in placements.chunks(RUN) {
            let (mut steps, mut on) = ([RowPairs::default(); RUN + 1], [0; 64]);
            for (bit, placement) in (RUN - placements.len()..).zip(placements) {
                steps[bit] = placement.row_pairs();
                bits::members(placement.diagonals).for_each(|diagonal| on[diagonal] |= 1 << bit);
            }
            self.runs.push(Run { steps, column });
            self.members.push(u64::MAX << (RUN - placements.len()));
            self.on.iter_mut().zip(on).for_each(|(runs, on)| runs.push(on));
        }
    }

    /// The runs of the first `columns` column sets.
    pub(super) fn of_first(&self, columns: usize) -> &[Run] {
        &self.runs[..self.runs.partition_point(|run| usize::from(run.column) < columns)]
    }

    /// Finds, for each run, the steps that are on none of some diagonals.
    #[inline(always)]
    pub(super) fn avoiding(&self, diagonals: Diagonals, found: &mut Vec<u64>) {
        found.clone_from(&self.members);
        for diagonal in bits::members(diagonals) {
            found.iter_mut().zip(&self.on[diagonal]).for_each(|(found, on)| *found &= !on);
        }
    }
}
