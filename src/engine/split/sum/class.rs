//! Classes of cells, and the eightfold symmetry: which cells are visited, and with what weight.
//!
//! **Even N.** The half turn and the two transpositions can bring any of a cell's four sets into
//! the place of Ro, so only cells where Ro ranks highest are visited. A flip swaps the colours and
//! turns class k into N/2 − k, so only k ≥ N/4 is visited. At k = N/4 the flip stays in the class
//! and complements every set: there a set and its complement are *twins* that stand side by side
//! and tie, and Ro is the first of the two.
//!
//! **Odd N.** A flip reverses the row sets or the column sets, so Re and Ce are each the lower of a
//! set and its reverse. Transposing swaps rows with columns, so Co ranks no higher than Ro.
//!
//! **A given board** has no symmetry to use. Every cell is visited, but for sets that would leave a
//! line to a colour that has no square on it.

use super::cell::{ByRank, Cell, Cells, Columns, Rank, Rows, Span};
use super::lattice::Parity::{self, Even, Odd};
use super::lattice::{Lattice, LineSet};
use super::spread;
use crate::board::RowMasks;
use crate::{Board, Square, bits};

#[derive(Clone, Copy)]
enum Symmetry {
    Unused,
    /// Ro is every `step`-th set: 2 among twins, and otherwise 1.
    EvenBoard {
        step: usize,
    },
    /// The first `asymmetric` even sets differ from their reverses.
    OddBoard {
        asymmetric: usize,
    },
}

/// The squares where a solution may have a queen. `search` has this from [`Board`]. It is worked out
/// again here, in another way, so that one mistake cannot make both engines wrong alike.
fn allowed_squares(board: &Board) -> RowMasks {
    let n = board.size() as usize;
    let place = |square: Square| (n - 1 - square.rank() as usize, square.file() as usize);
    let mut allowed: RowMasks = std::array::from_fn(|row| if row < n { bits::first(n) } else { 0 });
    board.blocked().map(place).for_each(|(row, column)| allowed[row] ^= 1 << column);
    for (queens_row, column) in board.queens().map(place) {
        for (row, squares) in allowed.iter_mut().enumerate() {
            let (queen, distance) = (1u32 << column, row.abs_diff(queens_row));
            *squares &= if distance == 0 { queen } else { !(queen | queen << distance | queen >> distance) };
        }
    }
    allowed
}

/// The cells with the same number of queens on the lattice EE.
pub struct Class {
    pub n: usize,
    pub allowed: RowMasks,
    /// White's sets, by parity.
    pub rows: [ByRank<Rows, LineSet>; 2],
    pub columns: [ByRank<Columns, LineSet>; 2],
    symmetry: Symmetry,
}

impl Class {
    /// The classes that are visited, by rising k.
    pub fn all(board: &Board) -> impl Iterator<Item = Self> + use<> {
        let (n, allowed, is_empty) = (board.size() as usize, allowed_squares(board), board.is_empty());
        let (even, odd) = (Even.lines(n), Odd.lines(n));
        let lowest = if is_empty && even == odd { even.div_ceil(2) } else { even - odd };
        (lowest..=even)
            .map(move |k| [k, k + odd - even])
            .filter(move |[k, m]| spread::allows(n, k + m) && spread::allows(n, n - k - m))
            .map(move |white_queens| match is_empty && n > 0 {
                false => Self::of_given_board(n, allowed, white_queens),
                true if even == odd => Self::of_even_board(n, allowed, white_queens[Even]),
                true => Self::of_odd_board(n, allowed, white_queens),
            })
            .filter(|class| class.cells().len() > 0)
    }

    fn of_even_board(n: usize, allowed: RowMasks, k: usize) -> Self {
        let lines = n / 2;
        let (mut sets, mut step): (Vec<_>, _) = (LineSet::all(lines, k).collect(), 1);
        if 2 * k == lines {
            let twins = sets.iter().map(|&set| [set, set.complement(lines)]);
            (sets, step) = (twins.filter(|[set, twin]| set < twin).flatten().collect(), 2);
        }
        // A flip takes even lines to odd ones in reverse, and so keeps a set's rank.
        let (even, odd) = (sets.iter().copied(), sets.iter().map(|set| set.reversed(lines)));
        let rows = [even.clone().collect(), odd.clone().step_by(step).collect()];
        let columns = [even.collect(), odd.collect()];
        Self { n, allowed, rows, columns, symmetry: Symmetry::EvenBoard { step } }
    }

    fn of_odd_board(n: usize, allowed: RowMasks, white_queens: [usize; 2]) -> Self {
        let sets = |parity: Parity| LineSet::all(parity.lines(n), white_queens[parity]);
        let mut even: Vec<_> = sets(Even).filter(|&set| set < set.reversed(Even.lines(n))).collect();
        let symmetry = Symmetry::OddBoard { asymmetric: even.len() };
        even.extend(sets(Even).filter(|&set| set == set.reversed(Even.lines(n))));
        let rows = [even.iter().copied().collect(), sets(Odd).collect()];
        Self { n, allowed, rows, columns: [even.into_iter().collect(), sets(Odd).collect()], symmetry }
    }

    pub(in super::super) fn of_given_board(n: usize, allowed: RowMasks, white_queens: [usize; 2]) -> Self {
        let [[ee, eo], [oe, oo]] = Parity::BOTH
            .map(|rows| Parity::BOTH.map(|columns| Lattice::new(n, &allowed, rows, columns).usable()));
        let sets = |parity: Parity, white: LineSet, black: LineSet| {
            LineSet::all(parity.lines(n), white_queens[parity])
                .filter(move |set| set.0 & !white.0 == 0 && set.complement(parity.lines(n)).0 & !black.0 == 0)
        };
        let rows = [sets(Even, ee[0], eo[0]).collect(), sets(Odd, oo[0], oe[0]).collect()];
        let columns = [sets(Even, ee[1], oe[1]).collect(), sets(Odd, oo[1], eo[1]).collect()];
        Self { n, allowed, rows, columns, symmetry: Symmetry::Unused }
    }

    /// All of the class's cells, visited or not.
    pub fn cells(&self) -> Cells {
        let columns = self.columns.each_ref().map(ByRank::span);
        Cells { rows: self.rows.each_ref().map(ByRank::span), columns }
    }

    /// The visited cells of a box that have this Ro.
    pub fn visited(&self, cells: Cells, odd_rows: Rank<Rows>) -> Cells {
        let reach = match self.symmetry {
            Symmetry::Unused => [usize::MAX; 2],
            Symmetry::EvenBoard { step } => [step * (odd_rows.0 + 1); 2],
            Symmetry::OddBoard { .. } => [usize::MAX, odd_rows.0 + 1],
        };
        Cells {
            rows: [cells.rows[Even].below(reach[Even]), Span::only(odd_rows)],
            columns: Parity::BOTH.map(|parity| cells.columns[parity].below(reach[parity])),
        }
    }

    /// The smallest box that holds all the visited cells of a box.
    pub fn trimmed(&self, cells: Cells) -> Cells {
        self.visited(cells, cells.rows[Odd].last()).with_rows(Odd, cells.rows[Odd])
    }

    /// Cuts visited cells with one Re and one Ro into boxes that each have one weight.
    pub fn by_weight(&self, cells: Cells) -> impl Iterator<Item = (Cells, u32)> {
        let odd_rows = cells.rows[Odd].start;
        let edges = match self.symmetry {
            Symmetry::Unused => [0; 2],
            Symmetry::EvenBoard { step } => [step * odd_rows; 2],
            Symmetry::OddBoard { asymmetric } => [asymmetric, odd_rows],
        };
        let [even, odd] = Parity::BOTH.map(|parity| {
            let below = cells.columns[parity].below(edges[parity]);
            [below, Span::new(below.end..cells.columns[parity].end)]
        });
        let boxes =
            even.into_iter().flat_map(move |even| odd.map(|odd| Cells { columns: [even, odd], ..cells }));
        boxes.filter(|cells| cells.len() > 0).map(|cells| (cells, self.weight(cells.first())))
    }

    /// How many cells a visited one stands for.
    pub fn weight(&self, cell: Cell) -> u32 {
        let [re, ro, ce, co] =
            [cell.rows[Even].0, cell.rows[Odd].0, cell.columns[Even].0, cell.columns[Odd].0];
        match self.symmetry {
            Symmetry::Unused => 1,
            Symmetry::OddBoard { asymmetric } => {
                let has_image = [re < asymmetric, ce < asymmetric, co < ro];
                has_image.into_iter().map(|image| 1 + u32::from(image)).product()
            }
            // Each set that ties with Ro lets one more of the eight images through, and they share the
            // weight. Three cannot share it evenly, so the one where Re does not tie takes it all.
            Symmetry::EvenBoard { step } => match [re, ce, co].map(|rank| rank / step == ro) {
                [false, false, false] | [false, true, true] => 8,
                [true, true, false] | [true, false, true] => 0,
                [true, true, true] => 2,
                _ => 4,
            },
        }
    }

    /// Takes the weighted solutions of some visited cells by square, row by row, and gives eight times
    /// those on one square. A cell stands for its images, so each of them has an eighth of its weight.
    pub fn eighths(&self, by_square: &[u128], square: usize) -> u128 {
        if let Symmetry::Unused = self.symmetry {
            return 8 * by_square[square];
        }
        let [rows, columns] = [square / self.n, square % self.n].map(|line| [line, self.n - 1 - line]);
        let flips = rows.into_iter().flat_map(|row| columns.map(|column| (row, column)));
        flips.map(|(row, column)| by_square[row * self.n + column] + by_square[column * self.n + row]).sum()
    }

    /// The board whose solutions are those of one cell.
    pub fn board_of(&self, cell: Cell) -> Board {
        let has = |sets: [LineSet; 2], line: usize| sets[line % 2].0 >> (line / 2) & 1 == 1;
        let rows = Parity::BOTH.map(|parity| self.rows[parity][cell.rows[parity]]);
        let columns = Parity::BOTH.map(|parity| self.columns[parity][cell.columns[parity]]);
        Board::with_blocked(self.n, |row, column| {
            let is_white = (row + column).is_multiple_of(2);
            self.allowed[row] >> column & 1 == 0
                || has(rows, row) != is_white
                || has(columns, column) != is_white
        })
    }
}
