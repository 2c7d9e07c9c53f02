//! `nqueens merge`

use crate::cli::failure::Failure;
use crate::cli::options::{Hardware, Style};
use crate::cli::output::counts::{Outcome, Printer};
use crate::cli::output::units::grouped;
use crate::cli::output::{note, progress};
use crate::cli::signals::Signals;
use crate::long::{Gathered, Shard};
use crate::{Board, Counter};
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
    let gathered = Gathered::read(&arguments.files)?;
    gathered.damage.iter().for_each(|damage| note(format_args!("warning: {damage}: it is ignored")));
    if gathered.missing_pieces() > 0 {
        let (missing, pieces) = (grouped(gathered.missing_pieces()), grouped(gathered.header.pieces));
        return Err(Failure::Missing(format!(
            "no total: {missing} of {pieces} pieces are missing; {}",
            to_run_again(&gathered.missing_shards())
        )));
    }

    // With every piece done, a count only adds them up and goes on to its later stages.
    let (problem, hardware) = (&gathered.header.problem, &arguments.hardware);
    let board = problem.given_board().cloned().map_or_else(|| Board::new(problem.n()), Ok)?;
    let counter =
        Counter::new(problem.n()).board(board).unique(arguments.unique).cancel_with(signals.catch());
    counter.problem(crate::run::Cut::SameEverywhere)?;
    let mut counter = counter.on_progress(progress::show(hardware.progress, problem.n()));
    let report = hardware.pool()?.install(|| counter.count(problem, &gathered))?;
    // That clears the progress bar.
    drop(counter);

    let verdict = report.check();
    let mut printer = Printer::new(&arguments.style, report.n);
    let printed = printer.print(&Outcome::Merged(report)).and_then(|()| printer.finish());
    verdict?;
    Ok(printed?)
}

/// Names the shards, and gives them all as Slurm takes them.
fn to_run_again(shards: &[Shard]) -> String {
    const NAMED: usize = 20;
    let named: Vec<String> = shards.iter().take(NAMED).map(Shard::to_string).collect();
    let more =
        if shards.len() > NAMED { format!(" and {} more", shards.len() - NAMED) } else { String::new() };
    let runs = shards.chunk_by(|a, b| a.index() + 1 == b.index()).map(|run| match run {
        [first, .., last] => format!("{}-{}", first.index(), last.index()),
        _ => run[0].index().to_string(),
    });
    let (array, count) =
        (runs.collect::<Vec<_>>().join(","), shards.first().map_or(1, |shard| shard.count()));
    format!(
        "run these shards again: {}{more} (with Slurm, --array={array} and --shard auto/{count})",
        named.join(" ")
    )
}
