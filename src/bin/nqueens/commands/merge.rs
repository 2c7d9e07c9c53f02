//! `nqueens merge`

use super::count::{Style, Total};
use crate::failure::Failure;
use crate::options::Hardware;
use crate::output::progress::Gauge;
use crate::output::units::{grouped, percent_done};
use crate::output::{Format, note};
use crate::signals::Signals;
use nqueens::{Checkpoints, Error, Shard, ShardState, Status};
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

pub(crate) fn run(arguments: &Arguments, signals: &Signals) -> Result<(), Failure> {
    let (files, format) = (super::status::read(&arguments.files)?, arguments.style.format());
    if format == Format::Bare && arguments.unique {
        note("note: -q prints only the number of solutions: leave it out to see --unique");
    }
    let (n, gauge) = (files.n(), Gauge::new(arguments.hardware.workers.progress, ""));
    let files: Checkpoints = files.unique(arguments.unique).cancel_with(signals.catch());
    let merged = arguments
        .hardware
        .pool()?
        .install(|| files.on_progress(move |progress| gauge.count(n, progress)).merge());
    if let Err(Error::Incomplete { missing, shards, status, .. }) = &merged {
        if format == Format::Json {
            // The exit status says what matters, even if nobody reads this.
            _ = format.print(&**status);
        }
        let (done, missing, advice) = (percent_done(status.done), grouped(*missing), advice(shards, status));
        return Err(Failure::Missing(format!(
            "no total: {done} of the work is done, and {missing} pieces are missing; {advice}"
        )));
    }
    let mut total = Total::new(merged)?;
    total.is_merged = true;
    let printed = format.print(&total);
    if total.passed { Ok(printed?) } else { Err(Failure::ALREADY_REPORTED) }
}

/// How to get the `unfinished` shards, which are all of one K.
fn advice(unfinished: &[Shard], status: &Status) -> String {
    let running = status.shards.iter().filter(|shard| shard.state == ShardState::Running);
    let running: Vec<Shard> = running.map(|status| status.shard).collect();
    let idle: Vec<Shard> = unfinished.iter().copied().filter(|shard| !running.contains(shard)).collect();
    let count = unfinished.first().map_or(1, |shard| shard.count());
    let runs = idle.chunk_by(|a, b| a.index() + 1 == b.index()).map(|run| match run {
        [first, .., last] => format!("{}-{}", first.index(), last.index()),
        _ => run[0].index().to_string(),
    });
    let array = runs.collect::<Vec<_>>().join(",");
    let is_mixed = status.shards.iter().any(|status| status.shard.count() != count);
    let sentences = [
        (count == 1 && idle.is_empty(), "this count is still running".to_owned()),
        (
            count == 1 && !idle.is_empty(),
            "this count has no shards, so resume it with the command that started it".to_owned(),
        ),
        (count > 1 && !running.is_empty(), format!("these shards are still running: {}", named(&running))),
        (
            count > 1 && !idle.is_empty(),
            format!(
                "run these shards again: {} (with Slurm, --array={array} and --shard auto/{count})",
                named(&idle)
            ),
        ),
        (
            is_mixed && !idle.is_empty(),
            format!(
                "a file of another K cannot take them, so for those without a file use a new name, such as \
             --checkpoint '{{shard}}-of-{count}.ckpt'"
            ),
        ),
    ];
    sentences
        .into_iter()
        .filter_map(|(applies, sentence)| applies.then_some(sentence))
        .collect::<Vec<_>>()
        .join("; ")
}

fn named(shards: &[Shard]) -> String {
    const NAMED: usize = 20;
    let more = (shards.len() > NAMED).then(|| format!("and {} more", shards.len() - NAMED));
    shards.iter().take(NAMED).map(Shard::to_string).chain(more).collect::<Vec<_>>().join(" ")
}
