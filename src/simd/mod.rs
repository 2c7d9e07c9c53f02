//! Vector paths, and the choice between them at run time.
//!
//! Kernels are written once, over [`Vector`]. The types that implement it are private to this
//! module. Apart from the test for its features, code gets one only from [`Simd::dispatch`], which asks the
//! CPU first. It may therefore use that type's instructions, which is why the trait's methods are safe.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;
mod prefetch;
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")))]
mod register;
mod transpose;
mod vector;

#[cfg(test)]
pub(crate) use portable::Portable;
pub(crate) use prefetch::{prefetch, prefetch_at};
pub(crate) use transpose::{TRANSPOSED_COLUMNS, transpose_bits, transposed_bytes};
pub(crate) use vector::{MAX_LANES, Vector, enter};

use crate::{Error, Result};
use strum::{Display, VariantArray};

/// A set of vector instructions to count with. Every path gives the same counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Simd {
    /// The widest path that this CPU has
    #[default]
    Auto,
    /// 512 bits, on x86-64
    Avx512,
    /// 256 bits, on x86-64
    Avx2,
    /// 128 bits, on 64-bit Arm
    Neon,
    /// Plain Rust, for any CPU
    Portable,
}

/// Work that is generic over the vector type.
pub(crate) trait WithVector {
    type Output;
    fn run<V: Vector>(self) -> Self::Output;
}

impl Simd {
    /// The paths that this CPU can run, widest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied().filter(|path| path.on_its_own_type(IsAvailable) == Some(true))
    }

    /// The real path that this choice stands for on this CPU.
    ///
    /// # Errors
    /// If this CPU lacks it.
    pub fn resolve(self) -> Result<Self> {
        Self::available().find(|&path| [Self::Auto, path].contains(&self)).ok_or(Error::SimdUnavailable(self))
    }

    pub(crate) fn dispatch<W: WithVector>(self, work: W) -> Result<W::Output> {
        self.resolve()?.on_its_own_type(work).ok_or(Error::SimdUnavailable(self))
    }

    /// Only [`IsAvailable`] may come here with an unresolved path. `Auto` and other architectures give `None`.
    fn on_its_own_type<W: WithVector>(self, work: W) -> Option<W::Output> {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Some(work.run::<avx512::Avx512>()),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Some(work.run::<avx2::Avx2>()),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon => Some(work.run::<neon::Neon>()),
            Self::Portable => Some(work.run::<portable::Portable<4>>()),
            _ => None,
        }
    }
}

struct IsAvailable;

impl WithVector for IsAvailable {
    type Output = bool;
    fn run<V: Vector>(self) -> bool {
        V::is_available()
    }
}

/// Runs a test on each path that this CPU has, and on the portable type at AVX-512's width.
#[cfg(test)]
pub(crate) fn on_every_vector(test: impl WithVector<Output = ()> + Copy) {
    for path in Simd::available() {
        path.dispatch(test).unwrap();
    }
    test.run::<Portable<MAX_LANES>>();
}

#[cfg(test)]
mod tests;
