//! A model of how long lists are, and of what counting them costs.
//!
//! The model sizes tiles, weighs progress, orders the work and chooses what an estimate times. To fit its
//! constants again, time each colour in pieces of N = 18 to 24, and compare those times with
//! [`Cost::of`], which should give cycles. `scripts/check_eta.py` shows whether the fit is good enough.

use super::super::kernel::{Kernel, Lengths};
use super::super::sum::Parity::{self, Even, Odd};
use super::super::sum::{ByRank, Cells, Class, Colour, Columns, LineSet, Rank, Rows, Side, Sides, Span};

/// About how many placements a list has, by Knuth's estimate: place the queens at random, and multiply
/// the numbers of choices. The seed is fixed, so the answer is the same on every machine.
pub fn typical_list(side: &Side) -> f64 {
    const DESCENTS: u32 = 400;
    let mut rng = fastrand::Rng::with_seed(0);
    let mut descend = || {
        let mut any = |len: usize| rng.u32(..len as u32) as usize;
        let (rows, columns) = (Rank::new(any(side.rows.len())), Rank::new(any(side.columns.len())));
        let (mut free, mut taken) = (side.columns[columns].0, 0);
        let mut ways = f64::from(side.may_pair(rows, columns));
        for row in side.rows[rows].lines() {
            let open = LineSet(free & side.lattice.avoiding(row, taken).0);
            let Some(column) = open.lines().nth(any(open.len().max(1))) else { return 0.0 };
            (free, taken, ways) =
                (free ^ 1 << column, taken | side.lattice.through(row, column), ways * open.len() as f64);
        }
        ways
    };
    (1.0 + (0..DESCENTS).map(|_| descend()).sum::<f64>()) / f64::from(DESCENTS)
}

/// Twice the product of the walked and the sliced queens, over N. The share of pairs of placements
/// that fit is about e^(−2 × this).
pub fn crowding(sides: &Sides) -> f64 {
    (2 * sides.walked.queens() * sides.sliced.queens()) as f64 / sides.walked.lattice.n.max(1) as f64
}

/// The cycles that a kernel takes over one colour of one cell. The powers are under 1 because longer
/// lists share more diagonals. The dense kernel skips more on a crowded board, and the sparse kernel
/// pays for each hit.
pub fn cycles_per_cell(sides: &Sides, kernel: Kernel, lists: Lengths) -> f64 {
    let (pairs, crowding) = (lists.walked * lists.sliced, crowding(sides));
    let counting = match kernel {
        Kernel::Dense => 0.052 * lists.walked * lists.sliced.powf(0.774) * (-0.39 * crowding).exp(),
        Kernel::Sparse => 0.04 * pairs.powf(0.615) + 3.3 * pairs * (-2.0 * crowding).exp(),
    };
    // Making a list is shared among the cells that use it. A walked list is made again for each band.
    let slicing = 500.0 * lists.sliced / (sides.walked.rows.len() * sides.walked.columns.len()) as f64;
    let walking =
        55.0 * (1.0 + lists.walked) / (sides.sliced.rows.len().min(64) * sides.sliced.columns.len()) as f64;
    1.5 + counting + slicing + walking
}

/// The sum of the distances between every two lines of a set.
fn distances(set: LineSet) -> isize {
    // Each line is added once for every line below it, and subtracted once for every line above.
    let times = (1 - set.len() as isize..).step_by(2);
    set.lines().zip(times).map(|(line, times)| line as isize * times).sum()
}

/// A multiplier of cost for each set, whose mean is 1. They are kept as running totals by rank, so that the
/// total of a span is one subtraction.
struct Factors<Of>(ByRank<Of, f64>);

impl<Of: Copy> Factors<Of> {
    fn new(work: impl ExactSizeIterator<Item = f64> + Clone) -> Self {
        let (mean, mut sum) = (work.clone().sum::<f64>() / work.len() as f64, 0.0);
        let sums = work.map(|work| {
            sum += work / mean;
            sum
        });
        Self(std::iter::once(0.0).chain(sums).collect())
    }

    fn of(&self, span: Span<Of>) -> f64 {
        self.0[Rank::new(span.end)] - self.0[Rank::new(span.start)]
    }
}

/// The cycles that one colour takes, as a product of a factor for each of a cell's sets.
pub struct Cost {
    pub per_cell: f64,
    rows: [Factors<Rows>; 2],
    columns: [Factors<Columns>; 2],
}

impl Cost {
    /// `kernel` is the one that takes most of the time.
    pub fn new(sides: &Sides, kernel: Kernel, per_cell: f64) -> Self {
        // Lines that are far apart have more placements, which matters more with more queens. Lines that
        // are far from the centre use diagonals that few others do, and so give more hits.
        let (by_distance, by_spread) = match kernel {
            Kernel::Dense => ((1.7 * sides.queens().saturating_sub(5) as f64).min(16.0), 0.0),
            Kernel::Sparse => (6.0, 0.36),
        };
        let area = sides.walked.lattice.n.max(1).pow(2) as f64;
        let work = |(&set, &spread): (&LineSet, &usize)| {
            ((by_distance * distances(set) as f64 + by_spread * spread as f64) / area).exp()
        };
        let both = [&sides.walked, &sides.sliced];
        let rows = both.map(|side| Factors::new(side.rows.iter().zip(&*side.row_spreads).map(work)));
        let mut columns =
            both.map(|side| Factors::new(side.columns.iter().zip(&*side.column_spreads).map(work)));
        if sides.colour == Colour::Black {
            columns.reverse();
        }
        Self { per_cell, rows, columns }
    }

    /// The cycles that this colour takes over the visited cells of a box.
    pub fn of(&self, class: &Class, cells: Cells) -> f64 {
        let factor =
            |of: Cells, at: Parity| self.rows[at].of(of.rows[at]) * self.columns[at].of(of.columns[at]);
        let boxes = cells.rows[Odd].ranks().map(|rank| class.visited(cells, rank));
        self.per_cell * boxes.map(|cells| factor(cells, Even) * factor(cells, Odd)).sum::<f64>()
    }
}
