//! Counts the completions of a prefix of the empty board, row by row, in [buffers](super::buffers).

use super::buffers::{Buffer, search};
use super::prefixes::{Prefix, Rows};
use crate::bits;
use crate::cancel::{Stop, Stopped};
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
        Self {
            open: queen,
            free: self.free ^ queen,
            falling: (self.falling | queen).shl(1),
            rising: (self.rising | queen).shr(1),
        }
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

/// Evaluates `$body` with the [`Horizon`] for a step that has `$rows` rows below it. Far from the
/// bottom, looking more than four rows ahead costs more than it prunes.
macro_rules! with_horizon {
    ($rows:expr, $bottom:expr, $name:ident => $body:expr) => {
        with_horizon!($rows, $bottom, $name => $body, 1 2 3 4 5 6)
    };
    ($rows:expr, $bottom:expr, $name:ident => $body:expr, $($near:literal)*) => {
        match $rows {
            $($near => {
                let $name = Horizon::<$near, true>($bottom);
                $body
            })*
            _ => {
                let $name = Horizon::<4, false>($bottom);
                $body
            }
        }
    };
}
pub(super) use with_horizon;

pub(super) fn completions<V: Vector>(
    rows: &Rows,
    prefix: Prefix,
    bottom: BottomRow,
    stop: &Stop,
) -> Result<u128, Stopped> {
    let rows_left = rows.left_after(prefix);
    match rows_left {
        0 => return Ok(1),
        1 => {
            return Ok([bottom.counted, bottom.counted_twice]
                .iter()
                .map(|squares| u128::from(rows.open(prefix) & squares != 0))
                .sum());
        }
        2 => {
            let children = bits::members(rows.open(prefix)).map(|column| rows.place(prefix, column));
            return children.map(|child| completions::<V>(rows, child, bottom, stop)).sum();
        }
        _ => {}
    }
    let mut solutions = 0;
    let step = |here: &mut Buffer<4>, below: &mut [Buffer<4>]| match below.len() {
        0 => solutions += u128::from(Horizon::<2, true>(bottom).finish::<V>(here)),
        more => with_horizon!(more + LAST_ROWS - 1, bottom, horizon => here.step::<V>(
            &mut below[0],
            #[inline(always)]
            move |parents, queen| horizon.look_ahead(Boards::of(parents).with_queen(queen)).fields()
        )),
    };
    BUFFERS.with_borrow_mut(|all| search(all, rows_left - LAST_ROWS + 1, rows.fields(prefix), stop, step))?;
    Ok(solutions)
}

/// The `ROWS` rows that a step looks at, below the one that it works on. `TO_BOTTOM` says that the
/// board has no more.
#[derive(Clone, Copy)]
pub(super) struct Horizon<const ROWS: usize, const TO_BOTTOM: bool>(pub(super) BottomRow);

impl<const ROWS: usize, const TO_BOTTOM: bool> Horizon<ROWS, TO_BOTTOM> {
    /// The open squares of row `down` of the horizon, for boards whose next row is its first.
    #[inline(always)]
    fn open<V: Vector>(self, boards: Boards<V>, down: usize) -> V {
        let safe = boards.safe(down);
        if TO_BOTTOM && down == ROWS - 1 { safe & V::splat(self.0.counted) } else { safe }
    }

    /// Gives new boards the squares that are worth trying: none, for a dead end.
    #[inline(always)]
    pub(super) fn look_ahead<V: Vector>(self, boards: Boards<V>) -> Boards<V> {
        let mut open = self.open(boards, 0);
        let mut least = boards.open;
        let mut unreachable = boards.free;
        for down in 1..ROWS {
            let later = self.open(boards, down);
            least = least.min(later);
            unreachable = unreachable.without(later);
        }
        if TO_BOTTOM {
            // A column that no later row can reach needs its queen now; two cannot both have it.
            let lowest = unreachable.lowest_bit();
            open = open & (lowest | unreachable.is_zero()) & (unreachable ^ lowest).is_zero();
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
                let boards = Boards::<V>::of(here.load(vector * V::LANES));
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
