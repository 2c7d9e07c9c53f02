//! `nqueens bench --simulate`

use super::other_load::{load_warning, with_other_load};
use super::{Machine, command, machine::Fact};
use crate::output::units::{grouped, percent, plural, time};
use crate::output::{Block, Printable, Table, note};
use itertools::Itertools;
use nqueens::internal::{default_threads, thread_pool};
use nqueens::{Engine, Error, Simd, bench::Recording, table::Sequence};
use serde_json::{Value, json};

pub(super) struct Simulation {
    facts: Vec<Fact>,
    /// Threads, the seconds of a pass on so many, and their efficiency.
    replays: Vec<(usize, f64, f64)>,
}

pub(super) fn run(n: u32, engine: Engine, simd: Simd, cores: &[usize]) -> Result<Simulation, Error> {
    let (pool, most) = (thread_pool(default_threads()?)?, cores.iter().copied().fold(1, usize::max));
    let record = || pool.install(|| Recording::new(n, engine, simd, most, crate::signals::catch()));
    let (recording, load) = with_other_load(record);
    let ref recording @ Recording { solutions, engine, .. } = recording?;
    load_warning(load, pool.current_num_threads()).inspect(|warning| note(format!("warning: {warning}")));
    let seconds = |threads| recording.replay(threads).as_secs_f64();
    let (alone, replays) = (seconds(1), cores.iter().map(|&threads| (threads, seconds(threads))));
    let replays = replays.map(|(threads, it)| (threads, it, alone / it / threads as f64)).collect_vec();

    let check = Sequence::All.term(n).map(|term| format!(", which matches {}", term.source));
    let mut facts = Machine::describe(simd).facts([]);
    let pieces = plural(recording.pieces(), "piece");
    facts.push(("command", command(engine, n, simd, &format!("--simulate {}", cores.iter().join(",")))));
    facts.push(("counted", format!("{} solutions{}", grouped(solutions), check.unwrap_or_default())));
    facts.push(("measured", format!("{pieces} and their set-up, {} in all", time(alone))));
    for &(threads, seconds, efficiency) in &replays {
        let (time, threads) = (time(seconds), plural(threads, "thread"));
        facts.push(("SIMULATED", format!("{time} on {threads}: efficiency {}", percent(efficiency))));
    }
    Ok(Simulation { facts, replays })
}

impl Printable for Simulation {
    fn table(&self) -> Table {
        let table = Table::default().data("threads", self.replays.iter().map(|replay| replay.0));
        let table = table.data("seconds", self.replays.iter().map(|replay| json!(replay.1)));
        table.data("efficiency", self.replays.iter().map(|replay| json!(replay.2)))
    }

    fn document(&self) -> Value {
        json!({"simulated": self.table().objects().collect::<Value>()})
    }

    fn blocks(&self) -> Vec<Block> {
        vec![Block::Facts(self.facts.clone())]
    }
}
