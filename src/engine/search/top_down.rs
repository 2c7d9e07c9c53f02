//! Counts the completions of a prefix of the empty board, row by row, in [buffers](super::buffers).

use super::buffers::{Buffer, search, worth_trying};
use super::prefixes::{Prefix, Rows};
use crate::bits;
use crate::cancel::{Stop, Stoppable};
use crate::simd::{Vector, enter};
use std::cell::RefCell;

/// The rows that [`Horizon::finish`] settles without buffers.
const LAST_ROWS: usize = 3;

/// A board in each lane. The masks are those of [`Prefix`].
#[derive(Clone, Copy)]
pub(super) struct Boards<V> {
    /// Squares of the next row that are still to be tried.
    pub(super) open: V,
    free: V,
    falling: V,
    rising: V,
}

impl<V: Vector> Boards<V> {
    #[inline(always)]
    pub(super) fn of([open, free, falling, rising]: [V; 4]) -> Self {
        Self { open, free, falling, rising }
    }

    #[inline(always)]
    pub(super) fn fields(self) -> [V; 4] {
        [self.open, self.free, self.falling, self.rising]
    }

    /// The boards one row down. Their `open` is only zero, or not, as `queen` is.
    #[inline(always)]
    pub(super) fn with_queen(self, queen: V) -> Self {
        let (falling, rising) = ((self.falling | queen).shl(1), (self.rising | queen).shr(1));
        Self { open: queen, free: self.free ^ queen, falling, rising }
    }

    /// The squares that no queen attacks, `down` rows below the next one.
    #[inline(always)]
    pub(super) fn safe(self, down: usize) -> V {
        self.free.without(self.falling.shl(down as u32) | self.rising.shr(down as u32))
    }
}

thread_local! {
    pub(super) static BUFFERS: RefCell<Vec<Buffer<4>>> = const { RefCell::new(Vec::new()) };
}

/// What a solution adds to the count, by the square of its bottom queen.
#[derive(Clone, Copy)]
pub(super) struct BottomRow {
    pub(super) counted: u32,
    /// Some of `counted`.
    pub(super) counted_twice: u32,
}

impl BottomRow {
    pub(super) const ALL_ONCE: Self = Self { counted: u32::MAX, counted_twice: 0 };
}

pub(super) fn completions<V: Vector>(
    rows: &Rows,
    prefix: Prefix,
    bottom: BottomRow,
    stop: &Stop,
) -> Stoppable<u128> {
    let rows_left = rows.left_after(prefix);
    let is_open = |squares: u32| u128::from(rows.open(prefix) & squares != 0);
    let after = |column| completions::<V>(rows, rows.place(prefix, column), bottom, stop);
    match rows_left {
        0 => return Ok(1),
        1 => return Ok(is_open(bottom.counted) + is_open(bottom.counted_twice)),
        2 => return bits::members(rows.open(prefix)).map(after).sum(),
        _ => {}
    }
    let mut solutions = 0;
    let step = |here: &mut Buffer<4>, below: &mut [Buffer<4>]| match below.len() {
        0 => solutions += u128::from(Horizon::<2>(bottom).finish::<V>(here)),
        more => with_constant!(BELOW = FAR.min(more + LAST_ROWS - 1), of 3 4 5 6 7 => here.step::<V, 4, 4>(
            &mut below[0],
            #[inline(always)]
            move |parents, queen| Horizon::<BELOW>(bottom).look_ahead(Boards::of(parents).with_queen(queen)).fields()
        )),
    };
    BUFFERS.with_borrow_mut(|all| search(all, rows_left - LAST_ROWS + 1, rows.fields(prefix), stop, step))?;
    Ok(solutions)
}

/// With so many rows below a step, looking more than four rows ahead costs more than it prunes.
pub(super) const FAR: usize = 7;

/// The rows that a step looks at, if there are so many `BELOW` the one that it works on.
#[derive(Clone, Copy)]
pub(super) struct Horizon<const BELOW: usize>(pub(super) BottomRow);

impl<const BELOW: usize> Horizon<BELOW> {
    const TO_BOTTOM: bool = BELOW < FAR;
    const ROWS: usize = if Self::TO_BOTTOM { BELOW } else { 4 };

    /// The open squares of row `down` of the horizon, for boards whose next row is its first.
    #[inline(always)]
    fn open<V: Vector>(self, boards: Boards<V>, down: usize) -> V {
        let safe = boards.safe(down);
        if Self::TO_BOTTOM && down == BELOW - 1 { safe & V::splat(self.0.counted) } else { safe }
    }

    /// Gives new boards the squares that are worth trying: none, for a dead end.
    #[inline(always)]
    pub(super) fn look_ahead<V: Vector>(self, boards: Boards<V>) -> Boards<V> {
        let mut open = self.open(boards, 0);
        let mut least = boards.open;
        let mut unreachable = boards.free;
        for down in 1..Self::ROWS {
            let later = self.open(boards, down);
            least = least.min(later);
            unreachable = unreachable.without(later);
        }
        if Self::TO_BOTTOM {
            open = open & worth_trying(unreachable);
        }
        Boards { open: open.without(least.is_zero()), ..boards }
    }

    /// Empties a buffer of boards with three rows left, by testing all six orders of their three
    /// free columns. That finds at most twelve for each board, so no lane can overflow.
    fn finish<V: Vector>(self, here: &mut Buffer<4>) -> u32 {
        enter!(V, move || {
            let mut solutions = V::zeroed();
            here.pad::<V>();
            for vector in 0..here.len.div_ceil(V::LANES) {
                let boards = Boards::of(V::load_each(&here.fields, vector * V::LANES));
                let a = boards.free.lowest_bit();
                let b = (boards.free ^ a).lowest_bit();
                let c = boards.free ^ a ^ b;
                for [first, left, right] in [[a, b, c], [b, a, c], [c, a, b]] {
                    let child = boards.with_queen(first);
                    let (second_row, third_row) = (self.open(child, 0), self.open(child, 1));
                    let possible = (first & boards.open).min(right.without(left.shl(1)));
                    for [second, third] in [[left, right], [right, left]] {
                        let bottom_queen =
                            (third & third_row).without((second & second_row).min(possible).is_zero());
                        let [once, twice] = [bottom_queen, bottom_queen & V::splat(self.0.counted_twice)];
                        solutions = solutions.add(once.min(V::splat(1))).add(twice.min(V::splat(1)));
                    }
                }
            }
            here.len = 0;
            solutions.lanes().iter().sum()
        })
    }
}
