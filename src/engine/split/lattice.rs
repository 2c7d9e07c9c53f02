//! The four lattices that the parities of row and column cut a board into.
//!
//! ```text
//! EE EO EE EO      EE and OO are white; EO and OE are black.
//! OE OO OE OO      A diagonal keeps to one colour.
//! EE EO EE EO
//! OE OO OE OO
//! ```

use crate::bits;

/// The most lines of one parity: half of the largest board.
pub(super) const MAX_LINES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Parity {
    Even,
    Odd,
}

impl Parity {
    /// How many rows, or columns, have this parity.
    pub(super) fn lines(self, n: usize) -> usize {
        (n + 1 - self as usize) / 2
    }

    /// Where line `i` of this parity lies on the board. On even boards the odd lines are numbered
    /// backwards, so that a flip keeps every line's number.
    pub(super) fn position(self, n: usize, i: usize) -> usize {
        match self {
            Self::Even => 2 * i,
            Self::Odd if n % 2 == 1 => 2 * i + 1,
            Self::Odd => n - 1 - 2 * i,
        }
    }
}

/// Some rows, or some columns, of one parity.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct LineSet(pub(super) u32);

impl LineSet {
    /// Every set of `size` lines out of `lines`, in numerical order.
    pub(super) fn all(lines: usize, size: usize) -> impl Iterator<Item = Self> {
        (0..=bits::first(lines)).map(Self).filter(move |set| set.len() == size)
    }

    pub(super) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(super) fn lines(self) -> impl Iterator<Item = usize> + Clone {
        bits::members(self.0)
    }

    pub(super) fn complement(self, lines: usize) -> Self {
        Self(self.0 ^ bits::first(lines))
    }

    pub(super) fn reversed(self, lines: usize) -> Self {
        Self(bits::reversed(self.0, lines))
    }
}

/// Diagonals of one colour: the N rising ones from bit 0, and the N falling ones from bit N.
pub(super) type Diagonals = u64;

pub(super) struct Lattice {
    pub(super) columns: usize,
    /// How many diagonals its colour can have.
    pub(super) diagonals: usize,
    /// By row and column, the two diagonals through a square.
    pub(super) through: [[Diagonals; MAX_LINES]; MAX_LINES],
}

impl Lattice {
    pub(super) fn new(n: usize, rows: Parity, columns: Parity) -> Self {
        let mut through = [[0; MAX_LINES]; MAX_LINES];
        for (i, row) in through.iter_mut().enumerate().take(rows.lines(n)) {
            for (j, square) in row.iter_mut().enumerate().take(columns.lines(n)) {
                let (r, c) = (rows.position(n, i), columns.position(n, j));
                *square = 1 << ((r + c) / 2) | 1 << (n + (r + n - 1 - c) / 2);
            }
        }
        Self { columns: columns.lines(n), diagonals: 2 * n, through }
    }
}
