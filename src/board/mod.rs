//! Boards with given queens and blocked squares, and their solutions.
//!
//! Inside the crate, *rows* count from the top and *columns* from the left. Users see chess names,
//! whose *ranks* count from the bottom.

mod legal;
mod matching;
mod solution;
mod square;

pub use legal::Illegal;
pub(crate) use legal::{Names, Numbering, Queen};
pub(crate) use matching::has_matching;
pub use solution::{Solution, Symmetry};
pub use square::{Square, file_name};

use crate::{Error, MAX_SIZE, Result, bits};
use std::fmt;

/// A mask of columns for each row. Rows past the board's size are zero.
pub(crate) type RowMasks = [u32; MAX_SIZE as usize];

/// A board of up to 32 × 32, with queens that a solution must keep and squares that it may not use.
///
/// ```
/// use nqueens::{Board, Counter};
///
/// let mut board = Board::new(8)?;
/// board.place("b4".parse()?)?;
/// board.place("d5".parse()?)?;
/// assert!(board.is_safe("a6".parse()?) && !board.is_safe("a4".parse()?));
/// assert_eq!(Counter::new(8).board(board).run()?.solutions, 2);
/// # Ok::<(), nqueens::Error>(())
/// ```
///
/// It is parsed from, and displayed as, a diagram: `.` is free, `Q` a queen and `x` blocked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    n: usize,
    queens: RowMasks,
    blocked: RowMasks,
}

impl Board {
    /// An empty board of `n` × `n` squares.
    ///
    /// # Errors
    /// If `n` is above [`MAX_SIZE`].
    pub fn new(n: u32) -> Result<Self> {
        if n > MAX_SIZE {
            return Err(Error::SizeTooLarge { n, max: MAX_SIZE });
        }
        Ok(Self::with_blocked(n as usize, |_, _| false))
    }

    /// A board without queens, where `is_blocked(row, column)`.
    pub(crate) fn with_blocked(n: usize, is_blocked: impl Fn(usize, usize) -> bool) -> Self {
        let mut blocked = RowMasks::default();
        for (row, mask) in blocked[..n].iter_mut().enumerate() {
            *mask = (0..n).map(|column| u32::from(is_blocked(row, column)) << column).sum();
        }
        Self { n, queens: RowMasks::default(), blocked }
    }

    /// The number of squares along a side.
    pub fn size(&self) -> u32 {
        self.n as u32
    }

    /// Gives a queen. It may attack another, which leaves the board without solutions.
    ///
    /// # Errors
    /// If the square is blocked, or off the board.
    pub fn place(&mut self, square: Square) -> Result {
        let (row, bit) = self.locate(square)?;
        Self::mark(&mut self.queens[row], self.blocked[row], bit, square)
    }

    /// Gives each of the top rows a queen, in a column that counts from 0.
    ///
    /// # Errors
    /// If there are more columns than rows, or as for [`place`](Self::place).
    pub fn place_prefix(&mut self, columns: &[u32]) -> Result {
        if columns.len() > self.n {
            bail!(Invalid, "a prefix of {} queens does not fit on a board of size {}", columns.len(), self.n);
        }
        (0..self.size()).rev().zip(columns).try_for_each(|(rank, &file)| self.place(Square::new(file, rank)))
    }

    /// Rules a square out. Queens still attack across it.
    ///
    /// # Errors
    /// If the square has a queen, or is off the board.
    pub fn block(&mut self, square: Square) -> Result {
        let (row, bit) = self.locate(square)?;
        Self::mark(&mut self.blocked[row], self.queens[row], bit, square)
    }

    fn mark(marks: &mut u32, opposite_marks: u32, bit: u32, square: Square) -> Result {
        if opposite_marks & bit != 0 {
            bail!(Invalid, "{square} is blocked and has a queen: it can only be one or the other");
        }
        *marks |= bit;
        Ok(())
    }

    /// Whether one more queen could stand on the square: it is on the board, empty, not blocked and
    /// not attacked.
    pub fn is_safe(&self, square: Square) -> bool {
        self.locate(square).is_ok_and(|(row, bit)| self.blocked[row] & bit == 0)
            && !self.queens().any(|queen| queen.attacks(square))
    }

    /// The given queens, from the top row down.
    pub fn queens(&self) -> impl Iterator<Item = Square> + Clone {
        self.squares(&self.queens)
    }

    /// The blocked squares, from the top row down.
    pub fn blocked(&self) -> impl Iterator<Item = Square> + Clone {
        self.squares(&self.blocked)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.queens().chain(self.blocked()).next().is_none()
    }

    /// Two given queens that attack each other.
    pub fn attacking_pair(&self) -> Option<[Square; 2]> {
        self.queens().find_map(|a| self.queens().find(|&b| a != b && a.attacks(b)).map(|b| [a, b]))
    }

    /// Where a solution may have a queen. A given queen leaves its row that square alone, and takes
    /// what it attacks from every other row, above as well as below.
    pub(crate) fn allowed_squares(&self) -> RowMasks {
        let mut allowed = RowMasks::default();
        if self.attacking_pair().is_none() {
            for (row, mask) in allowed[..self.n].iter_mut().enumerate() {
                let safe = (0..self.n).filter(|&column| self.is_safe(self.square(row, column)));
                *mask = self.queens[row] | safe.map(|column| 1 << column).sum::<u32>();
            }
        }
        allowed
    }

    pub(crate) fn square(&self, row: usize, column: usize) -> Square {
        Square::new(column as u32, (self.n - 1 - row) as u32)
    }

    /// What a diagram shows for a square.
    pub(crate) fn symbol(&self, row: usize, column: usize) -> char {
        match [self.queens[row], self.blocked[row]].map(|mask| mask >> column & 1 == 1) {
            [true, _] => 'Q',
            [_, true] => 'x',
            _ => '.',
        }
    }

    fn squares(&self, masks: &RowMasks) -> impl Iterator<Item = Square> + Clone {
        let rows = masks[..self.n].iter().enumerate();
        rows.flat_map(move |(row, &mask)| bits::members(mask).map(move |column| self.square(row, column)))
    }

    /// A square's row, and its bit there.
    fn locate(&self, square: Square) -> Result<(usize, u32)> {
        if square.file().max(square.rank()) >= self.size() {
            let corner = self.size().checked_sub(1).map(|last| Square::new(last, last));
            let end = corner.map(|corner| format!(", which ends at {corner}")).unwrap_or_default();
            bail!(Invalid, "{square} is off the board of size {}{end}", self.n);
        }
        Ok((self.n - 1 - square.rank() as usize, 1 << square.file()))
    }
}

/// A diagram, with a line for each row.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = |row| (0..self.n).map(|column| self.symbol(row, column)).collect::<String>();
        (0..self.n).try_for_each(|row| writeln!(f, "{}", symbols(row)))
    }
}

#[cfg(test)]
mod tests;
