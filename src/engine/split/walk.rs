//! The placements of one even row set, ready for a kernel to walk through.

use super::colour::{Colour, Kernel};
use super::dense;
use super::lattice::{Diagonals, LineSet};
use super::placements::{Placer, RowPairs};
use super::planes::{DiagonalPlanes, PADDING};
use crate::simd::Vector;
use std::ops::Range;

/// One placement. The default is padding, which fits nothing.
#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
pub(super) struct Step {
    pub(super) queens: RowPairs,
    /// Its column set, counted from the start of the chunk.
    pub(super) column: u16,
}

pub(super) struct Walk<V> {
    pub(super) rows: LineSet,
    /// Column set by column set.
    pub(super) steps: Vec<Step>,
    /// Where each column set's steps start, and where the last one's end.
    pub(super) starts: Vec<usize>,
    /// The steps, bit-sliced. Only the sparse kernel has them made.
    pub(super) planes: DiagonalPlanes<V>,
    diagonals: Vec<Diagonals>,
    placer: Placer,
}

impl<V: Vector> Walk<V> {
    pub(super) fn new() -> Self {
        Self {
            rows: LineSet(0),
            steps: Vec::new(),
            starts: Vec::new(),
            planes: DiagonalPlanes::empty(),
            diagonals: Vec::new(),
            placer: Placer::default(),
        }
    }

    pub(super) fn refill(&mut self, colour: &Colour, even_rows: usize, chunk: Range<usize>) {
        self.rows = colour.walked.rows[even_rows];
        self.steps.clear();
        self.diagonals.clear();
        self.starts.clear();
        self.starts.push(0);
        V::enter(
            #[inline(always)]
            || {
                for (column, set) in (0..).zip(chunk) {
                    let placements = colour.walked.place(&mut self.placer, even_rows, set);
                    self.steps.extend(placements.iter().map(|p| Step { queens: p.row_pairs(), column }));
                    match colour.kernel {
                        Kernel::Dense => pad(&mut self.steps, dense::steps_at_once::<V>(), Step::default()),
                        Kernel::Sparse => self.diagonals.extend(placements.iter().map(|p| p.diagonals)),
                    }
                    self.starts.push(self.steps.len());
                }
                if colour.kernel == Kernel::Sparse {
                    pad(&mut self.steps, V::BITS, Step::default());
                    pad(&mut self.diagonals, V::BITS, PADDING);
                    self.planes.refill(&colour.walked.lattice, &self.diagonals);
                }
            },
        );
    }
}

fn pad<T: Clone>(items: &mut Vec<T>, multiple: usize, padding: T) {
    items.resize(items.len().next_multiple_of(multiple), padding);
}
