//! Classes of cells, and the eightfold symmetry: which cells are visited, and with what weight.
//!
//! The order of the sets and the weights decide every subtotal, so they are part of the checkpoint
//! format.
//!
//! **Even N.** The half turn and the two transpositions can bring any of a cell's four sets into
//! the place of Ro, so only cells where Ro ranks highest are visited. A flip swaps the colours and
//! turns class k into N/2 − k, so only k ≥ N/4 is visited. At k = N/4 the flip stays in the class
//! and complements every set: there a set and its complement are *twins* that share a rank, and Ro
//! is the first of the two.
//!
//! **Odd N.** A flip reverses the row sets or the column sets, so Re and Ce are each the lower of a
//! set and its reverse. Transposing swaps rows with columns, so Co ranks no higher than Ro.

use super::lattice::{LineSet, Parity};
use super::spread;

/// The lines that the white queens use, each set as its index in [`Class::sets`]. Black has the rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cell {
    pub(super) even_rows: usize,
    pub(super) odd_rows: usize,
    pub(super) even_columns: usize,
    pub(super) odd_columns: usize,
}

/// The cells with the same number of queens on the lattice EE.
pub(super) struct Class {
    pub(super) n: usize,
    sets: [Vec<LineSet>; 2],
    twins: bool,
    /// On odd N, how many even sets differ from their reverses. They come first.
    asymmetric: usize,
}

impl Class {
    /// The classes that are visited, by rising k.
    pub(super) fn all(n: usize) -> impl Iterator<Item = Self> {
        let (even, odd) = (Parity::Even.lines(n), Parity::Odd.lines(n));
        let lowest = if n % 2 == 1 { 1 } else { even.div_ceil(2) };
        (lowest..=even)
            .map(move |k| [k, k + odd - even])
            .filter(move |[k, m]| spread::allows(n, k + m) && spread::allows(n, n - k - m))
            .map(move |queens| Self::new(n, queens))
    }

    /// White's queens are those on EE, which name the class, and those on OO.
    fn new(n: usize, white_queens: [usize; 2]) -> Self {
        let (lines, k) = (Parity::Even.lines(n), white_queens[0]);
        let twins = n.is_multiple_of(2) && 2 * k == lines && k > 0;
        let all = || LineSet::all(lines, k);
        let mut asymmetric = 0;
        let sets = if n % 2 == 1 {
            let mut even: Vec<_> = all().filter(|&set| set < set.reversed(lines)).collect();
            asymmetric = even.len();
            even.extend(all().filter(|&set| set == set.reversed(lines)));
            [even, LineSet::all(Parity::Odd.lines(n), white_queens[1]).collect()]
        } else if twins {
            let pairs = all().map(|set| [set, set.complement(lines)]).filter(|[set, twin]| set < twin);
            let sets: Vec<_> = pairs.flatten().collect();
            [sets.clone(), sets]
        } else {
            [all().collect(), all().collect()]
        };
        Self { n, sets, twins, asymmetric }
    }

    /// White's sets of one parity, in rank order.
    pub(super) fn sets(&self, parity: Parity) -> &[LineSet] {
        &self.sets[parity as usize]
    }

    /// The sets that Ro may be.
    pub(super) fn leaders(&self) -> Vec<usize> {
        (0..self.sets(Parity::Odd).len()).step_by(1 + usize::from(self.twins)).collect()
    }

    /// How many sets of this parity, from the first, go with `leader` as Ro.
    pub(super) fn reach(&self, parity: Parity, leader: usize) -> usize {
        match parity {
            Parity::Even if self.n % 2 == 1 => self.sets(parity).len(),
            _ => leader + 1 + usize::from(self.twins),
        }
    }

    /// Where the weight changes as Ce runs through its reach. It is constant on either side.
    pub(super) fn weight_changes_at(&self, leader: usize) -> usize {
        if self.n % 2 == 1 { self.asymmetric } else { leader }
    }

    /// How many cells one that is in reach stands for.
    pub(super) fn weight(&self, cell: Cell) -> u32 {
        if self.n == 0 {
            return 1;
        }
        if self.n % 2 == 1 {
            let has_image = [
                cell.even_rows < self.asymmetric,
                cell.even_columns < self.asymmetric,
                cell.odd_columns < cell.odd_rows,
            ];
            return has_image.into_iter().map(|image| 1 + u32::from(image)).product();
        }
        // Each set that ties with Ro lets one more of the eight images through, and they share the
        // weight. Three cannot share it evenly, so the one where Re does not tie takes it all.
        match [cell.even_rows, cell.even_columns, cell.odd_columns].map(|set| set >= cell.odd_rows) {
            [false, false, false] | [false, true, true] => 8,
            [true, true, false] | [true, false, true] => 0,
            [true, true, true] => 2,
            _ => 4,
        }
    }
}
