//! Belief propagation: how much each square wants each of its lines.
//!
//! A square's *want* for one of its lines is the odds that it would have a queen if no other square
//! competed for that line. A line's *demand* is the sum of the wants for it. A square wants a line
//! less if its other lines are in demand, so the two are worked out in turn until they settle.

use crate::cancel::{Stop, Stoppable};
use std::array;

const ROUNDS: usize = 30;

/// The numbers of a square's column, rising diagonal, falling diagonal and row, all below 6 N.
fn lines_through(n: usize, row: usize, column: usize) -> [usize; 4] {
    [column, n + row + column, 4 * n + column - row - 1, 5 * n + row]
}

/// The demand for a line that no square wants, which is the odds that it stays empty. A diagonal may.
/// A row or a column may not, but a little doubt keeps the beliefs about a tight board from extremes.
fn slack(n: usize, line: usize) -> f64 {
    if (n..5 * n).contains(&line) { 1.0 } else { 0.01 }
}

/// The wants of every square, and the demand of the rows that have been added.
pub(super) struct Beliefs {
    n: usize,
    /// By row and column. A square that is ruled out has none.
    wants: Vec<Vec<Option<[f64; 4]>>>,
    demand: Vec<f64>,
}

impl Beliefs {
    /// Settles the wants of the allowed squares. No row is added yet.
    pub(super) fn new(n: usize, is_allowed: impl Fn(usize, usize) -> bool, stop: &Stop) -> Stoppable<Self> {
        let first_guess = [0.5, 1.0, 1.0, 0.5].map(|power| (n as f64).powf(-power));
        let wants = |row| (0..n).map(|column| is_allowed(row, column).then_some(first_guess)).collect();
        let no_demand: Vec<f64> = (0..6 * n).map(|line| slack(n, line)).collect();
        let mut beliefs = Self { n, wants: (0..n).map(wants).collect(), demand: no_demand.clone() };
        for _ in 0..ROUNDS {
            stop.poll()?;
            (0..n).for_each(|row| beliefs.add_row(row));
            (0..n).for_each(|row| beliefs.revise_row(row));
            beliefs.demand.clone_from(&no_demand);
        }
        Ok(beliefs)
    }

    /// Adds the wants of a row's squares to the demand.
    pub(super) fn add_row(&mut self, row: usize) {
        for (column, wants) in self.wants[row].iter().enumerate() {
            for (line, want) in lines_through(self.n, row, column).into_iter().zip(wants.unwrap_or_default())
            {
                self.demand[line] += want;
            }
        }
    }

    fn revise_row(&mut self, row: usize) {
        for column in 0..self.n {
            let Some(wants) = self.wants[row][column] else { continue };
            let rivals = self.rivals(row, column, wants);
            let odds = 1.0 / rivals.iter().product::<f64>();
            // Going only half of the way keeps the wants from swinging.
            self.wants[row][column] = Some(array::from_fn(|kind| wants[kind].midpoint(odds * rivals[kind])));
        }
    }

    /// The demand of the other squares for each of a square's lines.
    fn rivals(&self, row: usize, column: usize, wants: [f64; 4]) -> [f64; 4] {
        let lines = lines_through(self.n, row, column);
        array::from_fn(|kind| self.demand[lines[kind]] - wants[kind])
    }

    /// How well each square of an added row suits a queen, given what the other added rows want.
    pub(super) fn odds(&self, row: usize) -> Vec<Option<f64>> {
        let odds = |column, wants| 1.0 / self.rivals(row, column, wants)[..3].iter().product::<f64>();
        self.wants[row].iter().enumerate().map(|(column, &wants)| Some(odds(column, wants?))).collect()
    }

    /// What a vacant line through each square of a row adds to the logarithm of a board's worth. It is
    /// never negative. The `kind` of line is 0 for columns, and 1 or 2 for diagonals.
    ///
    /// A vacant line divides the completions by the chance that the added rows can spare it. But a worth also
    /// has a factor for the open squares of each row, and on average those count the chance that they cannot.
    pub(super) fn bonuses(&self, row: usize, kind: usize) -> Vec<f64> {
        let lines = (0..self.n).map(|column| lines_through(self.n, row, column)[kind]);
        let chances_to_spare = lines.map(|line| slack(self.n, line) / self.demand[line]);
        chances_to_spare.map(|chance| -chance.ln() - (1.0 - chance)).collect()
    }
}
