//! Judges claimed solutions as they stream by, and finds the repeats and the gaps at the end.

mod seen;
mod verdict;

pub use verdict::{Listing, Remark};

use crate::board::{Illegal, Names, Numbering, Queen};
use crate::published::Sequence;
use crate::{Error, MAX_CONSTRUCTED, Solution};
use seen::Seen;
use std::collections::BTreeMap;

pub(crate) const MOST_REMARKS: usize = 100;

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
    sequence: Sequence,
    listing: Listing,
    seen: Seen,
    /// The earliest, by the solution's number. Repeats are found out of order.
    faults: BTreeMap<u64, Remark>,
    // Room to work in.
    columns: Vec<u32>,
    taken: Vec<u8>,
}

impl Checker {
    /// A checker for a board of size `n`. With [`Sequence::Unique`], a solution stands for its rotations
    /// and reflections too.
    ///
    /// # Errors
    /// If `n` is above [`MAX_CONSTRUCTED`].
    pub fn new(n: u32, sequence: Sequence) -> Result<Self, Error> {
        Self::with(Numbering { n, first: 0, names: Names::Numbers }, sequence)
    }

    pub(crate) fn with(board @ Numbering { n, .. }: Numbering, sequence: Sequence) -> Result<Self, Error> {
        if n > MAX_CONSTRUCTED {
            return Err(Error::SizeTooLarge { n, max: MAX_CONSTRUCTED });
        }
        let listing = Listing { n, first_column: board.first, ..Listing::default() };
        let (columns, taken) = (vec![0; n as usize], vec![0; 2 * n as usize]);
        Ok(Self { board, sequence, listing, seen: Seen::new(n), faults: BTreeMap::new(), columns, taken })
    }

    /// Adds one claimed solution, as the row and the column of each queen, from 0 at the top left.
    /// Whatever is wrong with it becomes a fault of the [`Listing`].
    ///
    /// # Errors
    /// If the solutions need more than 1 GiB to be remembered, or memory runs out.
    pub fn add(&mut self, queens: &[(i64, i64)]) -> Result<(), Error> {
        self.add_at(self.listing.solutions as usize, queens, self.board.n as usize, false).map(drop)
    }

    /// Adds a solution that is illegal for a reason that its queens may not show, such as its shape.
    pub fn add_illegal(&mut self, queens: &[(i64, i64)], why: String) {
        self.reject(self.listing.solutions as usize, queens, why);
    }

    /// Adds a solution that shows a `size` of its own, and returns whether it is legal.
    pub(crate) fn add_at(
        &mut self,
        line: usize,
        queens: &[Queen],
        size: usize,
        shares_line: bool,
    ) -> Result<bool, Error> {
        let (n, number) = (self.board.n as usize, self.listing.solutions + 1);
        let why = match self.board.flaw(queens, &mut self.taken) {
            None if size == n => return self.keep(line, queens).map(|()| true),
            _ if self.faults.len() == MOST_REMARKS => String::new(),
            _ if queens.is_empty() => "it has no queens".to_owned(),
            Some(flaw) if size == n => self.board.describe(flaw),
            _ => format!("its size is {size}, but N is {n}"),
        };
        let why = if shares_line { format!("in solution {number}, {why}") } else { why };
        self.reject(line, queens, why);
        Ok(false)
    }

    fn keep(&mut self, line: usize, queens: &[Queen]) -> Result<(), Error> {
        queens.iter().for_each(|&(row, column)| self.columns[row as usize] = column as u32);
        if self.sequence == Sequence::Unique {
            self.columns = Solution::new(std::mem::take(&mut self.columns)).canonical().into_columns();
        }
        self.listing.solutions += 1;
        self.seen.add(&self.columns, self.listing.solutions, line)
    }

    fn reject(&mut self, line: usize, queens: &[Queen], why: String) {
        self.listing.first_illegal.get_or_insert_with(|| Illegal::new(line, self.board, queens));
        self.listing.solutions += 1;
        self.listing.illegal += 1;
        note(&mut self.faults, self.listing.solutions, Remark { line, why });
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
            note(&mut faults, number.into(), Remark { line, why });
        });
        listing.complete = sequence.published(board.n) == Some(listing.distinct.into());
        if !listing.complete
            && let Ok(all) = crate::solutions(board.n)
        {
            let wanted = all.filter(|one| sequence == Sequence::All || one.is_canonical());
            listing.first_missing = seen.first_lacking(wanted);
        }
        Listing { faults: faults.into_values().collect(), ..listing }
    }
}

fn note(faults: &mut BTreeMap<u64, Remark>, number: u64, fault: Remark) {
    faults.insert(number, fault);
    if faults.len() > MOST_REMARKS {
        faults.pop_last();
    }
}
