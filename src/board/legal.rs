//! Whether some queens are a solution, in time proportional to their number, and if not then why.

use super::{Square, file_name};
use crate::MAX_SIZE;

/// A row and a column, from 0 at the top left. Either may be off the board.
pub(crate) type Queen = (i64, i64);

/// A board, and how its user names the squares, which messages and pictures follow.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Numbering {
    pub(crate) n: u32,
    /// The number of the top row and of the left column.
    pub(crate) first: u32,
    pub(crate) names: Names,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Names {
    /// `(row 1, column 2)`
    Numbers,
    /// `b4`, with ranks that count from the bottom.
    Chess,
    /// `b4 (row 1, column 2)`
    Both,
}

/// Why some queens are no solution.
#[derive(Clone, Copy)]
pub(crate) enum Flaw {
    OffBoard(Queen),
    Attack(Queen, Queen),
    EmptyRow(i64),
}

impl Numbering {
    fn contains(self, (row, column): Queen) -> bool {
        (0..self.n.into()).contains(&row) && (0..self.n.into()).contains(&column)
    }

    /// The first flaw.
    pub(crate) fn flaw(self, queens: &[Queen]) -> Option<Flaw> {
        let n = self.n as usize;
        if n <= 32 && queens.len() == n && self.fills_distinct_lines(queens) {
            return None;
        }
        // Each of the four directions has one bit of the entry for a line.
        let mut taken = vec![0u8; 2 * n];
        for (at, &queen) in queens.iter().enumerate() {
            if !self.contains(queen) {
                return Some(Flaw::OffBoard(queen));
            }
            let (row, column, mut is_attacked) = (queen.0 as usize, queen.1 as usize, false);
            for (line, bit) in [(row, 1), (column, 2), (row + column, 4), (n + row - column, 8)] {
                is_attacked |= taken[line] & bit != 0;
                taken[line] |= bit;
            }
            if is_attacked {
                let attacks = |other: &&Queen| self.square(**other).attacks(self.square(queen));
                return queens[..at].iter().find(attacks).map(|&other| Flaw::Attack(other, queen));
            }
        }
        let empty = (queens.len() < n).then(|| taken.iter().position(|lines| lines & 1 == 0));
        empty.flatten().map(|row| Flaw::EmptyRow(row as i64))
    }

    /// The quick test for a small board, whose lines in each direction fit in a word.
    fn fills_distinct_lines(self, queens: &[Queen]) -> bool {
        let (mut taken, mut furthest) = ([0u64; 4], 0);
        for (row, column) in queens.iter().map(|&(row, column)| (row as u64, column as u64)) {
            let lines = [row, column, row.wrapping_add(column), row.wrapping_sub(column)];
            taken = std::array::from_fn(|direction| taken[direction] | 1 << (lines[direction] % 64));
            furthest = furthest.max(row).max(column);
        }
        furthest < self.n.into() && taken.iter().all(|lines| lines.count_ones() == self.n)
    }

    pub(crate) fn describe(self, flaw: Flaw) -> String {
        let is_chess = self.names == Names::Chess;
        let shown = |number: i64| i128::from(number) + i128::from(self.first);
        let rank = |row: i64| i64::from(self.n) - row;
        let place = |(row, column): Queen| format!("row {}, column {}", shown(row), shown(column));
        let name = |queen| match self.names {
            Names::Chess => self.square(queen).to_string(),
            Names::Both if self.n <= MAX_SIZE => format!("{} ({})", self.square(queen), place(queen)),
            _ => format!("({})", place(queen)),
        };
        match flaw {
            Flaw::OffBoard((row, column)) if is_chess => {
                let square = format!("{}{}", file_name(column as u32), rank(row));
                format!("{square} is off the board, which has size {}", self.n)
            }
            // Solvers mark a row that they have not filled with -1.
            Flaw::OffBoard((row, column)) if shown(column) == -1 && self.contains((row, 0)) => {
                format!("row {} has no queen: its column is -1", shown(row))
            }
            Flaw::OffBoard(queen) if self.n == 0 => {
                format!("{} is off the board, which is empty", place(queen))
            }
            Flaw::OffBoard(queen) => {
                let last = shown(i64::from(self.n) - 1);
                format!("{} is off the board, which runs from {} to {last}", place(queen), self.first)
            }
            Flaw::Attack(a, b) if a == b => format!("two queens are on {}", name(a)),
            Flaw::Attack(a, b) => {
                let line = match (a.0 == b.0, a.1 == b.1) {
                    (true, _) => "row",
                    (_, true) => "column",
                    _ => "diagonal",
                };
                format!("the queens on {} and {} attack each other along a {line}", name(a), name(b))
            }
            Flaw::EmptyRow(row) if is_chess => format!("rank {} has no queen", rank(row)),
            Flaw::EmptyRow(row) => format!("row {} has no queen", shown(row)),
        }
    }

    fn square(self, (row, column): Queen) -> Square {
        Square::new(column as u32, self.n - 1 - row as u32)
    }
}

/// Queens that were given as a solution, and are none. [`Drawing::of_illegal`](crate::Drawing::of_illegal)
/// draws them.
#[derive(Clone, Debug)]
pub struct Illegal {
    /// Its line, as in its [`Remark`](crate::table::Remark).
    pub line: usize,
    /// The size of the board.
    pub n: u32,
    pub(crate) board: Numbering,
    /// The row and the column of each queen that is on the board.
    pub(crate) queens: Vec<[u32; 2]>,
}

impl Illegal {
    pub(crate) fn new(line: usize, board: Numbering, queens: &[Queen]) -> Self {
        let on_board = queens.iter().filter(|&&queen| board.contains(queen));
        let queens = on_board.map(|&(row, column)| [row as u32, column as u32]).collect();
        Self { line, n: board.n, board, queens }
    }

    /// Each pair of queens that are neighbours on a row, a column or a diagonal.
    pub(crate) fn attacks(&self) -> Vec<[[u32; 2]; 2]> {
        let (mut queens, mut pairs) = (self.queens.clone(), Vec::new());
        for (down, across) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let line = |[row, column]: [u32; 2]| down * i64::from(row) + across * i64::from(column);
            queens.sort_unstable_by_key(|&queen| (line(queen), queen));
            pairs.extend(queens.windows(2).map(|two| [two[0], two[1]]).filter(|&[a, b]| line(a) == line(b)));
        }
        pairs
    }
}
