//! One colour of a class: its two lattices, and the sets of lines that it uses on them.

use super::cell::{ByRank, Columns, Rank, Rows};
use super::class::Class;
use super::lattice::Parity::{self, Even, Odd};
use super::lattice::{Lattice, LineSet};
use super::spread;

/// The colour of a square. An array of two can be indexed by it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Colour {
    White,
    Black,
}

impl Colour {
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// The parity of its columns on the even rows.
    pub fn walks(self) -> Parity {
        Parity::BOTH[self as usize]
    }

    /// The parity of its columns on the odd rows.
    pub fn slices(self) -> Parity {
        self.other().walks()
    }
}

index_of_pairs!(Colour);

/// One lattice, with the sets that its colour uses on it.
pub struct Side {
    pub lattice: Lattice,
    pub rows: ByRank<Rows, LineSet>,
    pub columns: ByRank<Columns, LineSet>,
    pub row_spreads: ByRank<Rows, usize>,
    pub column_spreads: ByRank<Columns, usize>,
    /// With less spread than this, no placement on the colour's other lattice can make up the rest.
    least_spread: usize,
}

impl Side {
    fn new(class: &Class, row_parity: Parity, column_parity: Parity) -> Self {
        let own = |parity: Parity| {
            move |&set: &LineSet| match row_parity == column_parity {
                true => set,
                false => set.complement(parity.lines(class.n)),
            }
        };
        let rows: ByRank<_, _> = class.rows[row_parity].iter().map(own(row_parity)).collect();
        let columns: ByRank<_, _> = class.columns[column_parity].iter().map(own(column_parity)).collect();
        Self {
            lattice: Lattice::new(class.n, &class.allowed, row_parity, column_parity),
            row_spreads: rows.iter().map(|&set| spread::of(class.n, row_parity, set)).collect(),
            column_spreads: columns.iter().map(|&set| spread::of(class.n, column_parity, set)).collect(),
            rows,
            columns,
            least_spread: 0,
        }
    }

    fn widest_spread(&self) -> usize {
        [&*self.row_spreads, &*self.column_spreads].iter().filter_map(|spreads| spreads.iter().max()).sum()
    }

    pub fn queens(&self) -> usize {
        self.rows.first().map_or(0, |set| set.len())
    }

    /// Whether the spread bound leaves the placements on these sets a chance to be in a pair.
    #[inline(always)]
    pub fn may_pair(&self, rows: Rank<Rows>, columns: Rank<Columns>) -> bool {
        self.row_spreads[rows] + self.column_spreads[columns] >= self.least_spread
    }
}

/// The two lattices of a colour.
pub struct Sides {
    pub colour: Colour,
    /// On the even rows. Its placements are walked through, one at a time.
    pub walked: Side,
    /// On the odd rows. Its placements are bit-sliced.
    pub sliced: Side,
}

impl Sides {
    pub fn new(class: &Class, colour: Colour) -> Self {
        let (mut walked, mut sliced) =
            (Side::new(class, Even, colour.walks()), Side::new(class, Odd, colour.slices()));
        let needed = spread::needed(walked.queens() + sliced.queens());
        walked.least_spread = needed.saturating_sub(sliced.widest_spread());
        sliced.least_spread = needed.saturating_sub(walked.widest_spread());
        Self { colour, walked, sliced }
    }

    pub fn queens(&self) -> usize {
        self.walked.queens() + self.sliced.queens()
    }
}
