//! `nqueens audit`

use crate::failure::{Failure, Outcome};
use crate::options::{Hardware, Judged, seed};
use crate::output::units::{grouped, plural};
use crate::output::{Block, note, progress::Gauge};
use crate::signals;
use nqueens::{Checkpoints, Engine, Finding};
use serde_json::{Value, json};
use std::{num::NonZeroUsize, path::PathBuf};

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

pub(crate) fn run(arguments: &Arguments) -> Outcome {
    let (files, hardware) = (Checkpoints::read(&arguments.files)?, &arguments.hardware);
    let (n, engine, pieces, records) = (files.n(), files.engine(), files.pieces(), files.records());
    let (damage, seed) = (Vec::from_iter(files.damage().cloned()), seed(arguments.seed));
    let gauge = Gauge::new(hardware.workers.progress, "; --sample recounts only some records");
    let files = files.simd(hardware.simd).cancel_with(signals::catch()).on_progress(|it| gauge.count(n, it));
    let audit = hardware.pool()?.install(|| files.audit(arguments.sample.map(NonZeroUsize::get), seed))?;
    for damage in damage.into_iter().filter(|it| !audit.findings.contains(&Finding::Damaged(it.clone()))) {
        note(format_args!("warning: {damage}: it is ignored, since its shard lacks no piece"));
    }

    let (passed, cells) = (audit.findings.is_empty(), plural(audit.cells, "cell"));
    let route = match engine {
        Engine::Split => format!("the two kernels exchanged, and checked {cells} with the search engine"),
        _ => "rows and columns exchanged".to_owned(),
    };
    let (recounted, all) = (grouped(audit.recounted), plural(records, "record"));
    let mut lines = Vec::from_iter(audit.findings.iter().map(|finding| format!("FAIL  {finding}")));
    lines.push(format!("Recounted {recounted} of {all} with {route} (--seed {seed})."));
    let lacking =
        format!("these files lack {} of the {} pieces.", grouped(pieces - records), grouped(pieces));
    let sample =
        "This does not prove the records outside the sample: one wrong record would spoil the total.";
    let shared =
        "It does not prove what both routes share: how the count is cut into pieces, and their weights.";
    if passed {
        lines.push("PASS: a second route gives the same subtotal for each record that was recounted.".into());
        lines.extend((audit.recounted < records).then(|| sample.to_owned()));
        lines.extend((records < pieces).then(|| format!("It does not prove a total: {lacking}")));
        lines.push(shared.to_owned());
    } else {
        lines.push(
            "FAIL: delete any wrong record's line, and resume that checkpoint to count it again.".into(),
        );
    }
    let document = json!({
        "passed": passed, "n": n, "engine": engine.to_string(), "pieces": pieces, "records": records,
        "recounted": audit.recounted, "cells": audit.cells, "seed": seed.to_string(),
        "faults": audit.findings.iter().map(fault).collect::<Value>(),
    });
    arguments.judged.format.either(&[Block::Lines(lines)], || document)?;
    if passed { Ok(()) } else { signals::poll().map_err(Failure::from).and(Failure::unless(passed)) }
}

fn fault(finding: &Finding) -> Value {
    let (file, piece) = match finding {
        Finding::WrongRecord { path, piece, .. } => (Some(path), Some(piece)),
        Finding::WrongCell { piece, .. } => (None, Some(piece)),
        Finding::Damaged(damage) => (Some(&damage.path), None),
        _ => (None, None),
    };
    json!({"file": file.map(|path| path.to_string_lossy()), "piece": piece, "cause": finding.to_string()})
}
