//! Lists the completions of a prefix: the [`top_down`](super::top_down) search, with each board
//! carrying the columns of its queens. The buffers find them in no order, so they are then sorted.

use super::buffers::{Buffer, search};
use super::prefixes::{Prefix, Rows};
use super::top_down::{Boards, BottomRow, FAR, Horizon};
use crate::Simd;
use crate::cancel::{Stop, Stoppable};
use crate::simd::{Vector, WithVector};
use std::cell::RefCell;

const COLUMN_BITS: u32 = 5;

/// The columns of the queens below a prefix, with the topmost in the highest bits, so that the order
/// of these numbers is that of the solutions. The bottom queen is left out: it has the column that remains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Completion(u64);

impl Completion {
    pub(crate) const MOST_ROWS: usize = (u64::BITS / COLUMN_BITS) as usize + 1;

    /// Writes the column of each row below `prefix`.
    pub(crate) fn spell_out(self, prefix: Prefix, columns: &mut [u32]) {
        let Some((bottom, above)) = columns[prefix.row.into()..].split_last_mut() else { return };
        let (mut rest, mut free) = (self.0, prefix.free);
        for column in above.iter_mut().rev() {
            *column = rest as u32 % (1 << COLUMN_BITS);
            (rest, free) = (rest >> COLUMN_BITS, free ^ 1 << *column);
        }
        *bottom = free.trailing_zeros();
    }
}

thread_local! {
    /// Each board has the two halves of its [`Completion`] after its masks.
    static BUFFERS: RefCell<Vec<Buffer<6>>> = const { RefCell::new(Vec::new()) };
}

/// The completions, in order, of a prefix that leaves at most [`Completion::MOST_ROWS`].
pub(crate) fn completions(rows: &Rows, prefix: Prefix, stop: &Stop) -> Stoppable<Vec<Completion>> {
    struct Listing<'a>(&'a Rows, Prefix, &'a Stop);
    impl WithVector for Listing<'_> {
        type Output = Stoppable<Vec<Completion>>;
        fn run<V: Vector>(self) -> Self::Output {
            list::<V>(self.0, self.1, self.2)
        }
    }
    Simd::Auto.dispatch(Listing(rows, prefix, stop)).expect("every CPU has a widest path")
}

pub(super) fn list<V: Vector>(rows: &Rows, prefix: Prefix, stop: &Stop) -> Stoppable<Vec<Completion>> {
    let (rows_left, mut found) = (rows.left_after(prefix), Vec::new());
    assert!(rows_left <= Completion::MOST_ROWS);
    if rows_left == 0 || rows.open(prefix) == 0 {
        return Ok(vec![Completion(0); usize::from(rows_left == 0)]);
    }
    let step = |here: &mut Buffer<6>, below: &mut [Buffer<6>]| {
        let Some(&allowed) = rows.allowed[..rows.n].get(rows.n - below.len()) else {
            // A board with one row left is kept only if it has a square there.
            let ([.., high, low], len) = (&here.fields, std::mem::take(&mut here.len));
            let join = |(&high, &low)| Completion(u64::from(high) << 32 | u64::from(low));
            return found.extend(high[..len].iter().zip(low).map(join));
        };
        with_constant!(BELOW = FAR.min(below.len()), of 1 2 3 4 5 6 7 => here.step::<V, 6, 6>(
            &mut below[0],
            #[inline(always)]
            move |[masks @ .., high, low], queen| {
                let (horizon, boards) = (Horizon::<BELOW>(BottomRow::ALL_ONCE), Boards::of(masks));
                let [open, free, falling, rising] = horizon.look_ahead(boards.with_queen(queen)).fields();
                let high = high.shl(COLUMN_BITS) | low.shr(u32::BITS - COLUMN_BITS);
                [open & V::splat(allowed), free, falling, rising, high, low.shl(COLUMN_BITS) | queen.bit_index()]
            }
        ));
    };
    let [open, free, falling, rising] = rows.fields(prefix);
    BUFFERS.with_borrow_mut(|all| search(all, rows_left, [open, free, falling, rising, 0, 0], stop, step))?;
    found.sort_unstable();
    Ok(found)
}
