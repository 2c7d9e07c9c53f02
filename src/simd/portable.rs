//! The portable path: plain arrays, which the compiler maps to whatever vectors it may assume.

use super::Vector;
use std::ops::{BitAnd, BitOr, BitXor};

/// `LANES` is a multiple of four.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(crate) struct Portable<const LANES: usize>([u32; LANES]);

// SAFETY: integers take any bit pattern, and whole multiples of 16 bytes leave no padding.
unsafe impl<const LANES: usize> bytemuck::Zeroable for Portable<LANES> {}
// SAFETY: as for `Zeroable`; `enter` does not compile for any other width.
unsafe impl<const LANES: usize> bytemuck::Pod for Portable<LANES> {}

impl<const LANES: usize> Portable<LANES> {
    #[inline(always)]
    fn zip(mut self, other: Self, operation: impl Fn(u32, u32) -> u32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    fn map(self, operation: impl Fn(u32) -> u32) -> Self {
        self.zip(self, |lane, _| operation(lane))
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident),*) => {
        $(impl<const LANES: usize> $operator for Portable<LANES> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u32::$method)
            }
        })*
    };
}
operators!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl<const LANES: usize> Vector for Portable<LANES> {
    #[inline(never)]
    fn enter<R>(kernel: impl FnOnce() -> R) -> R {
        const { assert!(LANES.is_multiple_of(4)) };
        kernel()
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, u32::wrapping_add)
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, u32::wrapping_sub)
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self.map(|lane| lane << bits)
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.map(|lane| lane >> bits)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, u32::min)
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.map(|lane| if lane == 0 { u32::MAX } else { 0 })
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.iter().fold(0, |bits, lane| bits | lane) != 0
    }

    #[inline(always)]
    fn bit_index(self) -> Self {
        // A power of two converts to a float whose exponent is its position plus 127.
        self.map(|lane| ((lane as i32 as f32).to_bits() >> 23).wrapping_sub(127) & 31)
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let mut halves = [self; 2];
        let inputs: [&[u16]; 2] = [bytemuck::cast_slice(&self.0), bytemuck::cast_slice(&other.0)];
        for (half, output) in halves.iter_mut().enumerate() {
            for (at, number) in bytemuck::cast_slice_mut::<u32, u16>(&mut output.0).iter_mut().enumerate() {
                *number = inputs[at % 2][at / 8 * 8 + 4 * half + at % 8 / 2];
            }
        }
        halves
    }

    #[inline(always)]
    fn pack<const ARRAYS: usize, const LEN: usize>(
        self,
        values: [Self; ARRAYS],
        arrays: &mut [[u32; LEN]; ARRAYS],
        mut at: usize,
    ) -> usize {
        assert!(at <= LEN - LANES);
        for lane in 0..LANES {
            for (value, array) in values.iter().zip(&mut *arrays) {
                array[at] = value.0[lane];
            }
            at += usize::from(self.0[lane] != 0);
        }
        at
    }
}
