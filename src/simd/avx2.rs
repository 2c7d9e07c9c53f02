//! The AVX2 path: eight lanes, packed by a permutation from a table.

use super::Vector;
use super::register::{detected, features, instructions, register_type};
use std::arch::x86_64::*;

register_type!(Avx2(__m256i), _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

#[repr(align(32))]
struct Permutation([u32; 8]);

/// For each mask of lanes to drop, the lanes to keep.
static KEPT_LANES: [Permutation; 256] = {
    let mut table = [const { Permutation([0; 8]) }; 256];
    let mut dropped = 0;
    while dropped < 256 {
        let (mut lane, mut kept) = (0, 0);
        while lane < 8 {
            table[dropped].0[kept] = lane;
            kept += !dropped >> lane & 1;
            lane += 1;
        }
        dropped += 1;
    }
    table
};

impl Vector for Avx2 {
    features!(is_x86_feature_detected: "avx2", "bmi1", "popcnt");

    instructions! {
        splat(value: u32) = _mm256_set1_epi32(value as i32);
        without(self, other: Self) = _mm256_andnot_si256(other.0, self.0);
        add(self, other: Self) = _mm256_add_epi32(self.0, other.0);
        sub(self, other: Self) = _mm256_sub_epi32(self.0, other.0);
        mul(self, other: Self) = _mm256_mullo_epi32(self.0, other.0);
        dot(self, other: Self) = _mm256_madd_epi16(_mm256_maddubs_epi16(self.0, other.0), _mm256_set1_epi16(1));
        shl(self, bits: u32) = _mm256_sllv_epi32(self.0, Self::splat(bits).0);
        shr(self, bits: u32) = _mm256_srlv_epi32(self.0, Self::splat(bits).0);
        min(self, other: Self) = _mm256_min_epu32(self.0, other.0);
        is_zero(self) = _mm256_cmpeq_epi32(self.0, _mm256_setzero_si256());
    }

    #[inline(always)]
    fn any(self) -> bool {
        // The intrinsic for `vptest` can compile to a chain of shuffles; this compiles to `vptest`.
        self.zero_lanes() != u8::MAX
    }

    #[inline(always)]
    fn bit_index(self) -> Self {
        // A power of two converts to a float whose exponent is its position plus 127.
        let float = Self(detected!(_mm256_castps_si256(_mm256_cvtepi32_ps(self.0))));
        float.shr(23).sub(Self::splat(127)) & Self::splat(31)
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        detected!([Self(_mm256_unpacklo_epi8(self.0, other.0)), Self(_mm256_unpackhi_epi8(self.0, other.0))])
    }

    #[inline(always)]
    fn pack<const N: usize>(self, values: [Self; N], to: &mut [impl AsMut<[u32]>; N], at: usize) -> usize {
        let (order, kept) = self.kept_lanes();
        for (value, array) in values.into_iter().zip(to) {
            value.permuted(order).store(array.as_mut(), at);
        }
        at + kept
    }

    /// Permutations are slow, and the table already holds the lanes' numbers.
    #[inline(always)]
    fn pack_numbered<const LEN: usize>(self, first: u32, arrays: &mut [[u32; LEN]; 2], at: usize) -> usize {
        let (order, kept) = self.kept_lanes();
        self.permuted(order).store(&mut arrays[0], at);
        order.add(Self::splat(first)).store(&mut arrays[1], at);
        at + kept
    }

    /// With no logic of three inputs, adding [`Two`] bits at a time takes 32 operations in place of 35.
    #[inline(always)]
    fn add_eight([ones, twos, fours]: [&mut Self; 3], [a, b, c, d, e, f, g, h]: [Self; 8]) -> Self {
        let first = ones.add_four(Two::of(a, b), Two::of(c, d));
        let second = ones.add_four(Two::of(e, f), Two::of(g, h));
        let Two { either, differ } = twos.add_four(first, second);
        let carry = either.without(differ) | (*fours & differ);
        *fours = *fours ^ differ;
        carry
    }
}

/// Two bits, held as either one of them and whether they differ. An adder needs that XOR anyway.
struct Two {
    either: Avx2,
    differ: Avx2,
}

impl Two {
    #[inline(always)]
    fn of(a: Avx2, b: Avx2) -> Self {
        Self { either: a, differ: a ^ b }
    }
}

impl Avx2 {
    /// Adds four bits to the bits of `self`, and returns the two carries. The circuit is the "modified
    /// double full adder" of Demenkov, Kojevnikov, Kulikov and Yaroslavtsev (2010).
    #[inline(always)]
    fn add_four(&mut self, first: Two, second: Two) -> Two {
        let (sum, mixed) = (*self ^ first.differ, first.differ | (first.either ^ *self));
        *self = sum ^ second.differ;
        Two { either: mixed ^ sum, differ: mixed ^ (second.either ^ sum).without(second.differ) }
    }

    #[inline(always)]
    fn zero_lanes(self) -> u8 {
        detected!(_mm256_movemask_ps(_mm256_castsi256_ps(self.is_zero().0))) as u8
    }

    /// The numbers of the lanes that are not zero, and how many they are.
    #[inline(always)]
    fn kept_lanes(self) -> (Self, usize) {
        let dropped = usize::from(self.zero_lanes());
        (Self::load(&KEPT_LANES[dropped].0), Self::LANES - dropped.count_ones() as usize)
    }

    instructions!(permuted(self, order: Self) = _mm256_permutevar8x32_epi32(self.0, order.0););
}
