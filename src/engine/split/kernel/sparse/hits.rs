//! Tests a walk against a leaf, and turns the bits that fit into a list of hits.

use super::super::placements::row_pairs;
use super::super::planes::{Fitter, MAX_WIDTH};
use super::super::tag::Tag;
use super::bit_queue::BitQueue;
use super::walk::Walk;
use crate::bits;
use crate::simd::{MAX_LANES, Vector, enter};

/// A packed hit has only 16 bits for its sliced placement, so a tree is worked through in *windows* of
/// this many placements.
pub const WINDOW: usize = 1 << 16;
/// So many walked placements are tested between looks at the queue, since a `u64` has a bit for each.
const BATCH: usize = 64;
/// The queue is worked down once it has this many words.
const BACKLOG: usize = 256;

/// A pair that fits.
pub struct Hit {
    /// The number of the sliced placement in its tree.
    pub sliced: usize,
    /// The tag of the walked placement.
    pub tag: Tag,
}

/// Some hits in one window. Each is packed in a word, as its tag above its place in the window.
pub struct Hits<'a> {
    window: usize,
    words: &'a [u32],
}

/// Is given every hit, some at a time.
pub type Take<'a> = &'a mut dyn FnMut(Hits);

impl Hits<'_> {
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Hit> {
        let Self { window, words } = *self;
        words.iter().map(move |&word| Hit { sliced: window + word as usize % WINDOW, tag: Tag::of(word) })
    }
}

/// Finds the hits in one leaf after another.
pub struct Finder<V> {
    /// For each vector of the leaf and each walked placement of a batch, the sliced placements that fit.
    fits: Box<[[V; BATCH]; MAX_WIDTH]>,
    queue: Box<BitQueue>,
    /// The first placement of the window that the queued hits are in.
    window: usize,
    /// The packed hits that were last taken from the queue.
    numbers: Vec<u32>,
}

impl<V: Vector> Finder<V> {
    pub fn new() -> Self {
        let fits = Box::new([[V::zeroed(); BATCH]; MAX_WIDTH]);
        Self { fits, queue: BitQueue::new(), window: 0, numbers: vec![0; BitQueue::CAPACITY + MAX_LANES] }
    }

    /// Tests a batch of walked placements at a time against the leaf that starts at placement `first`, and
    /// queues the bits that fit. Some of those hits stay in the queue.
    pub fn find<const PAIRS: usize, const WIDTH: usize>(
        &mut self,
        fitter: Fitter<V, WIDTH>,
        first: usize,
        walk: &Walk,
        take: Take,
    ) {
        if first / WINDOW * WINDOW != self.window {
            self.pass_on(0, take);
            self.window = first / WINDOW * WINDOW;
        }
        let [_, pairs, tagged] = walk.fields();
        for (pairs, tagged) in pairs.chunks(BATCH).zip(tagged.chunks(BATCH)) {
            enter!(V, || {
                // Even empty results are stored. Otherwise the CPU could not know where a result goes until
                // the earlier tests had finished.
                let (all_fits, mut fit_something) = (&mut *self.fits, [0u64; WIDTH]);
                for (i, (&pairs, &tagged)) in (0..BATCH).zip(pairs.iter().zip(tagged)).rev() {
                    let queens = row_pairs(pairs, tagged);
                    for vector in 0..WIDTH {
                        let fits = fitter.fits::<PAIRS>(&queens, vector);
                        all_fits[vector][i] = fits;
                        fit_something[vector] = 2 * fit_something[vector] + u64::from(fits.any());
                    }
                }
                for (vector, fit_something) in fit_something.into_iter().enumerate() {
                    let first = (first % WINDOW + vector * V::BITS) as u32;
                    let numbered = |i: usize| (all_fits[vector][i], Tag::of(tagged[i]).above(first));
                    self.queue.extend(bits::members(fit_something).map(numbered));
                }
            });
            self.pass_on(BACKLOG, take);
        }
    }

    /// Gives hits to `take` until the queue has no more than `backlog` words.
    pub fn pass_on(&mut self, backlog: usize, take: Take) {
        while self.queue.len() > backlog {
            let taken = enter!(V, || self.queue.take_one_each::<V>(&mut self.numbers));
            take(Hits { window: self.window, words: &self.numbers[..taken] });
        }
    }
}
