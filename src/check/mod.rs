//! Judges claimed solutions as they stream by, and finds the repeats and the gaps at the end.

mod seen;

use crate::board::{Illegal, Names, Numbering, Queen};
use crate::{Error, MAX_CONSTRUCTED, Solution, published::Sequence, quoted::quoted};
use seen::Seen;
use std::collections::BTreeMap;

const MOST_REMARKS: usize = 100;

/// The verdict on some solutions, from [`Listing::read`] or from a [`Checker`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Listing {
    /// The size of the board.
    pub n: u32,
    /// The number that the file gives its first row and its first column: 0 or 1.
    pub first_column: u32,
    /// How many solutions it gives, right or wrong.
    pub solutions: u64,
    /// How many of those are not solutions.
    pub illegal: u64,
    /// How many are legal, and repeat no earlier one.
    pub distinct: u64,
    /// Whether no solution is missing.
    pub complete: bool,
    /// The lexicographically first that is missing, on a board of up to [`MAX_SIZE`](crate::MAX_SIZE).
    pub first_missing: Option<Solution>,
    /// The first that is not a solution.
    pub first_illegal: Option<Illegal>,
    /// The first 100 solutions that are illegal or repeated.
    pub faults: Vec<Remark>,
    /// The first 100 lines that are neither blank, a border, nor part of a solution.
    pub left_out: Vec<Remark>,
    /// How many such lines there are.
    pub lines_left_out: u64,
}

impl Listing {
    /// Whether every solution is legal, and none repeats.
    pub fn is_valid(&self) -> bool {
        self.distinct == self.solutions
    }
}

/// What was made of a line, or of a column that starts there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remark {
    /// The line, from 1. From a [`Checker`], it is the solution's number, from 0.
    pub line: usize,
    /// The words for a user.
    pub why: String,
}

/// Checks a solver's solutions, one at a time. [`Listing::read`] does the same for text.
///
/// ```
/// use nqueens::{Checker, table::Sequence};
///
/// let mut checker = Checker::new(4, Sequence::All)?;
/// checker.add(&[(0, 2), (1, 0), (3, 1)])?;
/// assert_eq!(checker.finish().faults[0].why, "row 2 has no queen");
/// # Ok::<(), nqueens::Error>(())
/// ```
pub struct Checker {
    board: Numbering,
    pub(crate) sequence: Sequence,
    pub(crate) listing: Listing,
    /// That of the last solution, which the next may share.
    line: Option<usize>,
    seen: Seen,
    /// The earliest, by the solution's number. Repeats are found out of order.
    faults: BTreeMap<u64, Remark>,
    /// Room to work in.
    columns: Vec<u32>,
}

impl Checker {
    /// A checker for a board of size `n`. With [`Sequence::Unique`], a solution stands for its rotations
    /// and reflections too.
    ///
    /// # Errors
    /// If `n` is above [`MAX_CONSTRUCTED`].
    pub fn new(n: u32, sequence: Sequence) -> Result<Self, Error> {
        let board = Numbering { n, first: 0, names: Names::Numbers };
        let (listing, seen, faults) = Default::default();
        let mut checker = Self { board, sequence, listing, line: None, seen, faults, columns: Vec::new() };
        checker.set_up(board).map(|()| checker)
    }

    /// Changes the board, which must come before any solution.
    pub(crate) fn set_up(&mut self, board @ Numbering { n, first, .. }: Numbering) -> Result<(), Error> {
        (n <= MAX_CONSTRUCTED).then_some(()).ok_or(Error::SizeTooLarge { n, max: MAX_CONSTRUCTED })?;
        (self.board, self.listing.n, self.listing.first_column) = (board, n, first);
        (self.seen, self.columns) = (Seen::new(n), vec![0; n as usize]);
        Ok(())
    }

    /// Adds one claimed solution, as the row and the column of each queen, from 0 at the top left.
    /// Whatever is wrong with it becomes a fault of the [`Listing`].
    ///
    /// # Errors
    /// If the solutions need more than 1 GiB to be remembered, or memory runs out.
    pub fn add(&mut self, queens: &[(i64, i64)]) -> Result<(), Error> {
        self.add_at(self.listing.solutions as usize, queens, self.board.n as usize).map(drop)
    }

    /// Adds a solution that is illegal for a reason that its queens may not show, such as its shape.
    pub fn add_illegal(&mut self, queens: &[(i64, i64)], why: String) {
        self.reject(self.listing.solutions as usize, queens, why);
    }

    /// Adds a solution that shows a `size` of its own, and returns whether it is legal.
    pub(crate) fn add_at(&mut self, line: usize, queens: &[Queen], size: usize) -> Result<bool, Error> {
        let (n, shares_line) = (self.board.n as usize, self.line.replace(line) == Some(line));
        let (flaw, number) = (self.board.flaw(queens), self.listing.solutions + 1);
        if flaw.is_none() && size == n {
            queens.iter().for_each(|&(row, column)| self.columns[row as usize] = column as u32);
            if self.sequence == Sequence::Unique {
                self.columns = Solution::new(std::mem::take(&mut self.columns)).canonical().into_columns();
            }
            self.listing.solutions = number;
            return self.seen.add(&self.columns, number, line).map(|()| true);
        }
        let why = match flaw {
            _ if self.faults.len() == MOST_REMARKS => String::new(),
            _ if queens.is_empty() => "it has no queens".to_owned(),
            Some(flaw) if size == n => self.board.describe(flaw),
            _ => format!("its size is {size}, but N is {n}"),
        };
        self.reject(line, queens, if shares_line { format!("in solution {number}, {why}") } else { why });
        Ok(false)
    }

    pub(crate) fn leave_out(&mut self, line: usize, text: &str) {
        let Listing { left_out, lines_left_out, .. } = &mut self.listing;
        *lines_left_out += 1;
        left_out.extend((left_out.len() < MOST_REMARKS).then(|| Remark { line, why: quoted(text.trim()) }));
    }

    fn reject(&mut self, line: usize, queens: &[Queen], why: String) {
        self.listing.first_illegal.get_or_insert_with(|| Illegal::new(line, self.board, queens));
        self.listing.solutions += 1;
        self.listing.illegal += 1;
        if self.faults.len() < MOST_REMARKS {
            self.faults.insert(self.listing.solutions, Remark { line, why });
        }
    }

    /// The verdict on all that was added.
    pub fn finish(self) -> Listing {
        let Self { board, sequence, mut listing, mut seen, mut faults, .. } = self;
        let symmetry = if sequence == Sequence::Unique { ", up to symmetry" } else { "" };
        listing.distinct = seen.sort_out(|repeat, original| {
            let (line, number) = (repeat.line as usize, repeat.number);
            let why = match board.names {
                Names::Numbers => format!("repeats solution {}{symmetry}", original.line),
                _ if repeat.line != original.line => format!("repeats line {}{symmetry}", original.line),
                _ => format!("solution {number} repeats solution {}{symmetry}", original.number),
            };
            faults.insert(number.into(), Remark { line, why });
            (faults.len() > MOST_REMARKS).then(|| faults.pop_last());
        });
        listing.complete = sequence.published(board.n) == Some(listing.distinct.into());
        let all = crate::solutions(board.n).into_iter().filter(|_| !listing.complete).flatten();
        let wanted = all.filter(|one| sequence == Sequence::All || one.is_canonical());
        listing.first_missing = seen.first_lacking(wanted);
        listing.left_out.sort_by_key(|remark| remark.line);
        Listing { faults: faults.into_values().collect(), ..listing }
    }
}
