//! The pieces of the sum. A *band* is a run of a class's leaders, and a piece is a band with one Re.
//!
//! ```text
//!             Re →
//!  Ro   ┌───┬───┬───┐                 Every piece of a band tests against the same slices, and
//!  ↓    │ 0 │ 1 │ 2 │     band        walks its own placements once, past all of the band's tiles.
//!       ├───┼───┼───┼───┬───┐
//!       │ 3 │ 4 │ 5 │ 6 │ 7 │  band
//!       └───┴───┴───┴───┴───┘
//! ```
//!
//! Pieces are numbered by class, then band, then Re. That order and the lengths of the bands are
//! part of the checkpoint format, so they use whole numbers alone.

use super::colour::Colour;
use super::lattice::Parity;
use super::tuning::TunedClass;
use std::ops::Range;

pub(super) struct Band {
    /// Its class's place in the plan.
    pub(super) class: usize,
    /// Places in [`TunedClass::leaders`].
    pub(super) leaders: Range<usize>,
    pub(super) pieces: Range<u64>,
}

/// Every band, in the order of their pieces.
pub(super) fn bands(classes: &[TunedClass]) -> Vec<Band> {
    let mut bands = Vec::new();
    let mut next_piece = 0;
    for (class, tuned) in classes.iter().enumerate() {
        for leaders in runs_from_the_end(tuned.leaders.len(), leaders_per_band(&tuned.colours)) {
            let even_row_sets = tuned.class.reach(Parity::Even, tuned.leaders[leaders.end - 1]) as u64;
            bands.push(Band { class, leaders, pieces: next_piece..next_piece + even_row_sets });
            next_piece += even_row_sets;
        }
    }
    bands
}

/// As many as keep a band's slices to some millions of placements.
pub(super) fn leaders_per_band(colours: &[Colour; 2]) -> usize {
    /// By the number of queens on a lattice: placements for each column set, on a large board.
    const PLACEMENTS: [usize; 13] = [1, 1, 2, 4, 10, 32, 110, 400, 1_600, 7_000, 35_000, 200_000, 1_200_000];
    let per_leader: usize =
        colours.iter().map(|colour| colour.sliced.columns.len() * PLACEMENTS[colour.sliced.queens()]).sum();
    1 << ((1 << 23) / per_leader).clamp(1, 64).ilog2()
}

/// Cuts `0..len` into runs of `run`. The short one is first, where the leaders reach least far.
fn runs_from_the_end(len: usize, run: usize) -> impl Iterator<Item = Range<usize>> {
    (0..len.div_ceil(run)).rev().map(move |later| len.saturating_sub((later + 1) * run)..len - later * run)
}
