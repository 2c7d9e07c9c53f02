//! The NEON path: four lanes, packed by a byte table look-up.

use super::Vector;
use super::register::{detected, features, instructions, register_type};
use std::arch::aarch64::*;

register_type!(Neon(uint32x4_t), vandq_u32, vorrq_u32, veorq_u32);

/// For each mask of lanes to keep, their bytes and how many lanes that is.
static KEPT_BYTES: [([u8; 16], u8); 16] = {
    let mut table = [([0; 16], 0); 16];
    let mut kept = 0;
    while kept < 16 {
        let (mut byte, mut filled) = (0, 0);
        while byte < 16 {
            table[kept].0[filled] = byte;
            filled += kept >> (byte / 4) & 1;
            byte += 1;
        }
        table[kept].1 = kept.count_ones() as u8;
        kept += 1;
    }
    table
};

impl Vector for Neon {
    features!(is_aarch64_feature_detected: "neon");

    instructions! {
        splat(value: u32) = vdupq_n_u32(value);
        without(self, other: Self) = vbicq_u32(self.0, other.0);
        add(self, other: Self) = vaddq_u32(self.0, other.0);
        sub(self, other: Self) = vsubq_u32(self.0, other.0);
        mul(self, other: Self) = vmulq_u32(self.0, other.0);
        shl(self, bits: u32) = vshlq_u32(self.0, vdupq_n_s32(bits as i32));
        shr(self, bits: u32) = vshlq_u32(self.0, vdupq_n_s32(-(bits as i32)));
        min(self, other: Self) = vminq_u32(self.0, other.0);
        is_zero(self) = vceqzq_u32(self.0);
        bit_index(self) = vsubq_u32(vdupq_n_u32(31), vclzq_u32(self.0));
        dot(self, other: Self) = {
            let (a, b) = (vreinterpretq_u8_u32(self.0), vreinterpretq_u8_u32(other.0));
            vpaddlq_u16(vpaddq_u16(vmull_u8(vget_low_u8(a), vget_low_u8(b)), vmull_high_u8(a, b)))
        };
    }

    #[inline(always)]
    fn any(self) -> bool {
        detected!(vmaxvq_u32(self.0)) != 0
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let (a, b) = detected!((vreinterpretq_u8_u32(self.0), vreinterpretq_u8_u32(other.0)));
        detected!([Self(vreinterpretq_u32_u8(vzip1q_u8(a, b))), Self(vreinterpretq_u32_u8(vzip2q_u8(a, b)))])
    }

    #[inline(always)]
    fn pack<const N: usize>(self, values: [Self; N], to: &mut [impl AsMut<[u32]>; N], at: usize) -> usize {
        // NEON has no instruction that gathers a mask, so each kept lane adds its own bit.
        let lane_bits = Self::load(&[1u32, 2, 4, 8]).without(self.is_zero());
        let (bytes, kept) = &KEPT_BYTES[detected!(vaddvq_u32(lane_bits.0)) as usize % 16];
        let order = detected!(vreinterpretq_u8_u32(Self::load(bytes).0));
        for (value, array) in values.into_iter().zip(to) {
            let packed = detected!(vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(value.0), order)));
            Self(packed).store(array.as_mut(), at);
        }
        at + usize::from(*kept)
    }

    #[inline(always)]
    fn carry_save(&mut self, a: Self, b: Self) -> Self {
        let half = a ^ b;
        let carry = Self(detected!(vbslq_u32(half.0, self.0, a.0)));
        *self = *self ^ half;
        carry
    }
}
