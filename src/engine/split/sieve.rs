//! A walk in the form that the sparse kernel sifts: sorted, and bit-sliced.
//!
//! Blocks share mostly the central diagonals, so the steps are sorted by which of those they are
//! on. Then most slots of the walk have a diagonal in common with a block, and are skipped whole,
//! and the candidates that remain lie close together in memory.

use super::bit_queue::BitQueue;
use super::lattice::{Diagonals, Lattice};
use super::placements::{Placement, RowPairs};
use super::planes::{DiagonalPlanes, PADDING};
use crate::bits;
use crate::simd::{MAX_LANES, Vector};
use std::ops::Range;

/// About how many steps are left unsorted among themselves.
const BUCKET_STEPS: usize = 8;

#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
pub(super) struct Step {
    pub(super) queens: RowPairs,
    /// Its column set, counted from the start of the chunk.
    pub(super) column: u16,
}

pub(super) struct Sieve<V> {
    pub(super) steps: Vec<Step>,
    planes: DiagonalPlanes<V>,
    /// For each slot, the diagonals that all of its steps are on.
    shared: Vec<Diagonals>,
    unsorted: Vec<(Step, Diagonals)>,
    diagonals: Vec<Diagonals>,
}

impl<V: Vector> Sieve<V> {
    pub(super) fn new() -> Self {
        Self {
            steps: Vec::new(),
            planes: DiagonalPlanes::empty(),
            shared: Vec::new(),
            unsorted: Vec::new(),
            diagonals: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn push_column(&mut self, column: u16, placements: &[Placement]) {
        self.unsorted
            .extend(placements.iter().map(|p| (Step { queens: p.row_pairs(), column }, p.diagonals)));
    }

    /// Replaces the steps with those that were pushed since the last time.
    #[inline(always)]
    pub(super) fn finish(&mut self, lattice: &Lattice) {
        // A counting sort, by the `width` central diagonals of each direction.
        let n = lattice.diagonals as u32 / 2;
        let width = ((self.unsorted.len() / BUCKET_STEPS).max(1).ilog2() / 2).min(n);
        let central = |kind: Diagonals| (kind >> ((n - width) / 2)) as usize % (1 << width);
        let bucket = |diagonals: Diagonals| central(diagonals) << width | central(diagonals >> n);
        let mut ends = vec![0u32; 1 << (2 * width)];
        self.unsorted.iter().for_each(|&(_, diagonals)| ends[bucket(diagonals)] += 1);
        (1..ends.len()).for_each(|bucket| ends[bucket] += ends[bucket - 1]);

        let padded = self.unsorted.len().next_multiple_of(V::BITS);
        self.steps.resize(padded, Step::default());
        self.diagonals.clear();
        self.diagonals.resize(padded, PADDING);
        self.steps[self.unsorted.len()..].fill(Step::default());
        for (step, diagonals) in self.unsorted.drain(..) {
            let end = &mut ends[bucket(diagonals)];
            *end -= 1;
            (self.steps[*end as usize], self.diagonals[*end as usize]) = (step, diagonals);
        }
        self.planes.refill(lattice, &self.diagonals);
        self.shared.clear();
        self.shared
            .extend(self.diagonals.chunks(V::BITS).map(|slot| slot.iter().fold(PADDING, |a, b| a & b)));
    }
}

/// Finds the steps of a [`Sieve`] that a block has to test.
pub(super) struct Candidates<V> {
    /// For each slot, the steps whose column set is wanted.
    wanted: Vec<V>,
    /// The slots that have no diagonal in common with the block.
    open_slots: Vec<u32>,
    avoiding: Vec<V>,
    queue: Box<BitQueue>,
    numbers: Vec<u32>,
}

impl<V: Vector> Candidates<V> {
    const SLOTS_AT_ONCE: usize = BitQueue::CAPACITY / V::LANES;

    pub(super) fn new() -> Self {
        Self {
            wanted: Vec::new(),
            open_slots: vec![0; Self::SLOTS_AT_ONCE],
            avoiding: Vec::new(),
            queue: BitQueue::new(),
            numbers: vec![0; 32 * BitQueue::CAPACITY + MAX_LANES],
        }
    }

    /// Keeps to the first `columns` column sets from now on. Returns the runs of slots to look in.
    pub(super) fn start(
        &mut self,
        sieve: &Sieve<V>,
        columns: usize,
    ) -> impl Iterator<Item = Range<usize>> + Clone + use<V> {
        self.wanted.clear();
        self.wanted.extend(sieve.steps.chunks(V::BITS).map(|slot| {
            let mut words = [0u32; MAX_LANES];
            for steps in slot.chunks_exact(V::LANES).rev() {
                for (word, step) in words.iter_mut().zip(steps) {
                    *word = 2 * *word + u32::from(usize::from(step.column) < columns);
                }
            }
            V::load(&words)
        }));
        let slots = self.wanted.len();
        (0..slots)
            .step_by(Self::SLOTS_AT_ONCE)
            .map(move |first| first..slots.min(first + Self::SLOTS_AT_ONCE))
    }

    /// The numbers of the steps in some slots that are on none of the `shared` diagonals.
    pub(super) fn find(&mut self, sieve: &Sieve<V>, slots: Range<usize>, shared: Diagonals) -> &[u32] {
        V::enter(
            #[inline(always)]
            || {
                let mut open = 0;
                for (slot, &own) in slots.clone().zip(&sieve.shared[slots]) {
                    self.open_slots[open] = slot as u32;
                    open += usize::from(own & shared == 0);
                }
                let open_slots = &self.open_slots[..open];
                self.avoiding.clear();
                self.avoiding.extend(open_slots.iter().map(|&slot| self.wanted[slot as usize]));
                for diagonal in bits::members(shared) {
                    let free = sieve.planes.of(diagonal);
                    for (avoiding, &slot) in self.avoiding.iter_mut().zip(open_slots) {
                        *avoiding = *avoiding & free[slot as usize];
                    }
                }
                let firsts = open_slots
                    .iter()
                    .map(|&slot| slot.checked_mul(V::BITS as u32).expect("chunks keep walks short"));
                self.queue.extend(self.avoiding.iter().copied().zip(firsts));
                let mut found = 0;
                while self.queue.len() > 0 {
                    found += self.queue.take_one_each::<V>(&mut self.numbers[found..]);
                }
                &self.numbers[..found]
            },
        )
    }
}
