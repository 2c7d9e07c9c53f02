//! The sparse kernel serves a colour where few pairs fit. It skips most pairs, and tallies each hit.
//!
//! Each bit of a vector is one placement. The walk goes down a [tree] of them, and loses placements
//! at every step. What reaches a leaf is tested against all of it, and each pair that fits is a
//! *hit*, which adds one to its place in the table.

mod bit_queue;
mod forest;
mod hits;
mod key;
mod tally;
mod tree;
mod walk;

pub use forest::Forest;
pub use hits::Hits;
pub use walk::{Walk, Walked};

use super::super::sum::{Diagonals, Lattice, LineSet};
use super::planes::{PairPlanes, with_row_pairs};
use super::table::Table;
use super::tag::Tag;
use crate::cancel::{Stop, Stopped};
use crate::simd::{Vector, enter, prefetch};
use hits::{Finder, WINDOW};
use key::Keys;
use tally::Tally;
use tree::{LEAF, Node, Tree};
use walk::{KEY, TAGGED};

/// The buffers that the sparse kernel works in.
pub struct Sparse<V> {
    pairs: PairPlanes<V>,
    /// What is left of the walk after no filter, one filter, two filters, and so on.
    left: Vec<Walked>,
    finder: Finder<V>,
    tally: Tally,
}

impl<V: Vector> Sparse<V> {
    pub fn new() -> Self {
        let left = std::iter::repeat_with(Walked::default).take(u32::BITS as usize + 1).collect();
        Self { pairs: PairPlanes::new(), left, finder: Finder::new(), tally: Tally::default() }
    }

    /// Adds the hits in some trees to the first `columns` columns of a table.
    pub fn count<'a>(
        &mut self,
        trees: impl Iterator<Item = &'a Tree<V>>,
        (lattice, walk): (&Lattice, &Walk),
        columns: usize,
        table: &mut Table<V>,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        self.start(&walk.placements, columns);
        let mut tally = std::mem::take(&mut self.tally);
        tally.start();
        for tree in trees {
            let (rows, lowest_digits) = (tree.rows(), table.digit_mut(0));
            let mut take = |hits: Hits| {
                tally.add_one_at(
                    lowest_digits,
                    hits.iter().map(|hit| rows[hit.sliced] + hit.tag.number() as u32),
                )
            };
            self.join(tree, lattice, walk.rows, &mut take, stop)?;
        }
        tally.finish(table);
        self.tally = tally;
        Ok(())
    }

    /// Sets the walk for the trees that follow, to the placements whose tags are below `tags`.
    pub fn start(&mut self, placements: &Walked, tags: usize) {
        self.left[0].select::<V>(
            placements,
            #[inline(always)]
            |placement| Tag::numbers(placement[TAGGED]).sub(V::splat(tags as u32)),
        );
    }

    /// Gives `take` every hit in a tree, some at a time. The walk is on `rows` of the lattice.
    pub fn join(
        &mut self,
        tree: &Tree<V>,
        lattice: &Lattice,
        rows: LineSet,
        take: &mut dyn FnMut(Hits),
        stop: &Stop,
    ) -> Result<(), Stopped> {
        // A count that was stopped may have left hits behind.
        self.finder.clear();
        let mut leaf = 0;
        for &node in &tree.nodes {
            match node {
                Node::Filter { depth, key } => {
                    let (above, below) = self.left.split_at_mut(depth as usize + 1);
                    below[0].select::<V>(
                        &above[depth as usize],
                        #[inline(always)]
                        |placement| (placement[KEY] & V::splat(key)).is_zero(),
                    );
                }
                Node::Leaf { depth, key } => {
                    stop.poll()?;
                    let (first, window) = (leaf * LEAF, leaf * LEAF / WINDOW * WINDOW);
                    let take = &mut |words: &[u32]| take(Hits { window, words });
                    if self.left[depth as usize].len() > 0 {
                        prefetch(&tree.rows()[first..first + LEAF]);
                        let shared = Keys::new(lattice.n).diagonals(key);
                        let leaf =
                            Leaf { planes: tree.planes.group(leaf), shared, first: first - window, depth };
                        if const { LEAF == V::BITS } {
                            self.test::<1>(leaf, lattice, rows, take);
                        } else if const { LEAF == 2 * V::BITS } {
                            self.test::<2>(leaf, lattice, rows, take);
                        } else {
                            self.test::<4>(leaf, lattice, rows, take);
                        }
                    }
                    leaf += 1;
                    if leaf * LEAF == tree.rows().len().min(window + WINDOW) {
                        self.finder.pass_on(0, take);
                    }
                }
            }
        }
        Ok(())
    }

    /// Tests what is left of the walk against a leaf, which is `WIDTH` vectors wide.
    fn test<const WIDTH: usize>(
        &mut self,
        leaf: Leaf<V>,
        lattice: &Lattice,
        rows: LineSet,
        take: &mut dyn FnMut(&[u32]),
    ) {
        let fitter = enter!(V, || self.pairs.refill::<WIDTH>(leaf.planes, lattice, rows, leaf.shared));
        with_row_pairs!(rows.len().div_ceil(2), ROW_PAIRS => {
            self.finder.find::<ROW_PAIRS, WIDTH>(fitter, leaf.first, &self.left[leaf.depth as usize], take)
        });
    }
}

struct Leaf<'a, V> {
    planes: &'a [V],
    /// The diagonals that all of the leaf's placements are on.
    shared: Diagonals,
    /// The number of the leaf's first placement, counted from the start of its window.
    first: usize,
    /// How many filters the walk has passed on its way here.
    depth: u32,
}

#[cfg(test)]
mod tests;
