//! Finds one completion, by always placing a queen on the row or column with the fewest squares left.

use crate::board::RowMasks;
use crate::{Solution, bits};

/// A solution of size `n` with its queens on `allowed` squares.
pub(super) fn complete(n: usize, allowed: &RowMasks) -> Option<Solution> {
    let mut columns = RowMasks::default();
    let all = bits::first(n);
    extend(allowed, all, all, &mut columns).then(|| Solution::new(columns[..n].to_vec()))
}

/// Whether queens on `open` squares can fill these rows and columns. If so, `queens` gets the
/// column of each row's.
pub(super) fn extend(open: &RowMasks, rows: u32, columns: u32, queens: &mut RowMasks) -> bool {
    let Some((squares, row)) = bits::members(rows).map(|row| (open[row].count_ones(), row)).min() else {
        return true;
    };
    let mut try_queen = |row: usize, column: usize| {
        let rows = rows ^ 1 << row;
        let mut left = *open;
        for other in bits::members(rows) {
            let (queen, distance) = (1u32 << column, row.abs_diff(other));
            left[other] &= !(queen | queen << distance | queen >> distance);
        }
        queens[row] = column as u32;
        extend(&left, rows, columns ^ 1 << column, queens)
    };
    match scarcest_column(open, rows, columns) {
        Some((fewer, column)) if fewer < squares => {
            bits::members(rows).filter(|&row| open[row] >> column & 1 == 1).any(|row| try_queen(row, column))
        }
        _ => bits::members(open[row]).any(|column| try_queen(row, column)),
    }
}

/// The fewest open squares that any of `columns` has, and the first column with that few.
fn scarcest_column(open: &RowMasks, rows: u32, columns: u32) -> Option<(u32, usize)> {
    // Every column's count at once: `digits[d]` holds the 2ᵈ of each.
    let mut digits = [0u32; 6];
    for row in bits::members(rows) {
        let mut carry = open[row];
        for digit in &mut digits {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }
    let (mut scarcest, mut count) = (columns, 0);
    for digit in digits.into_iter().rev() {
        count = 2 * count + u32::from(scarcest & !digit == 0);
        if scarcest & !digit != 0 {
            scarcest &= !digit;
        }
    }
    bits::members(scarcest).next().map(|column| (count, column))
}
