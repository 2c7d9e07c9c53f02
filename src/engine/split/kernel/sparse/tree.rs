//! Sliced placements, clustered so that most of a walk never meets most of them.
//!
//! Those on one diagonal go together, and a walked placement on that diagonal can skip them all.
//! Both parts are clustered again, until a part is a *leaf* of 512:
//!
//! ```text
//! all ─┬─ on 7 ─┬─ on 40 ── leaf     Each step to the right is a filter that drops about half of
//!      │        └─ leaf              the walk. In a tree of twice the size, the share of pairs
//!      ├─ on 8 ── leaf               that must be tested is about a quarter smaller.
//!      └─ leaf
//! ```

use super::super::placements::{FALLING, RISING, RowPairs, SET, row_pairs};
use super::super::planes::{PADDING, Planes};
use super::super::records::Records;
use super::key::Keys;
use crate::simd::{Vector, enter};
use std::ops::Range;

/// The placements in a leaf, which make each plane one cache line. Fewer placements would share more
/// diagonals, but each test would cost almost as much.
pub const LEAF: usize = 512;

/// What to do with the walk as it stands after `depth` filters.
#[derive(Clone, Copy)]
pub enum Node {
    /// Drop the placements that are on any diagonal of the key. What is left is the walk at `depth + 1`.
    Filter { depth: u32, key: u32 },
    /// Test the walk against a leaf.
    Leaf(Leaf),
}

#[derive(Clone, Copy)]
pub struct Leaf {
    pub number: usize,
    pub depth: u32,
    /// The diagonals that all of the leaf's placements are on.
    pub key: u32,
}

pub struct Tree<V> {
    /// The nodes are in the order of a depth-first descent.
    pub nodes: Vec<Node>,
    pub planes: Planes<V>,
    /// The placements' other fields: first where their table rows start, and then any row pairs.
    payload: Vec<Vec<u32>>,
}

impl<V: Vector> Tree<V> {
    /// `walked` says, for each diagonal, what share of the walk is on it.
    pub fn new<const FIELDS: usize>(n: usize, mut members: Records<FIELDS>, walked: &[f64; 64]) -> Self {
        let (real, leaves) = (members.len(), members.len().div_ceil(LEAF));
        members.resize(leaves * LEAF);
        for (field, values) in members.fields_mut().into_iter().enumerate() {
            values[real..].fill(if field < SET { PADDING } else { 0 });
        }
        let keys = Keys::new(n);
        let walked = std::array::from_fn(|bit| walked[keys.diagonal(bit)] as f32);
        let mut grower = Grower { keys, walked, members, others: Records::default(), nodes: Vec::new() };
        grower.grow::<V>(0..leaves, 0, 0);

        let (fields, mut planes) = (grower.members.fields(), Planes::new(n, LEAF / V::BITS, leaves));
        for (rising, falling) in fields[RISING].chunks(LEAF).zip(fields[FALLING].chunks(LEAF)) {
            planes.push([rising, falling]);
        }
        let payload = fields[SET..].iter().map(|field| field.to_vec()).collect();
        Self { planes, payload, nodes: grower.nodes }
    }

    /// Where the table row of each placement starts.
    pub fn rows(&self) -> &[u32] {
        &self.payload[0]
    }

    /// Where the queens of each placement stand. Only a tree for a count by square has this.
    pub fn row_pairs(&self) -> impl Iterator<Item = RowPairs> {
        self.payload[1].iter().zip(&self.payload[2]).map(|(&first, &second)| row_pairs(first, second))
    }
}

/// A tree that is being built. Its *members* are the placements, which it sorts into the order of the leaves.
struct Grower<const FIELDS: usize> {
    keys: Keys,
    /// For each bit of a key, the share of the walk that has it.
    walked: [f32; 32],
    members: Records<FIELDS>,
    /// Scratch space for [`Self::partition`].
    others: Records<FIELDS>,
    nodes: Vec<Node>,
}

impl<const FIELDS: usize> Grower<FIELDS> {
    /// Clusters the placements of some leaves, which are all on the diagonals of `key`.
    fn grow<V: Vector>(&mut self, mut leaves: Range<usize>, mut depth: u32, mut key: u32) {
        let common = self.common::<V>(leaves.clone()) & !key;
        if common != 0 && !leaves.is_empty() {
            match self.nodes.last_mut() {
                // Nothing else uses the filter that led here, so it can drop more.
                Some(Node::Filter { depth: above, key }) if *above + 1 == depth => *key |= common,
                _ => {
                    self.nodes.push(Node::Filter { depth, key: common });
                    depth += 1;
                }
            }
            key |= common;
        }
        while leaves.len() > 1 {
            let Some(bit) = self.best_split::<V>(leaves.clone(), key) else { break };
            let middle = leaves.start + self.partition::<V>(leaves.clone(), bit) / LEAF;
            if middle == leaves.start {
                break;
            }
            self.nodes.push(Node::Filter { depth, key: bit });
            self.grow::<V>(leaves.start..middle, depth + 1, key | bit);
            leaves.start = middle;
        }
        for number in leaves {
            let common = self.common::<V>(number..number + 1);
            self.nodes.extend((common != key).then_some(Node::Filter { depth, key: common }));
            let depth = depth + u32::from(common != key);
            self.nodes.push(Node::Leaf(Leaf { number, depth, key: common }));
        }
    }

    /// The keys of a vector of members.
    #[inline(always)]
    fn keys_at<V: Vector>(&self, at: usize) -> V {
        let fields = self.members.fields();
        self.keys.of(V::load(&fields[RISING][at..]), V::load(&fields[FALLING][at..]))
    }

    /// The diagonals that every member of some leaves is on.
    fn common<V: Vector>(&self, leaves: Range<usize>) -> u32 {
        enter!(V, || {
            let mut common = V::splat(u32::MAX);
            for at in (leaves.start * LEAF..leaves.end * LEAF).step_by(V::LANES) {
                common = common & self.keys_at(at);
            }
            common.lanes().iter().fold(u32::MAX, |common, lane| common & lane)
        })
    }

    /// Finds the diagonal that lets the most pairs be skipped, as a bit of a key. It has the greatest
    /// product of two things: the leaves that the sliced placements on it would fill, as judged by a sample,
    /// and the share of the walked placements that are on it.
    fn best_split<V: Vector>(&self, leaves: Range<usize>, key: u32) -> Option<u32> {
        let vectors = leaves.len() * LEAF / V::LANES;
        // Each byte counts one bit of one lane, and must not wrap.
        let step = vectors.div_ceil((2048 / V::LANES).min(255));
        let mut users = [0u32; 32];
        enter!(V, || {
            let mut counts = [V::zeroed(); 8];
            for at in (leaves.start * LEAF..leaves.end * LEAF).step_by(step * V::LANES) {
                let keys: V = self.keys_at(at);
                for (bit, counts) in (0..).zip(&mut counts) {
                    *counts = counts.add(keys.shr(bit) & V::splat(0x0101_0101));
                }
            }
            for (bit, users) in users.iter_mut().enumerate() {
                *users = counts[bit % 8].lanes().iter().map(|lane| lane >> (bit / 8 * 8) & 0xff).sum();
            }
        });
        let in_leaves = |bit: usize| users[bit] as usize * vectors / vectors.div_ceil(step) / LEAF;
        let parted = |bit: usize| in_leaves(bit) as f32 * self.walked[bit];
        let useful = (0..32).filter(|&bit| key >> bit & 1 == 0 && in_leaves(bit) > 0);
        useful.max_by(|&a, &b| parted(a).total_cmp(&parted(b))).map(|bit| 1 << bit)
    }

    /// Moves the members that are on a diagonal to the front of some leaves, and counts them.
    fn partition<V: Vector>(&mut self, leaves: Range<usize>, bit: u32) -> usize {
        let (keys, members) = (self.keys, leaves.start * LEAF..leaves.end * LEAF);
        enter!(V, || {
            let mut fields = self.members.fields_mut().map(|field| &mut field[members.clone()]);
            let (mut others, mut users) = (self.others.room(members.len()), 0);
            for at in (0..members.len()).step_by(V::LANES) {
                let record = V::load_each::<FIELDS>(&fields, at);
                let on_it = keys.of(record[RISING], record[FALLING]) & V::splat(bit);
                on_it.is_zero().pack(record, &mut others, at - users);
                users = on_it.pack(record, &mut fields, users);
            }
            for (field, others) in fields.into_iter().zip(others) {
                field[users..].copy_from_slice(&others[..members.len() - users]);
            }
            users
        })
    }
}
