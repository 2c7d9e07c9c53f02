//! Sets of rows, columns or diagonals, as the bits of a word.

/// The set `0..count`.
pub(crate) const fn first(count: usize) -> u32 {
    ((1u64 << count) - 1) as u32
}

/// The members of a set, lowest first.
#[inline(always)]
pub(crate) fn members(set: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

/// The mirror image of a subset of `0..count`.
pub(crate) const fn reversed(set: u32, count: usize) -> u32 {
    ((set.reverse_bits() as u64) << count >> 32) as u32
}
