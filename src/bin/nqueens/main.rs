//! The command line: arguments in, one of the commands run, and an exit status out.
//!
//! It uses only what the library makes public.

mod commands;
mod failure;
mod launcher;
mod lists;
mod options;
mod output;
mod signals;

#[cfg(test)]
#[path = "../../../tests/common/seeded.rs"]
mod seeded;

use clap::{CommandFactory, Parser, Subcommand};
use commands::{approx, audit, bench, check, count, info, manual, merge, solve, status, verify};
use failure::{CLOSED_PIPE, Failure, Outcome};
use std::process::ExitCode;

/// In bytes. Naming every square of the largest board takes about 4,000.
const LONGEST_ARGUMENT: usize = 1 << 16;

const EXAMPLES: &str = "\
Examples:
  nqueens 16                       Count on every core, and check against the OEIS
  nqueens 4..18 --unique           A table, with the counts up to symmetry
  nqueens 8 --queens b4,d5         Count the completions of a board
  nqueens approx 29                The leading digits of a count that would take years
  nqueens solve 8                  Show a solution
  nqueens 24 --checkpoint 24.ckpt  A count that can be stopped and resumed
  nqueens bench --plot bench.svg   Benchmark this machine

Exit status: 0 done; 1 the answer is no; 2 bad usage or input, or an I/O error;
3 a merge with work missing; 128 + the signal when interrupted.";

/// Counts the solutions of the N-queens problem
#[derive(Parser)]
#[command(name = "nqueens", version, after_help = EXAMPLES, max_term_width = 100)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(arg_required_else_help = true)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    count: count::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Count solutions (the default command)
    #[command(after_help = "Example: nqueens count 4..16 --unique --format csv")]
    Count(count::Arguments),
    /// Approximate a count from a random sample, up to N = 1000
    Approx(approx::Arguments),
    /// Recount published values with every engine and vector path
    #[command(after_help = "Example: nqueens verify --against table.md")]
    Verify(verify::Arguments),
    /// Show solutions
    #[command(after_help = "Example: nqueens solve 6 --all --format list")]
    Solve(solve::Arguments),
    /// Check the solutions that another program printed
    #[command(after_help = "Example: nqueens check solutions.txt --complete")]
    Check(check::Arguments),
    /// Measure how this machine scales with threads
    #[command(after_help = "Example: nqueens bench --output mine.json --plot mine.svg")]
    Bench(bench::Arguments),
    /// Load every core with work whose answers are known
    #[command(after_help = "Example: nqueens stress --for 10m")]
    Stress(bench::stress::Arguments),
    /// Show how far a count has come, from its checkpoints
    #[command(after_help = "Example: nqueens status part-*.ckpt")]
    Status(status::Arguments),
    /// Add up the checkpoints of shards
    #[command(after_help = "Example: nqueens merge part-*.ckpt --unique")]
    Merge(merge::Arguments),
    /// Recount the work that checkpoints record
    #[command(after_help = "Example: nqueens audit part-*.ckpt --sample 20")]
    Audit(audit::Arguments),
    /// Describe the CPU, its vector paths and the default thread count
    #[command(after_help = "Example: nqueens info")]
    Info,
    /// Print a shell's completion script
    #[command(after_help = "Example: nqueens completions bash > nqueens.bash")]
    Completions { shell: clap_complete::Shell },
    /// Print the man page, or write one for each command into a folder
    #[command(after_help = "Example: nqueens man > nqueens.1")]
    Man { folder: Option<std::path::PathBuf> },
}

fn main() -> ExitCode {
    signals::install();
    // The shells of Windows leave `part-*.ckpt` for the program to expand.
    let arguments: Vec<_> = wild::args_os().collect();
    let command =
        CommandLine::try_parse_from(&arguments).map(|it| it.command.unwrap_or(Command::Count(it.count)));
    // A closed pipe is no failure, except that a check which it cuts short has not passed.
    let is_check = matches!(command, Ok(Command::Verify(_) | Command::Check(_) | Command::Audit(_)));
    let outcome = match arguments.iter().any(|argument| argument.len() > LONGEST_ARGUMENT) {
        true => {
            Err(Failure::usage(format!("an argument is too long: the limit is {LONGEST_ARGUMENT} bytes")))
        }
        false => command.map_or_else(|error| failure::from_clap(error, &CommandLine::command()), run),
    };
    let failure = outcome.err().filter(|failure| is_check || failure.status != CLOSED_PIPE);
    failure.iter().filter(|it| !it.message.is_empty()).for_each(|failure| output::note(&failure.message));
    output::progress::make_way();
    signals::release();
    ExitCode::from(failure.map_or(0, |failure| failure.status))
}

fn run(command: Command) -> Outcome {
    match command {
        Command::Count(arguments) => count::run(&arguments),
        Command::Approx(arguments) => approx::run(&arguments),
        Command::Verify(arguments) => verify::run(&arguments),
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Stress(arguments) => bench::stress::run(&arguments),
        Command::Status(arguments) => status::run(&arguments),
        Command::Merge(arguments) => merge::run(&arguments),
        Command::Audit(arguments) => audit::run(&arguments),
        Command::Info => info::run(),
        Command::Completions { shell } => manual::completions(CommandLine::command(), shell),
        Command::Man { folder } => manual::man(CommandLine::command(), folder.as_deref()),
    }
}
