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

/// Says, before each batch, whether to stop.
type Poll<'a> = &'a mut dyn FnMut() -> Stoppable;

/// `rows` has the allowed squares of each row that is left. There is at least one, and a board is one word.
pub(super) fn completions<V: Vector>(boards: &[Word<V>], rows: &[u32], poll: Poll) -> Stoppable<Vec<u32>> {
    let stack = |first| Stack { rows: &rows[first..], fields: [[0; ROOM]; 5], len: 0 };
    let mut stacks: Vec<Stack> = (0..=rows.len()).map(stack).collect();
    let mut counts = vec![0; boards.len() * V::LANES];
    for (&word, first) in boards.iter().zip((0..).step_by(V::LANES)) {
        enter!(V, || stacks[0].push(V::splat(1), word, V::lane_numbers().add(V::splat(first))));
        drain::<V>(&mut stacks, BATCH, &mut counts, poll)?;
    }
    (0..=rows.len()).try_for_each(|row| drain::<V>(&mut stacks[row..], 1, &mut counts, poll))?;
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
fn drain<V: Vector>(stacks: &mut [Stack], fewer_than: usize, counts: &mut [u32], poll: Poll) -> Stoppable {
    let [stack, later @ ..] = stacks else { return Ok(()) };
    if stack.rows.is_empty() {
        let [.., boards, _] = &stack.fields;
        boards[..std::mem::take(&mut stack.len)].iter().for_each(|&board| counts[board as usize] += 1);
    }
    while stack.len >= fewer_than {
        poll()?;
        enter!(V, || stack.branch::<V>(&mut later[0]));
        drain::<V>(later, BATCH, counts, poll)?;
    }
    Ok(())
}

struct Stack<'a> {
    /// The rows that its placements lack.
    rows: &'a [u32],
    /// For each placement, the three parts of its word, the number of its board, and its untried squares.
    fields: [[u32; ROOM]; 5],
    len: usize,
}

impl Stack<'_> {
    /// Adds the lanes that exist, if each of the rows and each vacant column still has an open square.
    #[inline(always)]
    fn push<V: Vector>(&mut self, exists: V, word: Word<V>, board: V) {
        let ([columns, mut rising, mut falling], rows) = (word, self.rows);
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

    /// Gives `next` one child of each placement in the top batch.
    #[inline(always)]
    fn branch<V: Vector>(&mut self, next: &mut Self) {
        let batch = self.len.saturating_sub(BATCH)..self.len;
        // The lanes past the end must have nothing to try.
        self.fields[4][batch.end..][..MAX_LANES].fill(0);
        let mut kept = batch.start;
        for at in batch.step_by(V::LANES) {
            let [columns, rising, falling, board, untried] = V::load_each(&self.fields, at);
            let queen = untried.lowest_bit();
            let others = untried ^ queen;
            kept = others.pack([columns, rising, falling, board, others], &mut self.fields, kept);
            next.push(queen, [columns | queen, (rising | queen).shr(1), (falling | queen).shl(1)], board);
        }
        self.len = kept;
    }
}
