//! Picks random patches of the sum. An estimate times them, and an audit checks single cells of them.

use super::super::kernel::{Slices, Workspace};
use super::super::sum::Parity::{self, Even, Odd};
use super::super::sum::{Cells, Colour, Span};
use super::group::OpenBand;
use crate::Board;
use crate::cancel::{Stop, Stoppable};
use crate::simd::Vector;
use fastrand::Rng;
use std::time::Instant;

/// The item that lies at `share` of the way through the items' total weight.
fn weighted_choice<T>(items: impl Iterator<Item = (T, f64)> + Clone, share: f64) -> T {
    let (mut left, mut last) = (share * items.clone().map(|(_, weight)| weight).sum::<f64>(), None);
    for (item, weight) in items.filter(|&(_, weight)| weight > 0.0) {
        (left, last) = (left - weight, Some(item));
        if left < 0.0 {
            break;
        }
    }
    last.expect("something has weight")
}

/// Narrows a box to the Ro of one tile and to one chunk of each parity. Costlier parts are likelier.
fn random_part<V: Vector>(band: &OpenBand<V>, mut cells: Cells, rng: &mut Rng) -> Cells {
    let priced = |cells| (cells, band.tuned.cycles(cells));
    cells = weighted_choice(band.rows.iter().map(|&rows| priced(cells.with_rows(Odd, rows))), rng.f64());
    for parity in Parity::BOTH {
        let parts = band.chunks[parity].iter().map(|&chunk| priced(cells.with_columns(parity, chunk)));
        cells = weighted_choice(parts, rng.f64());
    }
    cells
}

fn unmade_slices<'a, V: Vector>(band: &OpenBand<'a, V>, cells: Cells) -> [Slices<'a, V>; 2] {
    Colour::BOTH.map(|colour| band.unmade(colour, cells.rows[Odd], cells.columns[colour.slices()]))
}

fn seconds_of(work: impl FnOnce() -> Stoppable) -> Stoppable<f64> {
    let start = Instant::now();
    work().map(|()| start.elapsed().as_secs_f64())
}

/// Times a few patches of one random tile, and returns their seconds for each cycle of the model.
/// A real count uses its slices and walks for many patches, so a timed patch is charged only its share of
/// the time to make them.
pub fn time_band<V: Vector>(band: &OpenBand<V>, rng: &mut Rng, stop: &Stop) -> Stoppable<f64> {
    /// A patch of a large board takes seconds, so only about this much of it is counted.
    const MOST_CYCLES: f64 = 4e8;
    const PATCHES: usize = 6;
    let tuned = band.tuned;
    let part = tuned.class.trimmed(random_part(band, band.band.cells, rng));
    let patches = part.rows[Even].ranks().map(|rank| part.with_rows(Even, Span::only(rank)));
    let patches = patches.map(|cells| (cells, tuned.cycles(cells)));
    let (row_sets, cycles) = (part.rows[Even].len() as f64, tuned.cycles(part));
    // How many walked chunks meet a colour's sliced chunk before that changes. The heavy colour's sliced
    // chunks are the outer loop, so each meets them all.
    let stay =
        |colour: Colour| if colour == tuned.heavy() { band.chunks[colour.walks()].len() as f64 } else { 1.0 };
    // How many tiles meet a walk before it is listed again.
    let walk_serves = if band.tiling.keeps_slices { band.rows.len() as f64 } else { 1.0 };

    // Only one in this many of a patch's pairs will be counted.
    let thinning = (cycles / row_sets / MOST_CYCLES) as usize + 1;
    let (slices, mut slicing, mut sections) = (unmade_slices(band, part), 0.0, Vec::new());
    for colour in Colour::BOTH {
        let slices = &slices[colour];
        let make = |part| seconds_of(|| stop.poll().map(|()| slices.prepare(part)));
        let first_tree = slices.parts() - slices.trees();
        let mut seconds = (0..first_tree).map(make).sum::<Result<f64, _>>()?;
        // Trees differ so much in cost that a fair sample needs many of them.
        let fewest = if slices.trees() > 0 { 16 } else { 1 };
        let step = thinning.min(slices.sections().div_ceil(fewest)).max(1);
        let chosen = (rng.usize(..step)..slices.sections()).step_by(step);
        for tree in chosen.clone().take(slices.trees()) {
            seconds += make(first_tree + tree)? * step as f64;
        }
        sections.push((chosen, step));
        // Kept slices are made once for all walked chunks. Others are made again for every piece.
        slicing += seconds
            * match band.tiling.keeps_slices {
                true => 1.0 / band.chunks[colour.walks()].len() as f64,
                false => row_sets / stay(colour),
            };
    }

    let samples = ((MOST_CYCLES * row_sets / cycles) as usize).clamp(1, PATCHES).min(part.rows[Even].len());
    let rate = |workspace: &mut Workspace<V>, share: f64| {
        let cells = weighted_choice(patches.clone(), share);
        let (patch, mut seconds) = (tuned.patch(cells), 0.0);
        for colour in Colour::BOTH {
            let walking = seconds_of(|| stop.poll().map(|()| band.walk(workspace, colour, cells)))?;
            seconds += walking / walk_serves / stay(colour.other());
            // Where even the chosen sections are too much, they meet only some of the walk.
            let (slices, walked) = (&slices[colour], cells.columns[colour.walks()]);
            let (chosen, step) = sections[colour as usize].clone();
            let end = walked.start + walked.len().div_ceil(thinning / step);
            let fewer = cells.with_columns(colour.walks(), walked.below(end));
            let filling = seconds_of(|| workspace.fill_table(tuned.patch(fewer), slices, chosen, stop))?;
            seconds += filling * step as f64 * tuned.cycles(cells) / tuned.cycles(fewer);
        }
        seconds += seconds_of(|| stop.poll().map(|()| _ = std::hint::black_box(workspace.weigh(patch))))?;
        seconds += seconds_of(|| slices.iter().try_for_each(|slices| workspace.credit(patch, slices, stop)))?;
        Ok(seconds / tuned.cycles(cells))
    };
    let offset = rng.f64();
    let shares = (0..samples).map(|sample| (sample as f64 + offset) / samples as f64);
    let rates = band.with_workspace(|workspace| shares.map(|at| rate(workspace, at)).sum::<Stoppable<f64>>());
    Ok(rates? / samples as f64 + slicing / cycles)
}

impl<V: Vector> OpenBand<'_, V> {
    /// Picks a random cell of a piece. Returns a board that has only that cell's squares open, and the
    /// kernels' count for the cell. Half of the time the cell is one with solutions, if its patch has any.
    /// Otherwise it is any cell at all, so that a false zero can show.
    pub fn sample_cell(&self, piece: u64, rng: &mut Rng, stop: &Stop) -> Stoppable<(Board, u128)> {
        let (tuned, part) = (self.tuned, random_part(self, self.band.cells_of(piece), rng));
        // One Ro is enough, and spares a large tile's set-up.
        let with_one = part.rows[Odd].ranks().map(|rank| tuned.class.visited(part, rank));
        let cells = weighted_choice(with_one.map(|cells| (cells, tuned.cycles(cells))), rng.f64());
        let (patch, slices) = (tuned.patch(cells), unmade_slices(self, cells));
        let (mut candidates, any_will_do): (Vec<_>, _) = (cells.by_columns().collect(), rng.bool());
        rng.shuffle(&mut candidates);
        self.with_workspace(|workspace| {
            Colour::BOTH.into_iter().for_each(|colour| self.walk(workspace, colour, cells));
            workspace.fill_tables(patch, slices.each_ref(), stop)?;
            let count = |cell| workspace.counts(patch, cell).map(u128::from).iter().product::<u128>();
            let chosen = candidates.iter().find(|&&cell| any_will_do || count(cell) > 0);
            let &cell = chosen.unwrap_or(&candidates[candidates.len() - 1]);
            Ok((tuned.class.board_of(cell), count(cell)))
        })
    }
}
