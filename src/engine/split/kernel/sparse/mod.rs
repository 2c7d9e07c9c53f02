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
pub use hits::{Hit, Hits};
pub use tally::Tally;
pub use walk::Walk;

use super::placements::Lists;
use super::planes::PairPlanes;
use super::tag::Tag;
use crate::cancel::{Stop, Stoppable};
use crate::simd::{Vector, enter, prefetch};
use hits::{Finder, Take};
use key::Keys;
use tree::{LEAF, Leaf, Node, Tree};
use walk::{KEY, TAGGED};

/// The buffers that the sparse kernel works in.
pub struct Sparse<V> {
    pairs: PairPlanes<V>,
    /// What is left of the walk after no filter, one filter, two filters, and so on.
    left: Vec<Walk>,
    finder: Finder<V>,
}

impl<V: Vector> Sparse<V> {
    pub fn new() -> Self {
        let left = std::iter::repeat_with(Walk::default).take(u32::BITS as usize + 1).collect();
        Self { pairs: PairPlanes::new(), left, finder: Finder::new() }
    }

    /// Sets the walk for the trees that follow, to the placements whose tags are below `tags`.
    pub fn start(&mut self, placements: &Walk, tags: usize) {
        self.left[0].select::<V>(
            placements,
            #[inline(always)]
            |placement| Tag::numbers(placement[TAGGED]).sub(V::splat(tags as u32)),
        );
    }

    /// Gives `take` every hit in a tree. The walk is that of some `lists`.
    pub fn join(&mut self, tree: &Tree<V>, lists: Lists, take: Take, stop: &Stop) -> Stoppable {
        stop.poll()?;
        // A count that was stopped may have left hits behind.
        self.finder.pass_on(0, &mut |_| {});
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
                Node::Leaf(leaf) if self.left[leaf.depth as usize].len() == 0 => {}
                Node::Leaf(leaf) => {
                    stop.poll()?;
                    if const { LEAF == V::BITS } {
                        self.test::<1>(tree, leaf, lists, take);
                    } else if const { LEAF == 2 * V::BITS } {
                        self.test::<2>(tree, leaf, lists, take);
                    } else {
                        self.test::<4>(tree, leaf, lists, take);
                    }
                }
            }
        }
        self.finder.pass_on(0, take);
        Ok(())
    }

    /// Tests what is left of the walk against a leaf, which is `WIDTH` vectors wide.
    fn test<const WIDTH: usize>(&mut self, tree: &Tree<V>, leaf: Leaf, lists: Lists, take: Take) {
        let (first, shared) = (leaf.number * LEAF, Keys::new(lists.side.lattice.n).diagonals(leaf.key));
        prefetch(&tree.rows()[first..first + LEAF]);
        let fitter = enter!(V, || self.pairs.refill::<WIDTH>(tree.planes.group(leaf.number), lists, shared));
        with_constant!(PAIRS = lists.side.queens().div_ceil(2), of 1 2 3 4 5 6 => {
            self.finder.find::<PAIRS, WIDTH>(fitter, first, &self.left[leaf.depth as usize], take)
        });
    }
}

#[cfg(test)]
mod tests;
