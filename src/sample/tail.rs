//! Counts exactly how many ways each board of a population has to fill the last rows.
//!
//! Most boards have none and a few have many, so sampling these rows would add most of the variance.
//!
//! Each row has a stack of placements. A placement gives one child to the next stack, and stays on its own
//! while it has squares left to try. That keeps every lane busy, with no branch to mispredict.

use super::boards::Word;
use crate::cancel::{Stop, Stoppable, Stopped};
use crate::simd::{MAX_LANES, Vector, WithVector, enter};

/// So many placements of a stack are worked on together.
const BATCH: usize = 256;
/// A stack with less than a batch may be given a whole one, and packing overwrites a vector beyond that.
const ROOM: usize = 2 * BATCH + MAX_LANES;

/// `rows` has the allowed squares of each row that is left. There is at least one, and a board is one word.
/// `poll` is called before each batch.
pub(super) fn completions<V: Vector>(
    boards: &[Word<V>],
    rows: &[u32],
    poll: &mut impl FnMut() -> Stoppable,
) -> Stoppable<Vec<u32>> {
    let mut stacks = vec![Stack { fields: [[0; ROOM]; 5], len: 0 }; rows.len() + 1];
    let mut counts = vec![0; boards.len() * V::LANES];
    for (&word, first) in boards.iter().zip((0..).step_by(V::LANES)) {
        enter!(V, || stacks[0].push(V::splat(1), word, V::lane_numbers().add(V::splat(first)), rows));
        drain::<V>(&mut stacks, rows, BATCH, &mut counts, poll)?;
    }
    for row in 0..=rows.len() {
        drain::<V>(&mut stacks[row..], &rows[row..], 1, &mut counts, poll)?;
    }
    Ok(counts)
}

/// Takes all the rows of a board as its tail. It gives their count, unless that needs over a second or so.
pub(super) struct WholeBoard<'a> {
    pub(super) rows: &'a [u32],
    pub(super) stop: &'a Stop,
}

impl WithVector for WholeBoard<'_> {
    type Output = Option<u32>;

    fn run<V: Vector>(self) -> Option<u32> {
        // The limit is on work and not on time, so that a seed gives one result on every machine.
        let mut batches = 0..1 << 21;
        let mut poll = || batches.next().ok_or(Stopped).and(self.stop.poll());
        // In every lane but the first, all the columns are taken.
        let columns = V::lane_numbers().is_zero() ^ V::splat(u32::MAX);
        Some(completions(&[[columns, V::zeroed(), V::zeroed()]], self.rows, &mut poll).ok()?[0])
    }
}

/// Works until the first stack has `fewer_than` so many placements, and each later one less than a batch.
fn drain<V: Vector>(
    stacks: &mut [Stack],
    rows: &[u32],
    fewer_than: usize,
    counts: &mut [u32],
    poll: &mut impl FnMut() -> Stoppable,
) -> Stoppable {
    let [stack, later @ ..] = stacks else { return Ok(()) };
    if rows.is_empty() {
        let [.., boards, _] = &stack.fields;
        boards[..stack.len].iter().for_each(|&board| counts[board as usize] += 1);
        stack.len = 0;
    }
    while stack.len >= fewer_than {
        poll()?;
        enter!(V, || stack.branch::<V>(&mut later[0], &rows[1..]));
        drain::<V>(later, &rows[1..], BATCH, counts, poll)?;
    }
    Ok(())
}

#[derive(Clone)]
struct Stack {
    /// For each placement, the three parts of its word, the number of its board, and its untried squares.
    fields: [[u32; ROOM]; 5],
    len: usize,
}

impl Stack {
    /// Adds the lanes that exist, if each of the `rows` and each vacant column still has an open square.
    #[inline(always)]
    fn push<V: Vector>(&mut self, exists: V, word: Word<V>, board: V, rows: &[u32]) {
        let [columns, mut rising, mut falling] = word;
        let untried = V::splat(*rows.first().unwrap_or(&0)).without(columns | rising | falling);
        let (mut scarcest, mut wanted, mut reached) = (exists, V::zeroed(), columns);
        for &allowed in rows {
            let open = V::splat(allowed).without(columns | rising | falling);
            (scarcest, wanted, reached) = (scarcest.min(open), wanted | V::splat(allowed), reached | open);
            (rising, falling) = (rising.shr(1), falling.shl(1));
        }
        let is_kept = scarcest & wanted.without(reached).is_zero();
        self.len = is_kept.pack([word[0], word[1], word[2], board, untried], &mut self.fields, self.len);
    }

    /// Gives `next` one child of each placement in the top batch. `rows` are those that the children lack.
    #[inline(always)]
    fn branch<V: Vector>(&mut self, next: &mut Self, rows: &[u32]) {
        let batch = self.len.saturating_sub(BATCH)..self.len;
        // The lanes past the end must have nothing to try.
        self.fields[4][batch.end..][..MAX_LANES].fill(0);
        let mut kept = batch.start;
        for at in batch.step_by(V::LANES) {
            let [columns, rising, falling, board, untried] =
                std::array::from_fn(|field| V::load(&self.fields[field][at..]));
            let queen = untried.lowest_bit();
            let others = untried ^ queen;
            kept = others.pack([columns, rising, falling, board, others], &mut self.fields, kept);
            next.push(
                queen,
                [columns | queen, (rising | queen).shr(1), (falling | queen).shl(1)],
                board,
                rows,
            );
        }
        self.len = kept;
    }
}
