//! A search with no branch that depends on a single board, which every kernel here is made from.
//!
//! Recursive backtracking spends most of its time on mispredicted branches. Here each row has a
//! buffer of boards, and a *step* moves a batch of them, a vector at a time:
//!
//! ```text
//!            ┌── parents with squares left ──┐
//!            ▼                               │
//! row r   [ boards ] ──► place one queen on each ──► look ahead
//!                                                        │
//! row r+1 [ boards ] ◄──────── living children ──────────┘
//! ```
//!
//! The deepest row with a full batch goes first, so no buffer exceeds two batches.

use crate::cancel::{Stop, Stoppable};
use crate::simd::{MAX_LANES, Vector, enter};

pub(super) const BATCH: usize = 256;
const CAPACITY: usize = 2 * BATCH + MAX_LANES;

/// The boards that wait on one row, as an array for each of their fields.
#[repr(C, align(64))]
pub(super) struct Buffer<const FIELDS: usize> {
    pub(super) fields: [[u32; CAPACITY]; FIELDS],
    pub(super) len: usize,
}

/// A step moves the top batch of a buffer on to those below it, and must empty the last buffer.
type Step<'a, const FIELDS: usize> = &'a mut dyn FnMut(&mut Buffer<FIELDS>, &mut [Buffer<FIELDS>]);

/// Searches from one board, through a buffer for each of `rows` rows.
pub(super) fn search<const FIELDS: usize>(
    buffers: &mut Vec<Buffer<FIELDS>>,
    rows: usize,
    first: [u32; FIELDS],
    stop: &Stop,
    mut step: impl FnMut(&mut Buffer<FIELDS>, &mut [Buffer<FIELDS>]),
) -> Stoppable {
    buffers.resize_with(rows.max(buffers.len()), || Buffer { fields: [[0; CAPACITY]; FIELDS], len: 0 });
    buffers.iter_mut().for_each(|buffer| buffer.len = 0);
    buffers[0].fields.iter_mut().zip(first).for_each(|(field, value)| field[0] = value);
    buffers[0].len = 1;
    (0..rows).try_for_each(|row| drain(&mut buffers[row..rows], 1, stop, &mut step))
}

/// Works on the first buffer while it holds `floor` boards, and on the full batches that this makes below.
fn drain<const F: usize>(buffers: &mut [Buffer<F>], floor: usize, stop: &Stop, step: Step<F>) -> Stoppable {
    let Some((here, below)) = buffers.split_first_mut() else { return Ok(()) };
    while here.len >= floor {
        stop.poll()?;
        step(here, below);
        drain(below, BATCH, stop, step)?;
    }
    Ok(())
}

/// The columns that are worth trying on a board's next row. A column that is `unreachable` from the later rows
/// needs its queen now, and two cannot both have it.
#[inline(always)]
pub(super) fn worth_trying<V: Vector>(unreachable: V) -> V {
    let lowest = unreachable.lowest_bit();
    (lowest | unreachable.is_zero()) & (unreachable ^ lowest).is_zero()
}

/// The first field is the squares of a board's next row that are still to be tried.
impl<const FIELDS: usize> Buffer<FIELDS> {
    /// Makes the lanes past the end boards with nothing to try.
    #[inline(always)]
    pub(super) fn pad<V: Vector>(&mut self) {
        V::zeroed().store(&mut self.fields[0], self.len);
    }

    /// Tries one more square on each board of the top batch. `child` gives a board with its new queen, which
    /// is kept if it has a square to try. A lane without a queen must get none. A parent uses the first `P`
    /// fields, and a child the first `C`.
    #[inline(always)]
    pub(super) fn step<V: Vector, const P: usize, const C: usize>(
        &mut self,
        below: &mut Self,
        child: impl Fn([V; P], V) -> [V; C] + Copy,
    ) {
        enter!(V, move || {
            let (start, end) = (self.len.saturating_sub(BATCH), self.len);
            let (mut parents_end, mut children_end) = (start, below.len);
            // A copy that the stores below cannot touch stays in registers.
            let child = child;
            self.pad::<V>();
            let here = self.fields.first_chunk_mut::<P>().expect("a buffer has every field");
            let there = below.fields.first_chunk_mut::<C>().expect("a buffer has every field");
            for vector in 0..(end - start).div_ceil(V::LANES) {
                let mut parents = V::load_each(here, start + vector * V::LANES);
                let queen = parents[0].lowest_bit();
                parents[0] = parents[0] ^ queen;
                parents_end = parents[0].pack(parents, here, parents_end);
                let children = child(parents, queen);
                children_end = children[0].pack(children, there, children_end);
            }
            (self.len, below.len) = (parents_end, children_end);
        });
    }
}
