//! Asks for memory ahead of its use. On other processors than x86-64 and 64-bit Arm it does nothing.

const CACHE_LINE: usize = 64;

/// Starts `items` on their way to the cache, without waiting for them.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T]) {
    let in_a_line = (CACHE_LINE / size_of::<T>()).max(1);
    (0..items.len()).step_by(in_a_line).for_each(|index| prefetch_at(items, index));
}

/// Starts one item on its way. An index past the end does no harm.
#[inline(always)]
pub(crate) fn prefetch_at<T>(items: &[T], index: usize) {
    let _line = items.as_ptr().wrapping_add(index).cast::<i8>();
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has the instruction, and it is only a hint.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T1>(_line);
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every 64-bit Arm CPU has the instruction, and it is only a hint.
    unsafe {
        std::arch::asm!("prfm pldl2keep, [{}]", in(reg) _line, options(nostack, readonly, preserves_flags));
    }
}
