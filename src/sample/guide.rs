//! What every replica of a board follows: its legs, and the weights that steer it along them.
//!
//! Any positive weights would leave the estimate unbiased. Good ones make its variance small.

use super::beliefs::Beliefs;
use crate::cancel::{Stop, Stoppable};
use crate::simd::MAX_LANES;
use std::array;

/// The population has its full size for so many of the last rows.
const FULL_ROWS: usize = 14;

/// Some rows that a population goes down between two resamplings.
pub(super) struct Leg {
    pub(super) first_row: usize,
    /// The size of the population, which fills whole vectors.
    pub(super) boards: usize,
    pub(super) bonuses: Bonuses,
    /// For each row, the odds of a queen on each square. Only a square that is ruled out has 0.
    pub(super) rows: Vec<Vec<u32>>,
}

/// What each vacant line adds to the logarithm of a worth, at the first row of a leg.
pub(super) struct Bonuses {
    /// A byte for each bit, by word and kind of line. The `k`-th number has bit `k` of each byte of the word.
    pub(super) bytes: Vec<[[u32; 8]; 3]>,
    /// What a byte of 1 stands for.
    pub(super) unit: f64,
}

pub(super) struct Guide {
    /// The allowed squares of each row, 32 to a word.
    pub(super) allowed: Vec<Vec<u32>>,
    pub(super) legs: Vec<Leg>,
    /// The allowed squares of the rows after the last leg, which are counted exactly.
    pub(super) tail: Vec<u32>,
}

impl Guide {
    /// `boards` is the population for the last rows. Only a board of up to 32 columns can have a tail.
    pub(super) fn new(
        allowed: Vec<Vec<u32>>,
        tail_rows: usize,
        boards: usize,
        stop: &Stop,
    ) -> Stoppable<Self> {
        let n = allowed.len();
        let mut beliefs =
            Beliefs::new(n, |row, column| allowed[row][column / 32] >> (column % 32) & 1 == 1, stop)?;
        let mut end = n - tail_rows;
        let tail = allowed[end..].concat();
        (end..n).for_each(|row| beliefs.add_row(row));

        // A row's weights depend on the rows below it, so the legs are made from the bottom up.
        let mut legs = Vec::new();
        while end > 0 {
            // Luck matters more as the rows run out, so legs get shorter and populations larger. A tail
            // takes the luck out of the last rows, so the legs above it can be longer.
            let first_row = end.saturating_sub(((n - end + tail_rows / 2) / 3).max(2));
            let boards = boards.min((boards * FULL_ROWS).div_ceil(n - first_row)).next_multiple_of(MAX_LANES);
            let mut rows = vec![Vec::new(); end - first_row];
            for row in (first_row..end).rev() {
                beliefs.add_row(row);
                rows[row - first_row] = weights(&beliefs.odds(row));
            }
            let bonuses = Bonuses::new([0, 1, 2].map(|kind| beliefs.bonuses(first_row, kind)));
            legs.insert(0, Leg { first_row, boards, bonuses, rows });
            end = first_row;
        }
        Ok(Self { allowed, legs, tail })
    }
}

/// Whole numbers, so that vectors can add them.
fn weights(odds: &[Option<f64>]) -> Vec<u32> {
    /// Beliefs can be wrong, and a square that is hardly ever tried would hide its solutions from the error bar.
    const LEAST: f64 = 1.0 / 64.0;
    let most = odds.iter().flatten().copied().fold(0.0, f64::max);
    odds.iter().map(|odds| odds.map_or(0, |odds| ((odds / most).max(LEAST) * 1024.0) as u32)).collect()
}

impl Bonuses {
    fn new(mut kinds: [Vec<f64>; 3]) -> Self {
        // All boards have equally many vacant columns, so only the differences between columns matter.
        let least = kinds[0].iter().copied().fold(f64::MAX, f64::min);
        kinds[0].iter_mut().for_each(|bonus| *bonus -= least);
        let unit = kinds.iter().flatten().copied().fold(1.0, f64::max) / 127.0;
        let byte = |kind: usize, column| {
            kinds[kind].get(column).map_or(0, |bonus: &f64| (bonus / unit).round() as u8)
        };
        let four =
            |kind, column: usize| u32::from_le_bytes([0, 8, 16, 24].map(|bit| byte(kind, column + bit)));
        let word = |first| array::from_fn(|kind| array::from_fn(|bit| four(kind, first + bit)));
        Self { bytes: (0..kinds[0].len()).step_by(32).map(word).collect(), unit }
    }
}
