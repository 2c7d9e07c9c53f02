//! A forest is a tile that is sliced as several trees, so that threads can build it together.
//!
//! Building has two steps. In the first, each part lists some placements, and deals them to the trees
//! by which of a few central diagonals they are on. In the second, each part gathers the placements
//! of one tree from all of those listings, and grows the tree.

use super::super::placements::{FALLING, Lists, Placer, RISING, SET};
use super::super::records::Records;
use super::super::tag::Tag;
use super::super::tile::{Tile, shares_of_diagonals};
use super::tree::{LEAF, Tree};
use crate::simd::Vector;
use parking_lot::Mutex;
use std::sync::OnceLock;

/// About how many placements are listed, or grown into a tree, in one go.
const PART: f64 = 3e5;

/// The placements of one listing, with a pile for each tree.
type Sorted<const FIELDS: usize> = Vec<Mutex<Records<FIELDS>>>;

pub struct Forest<'a, V, const FIELDS: usize> {
    tile: Tile<'a>,
    /// How many rising and how many falling diagonals decide a placement's tree.
    widths: [u32; 2],
    listings: Vec<(Vec<Lists<'a>>, OnceLock<Sorted<FIELDS>>)>,
    /// Each tree has the number of its pile. Each bit of that number stands for one central diagonal, and is 1
    /// if the tree's placements are on it.
    trees: Vec<(usize, OnceLock<Tree<V>>)>,
}

impl<'a, V: Vector, const FIELDS: usize> Forest<'a, V, FIELDS> {
    pub fn new(tile: Tile<'a>) -> Self {
        let lists_at_once = (PART / tile.lengths.sliced) as usize + 1;
        let lists = tile.lists(lists_at_once);
        let parts = lists.iter().map(|lists| lists.columns.len()).sum::<usize>() / lists_at_once;
        let diagonals = parts.clamp(1, 256).ilog2();
        let widths = [diagonals.div_ceil(2), diagonals / 2];
        let longest = lists.iter().map(|lists| lists.columns.len()).max().unwrap_or(1);
        let listings = lists.chunks(lists_at_once / longest).map(|lists| (lists.to_vec(), OnceLock::new()));
        // A tree's cost goes mostly by how many diagonals it is on, so this order keeps like with like.
        let mut trees: Vec<usize> = (0..1 << diagonals).collect();
        trees.sort_by_key(|number| number.count_ones());
        let trees = trees.into_iter().map(|number| (number, OnceLock::new()));
        Self { tile, widths, listings: listings.collect(), trees: trees.collect() }
    }

    pub fn len(&self) -> usize {
        self.trees.len()
    }

    pub fn parts(&self) -> usize {
        self.listings.len() + self.trees.len()
    }

    pub fn prepare(&self, part: usize) {
        match part.checked_sub(self.listings.len()) {
            None => _ = self.listing(part),
            Some(place) => _ = self.tree(place),
        }
    }

    /// The placements of one listing, which the first caller lists and deals.
    fn listing(&self, part: usize) -> &Sorted<FIELDS> {
        let (lists, sorted) = &self.listings[part];
        sorted.get_or_init(|| {
            let (mut placer, mut all) = (Placer::default(), Records::default());
            for &lists in lists {
                let (rows, start) = (self.tile.table_rows(lists), all.len());
                placer.list::<V>(lists, |found| all.extend(found));
                all.fields_mut()[SET][start..].iter_mut().for_each(|set| *set = rows[Tag::of(*set).number()]);
            }
            if self.widths == [0, 0] {
                return vec![Mutex::new(all)];
            }
            let (n, fields, [rising, falling]) = (self.tile.class.n as u32, all.fields(), self.widths);
            let central = move |on: u32, width: u32| on >> (n.saturating_sub(width) / 2) & ((1 << width) - 1);
            let tree = move |(&a, &b)| (central(a, rising) << falling | central(b, falling)) as u8;
            let trees: Vec<u8> = fields[RISING].iter().zip(fields[FALLING]).map(tree).collect();
            all.deal(&trees, self.trees.len()).into_iter().map(Mutex::new).collect()
        })
    }

    /// One of the trees, which the first caller grows.
    pub fn tree(&self, place: usize) -> &Tree<V> {
        let (number, tree) = &self.trees[place];
        tree.get_or_init(|| {
            // Taking the placements frees the lists as fast as the trees grow.
            let take = |part| std::mem::take(&mut *self.listing(part)[*number].lock());
            let parts: Vec<_> = (0..self.listings.len()).map(take).collect();
            let mut members = Records::with_capacity(parts.iter().map(Records::len).sum::<usize>() + LEAF);
            parts.into_iter().for_each(|part| members.extend(&part));
            Tree::new(self.tile.class.n, members, &shares_of_diagonals(&self.tile.sides.walked))
        })
    }
}
