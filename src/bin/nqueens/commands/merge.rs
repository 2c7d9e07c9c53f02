//! `nqueens merge`

use super::count::{Style, Total};
use crate::failure::{Failure, MISSING, Outcome};
use crate::output::units::{grouped, percent_done};
use crate::output::{Format, note, print, progress::Gauge};
use crate::{options::Hardware, signals};
use itertools::Itertools;
use nqueens::{Error, Shard, ShardState, Status};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The checkpoints of one count
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Also count up to rotation and reflection, and the symmetric solutions
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    hardware: Hardware,
}

pub(crate) fn run(arguments: &Arguments) -> Outcome {
    let (files, format) = (super::status::read(&arguments.files)?, arguments.style.format());
    if format == Format::Bare && arguments.unique {
        note("note: -q prints only the number of solutions: leave it out to see --unique");
    }
    let (n, gauge) = (files.n(), Gauge::new(arguments.hardware.workers.progress, ""));
    let files = files.unique(arguments.unique).cancel_with(signals::catch());
    let merged = arguments.hardware.pool()?.install(|| files.on_progress(|it| gauge.count(n, it)).merge());
    if let Err(Error::Incomplete { missing, shards, status, .. }) = &merged {
        // The exit status says what matters, even if nobody reads this.
        (format == Format::Json).then(|| super::status::print(status, format));
        let (done, missing) = (percent_done(status.done), grouped(missing));
        let cause = format!("no total: {done} of the work is done, and {missing} pieces are missing");
        return Err(Failure::new(MISSING, format!("{cause}; {}", advice(shards, status))));
    }
    let total = Total { is_merged: true, ..Total::new(merged)? };
    Failure::unless(total.passed).and(print(format.render(&total)))
}

/// How to get the `unfinished` shards, which are all of one K.
fn advice(unfinished: &[Shard], status: &Status) -> String {
    let running = status.shards.iter().filter(|it| it.state == ShardState::Running).map(|it| it.shard);
    let running = running.collect_vec();
    let idle = unfinished.iter().copied().filter(|shard| !running.contains(shard)).collect_vec();
    let count = match unfinished.first().map_or(1, |shard| shard.count()) {
        1 if idle.is_empty() => return "this count is still running".to_owned(),
        1 => return "this count has no shards, so resume it with the command that started it".to_owned(),
        count => count,
    };
    let runs = idle.chunk_by(|a, b| a.index() + 1 == b.index());
    let array =
        runs.map(|run| [run[0], run[run.len() - 1]].map(Shard::index).iter().dedup().join("-")).join(",");
    let slurm = format!("(with Slurm, --array={array} and --shard auto/{count})");
    let is_mixed = status.shards.iter().any(|status| status.shard.count() != count);
    let rename = "a file of another K cannot take them, so for those without a file use a new name, such as";
    let sentences = [
        (!running.is_empty()).then(|| format!("these shards are still running: {}", named(&running))),
        (!idle.is_empty()).then(|| format!("run these shards again: {} {slurm}", named(&idle))),
        (is_mixed && !idle.is_empty()).then(|| format!("{rename} --checkpoint '{{shard}}-of-{count}.ckpt'")),
    ];
    sentences.iter().flatten().join("; ")
}

fn named(shards: &[Shard]) -> String {
    const NAMED: usize = 20;
    let more = (shards.len() > NAMED).then(|| format!("and {} more", shards.len() - NAMED));
    shards.iter().take(NAMED).map(Shard::to_string).chain(more).join(" ")
}
