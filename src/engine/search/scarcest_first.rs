//! Counts the completions of any board, taking its most constrained lines first.
//!
//! While many queens are left, or a move is forced, plain recursion chooses the scarcest line for each
//! board anew. For the last ones, where nearly all the work is, the rows are put in order once, and boards
//! move through [buffers]. Since those rows need not be neighbours, a board is not its
//! diagonals here, but the open squares of each row that it has left.

use super::buffers::{self, BATCH, CAPACITY, search, worth_trying};
use super::remainder::Remainder;
use crate::bits;
use crate::cancel::{Stop, Stoppable};
use crate::simd::{Vector, enter};
use std::cell::RefCell;

/// The most rows that are counted in vectors.
pub(super) const VECTOR_ROWS: usize = 16;

/// A board's first field is for the row that is filled last, and the highest one in use has the
/// squares that are still to be tried.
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
    let any_step = |here: &mut Buffer, below: &mut [Buffer]| match below {
        // A board with one row left is kept only if it has a square there.
        [] => solutions += std::mem::take(&mut here.len) as u128,
        [next, rest @ ..] => {
            with_constant!(LATER = 1 + rest.len(), of 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 => {
                step::<V, LATER>(here, next, &rows)
            })
        }
    };
    let first = rows.map(|row| board.open[row]);
    BUFFERS.with_borrow_mut(|buffers| search(buffers, board.queens_left(), first, stop, any_step))?;
    Ok(solutions)
}

/// The rows, from the one to fill last to the one to fill first. Each in turn is the row that should
/// have the fewest squares by then, with a preference for one whose queen takes many from the rest.
fn filling_order(board: &Remainder) -> [usize; VECTOR_ROWS] {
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
    let mut rows = [Candidate::default(); VECTOR_ROWS];
    for (place, row) in rows.iter_mut().zip(bits::members(board.rows)) {
        let takes = bits::members(board.rows ^ 1 << row).map(|other| overlap(row, other)).sum();
        *place = Candidate { row, squares: board.open[row].count_ones() as f32, takes };
    }
    for last in (1..board.queens_left()).rev() {
        let cost = |place: usize| rows[place].squares / (1.0 + rows[place].takes);
        let next = (0..=last).min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(last);
        rows.swap(next, last);
        let filled = rows[last].row;
        for other in &mut rows[..last] {
            let lost = overlap(filled, other.row);
            (other.squares, other.takes) = (other.squares * (1.0 - lost), other.takes - lost);
        }
    }
    rows.map(|candidate| candidate.row)
}

/// Tries one more square on each board of the top batch, which has `LATER` rows after this one.
fn step<V: Vector, const LATER: usize>(here: &mut Buffer, below: &mut Buffer, rows: &[usize]) {
    let distances: [u32; LATER] = std::array::from_fn(|later| rows[later].abs_diff(rows[LATER]) as u32);
    let (later_rows, this_row) =
        here.fields.split_first_chunk_mut::<LATER>().expect("a buffer has every row");
    let this_row = std::array::from_mut(&mut this_row[0]);
    let child_rows = below.fields.first_chunk_mut::<LATER>().expect("a buffer has every row");
    let (start, end, first_child) = (here.len.saturating_sub(BATCH), here.len, below.len);
    (here.len, below.len) = enter!(V, move || {
        let (mut parents_end, mut children_end) = (start, first_child);
        // The lanes past the end have nothing to try.
        V::zeroed().store(&mut this_row[0][end..]);
        for vector in 0..(end - start).div_ceil(V::LANES) {
            let at = start + vector * V::LANES;
            assert!(at <= CAPACITY - V::LANES);
            let mut later = [V::zeroed(); LATER];
            for row in 0..LATER {
                later[row] = V::load(&later_rows[row][at..]);
            }
            let open = V::load(&this_row[0][at..]);
            let queen = open.lowest_bit();
            let untried = open ^ queen;
            untried.pack(later, later_rows, parents_end);
            parents_end = untried.pack([untried], this_row, parents_end);
            let children = look_ahead(later, queen, distances);
            children_end = children[LATER - 1].pack(children, child_rows, children_end);
        }
        (parents_end, children_end)
    });
}

/// What `queen` leaves of rows at these distances. The row to fill next keeps only the squares that
/// are worth trying: none, for a dead end.
#[inline(always)]
fn look_ahead<V: Vector, const ROWS: usize>(
    mut rows: [V; ROWS],
    queen: V,
    distances: [u32; ROWS],
) -> [V; ROWS] {
    let (mut columns, mut reached_later, mut least) = (V::zeroed(), queen, queen);
    for row in 0..ROWS {
        columns = columns | rows[row];
        rows[row] = rows[row].without(queen | queen.shl(distances[row]) | queen.shr(distances[row]));
        if row + 1 < ROWS {
            reached_later = reached_later | rows[row];
            least = least.min(rows[row]);
        }
    }
    rows[ROWS - 1] = (rows[ROWS - 1] & worth_trying(columns.without(reached_later))).without(least.is_zero());
    rows
}
