//! The placements of one even row set, ready for a kernel to walk through.

use super::colour::{Colour, Kernel};
use super::lattice::LineSet;
use super::placements::Placer;
use super::runs::Runs;
use super::sieve::Sieve;
use crate::simd::Vector;
use std::ops::Range;

/// Both kernels want the placements that avoid some diagonals. The dense one wants them by column
/// set, and the sparse one in any order. Only the form that the colour's kernel uses is made.
pub(super) struct Walk<V> {
    pub(super) rows: LineSet,
    pub(super) runs: Runs,
    pub(super) sieve: Sieve<V>,
    placer: Placer,
}

impl<V: Vector> Walk<V> {
    pub(super) fn new() -> Self {
        Self { rows: LineSet(0), runs: Runs::default(), sieve: Sieve::new(), placer: Placer::default() }
    }

    pub(super) fn refill(&mut self, colour: &Colour, even_rows: usize, chunk: Range<usize>) {
        let walked = &colour.walked;
        self.rows = walked.rows[even_rows];
        V::enter(
            #[inline(always)]
            || match colour.kernel {
                Kernel::Dense => {
                    self.runs.clear(&walked.lattice);
                    for (column, set) in (0..).zip(chunk) {
                        self.runs.push_column(column, walked.place(&mut self.placer, even_rows, set));
                    }
                }
                Kernel::Sparse => {
                    for (column, set) in (0..).zip(chunk) {
                        self.sieve.push_column(column, walked.place(&mut self.placer, even_rows, set));
                    }
                    self.sieve.finish(&walked.lattice);
                }
            },
        );
    }
}
