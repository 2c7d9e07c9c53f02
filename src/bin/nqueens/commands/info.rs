//! `nqueens info`

use super::bench::Machine;
use crate::failure::Failure;
use crate::output::units::{megabytes, plural};
use crate::output::{Block, Format, print};
use nqueens::Simd;
use nqueens::bench::Resources;

pub(crate) fn run() -> Result<(), Failure> {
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
    let more = [
        ("all paths", Simd::available().map(|path| path.to_string()).collect::<Vec<_>>().join(", ")),
        ("threads", format!("{threads} ({reason})")),
        (
            "memory",
            resources.memory.map_or("unknown".to_owned(), |bytes| format!("{} available", megabytes(bytes))),
        ),
    ];
    Ok(print(Format::Text.block(&Block::Facts(machine.facts(more))))?)
}
