//! Lists solutions in lexicographic order, by backtracking down the rows.

use super::constrained;
use crate::board::RowMasks;
use crate::{Board, MAX_SIZE, Solution, bits};
use std::iter::FusedIterator;

/// With more rows than this below a queen, a dead end is costly enough to be worth a search of its
/// own to rule out.
const ROWS_TAKEN_ON_TRUST: usize = 14;

/// The solutions of a board, from [`solutions`](crate::solutions) or [`Board::solutions`].
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Solutions {
    n: usize,
    allowed: RowMasks,
    /// The way down to the row being tried, which is `path[depth - 1]`. At depth 0 it is over.
    path: [Row; MAX_SIZE as usize],
    depth: usize,
    columns: RowMasks,
    /// The last solution that a look ahead found. The way to it needs no second look.
    witness: Option<RowMasks>,
}

/// What the queens above leave of one row.
#[derive(Clone, Copy, Debug, Default)]
struct Row {
    free: u32,
    falling: u32,
    rising: u32,
    untried: u32,
}

impl Row {
    /// The squares that they leave, `down` rows further on.
    fn open(self, down: usize) -> u32 {
        self.free & !(self.falling << down | self.rising >> down)
    }
}

impl Solutions {
    pub(super) fn new(board: &Board) -> Self {
        let (n, allowed) = (board.size() as usize, board.allowed_squares());
        let mut path = [Row::default(); MAX_SIZE as usize];
        path[0] = Row { free: bits::first(n), untried: allowed[0], ..Row::default() };
        Self { n, allowed, path, depth: 1, columns: RowMasks::default(), witness: None }
    }

    /// Whether the rows from `first` on, which `row` begins, may have a solution.
    #[inline]
    fn is_promising(&mut self, first: usize, row: Row) -> bool {
        let rows_left = self.n - first;
        if rows_left > ROWS_TAKEN_ON_TRUST {
            return self.can_complete(first, row);
        }
        let has_a_square = |down: usize| (down >= rows_left) | (row.open(down) != 0);
        (row.untried != 0) & has_a_square(1) & has_a_square(2) & has_a_square(3)
    }

    fn can_complete(&mut self, first: usize, row: Row) -> bool {
        if self.witness.is_some_and(|witness| witness[..first] == self.columns[..first]) {
            return true;
        }
        let (mut open, mut queens) = (RowMasks::default(), self.columns);
        (first..self.n).for_each(|later| open[later] = row.open(later - first) & self.allowed[later]);
        let found =
            constrained::extend(&open, bits::first(self.n) & !bits::first(first), row.free, &mut queens);
        self.witness = found.then_some(queens).or(self.witness);
        found
    }
}

impl Iterator for Solutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        if self.n == 0 {
            return (std::mem::take(&mut self.depth) > 0).then(|| Solution::new(Vec::new()));
        }
        loop {
            let row = &mut self.path[self.depth.checked_sub(1)?];
            if row.untried == 0 {
                self.depth -= 1;
                continue;
            }
            let queen = row.untried & row.untried.wrapping_neg();
            row.untried ^= queen;
            self.columns[self.depth - 1] = queen.trailing_zeros();
            if self.depth == self.n {
                return Some(Solution::new(self.columns[..self.n].to_vec()));
            }
            let mut below = Row {
                free: row.free ^ queen,
                falling: (row.falling | queen) << 1,
                rising: (row.rising | queen) >> 1,
                untried: 0,
            };
            below.untried = below.open(0) & self.allowed[self.depth];
            self.path[self.depth] = below;
            self.depth += usize::from(self.is_promising(self.depth, below));
        }
    }
}

impl FusedIterator for Solutions {}
