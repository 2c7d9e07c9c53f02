//! `nqueens status`

use crate::failure::Outcome;
use crate::options::Judged;
use crate::output::units::{percent_done, time};
use crate::output::{Block, Cell, Format, Table, note};
use itertools::Itertools;
use nqueens::{Checkpoints, Error, Status};
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The checkpoints of one count
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    judged: Judged,
}

pub(crate) fn run(arguments: &Arguments) -> Outcome {
    print(&read(&arguments.files)?.status()?, arguments.judged.format)
}

/// Reads checkpoints, and warns of any damage.
pub(super) fn read(files: &[PathBuf]) -> Result<Checkpoints<'static>, Error> {
    let files = Checkpoints::read(files)?;
    files.damage().for_each(|damage| note(format_args!("warning: {damage}: it is ignored")));
    Ok(files)
}

#[rustfmt::skip]
pub(super) fn print(status: &Status, format: Format) -> Outcome {
    let shards = || status.shards.iter();
    let table = Table::default()
        .data("shard", shards().map(|shard| Cell::text(shard.shard))).titled("shard")
        .data("state", shards().map(|shard| Cell::text(shard.state))).titled("state").left()
        .data("done", shards().map(|shard| Cell::new(shard.done, percent_done(shard.done)))).titled("done")
        .data("seconds", shards().map(|shard| shard.elapsed)).titled("time")
        .data("remaining_seconds", shards().map(|shard| shard.remaining)).titled("remaining");
    let document = json!({
        "n": status.n, "complete": status.complete, "done": status.done, "seconds": status.elapsed.as_secs_f64(),
        "remaining_seconds": status.remaining.map(|left| left.as_secs_f64()), "shards": table.objects().collect_vec(),
    });
    format.either(&[Block::Table(table), Block::Facts(facts(status))], || document)
}

fn facts(status: &Status) -> Vec<(&'static str, String)> {
    let states = status.shards.iter().map(|shard| shard.state).sorted_by_key(|&state| state as u8);
    let states = states.dedup_with_count().map(|(shards, state)| format!("{shards} {state}")).join(", ");
    let longest = status.shards.iter().filter_map(|shard| shard.remaining).max();
    let remaining = match [status.remaining, longest].map(|left| left.map(|left| time(left.as_secs_f64()))) {
        _ if status.complete => "nothing: `nqueens merge` gives the total".to_owned(),
        [Some(sum), Some(longest)] if sum != longest => {
            format!("{sum} in all, or {longest} if the shards run side by side")
        }
        [sum, _] => sum.unwrap_or("unknown until a piece has finished".to_owned()),
    };
    let (done, elapsed) = (percent_done(status.done), time(status.elapsed.as_secs_f64()));
    let done = format!("{done} of N = {}, in {elapsed}", status.n);
    vec![("shards", states), ("done", done), ("remaining", remaining)]
}
