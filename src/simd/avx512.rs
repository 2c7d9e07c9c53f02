//! The AVX-512 path: sixteen lanes. It needs nothing newer than Skylake.

use super::Vector;
use super::register::{detected, features, instructions, register_type};
use std::arch::x86_64::*;

register_type!(Avx512(__m512i), _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl Vector for Avx512 {
    // The compiler takes AVX-512 to imply the last three, so they are detected too.
    features!(is_x86_feature_detected: "avx512f", "avx512bw", "bmi1", "popcnt", "avx2", "fma", "f16c");

    instructions! {
        splat(value: u32) = _mm512_set1_epi32(value as i32);
        without(self, other: Self) = _mm512_andnot_si512(other.0, self.0);
        add(self, other: Self) = _mm512_add_epi32(self.0, other.0);
        sub(self, other: Self) = _mm512_sub_epi32(self.0, other.0);
        mul(self, other: Self) = _mm512_mullo_epi32(self.0, other.0);
        dot(self, other: Self) = _mm512_madd_epi16(_mm512_maddubs_epi16(self.0, other.0), _mm512_set1_epi16(1));
        shl(self, bits: u32) = _mm512_sllv_epi32(self.0, Self::splat(bits).0);
        shr(self, bits: u32) = _mm512_srlv_epi32(self.0, Self::splat(bits).0);
        min(self, other: Self) = _mm512_min_epu32(self.0, other.0);
        is_zero(self) = _mm512_maskz_set1_epi32(_mm512_testn_epi32_mask(self.0, self.0), -1);
    }

    #[inline(always)]
    fn any(self) -> bool {
        detected!(_mm512_test_epi32_mask(self.0, self.0)) != 0
    }

    #[inline(always)]
    fn bit_index(self) -> Self {
        // A power of two converts to a float whose exponent is its position plus 127.
        Self(detected!(_mm512_castps_si512(_mm512_cvtepu32_ps(self.0)))).shr(23).sub(Self::splat(127))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        detected!([Self(_mm512_unpacklo_epi8(self.0, other.0)), Self(_mm512_unpackhi_epi8(self.0, other.0))])
    }

    #[inline(always)]
    fn pack<const N: usize>(self, values: [Self; N], to: &mut [impl AsMut<[u32]>; N], at: usize) -> usize {
        let kept = detected!(_mm512_test_epi32_mask(self.0, self.0));
        for (value, array) in values.into_iter().zip(to) {
            // In a register: the form that writes to memory is very slow on Zen 4.
            Self(detected!(_mm512_mask_compress_epi32(value.0, kept, value.0))).store(array.as_mut(), at);
        }
        at + kept.count_ones() as usize
    }

    #[inline(always)]
    fn carry_save(&mut self, a: Self, b: Self) -> Self {
        const MAJORITY: i32 = 0xe8;
        const PARITY: i32 = 0x96;
        let carry = Self(detected!(_mm512_ternarylogic_epi32::<MAJORITY>(self.0, a.0, b.0)));
        *self = Self(detected!(_mm512_ternarylogic_epi32::<PARITY>(self.0, a.0, b.0)));
        carry
    }
}
