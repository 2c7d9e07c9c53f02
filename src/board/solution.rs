//! Solutions, and the eight ways to turn and flip them.

use super::{Names, Numbering, Queen, Square};
use crate::{Error, Result};
use itertools::Itertools;
use std::fmt;
use strum::VariantArray;

/// One of the eight symmetries of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub enum Symmetry {
    /// Leaves the board as it is.
    Identity,
    /// A quarter turn clockwise.
    QuarterTurn,
    /// A half turn.
    HalfTurn,
    /// A quarter turn anticlockwise.
    ThreeQuarterTurn,
    /// Swaps left and right.
    Mirror,
    /// Swaps top and bottom.
    Flip,
    /// Reflects in the diagonal from the top left corner.
    Transpose,
    /// Reflects in the diagonal from the top right corner.
    AntiTranspose,
}

impl Symmetry {
    /// All eight.
    pub const ALL: [Self; 8] = *Self::VARIANTS.first_chunk().expect("there are eight");

    /// Where a (row, column) goes, on a board whose last line is `last`.
    fn apply(self, last: u32, (row, column): (u32, u32)) -> (u32, u32) {
        match self {
            Self::Identity => (row, column),
            Self::QuarterTurn => (column, last - row),
            Self::HalfTurn => (last - row, last - column),
            Self::ThreeQuarterTurn => (last - column, row),
            Self::Mirror => (row, last - column),
            Self::Flip => (last - row, column),
            Self::Transpose => (column, row),
            Self::AntiTranspose => (last - column, last - row),
        }
    }
}

/// N queens, no two of which attack each other. Solutions are ordered lexicographically.
///
/// ```
/// use nqueens::Symmetry;
///
/// // . Q . .
/// // . . . Q
/// // Q . . .
/// // . . Q .
/// let solution = nqueens::solutions(4)?.next().unwrap();
/// assert_eq!(solution.columns(), [1, 3, 0, 2]);
/// assert_eq!(solution.to_string(), "2 4 1 3");
/// assert_eq!(solution.transformed(Symmetry::QuarterTurn), solution);
/// assert_eq!(solution.transformed(Symmetry::Mirror).columns(), [2, 0, 3, 1]);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Solution {
    columns: Vec<u32>,
}

impl Solution {
    pub(crate) fn new(columns: Vec<u32>) -> Self {
        Self { columns }
    }

    /// Checks that the column of each row's queen, top row first and from 0, makes a solution.
    ///
    /// ```
    /// use nqueens::Solution;
    ///
    /// assert_eq!(Solution::from_columns(vec![1, 3, 0, 2])?, "2 4 1 3".parse()?);
    /// assert!(Solution::from_columns(vec![1, 3, 2, 0]).is_err());
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a queen is off the board, or two attack each other. The text names them.
    pub fn from_columns(columns: Vec<u32>) -> Result<Self> {
        let board = Numbering { n: columns.len() as u32, first: 0, names: Names::Both };
        let queens: Vec<Queen> = (0..).zip(&columns).map(|(row, &column)| (row, column.into())).collect();
        board.flaw(&queens).map_or(Ok(Self { columns }), |flaw| Err(Error::Invalid(board.describe(flaw))))
    }

    pub(crate) fn into_columns(self) -> Vec<u32> {
        self.columns
    }

    pub(crate) fn columns_mut(&mut self) -> &mut [u32] {
        &mut self.columns
    }

    /// The column of each row's queen, top row first, counted from 0 at the left.
    pub fn columns(&self) -> &[u32] {
        &self.columns
    }

    /// The queens' squares, top row first.
    pub fn queens(&self) -> impl Iterator<Item = Square> {
        let ranks = (0..self.columns.len() as u32).rev();
        self.columns.iter().zip(ranks).map(|(&file, rank)| Square::new(file, rank))
    }

    /// Its image under a symmetry, which is a solution too.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let mut columns = vec![0; self.columns.len()];
        for queen in (0..).zip(self.columns.iter().copied()) {
            let (row, column) = symmetry.apply(self.columns.len() as u32 - 1, queen);
            columns[row as usize] = column;
        }
        Self { columns }
    }

    /// The symmetries that leave it unchanged, starting with the identity.
    pub fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        Symmetry::ALL.into_iter().filter(|&symmetry| self.transformed(symmetry) == *self)
    }

    /// The first of its images.
    pub(crate) fn canonical(self) -> Self {
        Symmetry::ALL[1..].iter().map(|&symmetry| self.transformed(symmetry)).fold(self.clone(), Ord::min)
    }

    /// Whether it is the first of its images. Each symmetry class has one such solution.
    pub fn is_canonical(&self) -> bool {
        Symmetry::ALL[1..].iter().all(|&symmetry| *self <= self.transformed(symmetry))
    }
}

/// The columns, counted from 1, with spaces between.
impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.columns.iter().map(|column| column + 1).format(" "))
    }
}
