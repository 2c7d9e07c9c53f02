//! The solutions below each placement of a board's top rows, as a part of one count.

use super::Counter;
use crate::controls::Controls;
use crate::run::Job;
use crate::{Board, Branch, Progress, Report, Result, Stage, Tree};
use std::time::Instant;

impl Counter<'_> {
    /// Whether the branches are just the top row's columns, which one count gives all at once.
    pub(super) fn divides_by_column(&self) -> bool {
        self.divide == Some(1) && self.board.as_ref().is_none_or(Board::is_empty)
    }

    /// Runs the job, and adds any branches to the report.
    pub(super) fn with_branches(&self, job: &Job) -> Result<Report> {
        let Some(rows) = self.divide else { return job.run() };
        let (tree, start) = (Tree::new(job.problem.board.clone()), Instant::now());
        if self.divides_by_column() && self.n > 0 {
            let report = job.run()?;
            let columns = report.by_column.iter().chain(report.by_square.iter().flatten()).take(1).flatten();
            let branches = (0..).zip(columns).map(|(at, &solutions)| Branch { prefix: vec![at], solutions });
            return Ok(Report { branches: Some(branches.collect()), ..report });
        }
        // They come first, so that too many of them are refused before a long count.
        let Self { engine, depth, controls: Controls { simd, ref cancel, ref on_progress, .. }, .. } = *self;
        let on_share = |share| on_progress.call(Progress::steady(Stage::Branches, share, start.elapsed()));
        let branches = tree.branches(rows, simd, cancel, &on_share, |board, on_share| {
            let counter = Counter { engine, depth, ..Counter::new(self.n) }.board(board).simd(simd);
            Ok(counter.cancel_with(cancel).on_progress(|now| on_share(now.fraction)).run()?.solutions)
        })?;
        let (time, report) = (start.elapsed(), job.run()?);
        Ok(Report { branches: Some(branches), elapsed: report.elapsed.saturating_add(time), ..report })
    }
}
