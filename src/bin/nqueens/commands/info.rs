//! `nqueens info`

use super::bench::Machine;
use crate::failure::Outcome;
use crate::output::units::{megabytes, plural};
use crate::output::{Block, Format, print};
use itertools::Itertools;
use nqueens::{Simd, bench::Resources};

pub(crate) fn run() -> Outcome {
    let (machine, resources) = (Machine::describe(Simd::Auto.resolve()?), Resources::now());
    let (threads, cores) = (resources.chosen_threads.unwrap_or(resources.cpus), machine.logical_cores);
    let reason = match resources.cpu_quota {
        _ if resources.chosen_threads.is_some() => "RAYON_NUM_THREADS says so".to_owned(),
        _ if resources.slurm_cpus == Some(threads) => "SLURM_CPUS_PER_TASK says so".to_owned(),
        Some(cpus) if threads < cores && cpus.ceil() as usize == threads => {
            format!("a container quota allows {cpus:.2} CPUs")
        }
        _ if threads < cores => {
            format!("CPU affinity allows {threads} of the {}", plural(cores, "logical core"))
        }
        _ => "one for each logical core".to_owned(),
    };
    let memory = resources.memory.map_or("unknown".to_owned(), |it| format!("{} available", megabytes(it)));
    let paths = Simd::available().join(", ");
    let more = [("all paths", paths), ("threads", format!("{threads} ({reason})")), ("memory", memory)];
    print(Format::Text.blocks(&[Block::Facts(machine.facts(more))]))
}
