//! Asks for memory ahead of its use.

const CACHE_LINE: usize = 64;

/// Starts `items` on their way to the cache, without waiting for them. On other processors than
/// x86-64 and 64-bit Arm it does nothing.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T]) {
    for offset in (0..size_of_val(items)).step_by(CACHE_LINE) {
        let _line = items.as_ptr().cast::<i8>().wrapping_add(offset);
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
}
