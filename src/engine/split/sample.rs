//! Random patches of the sum: timed for estimates, and opened up for audits.

use super::Split;
use super::class::Cell;
use super::group::{OpenBand, Part};
use super::lattice::Parity;
use super::patch::{Patch, Workspace, exact_dot_product};
use super::slices::Slices;
use super::tuning::TunedClass;
use crate::Board;
use crate::cancel::{Stop, Stopped};
use crate::simd::Vector;
use fastrand::Rng;
use std::time::Instant;

/// The tile and the chunks that hold a random cell of one leader, each cell as likely as any other.
struct Spot<'a, V> {
    band: OpenBand<'a, V>,
    tile: usize,
    /// The chunk that each colour slices.
    chunks: [usize; 2],
}

impl<'a, V: Vector> Spot<'a, V> {
    fn random(band: OpenBand<'a, V>, leader: usize, rng: &mut Rng) -> Self {
        let chunks = [0, 1].map(|colour| {
            let parity = band.tuned.colours[colour].sliced.column_parity;
            let set = rng.usize(..band.tuned.class.reach(parity, leader));
            band.sliced_chunks(colour).partition_point(|chunk| chunk.end <= set)
        });
        Self { tile: band.tiles.partition_point(|tile| tile[tile.len() - 1] < leader), chunks, band }
    }

    fn slices(&self, colour: usize) -> Slices<V> {
        self.band.make_slices(Part { colour, chunk: self.chunks[colour], tile: self.tile })
    }

    fn walk(&self, workspace: &mut Workspace<V>, colour: usize, even_rows: usize) {
        let chunk = self.band.sliced_chunks(1 - colour)[self.chunks[1 - colour]].clone();
        workspace.walk(self.band.tuned, colour, even_rows, chunk);
    }

    fn patch(&self, even_rows: usize) -> Patch<'a> {
        self.band.patch(self.tile, even_rows, self.chunks)
    }

    /// A patch of a large board takes seconds, so only one in this many of its blocks is timed.
    fn thinning(&self, even_rows: usize) -> usize {
        const MOST_CYCLES: f64 = 3e8;
        let (band, tuned) = (&self.band, self.band.tuned);
        let patches = band.sliced_chunks(0).len() * band.sliced_chunks(1).len();
        1 + (tuned.cycles(band.tiles[self.tile], even_rows) / patches as f64 / MOST_CYCLES) as usize
    }

    /// Times the patches of a few Re, out of `row_sets`. What a real count makes once for many
    /// patches is charged to them in equal shares.
    fn seconds_per_cell(
        &self,
        workspace: &mut Workspace<V>,
        row_sets: usize,
        rng: &mut Rng,
        stop: &Stop,
    ) -> Result<f64, Stopped> {
        const MOST_ROW_SETS: usize = 6;
        const ENOUGH_SECONDS: f64 = 0.05;
        let (band, tuned) = (&self.band, self.band.tuned);
        let chunks = |colour: usize| band.sliced_chunks(colour).len();
        // How many patches of a tile a piece counts before it moves on from one colour's chunk.
        let stay = |colour| if colour == tuned.heavy_colour() { chunks(1 - colour) } else { 1 };

        let (mut slicing, thinning) = (0.0, self.thinning(row_sets / 2));
        let slices = [0, 1].map(|colour| {
            let (mut slices, seconds) = timed(|| self.slices(colour));
            slicing += seconds
                / (if tuned.keeps_slices { row_sets * chunks(1 - colour) } else { stay(colour) }) as f64;
            let mut turns = (0..thinning).cycle().skip(rng.usize(..thinning));
            slices.thin(|| turns.next() == Some(0));
            slices
        });
        let (mut seconds, mut cells) = (0.0, 0);
        for _ in 0..MOST_ROW_SETS {
            let even_rows = rng.usize(..row_sets);
            let tiles =
                band.tiles.iter().filter(|tile| tuned.cells(tile[tile.len() - 1], even_rows) > 0).count();
            for colour in 0..2 {
                seconds +=
                    timed(|| self.walk(workspace, colour, even_rows)).1 / (tiles * stay(1 - colour)) as f64;
            }
            let patch = self.patch(even_rows);
            let (counted, counting) = timed(|| workspace.count(tuned, &patch, slices.each_ref(), stop));
            counted?;
            seconds += counting * thinning as f64 + slicing;
            cells += patch.cells(tuned);
            if seconds > ENOUGH_SECONDS {
                break;
            }
        }
        Ok(seconds / cells as f64)
    }
}

fn timed<R>(work: impl FnOnce() -> R) -> (R, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

impl<V: Vector> Split<V> {
    /// Times the neighbourhood of a random cell, and scales that up to the whole class.
    pub(super) fn time_class(&self, class: usize, rng: &mut Rng, stop: &Stop) -> Result<f64, Stopped> {
        let tuned = &self.classes[class];
        if tuned.class.n < 2 {
            return Ok(0.0);
        }
        let row_sets = |leader| tuned.class.reach(Parity::Even, leader);
        let mut cells = 0;
        let cells_up_to: Vec<u64> = (tuned.leaders.iter())
            .map(|&leader| {
                cells += tuned.cells(leader, 0) as u64 * row_sets(leader) as u64;
                cells
            })
            .collect();
        let cell = rng.u64(..cells);
        let chosen = cells_up_to.partition_point(|&end| end <= cell);

        let band = self.bands.iter().find(|band| band.class == class && band.leaders.contains(&chosen));
        let band = OpenBand::new(tuned, band.expect("the bands cover the leaders"), &self.workspaces);
        let (leader, spot) = (tuned.leaders[chosen], Spot::random(band, tuned.leaders[chosen], rng));
        Ok(cells as f64
            * self
                .workspaces
                .with(|workspace| spot.seconds_per_cell(workspace, row_sets(leader), rng, stop))?)
    }

    /// A random cell of a piece, with solutions if its patch has any: a board with every square
    /// outside the cell blocked, and the kernels' count for it.
    pub(super) fn sample_cell(
        &self,
        piece: u64,
        rng: &mut Rng,
        stop: &Stop,
    ) -> Result<Option<(Board, u128)>, Stopped> {
        let band = self.bands.iter().find(|band| band.pieces.contains(&piece));
        let Some(band) = band.filter(|band| self.classes[band.class].class.n >= 2) else { return Ok(None) };
        let (tuned, even_rows) = (&self.classes[band.class], (piece - band.pieces.start) as usize);
        let leaders = &tuned.leaders[band.leaders.clone()];
        let leader = leaders[rng
            .usize(leaders.partition_point(|&leader| tuned.cells(leader, even_rows) == 0)..leaders.len())];
        let spot = Spot::random(OpenBand::new(tuned, band, &self.workspaces), leader, rng);
        let patch = spot.patch(even_rows);
        let place = patch.tile.partition_point(|&other| other < leader);
        let [even, odd] = [Parity::Even, Parity::Odd].map(|parity| patch.in_reach(tuned, parity, leader));

        self.workspaces.with(|workspace| {
            for colour in 0..2 {
                spot.walk(workspace, colour, even_rows);
                workspace.fill_table(tuned, colour, &patch, &spot.slices(colour), stop)?;
            }
            let [white, black] = &workspace.tables;
            let counts = |&(e, o): &(usize, usize)| [white.row(place, o)[e], black.row(place, e)[o]];
            let mut entries: Vec<_> =
                (0..even.len()).flat_map(|e| (0..odd.len()).map(move |o| (e, o))).collect();
            rng.shuffle(&mut entries);
            let (e, o) = *entries.iter().find(|entry| !counts(entry).contains(&0)).unwrap_or(&entries[0]);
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
    let rows = white_lines(cell.even_rows, cell.odd_rows);
    let columns = white_lines(cell.even_columns, cell.odd_columns);
    Board::with_blocked(n, |row, column| {
        let is_white = (row + column).is_multiple_of(2);
        (rows >> row & 1 == 1) != is_white || (columns >> column & 1 == 1) != is_white
    })
}
