//! The handful of vector operations that the kernels use.

use bytemuck::Pod;
use std::ops::{BitAnd, BitOr, BitXor};

/// Lanes in the widest vector.
pub(crate) const MAX_LANES: usize = 16;

/// A vector of 32-bit lanes. Its methods are fast only inside [`Vector::enter`].
pub(crate) trait Vector:
    Pod + Send + Sync + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const LANES: usize = size_of::<Self>() / 4;
    const BYTES: usize = 4 * Self::LANES;
    const BITS: usize = 32 * Self::LANES;

    /// Whether this CPU has the path's instructions.
    fn is_available() -> bool;

    /// Runs `kernel` with this path's instructions enabled. They reach only code that is inlined here.
    /// So call it through [`enter!`], and make everything hot that `kernel` calls `#[inline(always)]`.
    fn enter<R>(kernel: impl FnOnce() -> R) -> R;

    fn splat(value: u32) -> Self;
    /// `self & !other`
    fn without(self, other: Self) -> Self;
    /// Wrapping addition.
    fn add(self, other: Self) -> Self;
    /// Wrapping subtraction.
    fn sub(self, other: Self) -> Self;
    /// Wrapping multiplication.
    fn mul(self, other: Self) -> Self;
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    /// The unsigned minimum: zero in every lane where either is zero.
    fn min(self, other: Self) -> Self;
    /// All ones in the lanes that are zero, and zero in the others.
    fn is_zero(self) -> Self;
    /// Whether any bit is set.
    fn any(self) -> bool;
    /// The position of each lane's only set bit; unspecified for other lanes.
    fn bit_index(self) -> Self;
    /// Within each 128 bits, alternates the bytes of the two: first the lower eight of each, then the
    /// upper eight.
    fn interleave(self, other: Self) -> [Self; 2];

    /// Multiplies the bytes, which must be below 128, and adds the four products in each lane.
    fn dot(self, other: Self) -> Self;
    /// Writes the lanes of `values[i]` where `self` is not zero to `to[i]`, side by side from `at`, and
    /// returns where they end. It may overwrite a whole vector's length.
    fn pack<const N: usize>(self, values: [Self; N], to: &mut [impl AsMut<[u32]>; N], at: usize) -> usize;

    /// Packs the lanes that are not zero, and beside them their numbers, counted from `first`.
    #[inline(always)]
    fn pack_numbered<const LEN: usize>(self, first: u32, arrays: &mut [[u32; LEN]; 2], at: usize) -> usize {
        self.pack([self, Self::lane_numbers().add(Self::splat(first))], arrays, at)
    }

    #[inline(always)]
    fn lane_numbers() -> Self {
        Self::load(&std::array::from_fn::<u32, MAX_LANES, _>(|lane| lane as u32))
    }

    /// Adds the bits `a` and `b` to the bits of `self`, and returns the carries.
    #[inline(always)]
    fn carry_save(&mut self, a: Self, b: Self) -> Self {
        let half = a ^ b;
        let carry = (a & b) | (*self & half);
        *self = *self ^ half;
        carry
    }

    /// Adds eight bits to each three-bit number, and returns the carries, which are worth eight.
    #[inline(always)]
    fn add_eight([ones, twos, fours]: [&mut Self; 3], [a, b, c, d, e, f, g, h]: [Self; 8]) -> Self {
        let first = twos.carry_save(ones.carry_save(a, b), ones.carry_save(c, d));
        let second = twos.carry_save(ones.carry_save(e, f), ones.carry_save(g, h));
        fours.carry_save(first, second)
    }

    #[inline(always)]
    fn lowest_bit(self) -> Self {
        self & Self::zeroed().sub(self)
    }

    /// Reads a vector from the start of `numbers`.
    #[inline(always)]
    fn load<T: Pod>(numbers: &[T]) -> Self {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&numbers[..size_of::<Self>() / size_of::<T>()]))
    }

    /// Reads a vector from the same place in each of some arrays.
    #[inline(always)]
    fn load_each<const N: usize>(arrays: &[impl AsRef<[u32]>], at: usize) -> [Self; N] {
        let mut vectors = [Self::zeroed(); N];
        for (vector, array) in vectors.iter_mut().zip(&arrays[..N]) {
            *vector = Self::load(&array.as_ref()[at..at + Self::LANES]);
        }
        vectors
    }

    /// Reads each 128 bits from its own place. The places are `stride` bytes apart.
    #[inline(always)]
    fn load_parts(bytes: &[u8], stride: usize) -> Self {
        let mut vector = Self::zeroed();
        for (i, part) in bytemuck::bytes_of_mut(&mut vector).chunks_exact_mut(16).enumerate() {
            part.copy_from_slice(&bytes[i * stride..][..16]);
        }
        vector
    }

    /// Writes the vector to `words`, from `at`.
    #[inline(always)]
    fn store(self, words: &mut [u32], at: usize) {
        words[at..at + Self::LANES].copy_from_slice(self.lanes());
    }

    #[inline(always)]
    fn lanes(&self) -> &[u32] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }
}

/// Runs a closure in [`Vector::enter`], and has it inlined there.
macro_rules! enter {
    ($vector:ty, $($closure:tt)*) => {
        <$vector>::enter(#[inline(always)] $($closure)*)
    };
}
pub(crate) use enter;
