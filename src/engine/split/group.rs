//! A band at work: its slices, which threads share, and the loop over a piece's patches.

use super::band::Band;
use super::class::Cell;
use super::lattice::Parity;
use super::patch::{Patch, Workspace};
use super::slices::Slices;
use super::tuning::TunedClass;
use crate::cancel::{Stop, Stopped};
use crate::engine::Group;
use crate::simd::Vector;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Workspaces that no thread is using. Reusing them spares every piece its page faults.
pub(super) struct Workspaces<V>(Mutex<Vec<Workspace<V>>>);

impl<V: Vector> Workspaces<V> {
    pub(super) fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    pub(super) fn with<R>(&self, work: impl FnOnce(&mut Workspace<V>) -> R) -> R {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut workspace = spare.unwrap_or_else(Workspace::new);
        let result = work(&mut workspace);
        idle().push(workspace);
        result
    }
}

/// One colour's slices of one tile and one chunk, each by its number.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub(super) colour: usize,
    pub(super) chunk: usize,
    pub(super) tile: usize,
}

pub(super) struct OpenBand<'a, V> {
    pub(super) tuned: &'a TunedClass,
    first_piece: u64,
    pub(super) tiles: Vec<&'a [usize]>,
    /// Of the even and of the odd column sets.
    pub(super) chunks: [Vec<Range<usize>>; 2],
    /// White's parts and then black's, chunk by chunk; or none, if the class keeps no slices.
    kept: Vec<(Part, OnceLock<Arc<Slices<V>>>)>,
    workspaces: &'a Workspaces<V>,
}

impl<'a, V: Vector> OpenBand<'a, V> {
    pub(super) fn new(tuned: &'a TunedClass, band: &Band, workspaces: &'a Workspaces<V>) -> Self {
        let leaders = &tuned.leaders[band.leaders.clone()];
        let tiles: Vec<_> = even_runs(leaders.len(), tuned.tile).map(|run| &leaders[run]).collect();
        let last = leaders[leaders.len() - 1];
        let chunks = [Parity::Even, Parity::Odd]
            .map(|parity| even_runs(tuned.class.reach(parity, last), tuned.chunk).collect());
        let mut open =
            Self { tuned, first_piece: band.pieces.start, tiles, chunks, kept: Vec::new(), workspaces };
        if tuned.keeps_slices {
            for colour in 0..2 {
                for chunk in 0..open.sliced_chunks(colour).len() {
                    open.kept.extend(
                        (0..open.tiles.len()).map(|tile| (Part { colour, chunk, tile }, OnceLock::new())),
                    );
                }
            }
        }
        open
    }

    /// The chunks that one colour slices and the other walks.
    pub(super) fn sliced_chunks(&self, colour: usize) -> &[Range<usize>] {
        &self.chunks[self.tuned.colours[colour].sliced.column_parity as usize]
    }

    pub(super) fn make_slices(&self, Part { colour, chunk, tile }: Part) -> Slices<V> {
        let walked_sets = self.sliced_chunks(1 - colour).iter().map(Range::len).max().unwrap_or(0);
        let chunk = self.sliced_chunks(colour)[chunk].clone();
        Slices::new(&self.tuned.class, &self.tuned.colours[colour], self.tiles[tile], chunk, walked_sets)
    }

    fn slices(&self, part: Part) -> Arc<Slices<V>> {
        let make = || Arc::new(self.make_slices(part));
        let chunks_before = part.colour * self.sliced_chunks(0).len() + part.chunk;
        match self.kept.get(chunks_before * self.tiles.len() + part.tile) {
            Some((_, kept)) => kept.get_or_init(make).clone(),
            None => make(),
        }
    }

    /// The patch where white slices the chunk numbered `chunks[0]`, and black `chunks[1]`.
    pub(super) fn patch(&self, tile: usize, even_rows: usize, chunks: [usize; 2]) -> Patch<'a> {
        let chunks = [1, 0].map(|colour| self.sliced_chunks(colour)[chunks[colour]].clone());
        Patch { tile: self.tiles[tile], even_rows, chunks }
    }

    fn count_patches(
        &self,
        workspace: &mut Workspace<V>,
        even_rows: usize,
        stop: &Stop,
    ) -> Result<u128, Stopped> {
        // Slices that are not kept are made here, so the larger ones belong to the outer loop.
        let heavy = self.tuned.heavy_colour();
        let light = 1 - heavy;
        let mut subtotal = 0;
        for (outer, outer_sets) in self.sliced_chunks(heavy).iter().enumerate() {
            workspace.walk(self.tuned, light, even_rows, outer_sets.clone());
            let mut heavy_slices = vec![None; self.tiles.len()];
            for (inner, inner_sets) in self.sliced_chunks(light).iter().enumerate() {
                stop.poll()?;
                workspace.walk(self.tuned, heavy, even_rows, inner_sets.clone());
                for (tile, heavy_slices) in heavy_slices.iter_mut().enumerate() {
                    let patch = self.patch(tile, even_rows, white_first(heavy, outer, inner));
                    if patch.cells(self.tuned) > 0 {
                        let heavy_slices = heavy_slices
                            .get_or_insert_with(|| self.slices(Part { colour: heavy, chunk: outer, tile }));
                        let light_slices = self.slices(Part { colour: light, chunk: inner, tile });
                        subtotal += workspace.count(
                            self.tuned,
                            &patch,
                            white_first(heavy, heavy_slices, &light_slices),
                            stop,
                        )?;
                    }
                }
            }
        }
        Ok(subtotal)
    }
}

/// Cuts `0..len` into the fewest runs of at most `most`, all of nearly one length.
fn even_runs(len: usize, most: usize) -> impl Iterator<Item = Range<usize>> {
    let runs = len.div_ceil(most);
    (0..runs).map(move |i| i * len / runs..(i + 1) * len / runs)
}

fn white_first<T>(heavy_colour: usize, heavy: T, light: T) -> [T; 2] {
    if heavy_colour == 0 { [heavy, light] } else { [light, heavy] }
}

impl<V: Vector> Group for OpenBand<'_, V> {
    fn parts(&self) -> usize {
        self.kept.len()
    }

    fn prepare(&self, part: usize) {
        self.slices(self.kept[part].0);
    }

    fn count(&self, piece: u64, stop: &Stop) -> Result<u128, Stopped> {
        let tuned = self.tuned;
        if tuned.class.n < 2 {
            // These boards have one cell, and a walked lattice without a queen for a kernel to test.
            let cell = Cell { even_rows: 0, odd_rows: 0, even_columns: 0, odd_columns: 0 };
            let pairs: u64 = tuned.colours.iter().map(|colour| colour.count_plainly(cell)).product();
            return Ok(u128::from(tuned.class.weight(cell)) * u128::from(pairs));
        }
        let even_rows = (piece - self.first_piece) as usize;
        self.workspaces.with(|workspace| self.count_patches(workspace, even_rows, stop))
    }
}
