//! The portable path: plain arrays, which the compiler maps to whatever vectors it may assume.

use super::Vector;
use std::ops::{BitAnd, BitOr, BitXor};

#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(crate) struct Portable<const LANES: usize>([u32; LANES]);

/// Only whole multiples of 16 bytes leave no padding, so the claim is made width by width.
macro_rules! plain_bits {
    ($($lanes:literal),*) => {$(
        // SAFETY: integers take any bit pattern, and this width has no padding.
        unsafe impl bytemuck::Zeroable for Portable<$lanes> {}
        // SAFETY: as for `Zeroable`.
        unsafe impl bytemuck::Pod for Portable<$lanes> {}
    )*};
}
plain_bits!(4, 16);

/// Implements operations from a table of what they do in each lane. `$a` is the lane of `self`, and `$b`
/// that of any `$other` vector.
macro_rules! lanewise {
    ($($method:ident($a:ident $(, $b:ident in $other:ident)? $(; $bits:ident)?) = $result:expr;)*) => {$(
        #[inline(always)]
        fn $method(mut self $(, $other: Self)? $(, $bits: u32)?) -> Self {
            for lane in 0..LANES {
                let $a = self.0[lane];
                $(let $b = $other.0[lane];)?
                self.0[lane] = $result;
            }
            self
        }
    )*};
}

macro_rules! operators {
    ($($operator:ident::$method:ident),*) => {
        $(impl<const LANES: usize> $operator for Portable<LANES> {
            type Output = Self;
            lanewise!($method(a, b in other) = a.$method(b););
        })*
    };
}
operators!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl<const LANES: usize> Vector for Portable<LANES>
where
    Self: bytemuck::Pod,
{
    fn is_available() -> bool {
        true
    }

    #[inline(never)]
    fn enter<R>(kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self([value; LANES])
    }

    lanewise! {
        without(a, b in other) = a & !b;
        add(a, b in other) = a.wrapping_add(b);
        sub(a, b in other) = a.wrapping_sub(b);
        mul(a, b in other) = a.wrapping_mul(b);
        dot(a, b in other) = (0..32).step_by(8).map(|at| (a >> at & 0xff) * (b >> at & 0xff)).sum();
        min(a, b in other) = a.min(b);
        shl(a; bits) = a << bits;
        shr(a; bits) = a >> bits;
        is_zero(a) = if a == 0 { u32::MAX } else { 0 };
        // A power of two converts to a float whose exponent is its position plus 127.
        bit_index(a) = ((a as i32 as f32).to_bits() >> 23).wrapping_sub(127) & 31;
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.iter().fold(0, |bits, lane| bits | lane) != 0
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let mut halves = [self; 2];
        let inputs: [&[u8]; 2] = [bytemuck::cast_slice(&self.0), bytemuck::cast_slice(&other.0)];
        for (half, output) in halves.iter_mut().enumerate() {
            for (at, number) in bytemuck::cast_slice_mut::<u32, u8>(&mut output.0).iter_mut().enumerate() {
                *number = inputs[at % 2][at / 16 * 16 + 8 * half + at % 16 / 2];
            }
        }
        halves
    }

    /// Lanes go straight to memory, since a vector that is read back after them stalls.
    #[inline(always)]
    fn pack<const N: usize>(self, values: [Self; N], to: &mut [impl AsMut<[u32]>; N], at: usize) -> usize {
        let mut end = at;
        assert!(at <= to[0].as_mut().len() - LANES);
        for lane in 0..LANES {
            for (value, array) in values.iter().zip(&mut *to) {
                array.as_mut()[end] = value.0[lane];
            }
            end += usize::from(self.0[lane] != 0);
        }
        end
    }
}
