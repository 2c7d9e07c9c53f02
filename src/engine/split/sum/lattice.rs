//! The four lattices that the parities of row and column cut a board into.
//!
//! ```text
//! EE EO EE EO      EE and OO are white; EO and OE are black.
//! OE OO OE OO      A diagonal keeps to one colour.
//! EE EO EE EO
//! OE OO OE OO
//! ```

use crate::bits;
use crate::board::RowMasks;

/// The most lines of one parity: half of the largest board.
pub const MAX_LINES: usize = 16;

/// Whether a row or column is even or odd. An array of two can be indexed by it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Parity {
    Even,
    Odd,
}

impl Parity {
    pub const BOTH: [Self; 2] = [Self::Even, Self::Odd];

    /// How many rows, or columns, have this parity.
    pub fn lines(self, n: usize) -> usize {
        (n + 1 - self as usize) / 2
    }

    /// Where line `i` of this parity lies on the board.
    pub fn position(self, i: usize) -> usize {
        2 * i + self as usize
    }
}

index_of_pairs!(Parity);

/// Some rows, or some columns, of one parity.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct LineSet(pub u32);

impl LineSet {
    /// Every set of `size` lines out of `lines`, in numerical order.
    pub fn all(lines: usize, size: usize) -> impl Iterator<Item = Self> {
        (0..=bits::first(lines)).map(Self).filter(move |set| set.len() == size)
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn lines(self) -> impl Iterator<Item = usize> + Clone {
        bits::members(self.0)
    }

    pub fn complement(self, lines: usize) -> Self {
        Self(self.0 ^ bits::first(lines))
    }

    pub fn reversed(self, lines: usize) -> Self {
        Self(bits::reversed(self.0, lines))
    }
}

/// Diagonals of one colour: the rising ones from bit 0, and the falling ones from bit 32. Both are
/// numbered from the left, so the next square of a row is on the next diagonal of each kind.
pub type Diagonals = u64;

pub struct Lattice {
    /// The board's size, which is also the most diagonals of one kind and colour.
    pub n: usize,
    /// The parity of its rows, and that of its columns.
    pub parities: [Parity; 2],
    pub columns: usize,
    /// By row, the columns where a queen may stand.
    pub open: [LineSet; MAX_LINES],
}

impl Lattice {
    pub fn new(n: usize, allowed: &RowMasks, rows: Parity, columns: Parity) -> Self {
        let open = std::array::from_fn(|row| {
            let is_open = |&column: &usize| allowed[rows.position(row)] >> columns.position(column) & 1 == 1;
            LineSet((0..MAX_LINES).filter(is_open).map(|column| 1 << column).sum())
        });
        Self { n, parities: [rows, columns], columns: columns.lines(n), open }
    }

    /// The numbers of the rising and the falling diagonal through the first square of a row.
    #[inline(always)]
    pub fn first_diagonals(&self, row: usize) -> [u32; 2] {
        let (r, c) = (self.parities[0].position(row), self.parities[1].position(0));
        [(r + c) / 2, (self.n - 1 - r + c) / 2].map(|diagonal| diagonal as u32)
    }

    /// The two diagonals through a square.
    pub fn through(&self, row: usize, column: usize) -> Diagonals {
        let [rising, falling] = self.first_diagonals(row);
        (1 << rising | 1 << (32 + falling)) << column
    }

    /// The columns of a row where a queen may stand, and is on none of some diagonals.
    #[inline(always)]
    pub fn avoiding(&self, row: usize, diagonals: Diagonals) -> LineSet {
        let [rising, falling] = self.first_diagonals(row);
        LineSet(self.open[row].0 & !(diagonals as u32 >> rising | (diagonals >> 32) as u32 >> falling))
    }

    /// The rows, and the columns, where a queen may stand at all.
    pub fn usable(&self) -> [LineSet; 2] {
        let rows = (0..MAX_LINES).filter(|&row| self.open[row].0 != 0).map(|row| 1 << row).sum();
        [rows, self.open.iter().fold(0, |columns, open| columns | open.0)].map(LineSet)
    }
}
