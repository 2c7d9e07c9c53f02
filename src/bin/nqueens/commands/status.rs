//! `nqueens status`

use crate::failure::Failure;
use crate::options::Judged;
use crate::output::units::{percent_done, time};
use crate::output::{Block, Cell, Printable, Table, note};
use nqueens::{Checkpoints, Error, ShardState, Status};
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The checkpoints of one count
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    judged: Judged,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    Ok(arguments.judged.format.print(&read(&arguments.files)?.status()?)?)
}

/// Reads checkpoints, and warns of any damage.
pub(super) fn read(files: &[PathBuf]) -> Result<Checkpoints<'static>, Error> {
    let warn = |files: &Checkpoints| {
        files.damage().for_each(|damage| note(format_args!("warning: {damage}: it is ignored")))
    };
    Checkpoints::read(files).inspect(warn)
}

impl Printable for Status {
    #[rustfmt::skip]
    fn table(&self) -> Table {
        let shards = || self.shards.iter();
        Table::default()
            .data("shard", shards().map(|shard| Cell::text(shard.shard))).titled("shard")
            .data("state", shards().map(|shard| Cell::text(shard.state))).titled("state").left()
            .data("done", shards().map(|shard| Cell::Worded(shard.done.into(), percent_done(shard.done)))).titled("done")
            .data("seconds", shards().map(|shard| shard.elapsed)).titled("time")
            .data("remaining_seconds", shards().map(|shard| shard.remaining)).titled("remaining")
    }

    fn blocks(&self) -> Vec<Block> {
        let in_state = |state| (self.shards.iter().filter(|shard| shard.state == state).count(), state);
        let states =
            [ShardState::Done, ShardState::Running, ShardState::Stopped, ShardState::Missing].map(in_state);
        let states: Vec<_> = states
            .iter()
            .filter(|state| state.0 > 0)
            .map(|(shards, state)| format!("{shards} {state}"))
            .collect();
        let longest = self.shards.iter().filter_map(|shard| shard.remaining).max();
        let remaining = match [self.remaining, longest].map(|left| left.map(|left| time(left.as_secs_f64())))
        {
            _ if self.complete => "nothing: `nqueens merge` gives the total".to_owned(),
            [Some(sum), Some(longest)] if sum != longest => {
                format!("{sum} in all, or {longest} if the shards run side by side")
            }
            [sum, _] => sum.unwrap_or("unknown until a piece has finished".to_owned()),
        };
        let done =
            format!("{} of N = {}, in {}", percent_done(self.done), self.n, time(self.elapsed.as_secs_f64()));
        let facts = vec![("shards", states.join(", ")), ("done", done), ("remaining", remaining)];
        vec![Block::Table(self.table()), Block::Facts(facts)]
    }

    fn document(&self) -> Value {
        json!({
            "n": self.n, "complete": self.complete, "done": self.done, "seconds": self.elapsed.as_secs_f64(),
            "remaining_seconds": Cell::from(self.remaining).json(), "shards": self.table().objects().collect::<Value>(),
        })
    }
}
