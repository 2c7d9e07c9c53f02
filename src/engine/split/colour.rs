//! One colour of a class: its two lattices, and the kernel that counts their pairs.

use super::class::{Cell, Class};
use super::lattice::{Lattice, LineSet, Parity};
use super::placements::{Placement, Placer};
use super::spread;

/// One lattice, with the sets that its colour uses on it, in the class's order.
pub(super) struct Side {
    pub(super) lattice: Lattice,
    pub(super) rows: Vec<LineSet>,
    pub(super) columns: Vec<LineSet>,
    pub(super) column_parity: Parity,
    /// Of each row set and each column set.
    spreads: [Vec<usize>; 2],
    /// With less than this, no placement on the facing lattice can make up the rest.
    least_spread: usize,
}

impl Side {
    fn new(class: &Class, rows: Parity, columns: Parity) -> Self {
        let is_white = rows == columns;
        let sets = |parity: Parity| -> Vec<LineSet> {
            let own = |&set: &LineSet| if is_white { set } else { set.complement(parity.lines(class.n)) };
            class.sets(parity).iter().map(own).collect()
        };
        let spreads = [rows, columns]
            .map(|parity| sets(parity).into_iter().map(|set| spread::of(class.n, parity, set)).collect());
        let lattice = Lattice::new(class.n, rows, columns);
        Self {
            lattice,
            rows: sets(rows),
            columns: sets(columns),
            column_parity: columns,
            spreads,
            least_spread: 0,
        }
    }

    fn widest_spread(&self) -> usize {
        self.spreads.iter().filter_map(|spreads| spreads.iter().max()).sum()
    }

    pub(super) fn queens(&self) -> usize {
        self.rows[0].len()
    }

    /// The placements on one row set and one column set; or none, if they can be in no pair.
    #[inline(always)]
    pub(super) fn place<'a>(&self, placer: &'a mut Placer, rows: usize, columns: usize) -> &'a [Placement] {
        if self.spreads[0][rows] + self.spreads[1][columns] < self.least_spread {
            return &[];
        }
        placer.place(&self.lattice, self.rows[rows], self.columns[columns])
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kernel {
    Dense,
    Sparse,
}

pub(super) struct Colour {
    /// The lattice on the even rows. Its placements are walked through, one at a time.
    pub(super) walked: Side,
    /// The lattice on the odd rows. Its placements are bit-sliced.
    pub(super) sliced: Side,
    pub(super) kernel: Kernel,
}

impl Colour {
    /// White and black, in that order.
    pub(super) fn both(class: &Class) -> [Self; 2] {
        use Parity::{Even, Odd};
        [(Even, Odd), (Odd, Even)].map(|(walked, sliced)| {
            let (mut walked, mut sliced) = (Side::new(class, Even, walked), Side::new(class, Odd, sliced));
            let needed = spread::needed(walked.queens() + sliced.queens());
            walked.least_spread = needed.saturating_sub(sliced.widest_spread());
            sliced.least_spread = needed.saturating_sub(walked.widest_spread());
            Self { walked, sliced, kernel: Kernel::Dense }
        })
    }

    pub(super) fn queens(&self) -> usize {
        self.walked.queens() + self.sliced.queens()
    }

    /// This colour's pairs in one cell, by the definition. The kernels leave it the cells that
    /// overflow a table, and the boards too small to have a queen on every walked lattice.
    pub(super) fn count_plainly(&self, cell: Cell) -> u64 {
        let columns = |side: &Side| [cell.even_columns, cell.odd_columns][side.column_parity as usize];
        let [mut one, mut other] = [Placer::default(), Placer::default()];
        let walked = self.walked.place(&mut one, cell.even_rows, columns(&self.walked));
        let sliced = self.sliced.place(&mut other, cell.odd_rows, columns(&self.sliced));
        walked.iter().map(|p| sliced.iter().filter(|q| p.diagonals & q.diagonals == 0).count() as u64).sum()
    }
}
