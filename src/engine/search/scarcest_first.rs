//! Counts the completions of any board, taking its most constrained lines first.
//!
//! While many queens are left, or a move is forced, plain recursion chooses the scarcest line for each
//! board anew. For the last ones, where nearly all the work is, the rows are put in order once, and boards
//! move through [buffers]. Since those rows need not be neighbours, a board is not its
//! diagonals here, but the open squares of each row that it has left.

use super::buffers::{self, search, worth_trying};
use super::remainder::Remainder;
use crate::bits;
use crate::cancel::{Stop, Stoppable};
use crate::simd::Vector;
use std::cell::RefCell;

/// The most rows that are counted in vectors.
pub(super) const VECTOR_ROWS: usize = 16;

/// A board has a field for each row that it has left, in the order that they are filled.
type Buffer = buffers::Buffer<VECTOR_ROWS>;

thread_local! {
    static BUFFERS: RefCell<Vec<Buffer>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn completions<V: Vector>(board: &Remainder, stop: &Stop) -> Stoppable<u128> {
    stop.poll()?;
    if board.queens_left() == 0 {
        return Ok(1);
    }
    let line = board.scarcest_line();
    if line.len() > 1 && board.queens_left() <= VECTOR_ROWS {
        return in_vectors::<V>(board, stop);
    }
    line.squares().map(|(row, column)| completions::<V>(&board.with_queen(row, column), stop)).sum()
}

fn in_vectors<V: Vector>(board: &Remainder, stop: &Stop) -> Stoppable<u128> {
    let (rows, mut solutions) = (filling_order(board), 0);
    let step = |here: &mut Buffer, below: &mut [Buffer]| match below.len() {
        // A board with one row left is kept only if it has a square there.
        0 => solutions += std::mem::take(&mut here.len) as u128,
        later => with_constant!(LATER = later, of 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 => {
            here.step::<V, { 1 + LATER }, LATER>(
                &mut below[0],
                #[inline(always)]
                move |[_, later @ ..], queen| look_ahead(later, queen, rows),
            )
        }),
    };
    let mut first = rows.map(|row| board.open[usize::from(row)]);
    first[..board.queens_left()].reverse();
    BUFFERS.with_borrow_mut(|buffers| search(buffers, board.queens_left(), first, stop, step))?;
    Ok(solutions)
}

/// The numbers of the rows, from the one to fill last to the one to fill first.
type Order = [u8; VECTOR_ROWS];

/// Each row in turn is the one that should have the fewest squares by then, with a preference for one whose
/// queen takes many from the rest.
fn filling_order(board: &Remainder) -> Order {
    #[derive(Clone, Copy, Default)]
    struct Candidate {
        row: usize,
        squares: f32,
        /// The sum of its overlaps with the rows that are still empty.
        takes: f32,
    }
    // The chance that a queen on one row attacks a given open square of another.
    let overlap = |a: usize, b: usize| {
        let (from, to, distance) = (board.open[a], board.open[b], a.abs_diff(b));
        let attacks = [from, from << distance, from >> distance].map(|line| (line & to).count_ones());
        attacks.iter().sum::<u32>() as f32 / (from.count_ones() * to.count_ones()).max(1) as f32
    };
    let (mut rows, len) = ([Candidate::default(); VECTOR_ROWS], board.queens_left());
    for (place, row) in rows.iter_mut().zip(bits::members(board.rows)) {
        let takes = bits::members(board.rows ^ 1 << row).map(|other| overlap(row, other)).sum();
        *place = Candidate { row, squares: board.open[row].count_ones() as f32, takes };
    }
    for last in (1..len).rev() {
        let cost = |place: usize| rows[place].squares / (1.0 + rows[place].takes);
        let next = (0..=last).min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(last);
        rows.swap(next, last);
        let filled = rows[last].row;
        for other in &mut rows[..last] {
            let lost = overlap(filled, other.row);
            (other.squares, other.takes) = (other.squares * (1.0 - lost), other.takes - lost);
        }
    }
    rows.map(|candidate| candidate.row as u8)
}

/// What `queen` leaves of the `N` rows after its own. The first of them keeps only the squares that are worth
/// trying: none, for a dead end.
#[inline(always)]
fn look_ahead<V: Vector, const N: usize>(mut rows: [V; N], queen: V, order: Order) -> [V; N] {
    let (mut columns, mut reached_later, mut least) = (V::zeroed(), queen, queen);
    for row in 0..N {
        columns = columns | rows[row];
        // The `%` changes nothing, but spares each shift a test of its range.
        let distance = u32::from(order[N].abs_diff(order[N - 1 - row])) % u32::BITS;
        rows[row] = rows[row].without(queen | queen.shl(distance) | queen.shr(distance));
        if row > 0 {
            reached_later = reached_later | rows[row];
            least = least.min(rows[row]);
        }
    }
    rows[0] = (rows[0] & worth_trying(columns.without(reached_later))).without(least.is_zero());
    rows
}
