//! Every way to put queens on some rows and columns of one lattice.

use super::lattice::{Diagonals, Lattice, LineSet, MAX_LINES};

/// Up to N = 32, no class has more than twelve queens on a lattice.
pub(super) const MAX_ROW_PAIRS: usize = 6;

/// Where the queens of a placement stand: a byte for each pair of its rows, which is the index of
/// a [pair plane](super::planes::PairPlanes).
///
/// Two queens in columns `a` and `b` are `a * columns + b`. A last queen on its own is `a + 1`.
/// So no queens are ever 0, which stands for a placement that fits nothing.
pub(super) type RowPairs = [u8; MAX_ROW_PAIRS];

#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    pub(super) diagonals: Diagonals,
    /// The [`RowPairs`] in the low bytes, and above them the columns that are still free.
    state: u64,
}

const FREE_COLUMNS_SHIFT: usize = 8 * MAX_ROW_PAIRS;

impl Placement {
    pub(super) fn row_pairs(self) -> RowPairs {
        std::array::from_fn(|pair| self.state.to_le_bytes()[pair])
    }
}

/// Lists placements, and keeps its buffers from one list to the next.
#[derive(Default)]
pub(super) struct Placer {
    partial: Vec<Placement>,
    extended: Vec<Placement>,
}

impl Placer {
    /// The placements with a queen on each of `rows` and of `columns`, no two on one diagonal.
    ///
    /// It goes breadth first, writing every trial and keeping those that fit, so that no branch
    /// depends on a square.
    #[inline(always)]
    pub(super) fn place(&mut self, lattice: &Lattice, rows: LineSet, columns: LineSet) -> &[Placement] {
        let queens = rows.len();
        let lone_queen = (queens as u64 % 2) << (8 * (queens / 2));
        self.partial.resize(self.partial.len().max(1), Placement::default());
        self.partial[0] =
            Placement { diagonals: 0, state: u64::from(columns.0) << FREE_COLUMNS_SHIFT | lone_queen };
        let mut count = 1;

        for (depth, row) in rows.lines().enumerate() {
            let choices = queens - depth;
            let leads_a_pair = depth % 2 == 0 && choices > 1;
            let place_value = (if leads_a_pair { lattice.columns as u64 } else { 1 }) << (8 * (depth / 2));
            if self.extended.len() < count * choices {
                self.extended.resize(count * choices, Placement::default());
            }
            let row = Row { through: &lattice.through[row], place_value };
            let (partial, extended) = (&self.partial[..count], &mut self.extended[..]);
            // Most of the work is on the last rows, where a constant lets the loop unroll.
            count = match choices {
                1 => row.extend(partial, 1, extended),
                2 => row.extend(partial, 2, extended),
                3 => row.extend(partial, 3, extended),
                _ => row.extend(partial, choices, extended),
            };
            std::mem::swap(&mut self.partial, &mut self.extended);
        }
        &self.partial[..count]
    }
}

struct Row<'a> {
    through: &'a [Diagonals; MAX_LINES],
    /// What each column adds to the [`RowPairs`].
    place_value: u64,
}

impl Row<'_> {
    /// Tries a queen on each of the `choices` free columns of each placement. Returns how many fit.
    #[inline(always)]
    fn extend(&self, partial: &[Placement], choices: usize, extended: &mut [Placement]) -> usize {
        let mut kept = 0;
        for partial in partial {
            let mut untried = partial.state >> FREE_COLUMNS_SHIFT;
            for _ in 0..choices {
                let column = untried.trailing_zeros() as usize % MAX_LINES;
                let bit = untried & untried.wrapping_neg();
                untried ^= bit;
                extended[kept] = Placement {
                    diagonals: partial.diagonals | self.through[column],
                    state: partial.state - (bit << FREE_COLUMNS_SHIFT) + column as u64 * self.place_value,
                };
                kept += usize::from(partial.diagonals & self.through[column] == 0);
            }
        }
        kept
    }
}
