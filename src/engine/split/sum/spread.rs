//! The spread bound, which rules out lines that crowd too many queens near the centre.
//!
//! The rising diagonals of one colour lie two apart, and so do the falling ones, so q queens must
//! reach some way from the centre along both. Since (r + c)² + (r − c)² = 2r² + 2c², that *spread*
//! has to come from their rows and columns. Distances are doubled, to keep them whole.

use super::lattice::{LineSet, Parity};

/// The sum of the squared distances of some lines from the centre.
pub(super) fn of(n: usize, parity: Parity, set: LineSet) -> usize {
    set.lines().map(|line| (2 * parity.position(line)).abs_diff(n - 1).pow(2)).sum()
}

/// The least spread, of rows and columns together, that `queens` queens of one colour can have.
pub(super) fn needed(queens: usize) -> usize {
    4 * (queens.pow(3) - queens) / 3
}

/// Whether `queens` queens have enough even on the outermost rows and columns.
pub(super) fn allows(n: usize, queens: usize) -> bool {
    let outermost: usize = (0..queens).map(|i| (n - 1 - i / 2 * 2).pow(2)).sum();
    2 * outermost >= needed(queens)
}

#[cfg(test)]
mod tests;
