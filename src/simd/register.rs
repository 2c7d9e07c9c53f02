//! What every path that uses a CPU's own instructions is made from.

/// Declares a vector type around a CPU's register type, with its three bitwise operators.
macro_rules! register_type {
    ($name:ident($register:ty), $and:ident, $or:ident, $xor:ident) => {
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        pub(super) struct $name($register);

        // SAFETY: a register is plain bits: it has no padding, and any pattern is valid.
        unsafe impl bytemuck::Zeroable for $name {}
        // SAFETY: as for `Zeroable`.
        unsafe impl bytemuck::Pod for $name {}

        register_type!($name, BitAnd::bitand = $and, BitOr::bitor = $or, BitXor::bitxor = $xor);
    };
    ($name:ident, $($operator:ident::$method:ident = $intrinsic:ident),*) => {
        $(impl std::ops::$operator for $name {
            type Output = Self;
            instructions!($method(self, other: Self) = $intrinsic(self.0, other.0););
        })*
    };
}

/// Implements `is_available` and `enter` from one list, so that every feature that is enabled is detected.
macro_rules! features {
    ($is_detected:ident: $($feature:tt),*) => {
        fn is_available() -> bool {
            $(std::arch::$is_detected!($feature))&&*
        }

        #[inline(always)]
        fn enter<R>(kernel: impl FnOnce() -> R) -> R {
            $(#[target_feature(enable = $feature)])*
            fn with_features<R>(kernel: impl FnOnce() -> R) -> R {
                kernel()
            }
            detected!(with_features(kernel))
        }
    };
}

/// Implements the operations whose result is one register, from a table of their intrinsics.
macro_rules! instructions {
    ($($method:ident $parameters:tt = $intrinsics:expr;)*) => {$(
        #[inline(always)]
        fn $method $parameters -> Self {
            Self(detected!($intrinsics))
        }
    )*};
}

/// Calls intrinsics, none of which takes a pointer, for the vector type that is being implemented.
macro_rules! detected {
    ($intrinsics:expr) => {
        // SAFETY: only `Simd::dispatch` hands the type to code that computes, and it asks the CPU first.
        unsafe { $intrinsics }
    };
}

pub(super) use {detected, features, instructions, register_type};
