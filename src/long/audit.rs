//! Counts recorded pieces again, by another route than the one that made them.

use super::gather::Gathered;
use crate::cancel::Stop;
use crate::engine::{Plan, Route};
use crate::run::{Driver, Ledger, OnProgress, PieceState};
use crate::{Cancel, Counter, Engine, Error, Simd, Stage};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// The most cells that the other engine checks.
const CELLS: usize = 16;

pub(crate) enum Finding<'a> {
    WrongRecord {
        path: &'a Path,
        piece: u64,
        recorded: u128,
        recounted: u128,
    },
    /// The engines disagree on one cell of a piece, so one of them, or this machine, is faulty.
    WrongCell {
        piece: u64,
        split: u128,
        search: u128,
    },
}

pub(crate) struct Audit<'a> {
    gathered: &'a Gathered<'a>,
    rng: Mutex<fastrand::Rng>,
    /// In order.
    chosen: Vec<u64>,
    findings: Mutex<Vec<Finding<'a>>>,
}

impl<'a> Audit<'a> {
    /// An audit of `sample` random records, or of all.
    pub(crate) fn new(gathered: &'a Gathered<'a>, sample: Option<usize>, seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut chosen: Vec<u64> = gathered.entries.iter().map(|entry| entry.piece).collect();
        rng.shuffle(&mut chosen);
        chosen.truncate(sample.unwrap_or(usize::MAX));
        chosen.sort_unstable();
        Self { gathered, rng: Mutex::new(rng), chosen, findings: Mutex::default() }
    }

    pub(crate) fn records(&self) -> usize {
        self.chosen.len()
    }

    /// Runs in the current pool. Returns how many cells the other engine checked.
    pub(crate) fn run(
        &self,
        simd: Simd,
        cancel: &Cancel,
        on_progress: Option<&mut OnProgress>,
    ) -> Result<usize, Error> {
        let header = &self.gathered.header;
        Driver::new(&*header.plan(simd, Route::Other)?, self, cancel)?.run(Stage::Count, on_progress)?;
        self.check_cells(&*header.plan(simd, Route::Fastest)?, simd, cancel)
    }

    pub(super) fn check_cells(&self, plan: &dyn Plan, simd: Simd, cancel: &Cancel) -> Result<usize, Error> {
        let mut rng = self.rng.lock().unwrap_or_else(PoisonError::into_inner);
        let mut pieces = self.chosen.clone();
        rng.shuffle(&mut pieces);
        let mut checked = 0;
        for piece in pieces.into_iter().take(CELLS) {
            let Some((board, split)) = plan.sample_board(piece, &mut rng, &Stop::new(cancel))? else {
                continue;
            };
            let counter =
                Counter::new(board.size()).board(board).engine(Engine::Search).simd(simd).cancel_with(cancel);
            let search = counter.run()?.solutions;
            if search != split {
                self.report(Finding::WrongCell { piece, split, search });
            }
            checked += 1;
        }
        Ok(checked)
    }

    fn report(&self, finding: Finding<'a>) {
        self.findings.lock().unwrap_or_else(PoisonError::into_inner).push(finding);
    }

    pub(crate) fn into_findings(self) -> Vec<Finding<'a>> {
        self.findings.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ledger for Audit<'_> {
    fn state(&self, piece: u64) -> PieceState {
        if self.chosen.binary_search(&piece).is_ok() { PieceState::Wanted } else { PieceState::Elsewhere }
    }

    fn record(&self, piece: u64, recounted: u128) -> Result<(), Error> {
        if let Some(entry) = self.gathered.find(piece).filter(|entry| entry.subtotal != recounted) {
            self.report(Finding::WrongRecord {
                path: &self.gathered.paths[entry.file],
                piece,
                recorded: entry.subtotal,
                recounted,
            });
        }
        Ok(())
    }
}
