//! `nqueens audit`

use crate::failure::Failure;
use crate::options::{Hardware, Judged, seed};
use crate::output::progress::Gauge;
use crate::output::units::{grouped, plural};
use crate::output::{Block, Printable, note};
use crate::signals::Signals;
use nqueens::{Audit, Checkpoints, Engine, Error, Finding};
use serde_json::{Value, json};
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The checkpoints of one count
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Recount K records, chosen at random [default: all]
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    sample: Option<NonZeroUsize>,
    /// Repeat the choices of an earlier audit [default: new ones]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    judged: Judged,
    #[command(flatten)]
    hardware: Hardware,
}

struct Verdict {
    n: u32,
    engine: Engine,
    pieces: u64,
    records: u64,
    seed: u64,
    audit: Audit,
}

pub(crate) fn run(arguments: &Arguments, signals: &Signals) -> Result<(), Failure> {
    let (files, hardware) = (Checkpoints::read(&arguments.files)?, &arguments.hardware);
    let (n, engine, pieces, records) = (files.n(), files.engine(), files.pieces(), files.records());
    let damage: Vec<_> = files.damage().cloned().collect();
    let (seed, cancel) = (seed(arguments.seed), signals.catch());
    let gauge = Gauge::new(hardware.workers.progress, "; --sample recounts only some records");
    let files =
        files.simd(hardware.simd).cancel_with(cancel).on_progress(move |progress| gauge.count(n, progress));
    let audit = hardware.pool()?.install(|| files.audit(arguments.sample.map(NonZeroUsize::get), seed))?;

    for damage in
        damage.into_iter().filter(|damage| !audit.findings.contains(&Finding::Damaged(damage.clone())))
    {
        note(format_args!("warning: {damage}: it is ignored, since its shard lacks no piece"));
    }
    let verdict = Verdict { n, engine, pieces, records, seed, audit };
    arguments.judged.format.print(&verdict)?;
    match verdict.audit.findings[..] {
        [] => Ok(()),
        _ if cancel.is_cancelled() => Err(Error::Cancelled.into()),
        _ => Err(Failure::ALREADY_REPORTED),
    }
}

impl Printable for Verdict {
    fn document(&self) -> Value {
        let fault = |finding: &Finding| {
            let (file, piece) = match finding {
                Finding::WrongRecord { path, piece, .. } => (Some(path), Some(piece)),
                Finding::WrongCell { piece, .. } => (None, Some(piece)),
                Finding::Damaged(damage) => (Some(&damage.path), None),
                _ => (None, None),
            };
            json!({"file": file.map(|path| path.to_string_lossy()), "piece": piece, "cause": finding.to_string()})
        };
        json!({
            "passed": self.audit.findings.is_empty(), "n": self.n, "engine": self.engine.to_string(),
            "pieces": self.pieces, "records": self.records, "recounted": self.audit.recounted,
            "cells": self.audit.cells, "seed": self.seed.to_string(),
            "faults": self.audit.findings.iter().map(fault).collect::<Value>(),
        })
    }

    fn blocks(&self) -> Vec<Block> {
        let Self { pieces, records, seed, ref audit, .. } = *self;
        let route = match self.engine {
            Engine::Split => format!(
                "with the two kernels exchanged, and checked {} with the search engine",
                plural(audit.cells, "cell")
            ),
            _ => "with rows and columns exchanged".to_owned(),
        };
        let mut lines: Vec<String> =
            audit.findings.iter().map(|finding| format!("FAIL  {finding}")).collect();
        lines.push(format!(
            "Recounted {} of {} {route} (--seed {seed}).",
            grouped(audit.recounted),
            plural(records as usize, "record")
        ));
        let lacking = format!(
            "It does not prove a total: these files lack {} of the {} pieces.",
            grouped(pieces - records),
            grouped(pieces)
        );
        let passed = audit.findings.is_empty();
        let sentences = [
            (!passed, "FAIL: delete any wrong record's line, and resume that checkpoint to count it again."),
            (passed, "PASS: a second route gives the same subtotal for each record that was recounted."),
            (
                passed && audit.recounted < records,
                "This does not prove the records outside the sample: one wrong record would spoil the total.",
            ),
            (passed && records < pieces, &lacking),
            (
                passed,
                "It does not prove what both routes share: how the count is cut into pieces, and their weights.",
            ),
        ];
        lines.extend(
            sentences.into_iter().filter(|(applies, _)| *applies).map(|(_, sentence)| sentence.to_owned()),
        );
        vec![Block::Lines(lines)]
    }
}
