//! Counts the solutions that a half turn, or a quarter turn, leaves unchanged.
//!
//! Such a solution is a union of whole orbits, so the search places a queen together with all of
//! its images. It works outwards from the middle, where a queen rules out the most.

use super::{Group, Outcome, Plan};
use crate::bits;
use crate::cancel::{Stop, Stoppable};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Turn {
    Half,
    Quarter,
}

/// The rows, the columns, and the rising and the falling diagonals that some queens stand on. A square has
/// bit `row + column` of the rising ones, and bit `column + (n - 1 - row)` of the falling ones.
type Lines = [u64; 4];

fn union(a: Lines, b: Lines) -> Lines {
    std::array::from_fn(|kind| a[kind] | b[kind])
}

pub(crate) struct Symmetric {
    n: usize,
    /// By row and column, the lines of a square's orbit.
    orbits: Vec<[Lines; 32]>,
    /// By row, the squares whose orbits do not attack themselves.
    peaceful: Vec<u32>,
    /// The pieces: boards with their first orbits placed.
    starts: Vec<Lines>,
    weight: u128,
}

impl Symmetric {
    pub(crate) fn new(n: u32, turn: Turn) -> Self {
        let n = n as usize;
        let (orbits, peaceful) = (vec![[Lines::default(); 32]; n], vec![0; n]);
        let mut plan = Self { n, orbits, peaceful, starts: Vec::new(), weight: 1 };
        for (row, column) in (0..n).flat_map(|row| (0..n).map(move |column| (row, column))) {
            if let Some(orbit) = orbit(n, turn, (row, column)) {
                plan.orbits[row][column] = orbit;
                plan.peaceful[row] |= 1 << column;
            }
        }
        // On an odd board, the centre is the only square of its row whose orbit is peaceful.
        let centre = if n % 2 == 1 { plan.orbits[n / 2][n / 2] } else { Lines::default() };
        let mut starts = vec![centre];
        if plan.next_row(centre).is_some() {
            // A symmetric solution's mirror image is one too, so the first queen keeps to the left.
            plan.weight = 2;
            starts = plan.children(centre, bits::first(n / 2)).collect();
        }
        let is_long = |[rows, ..]: &Lines| rows.count_ones() as usize + 12 < n;
        while starts.len() < 2000 && starts.first().is_some_and(is_long) {
            starts = starts.into_iter().flat_map(|start| plan.children(start, u32::MAX)).collect();
        }
        Self { starts, ..plan }
    }

    /// The empty row of the upper half that is nearest the middle. Its image is empty too.
    fn next_row(&self, [rows, ..]: Lines) -> Option<usize> {
        (bits::first(self.n / 2) & !rows as u32).checked_ilog2().map(|row| row as usize)
    }

    /// The boards with one more orbit, whose queen on the next row is on one of `columns`. What is
    /// placed is symmetric, so if that queen is safe, its images are.
    fn children(&self, placed: Lines, columns: u32) -> impl Iterator<Item = Lines> {
        let (row, [_, taken, rising, falling]) = (self.next_row(placed).unwrap_or(0), placed);
        let safe = columns & !(taken | rising >> row | falling >> (self.n - 1 - row)) as u32;
        bits::members(self.peaceful[row] & safe).map(move |column| union(placed, self.orbits[row][column]))
    }

    fn completions(&self, placed: Lines, stop: &Stop) -> Stoppable<u128> {
        match self.next_row(placed) {
            None => return Ok(1),
            Some(6..) => stop.poll()?,
            Some(_) => {}
        }
        self.children(placed, u32::MAX).map(|child| self.completions(child, stop)).sum()
    }
}

/// The lines of a square and its images, unless two of them share one.
fn orbit(n: usize, turn: Turn, start: (usize, usize)) -> Option<Lines> {
    let image = |&(row, column): &(usize, usize)| match turn {
        Turn::Half => (n - 1 - row, n - 1 - column),
        Turn::Quarter => (column, n - 1 - row),
    };
    let squares = std::iter::successors(Some(start), |last| Some(image(last)).filter(|&next| next != start));
    let through = |(row, column)| [row, column, row + column, column + n - 1 - row].map(|line| 1u64 << line);
    let (queens, lines) = (squares.clone().count(), squares.map(through).reduce(union)?);
    lines.iter().all(|kind| kind.count_ones() as usize == queens).then_some(lines)
}

impl Plan for Symmetric {
    fn pieces(&self) -> u64 {
        self.starts.len() as u64
    }

    fn open(&self, _group: usize) -> Box<dyn Group + '_> {
        Box::new(|piece, stop: &Stop| {
            Ok(Outcome::of(self.weight * self.completions(self.starts[piece as usize], stop)?))
        })
    }
}
