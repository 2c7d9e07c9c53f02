//! `nqueens info`

use crate::bench::Machine;
use crate::cli::failure::Failure;
use crate::cli::output::benchmark::{fact_lines, machine_facts};
use crate::cli::output::units::{megabytes, plural};
use crate::{Simd, machine};
use std::io::Write;

pub(crate) fn run() -> Result<(), Failure> {
    let description = Machine::describe(Simd::Auto.resolve()?);
    let (threads, cores) = (machine::default_threads(), description.logical_cores);
    let reason = match description.cpu_quota {
        _ if threads.from_environment => "RAYON_NUM_THREADS says so".to_owned(),
        Some(cpus) if threads.count < cores && cpus.ceil() as usize == threads.count => {
            format!("a container quota allows {cpus:.2} CPUs")
        }
        _ if threads.count < cores => {
            format!("CPU affinity allows {} of the {}", threads.count, plural(cores, "logical core"))
        }
        _ => "one for each logical core".to_owned(),
    };
    let mut facts = machine_facts(&description);
    facts.insert(
        3,
        ("all paths", Simd::available().map(|path| path.to_string()).collect::<Vec<_>>().join(", ")),
    );
    facts.insert(4, ("threads", format!("{} ({reason})", threads.count)));
    facts.insert(
        5,
        (
            "memory",
            machine::available_memory()
                .map_or("unknown".to_owned(), |bytes| format!("{} available", megabytes(bytes))),
        ),
    );
    Ok(std::io::stdout().write_all(fact_lines(&facts, false).as_bytes())?)
}
