//! `nqueens bench --simulate`

use crate::bench::{Machine, Recording};
use crate::cli::failure::Failure;
use crate::cli::options::default_threads;
use crate::cli::output::benchmark::{fact_lines, machine_facts};
use crate::cli::output::units::{grouped, plural, time};
use crate::run::Cut;
use crate::{Cancel, Counter, Engine, Simd, machine, published};
use std::io::Write;

pub(super) fn run(n: u32, engine: Engine, simd: Simd, cores: usize, cancel: &Cancel) -> Result<(), Failure> {
    let problem = Counter::new(n).engine(engine).problem(Cut::ForThreads(cores))?;
    let recording =
        machine::thread_pool(default_threads()?)?.install(|| Recording::make(&problem, simd, cancel))?;
    let check =
        published::solutions(n).map(|term| format!(", which matches {}", term.source)).unwrap_or_default();
    let [one, many] = [1, cores].map(|threads| recording.replay(threads).as_secs_f64());
    let mut facts = machine_facts(&Machine::describe(simd));
    facts.extend([
        (
            "command",
            format!(
                "nqueens bench --engine {} --size {n} --simd {simd} --simulate {cores}",
                problem.engine()
            ),
        ),
        ("counted", format!("{} solutions{check}", grouped(recording.solutions))),
        (
            "measured",
            format!("{} and their set-up, {} in all", plural(recording.pieces(), "piece"), time(one)),
        ),
        (
            "SIMULATED",
            format!(
                "{} on {}: efficiency {:.1}%",
                time(many),
                plural(cores, "thread"),
                100.0 * one / many / cores as f64
            ),
        ),
    ]);
    Ok(std::io::stdout().write_all(fact_lines(&facts, false).as_bytes())?)
}
