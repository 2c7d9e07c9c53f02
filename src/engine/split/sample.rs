//! Random patches of the sum: timed for estimates, and opened up for audits.

use super::Split;
use super::class::Cell;
use super::group::{OpenBand, Part};
use super::lattice::Parity;
use super::patch::exact_dot_product;
use super::tuning::TunedClass;
use crate::Board;
use crate::cancel::{Stop, Stopped};
use crate::simd::Vector;
use fastrand::Rng;
use std::time::Instant;

/// Where a cell is among a band's patches.
struct Place {
    tile: usize,
    /// The chunk that each colour slices.
    chunks: [usize; 2],
}

impl<V: Vector> OpenBand<'_, V> {
    /// The place of a random cell with this leader, each as likely as any other.
    fn random_place(&self, leader: usize, rng: &mut Rng) -> Place {
        let chunks = [0, 1].map(|colour| {
            let set =
                rng.usize(..self.tuned.class.reach(self.tuned.colours[colour].sliced.column_parity, leader));
            self.sliced_chunks(colour).partition_point(|chunk| chunk.end <= set)
        });
        Place { tile: self.tiles.partition_point(|tile| tile[tile.len() - 1] < leader), chunks }
    }
}

impl Place {
    fn part(&self, colour: usize) -> Part {
        Part { colour, chunk: self.chunks[colour], tile: self.tile }
    }
}

impl<V: Vector> Split<V> {
    /// Times the patch of a random cell, for a few Re, and scales that up to the whole class.
    pub(super) fn time_class(&self, class: usize, rng: &mut Rng, stop: &Stop) -> Result<f64, Stopped> {
        const MOST_ROW_SETS: usize = 6;
        let tuned = &self.classes[class];
        if tuned.class.n < 2 {
            return Ok(0.0);
        }
        let reach = |leader| tuned.class.reach(Parity::Even, leader);
        let cells_of = |leader| (tuned.cells(leader, 0) * reach(leader)) as u64;
        let class_cells: u64 = tuned.leaders.iter().map(|&leader| cells_of(leader)).sum();
        let mut ticket = rng.u64(..class_cells);
        let chosen = tuned
            .leaders
            .iter()
            .take_while(|&&leader| ticket.checked_sub(cells_of(leader)).map(|rest| ticket = rest).is_some())
            .count();
        let leader = tuned.leaders[chosen];
        let band = self.bands.iter().find(|band| band.class == class && band.leaders.contains(&chosen));
        let band = OpenBand::new(tuned, band.expect("the bands cover the leaders"), &self.workspaces);
        let place = band.random_place(leader, rng);

        // What is made once for many patches is charged in equal shares.
        let chunks = |colour| band.sliced_chunks(colour).len() as f64;
        let heavy = tuned.heavy_colour();
        let inner_patches = |colour| if colour == heavy { chunks(1 - heavy) } else { 1.0 };
        let mut slicing = 0.0;
        let slices = [0, 1].map(|colour| {
            let start = Instant::now();
            let slices = band.make_slices(place.part(colour));
            let uses = if tuned.keeps_slices {
                reach(leader) as f64 * chunks(1 - colour)
            } else {
                inner_patches(colour)
            };
            slicing += start.elapsed().as_secs_f64() / uses;
            slices
        });
        self.workspaces.with(|workspace| {
            let (mut seconds, mut cells) = (0.0, 0);
            for _ in 0..MOST_ROW_SETS {
                let even_rows = rng.usize(..reach(leader));
                let tiles_using =
                    band.tiles.iter().filter(|tile| even_rows < reach(tile[tile.len() - 1])).count();
                for colour in 0..2 {
                    let start = Instant::now();
                    workspace.walk(
                        tuned,
                        colour,
                        even_rows,
                        band.sliced_chunks(1 - colour)[place.chunks[1 - colour]].clone(),
                    );
                    seconds +=
                        start.elapsed().as_secs_f64() / (tiles_using as f64 * inner_patches(1 - colour));
                }
                let (patch, start) = (band.patch(place.tile, even_rows, place.chunks), Instant::now());
                workspace.count(tuned, &patch, slices.each_ref(), stop)?;
                seconds += start.elapsed().as_secs_f64() + slicing;
                cells += patch.cells(tuned);
                if seconds > 0.05 {
                    break;
                }
            }
            Ok(seconds / cells as f64 * class_cells as f64)
        })
    }

    /// A random cell of a piece, with solutions if its patch has any: a board with every square
    /// outside the cell blocked, and the kernels' count for it.
    pub(super) fn sample_cell(
        &self,
        piece: u64,
        rng: &mut Rng,
        stop: &Stop,
    ) -> Result<Option<(Board, u128)>, Stopped> {
        let Some(band) = self.bands.iter().find(|band| band.pieces.contains(&piece)) else { return Ok(None) };
        let (tuned, even_rows) = (&self.classes[band.class], (piece - band.pieces.start) as usize);
        let leaders =
            tuned.leaders[band.leaders.clone()].iter().filter(|&&leader| tuned.cells(leader, even_rows) > 0);
        let Some(&leader) = rng.choice(leaders.collect::<Vec<_>>()).filter(|_| tuned.class.n >= 2) else {
            return Ok(None);
        };
        let band = OpenBand::new(tuned, band, &self.workspaces);
        let place = band.random_place(leader, rng);
        let patch = band.patch(place.tile, even_rows, place.chunks);
        self.workspaces.with(|workspace| {
            for colour in 0..2 {
                workspace.walk(
                    tuned,
                    colour,
                    even_rows,
                    band.sliced_chunks(1 - colour)[place.chunks[1 - colour]].clone(),
                );
                workspace.fill_table(tuned, colour, &patch, &band.make_slices(place.part(colour)), stop)?;
            }
            let in_tile = patch.tile.partition_point(|&other| other < leader);
            let [even, odd] = [Parity::Even, Parity::Odd].map(|parity| patch.in_reach(tuned, parity, leader));
            let [white, black] = &workspace.tables;
            let counts = |&(e, o): &(usize, usize)| [white.row(in_tile, o)[e], black.row(in_tile, e)[o]];
            let mut places: Vec<_> =
                (0..even.len()).flat_map(|e| (0..odd.len()).map(move |o| (e, o))).collect();
            rng.shuffle(&mut places);
            let (e, o) = *places.iter().find(|place| !counts(place).contains(&0)).unwrap_or(&places[0]);
            let cell = Cell {
                even_rows,
                odd_rows: leader,
                even_columns: even.start + e,
                odd_columns: odd.start + o,
            };
            let [w, b] = counts(&(e, o));
            Ok(Some((board_of(tuned, cell), exact_dot_product(tuned, cell, &[w], &[b], stop)?)))
        })
    }
}

/// The board whose solutions are those of one cell.
fn board_of(tuned: &TunedClass, cell: Cell) -> Board {
    let n = tuned.class.n;
    let white_lines = |even: usize, odd: usize| -> u32 {
        let lines = |parity: Parity, set: usize| {
            tuned.class.sets(parity)[set].lines().map(move |i| 1 << parity.position(n, i))
        };
        lines(Parity::Even, even).chain(lines(Parity::Odd, odd)).sum()
    };
    let (rows, columns) =
        (white_lines(cell.even_rows, cell.odd_rows), white_lines(cell.even_columns, cell.odd_columns));
    Board::with_blocked(n, |row, column| {
        let is_white = (row + column).is_multiple_of(2);
        (rows >> row & 1 == 1) != is_white || (columns >> column & 1 == 1) != is_white
    })
}
