//! A model of how long lists are, and of what counting them costs.
//!
//! It sizes chunks, weighs progress and orders the work. No subtotal depends on it.

use super::class::Class;
use super::colour::{Colour, Kernel, Side};
use super::lattice::{LineSet, Parity};

/// How many placements a (row set, column set) has, on average. Two queens on a lattice of L lines
/// share a diagonal with a chance of about 4/3L; the constant is fitted to allow for the rest.
pub(super) fn typical_list(side: &Side) -> f64 {
    let queens = side.queens() as f64;
    let orders: f64 = (1..=side.queens()).map(|i| i as f64).product();
    orders * (-0.81 * queens * (queens - 1.0) / side.lattice.columns.max(1) as f64).exp()
}

/// Pairs of facing queens for each line. The share of pairs that fit is about e^(−2.2 × this).
pub(super) fn crowding(colour: &Colour, n: usize) -> f64 {
    (2 * colour.walked.queens() * colour.sliced.queens()) as f64 / n.max(1) as f64
}

/// How much work each set brings, beside the average. Queens on lines that are far apart share
/// fewer diagonals, so they have more placements, of which more pairs fit.
fn set_factors(sets: &[LineSet], n: usize) -> Vec<f64> {
    let factor = |set: &LineSet| {
        let distances: usize = set.lines().flat_map(|a| set.lines().map(move |b| a.saturating_sub(b))).sum();
        (7.0 * distances as f64 / (n * n).max(1) as f64).exp()
    };
    let mean = sets.iter().map(factor).sum::<f64>() / sets.len() as f64;
    sets.iter().map(|set| factor(set) / mean).collect()
}

/// The cycles that one colour takes, as a product of a factor for Ro and a factor for Re.
pub(super) struct Cost {
    by_odd_rows: Vec<f64>,
    by_even_rows: Vec<f64>,
}

impl Cost {
    pub(super) fn new(class: &Class, colour: &Colour) -> Self {
        let n = class.n;
        // Fitted to AVX2 timings of N = 18 to 23. The powers are under 1 because longer lists share
        // more diagonals, so that more pairs are skipped.
        let pairs = typical_list(&colour.walked) * typical_list(&colour.sliced);
        let for_256_cells = match colour.kernel {
            Kernel::Dense => 9.0 * pairs.powf(0.83),
            Kernel::Sparse => pairs.powf(0.8) * (1.3 + 210.0 * (-crowding(colour, n)).exp()),
        };
        let mut by_odd_rows = set_factors(&colour.sliced.rows, n);
        for side in [&colour.walked, &colour.sliced] {
            let mut running_sums = set_factors(&side.columns, n);
            (1..running_sums.len()).for_each(|set| running_sums[set] += running_sums[set - 1]);
            for leader in class.leaders() {
                by_odd_rows[leader] *= running_sums[class.reach(side.column_parity, leader) - 1];
            }
        }
        by_odd_rows.iter_mut().for_each(|cost| *cost *= 3.0 + for_256_cells / 256.0);
        Self { by_odd_rows, by_even_rows: set_factors(&colour.walked.rows, n) }
    }

    /// The cost of one Re with those of some leaders that reach it.
    pub(super) fn of(&self, class: &Class, leaders: &[usize], even_rows: usize) -> f64 {
        let reaching = leaders.iter().filter(|&&leader| even_rows < class.reach(Parity::Even, leader));
        self.by_even_rows[even_rows] * reaching.map(|&leader| self.by_odd_rows[leader]).sum::<f64>()
    }
}
