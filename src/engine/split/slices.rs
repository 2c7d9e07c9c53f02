//! The placements of a tile of odd row sets, bit-sliced for one kernel or the other.

use super::class::Class;
use super::colour::{Colour, Kernel};
use super::lattice::Diagonals;
use super::placements::Placer;
use super::table::Layout;
use super::{dense, sparse};
use crate::simd::Vector;
use std::ops::Range;

/// The placements of one (Ro, column set), and the table row that their pairs count towards.
pub(super) struct List {
    pub(super) placements: Range<usize>,
    pub(super) row: u32,
}

/// What a kernel's blocks are made from. No list is empty.
pub(super) struct Lists {
    pub(super) diagonals: Vec<Diagonals>,
    pub(super) lists: Vec<List>,
    pub(super) layout: Layout,
}

pub(super) enum Blocks<V> {
    Dense(Vec<dense::Block<V>>),
    Sparse(sparse::Blocks<V>),
}

pub(super) struct Slices<V> {
    pub(super) blocks: Blocks<V>,
    /// The table rows of the lists without a placement.
    pub(super) empty_rows: Vec<u32>,
    pub(super) layout: Layout,
}

impl<V: Vector> Slices<V> {
    /// Slices the column sets of `chunk` that are in reach of each leader of `tile`. The table
    /// will have room for `walked_sets` columns.
    pub(super) fn new(
        class: &Class,
        colour: &Colour,
        tile: &[usize],
        chunk: Range<usize>,
        walked_sets: usize,
    ) -> Self {
        let layout = Layout::new(tile.len(), chunk.len(), walked_sets);
        let mut empty_rows = Vec::new();
        let blocks = V::enter(
            #[inline(always)]
            || {
                let mut placer = Placer::default();
                let mut all = Lists { diagonals: Vec::new(), lists: Vec::new(), layout };
                for (place, &leader) in tile.iter().enumerate() {
                    for set in chunk.start..chunk.end.min(class.reach(colour.sliced.column_parity, leader)) {
                        let start = all.diagonals.len();
                        all.diagonals.extend(
                            colour.sliced.place(&mut placer, leader, set).iter().map(|p| p.diagonals),
                        );
                        let row = layout.row(place, set - chunk.start);
                        match start..all.diagonals.len() {
                            placements if placements.is_empty() => empty_rows.push(row),
                            placements => all.lists.push(List { placements, row }),
                        }
                    }
                }
                match colour.kernel {
                    Kernel::Dense => Blocks::Dense(dense::blocks(colour, all)),
                    Kernel::Sparse => Blocks::Sparse(sparse::blocks(colour, all)),
                }
            },
        );
        Self { blocks, empty_rows, layout }
    }

    /// Drops the cohorts or sparse blocks that `keep` refuses. What is left serves only for timing.
    pub(super) fn thin(&mut self, mut keep: impl FnMut() -> bool) {
        match &mut self.blocks {
            Blocks::Dense(blocks) => blocks.iter_mut().for_each(|block| block.thin(&mut keep)),
            Blocks::Sparse(blocks) => blocks.thin(keep),
        }
    }
}
