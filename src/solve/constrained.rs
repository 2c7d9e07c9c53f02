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
    if rows == 0 {
        return true;
    }
    // Most boards are dead or have a forced move, and one cheap pass finds both.
    let (mut empty_rows, mut single_rows, mut once, mut twice) = (false, 0, 0, 0);
    for row in bits::members(rows) {
        empty_rows |= open[row] == 0;
        single_rows |= u32::from(open[row] & open[row].wrapping_sub(1) == 0) << row;
        twice |= once & open[row];
        once |= open[row];
    }
    if empty_rows || once != columns {
        return false;
    }
    let line = match (single_rows, once & !twice) {
        (0, 0) => scarcest_line(open, rows, columns),
        (0, single_columns) => Line::Column(single_columns.trailing_zeros() as usize),
        _ => Line::Row(single_rows.trailing_zeros() as usize),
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
    match line {
        Line::Row(row) => bits::members(open[row]).any(|column| try_queen(row, column)),
        Line::Column(column) => {
            bits::members(rows).filter(|&row| open[row] >> column & 1 == 1).any(|row| try_queen(row, column))
        }
    }
}

enum Line {
    Row(usize),
    Column(usize),
}

/// The one of `rows` and `columns` with the fewest open squares.
fn scarcest_line(open: &RowMasks, rows: u32, columns: u32) -> Line {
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
    match bits::members(rows).map(|row| (open[row].count_ones(), row)).min() {
        Some((squares, row)) if squares <= count => Line::Row(row),
        _ => Line::Column(scarcest.trailing_zeros() as usize),
    }
}
