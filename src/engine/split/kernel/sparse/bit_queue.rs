//! Turns sparse bit masks into lists of numbers, with no branch for each bit.

use crate::simd::{MAX_LANES, Vector};

/// A queue of 32-bit lanes that are not zero. Each comes with its *base*, the number that its bit 0 stands for.
/// Bit `b` stands for `base + b * LANES`.
#[repr(C, align(64))]
pub struct BitQueue {
    words_and_bases: [[u32; Self::CAPACITY + MAX_LANES]; 2],
    len: usize,
}

impl BitQueue {
    pub const CAPACITY: usize = 2560;

    pub fn new() -> Box<Self> {
        Box::new(Self { words_and_bases: [[0; Self::CAPACITY + MAX_LANES]; 2], len: 0 })
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Queues the bits of some vectors, each of which comes with the number of its first bit.
    #[inline(always)]
    pub fn extend<V: Vector>(&mut self, vectors: impl Iterator<Item = (V, u32)>) {
        let mut len = self.len;
        for (words, first) in vectors {
            len = words.pack_numbered(first, &mut self.words_and_bases, len);
        }
        self.len = len;
    }

    /// Takes one bit from every word, writes their numbers, and returns how many they are.
    /// `numbers` needs room for a vector more than that.
    #[inline(always)]
    pub fn take_one_each<V: Vector>(&mut self, numbers: &mut [u32]) -> usize {
        let (taken, mut kept) = (self.len, 0);
        V::zeroed().store(&mut self.words_and_bases[0], taken);
        let numbers = numbers[..taken.next_multiple_of(V::LANES)].chunks_exact_mut(V::LANES);
        for (i, numbers) in numbers.enumerate() {
            let [words, bases] = V::load_each(&self.words_and_bases, i * V::LANES);
            let lowest = words.lowest_bit();
            bases.add(lowest.bit_index().shl(V::LANES.ilog2())).store(numbers, 0);
            kept = (words ^ lowest).pack([words ^ lowest, bases], &mut self.words_and_bases, kept);
        }
        self.len = kept;
        taken
    }
}
