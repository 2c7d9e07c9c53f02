//! A band that is being counted. It holds the slices that threads share, and loops over the patches of
//! each piece.

use super::super::cut::Band;
use super::super::kernel::{Kernel, Slices, Workspace};
use super::super::sum::Parity::Odd;
use super::super::sum::{Cells, Colour, Columns, Rows, Span};
use super::tiling::Tiling;
use super::tuning::TunedClass;
use crate::cancel::{Stop, Stoppable};
use crate::engine::{Group, Outcome};
use crate::simd::Vector;
use itertools::{Itertools, iproduct};
use parking_lot::Mutex;
use std::sync::Arc;

/// Workspaces that no thread is using. Reusing them spares every piece its page faults.
pub type Workspaces<V> = Mutex<Vec<Workspace<V>>>;

pub struct OpenBand<'a, V> {
    pub(super) tuned: &'a TunedClass,
    pub(super) band: &'a Band,
    pub(super) tiling: Tiling,
    idle: &'a Workspaces<V>,
    /// The Ro of each tile.
    pub(super) rows: Vec<Span<Rows>>,
    /// The chunks of even column sets, and the chunks of odd ones.
    pub(super) chunks: [Vec<Span<Columns>>; 2],
    /// Each colour's slices, ordered by chunk and then by Ro. They are empty if the band keeps none.
    kept: [Vec<Arc<Slices<'a, V>>>; 2],
}

impl<'a, V: Vector> OpenBand<'a, V> {
    pub fn new(tuned: &'a TunedClass, band: &'a Band, tiling: Tiling, idle: &'a Workspaces<V>) -> Self {
        let (rows, chunks) = (tiling.tiles(tuned, band.cells), tiling.chunks(band.cells));
        let open = Self { tuned, band, tiling, idle, rows, chunks, kept: Default::default() };
        let kept = Colour::BOTH.map(|colour| {
            let tiles =
                iproduct!(&open.chunks[colour.slices()], &open.rows).take_while(|_| tiling.keeps_slices);
            tiles.map(|(&chunk, &rows)| Arc::new(open.unmade(colour, rows, chunk))).collect()
        });
        Self { kept, ..open }
    }

    /// Does `work` in a workspace that has no credit yet.
    pub fn with_workspace<R>(&self, work: impl FnOnce(&mut Workspace<V>) -> R) -> R {
        let spare = self.idle.lock().pop();
        let mut workspace = spare.unwrap_or_else(Workspace::new);
        workspace.accounts.squares = vec![0; self.tuned.class.n.pow(2)];
        let result = work(&mut workspace);
        self.idle.lock().push(workspace);
        result
    }

    /// A colour's slices for a tile, with none of their parts made yet.
    pub(super) fn unmade(&self, colour: Colour, rows: Span<Rows>, chunk: Span<Columns>) -> Slices<'a, V> {
        let widest = Span::new(0..self.tiling.column_sets[colour.walks()]);
        let cells = self.band.cells.with_rows(Odd, rows).with_columns(colour.slices(), chunk);
        self.tuned.slices(colour, cells.with_columns(colour.walks(), widest))
    }

    /// The finished slices of a tile, given the places of its Ro in `rows` and of its chunk in `chunks`.
    fn slices(&self, colour: Colour, tile: [usize; 2], stop: &Stop) -> Stoppable<Arc<Slices<'a, V>>> {
        let [rows, chunk] = tile;
        let make = || Arc::new(self.unmade(colour, self.rows[rows], self.chunks[colour.slices()][chunk]));
        let slices = self.kept[colour].get(chunk * self.rows.len() + rows).map_or_else(make, Arc::clone);
        (0..slices.parts()).try_for_each(|part| stop.poll().map(|()| slices.prepare(part)))?;
        Ok(slices)
    }

    /// Lists a colour's walk. A count by square always needs it in the sparse kernel's form.
    pub(super) fn walk(&self, workspace: &mut Workspace<V>, colour: Colour, cells: Cells) {
        let (sides, kernel) = (&self.tuned.colours[colour], self.tuned.kernels[colour]);
        workspace.walk(sides, kernel, cells);
        if self.tuned.with_squares && kernel == Kernel::Dense {
            workspace.walk(sides, Kernel::Sparse, cells);
        }
    }

    fn count(&self, workspace: &mut Workspace<V>, piece: u64, stop: &Stop) -> Stoppable<Outcome> {
        let (tuned, piece) = (self.tuned, self.band.cells_of(piece));
        let (heavy, light) = (tuned.heavy(), tuned.heavy().other());
        // A walk serves every tile, unless each tile has to be made and dropped in its turn.
        let tiles: Vec<usize> = (0..self.rows.len()).collect();
        let mut subtotal = 0;
        for tiles in tiles.chunks(if self.tiling.keeps_slices { tiles.len() } else { 1 }) {
            for (outer, &chunk) in self.chunks[heavy.slices()].iter().enumerate() {
                let cells = piece.with_columns(heavy.slices(), chunk);
                self.walk(workspace, light, cells);
                let heavy_slices = tiles.iter().map(|&tile| self.slices(heavy, [tile, outer], stop));
                let heavy_slices: Vec<_> = heavy_slices.try_collect()?;
                for (inner, &chunk) in self.chunks[light.slices()].iter().enumerate() {
                    let cells = cells.with_columns(light.slices(), chunk);
                    self.walk(workspace, heavy, cells);
                    for (&tile, heavy_slices) in tiles.iter().zip(&heavy_slices) {
                        let cells = cells.with_rows(Odd, self.rows[tile]);
                        if tuned.class.trimmed(cells).len() > 0 {
                            let slices = [&**heavy_slices, &*self.slices(light, [tile, inner], stop)?];
                            subtotal += workspace.count(tuned.patch(cells), slices, stop)?;
                        }
                    }
                }
            }
        }
        let eighths = |square| tuned.class.eighths(&workspace.accounts.squares, square);
        Ok(Outcome { subtotal, eighths: (0..tuned.detail.len(tuned.class.n)).map(eighths).collect() })
    }
}

impl<V: Vector> Group for OpenBand<'_, V> {
    fn parts(&self) -> usize {
        self.kept.iter().flatten().map(|slices| slices.parts()).sum()
    }

    fn prepare(&self, mut part: usize) {
        for slices in self.kept.iter().flatten() {
            let Some(later) = part.checked_sub(slices.parts()) else { return slices.prepare(part) };
            part = later;
        }
    }

    fn outcome(&self, piece: u64, stop: &Stop) -> Stoppable<Outcome> {
        self.with_workspace(|workspace| self.count(workspace, piece, stop))
    }
}
