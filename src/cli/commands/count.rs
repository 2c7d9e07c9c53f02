//! `nqueens count`

use crate::cli::failure::Failure;
use crate::cli::input::Sizes;
use crate::cli::options::{Given, Hardware, Style};
use crate::cli::outlook::warn_if_long;
use crate::cli::output::counts::{Outcome, Printer};
use crate::cli::output::progress::{self, When};
use crate::cli::output::{note, units};
use crate::cli::signals::Signals;
use crate::engine::Problem;
use crate::long::{Checkpoint, Header, Recorded, Shard, ShardChoice};
use crate::run::Cut;
use crate::{Board, Cancel, Counter, Engine, Error};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Board sizes from 0 to 32: 16, a range such as 4..18, or several
    #[arg(value_name = "SIZES", required_unless_present = "board", allow_negative_numbers = true)]
    sizes: Vec<Sizes>,
    /// The way to count
    #[arg(short, long, default_value = "auto")]
    engine: Engine,
    #[command(flatten)]
    hardware: Hardware,
    /// How many rows the search engine enumerates into pieces [default: from N and the threads]
    #[arg(long, value_name = "ROWS", allow_negative_numbers = true)]
    depth: Option<u32>,
    /// Count with both engines, and compare
    #[arg(long)]
    cross_check: bool,
    /// Also count up to rotation and reflection, and the symmetric solutions
    #[arg(long)]
    unique: bool,
    /// Also count by the column of the top row's queen
    #[arg(long)]
    by_column: bool,
    /// Time a sample of the work, print the expected time and memory, and count nothing
    #[arg(long)]
    estimate: bool,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    given: Given,
    /// Record finished work in FILE, and resume from it; {shard} in the name becomes I
    #[arg(long, value_name = "FILE", help_heading = "Long counts")]
    checkpoint: Option<PathBuf>,
    /// Do the I-th of K shares; auto and auto/K take them from Slurm or MPI
    #[arg(long, value_name = "I/K", help_heading = "Long counts")]
    shard: Option<ShardChoice>,
}

pub(crate) fn run(arguments: &Arguments, signals: &Signals) -> Result<(), Failure> {
    let boards = arguments.boards()?;
    let shard = arguments.shard(boards.len())?;
    let run = Run { arguments, shard, cancel: signals.catch() };
    arguments.hardware.pool()?.install(|| run.all(&boards))
}

impl Arguments {
    fn boards(&self) -> Result<Vec<Board>, Failure> {
        match Sizes::flatten(&self.sizes)[..] {
            [] => Ok(vec![self.given.board(None)?]),
            [_, _, ..] if self.given.board.is_some() => {
                Err(Failure::usage("a board file has one size, so give one N or none"))
            }
            ref sizes => Ok(sizes.iter().map(|&n| self.given.board(Some(n))).collect::<Result<_, _>>()?),
        }
    }

    /// Checks the options for long counts against the rest.
    fn shard(&self, sizes: usize) -> Result<Option<Shard>, Failure> {
        let (checkpoint, sharded) = (self.checkpoint.is_some(), self.shard.is_some());
        let shares_a_name =
            self.checkpoint.as_ref().is_some_and(|path| !path.to_string_lossy().contains("{shard}"));
        let conflicts = [
            (checkpoint && sizes > 1, "a checkpoint holds one count, so give one N"),
            (
                checkpoint && self.cross_check,
                "a checkpoint holds one engine's work, so check it with `nqueens audit` in place of --cross-check",
            ),
            (
                sharded && !checkpoint && !self.estimate,
                "--shard needs --checkpoint FILE, which is where its results go",
            ),
            (sharded && self.unique, "a shard is only part of a count, so give --unique to `nqueens merge`"),
            (
                matches!(self.shard, Some(ShardChoice::Auto | ShardChoice::AutoOf(_))) && shares_a_name,
                "--shard auto needs {shard} in the checkpoint's name, or every shard would use one file",
            ),
            (
                checkpoint && !sharded && !shares_a_name,
                "the checkpoint's name has {shard}, but there is no --shard",
            ),
        ];
        if let Some((_, why)) = conflicts.into_iter().find(|(arises, _)| *arises) {
            return Err(Failure::usage(why));
        }
        let variable = |name: &str| std::env::var_os(name).map(|value| value.to_string_lossy().into_owned());
        Ok(self.shard.map(|choice| choice.resolve(&variable)).transpose()?)
    }
}

struct Run<'a> {
    arguments: &'a Arguments,
    shard: Option<Shard>,
    cancel: &'a Cancel,
}

impl Run<'_> {
    fn all(&self, boards: &[Board]) -> Result<(), Failure> {
        let Some(largest) = boards.iter().max_by_key(|board| board.size()) else { return Ok(()) };
        // What is wrong with the largest size, or slow about it, should be said before the others run.
        let problem = self.counter(largest).problem(Cut::ForThisMachine)?;
        if self.arguments.checkpoint.is_none() && !self.arguments.estimate {
            warn_if_long(&self.counter(largest), &problem, &())?;
        }
        let mut printer = Printer::new(&self.arguments.style, largest.size());
        let mut verdict = Ok(());
        let printed = boards.iter().try_for_each(|board| {
            let outcome = self.one(board)?;
            if let Outcome::Counted(report) = &outcome
                && let Err(mismatch) = report.check()
            {
                note(mismatch);
                verdict = Err(Failure::ALREADY_REPORTED);
            }
            Ok::<(), Failure>(printer.print(&outcome)?)
        });
        let finished = printer.finish();
        verdict.and(printed).and(finished.map_err(Failure::from))
    }

    fn counter(&self, board: &Board) -> Counter<'static> {
        let Arguments { engine, depth, cross_check, unique, by_column, ref hardware, .. } = *self.arguments;
        let counter = Counter::new(board.size()).board(board.clone()).engine(engine).simd(hardware.simd);
        let counter =
            counter.cross_check(cross_check).unique(unique).by_column(by_column).cancel_with(self.cancel);
        if let Some(rows) = depth { counter.depth(rows) } else { counter }
    }

    fn one(&self, board: &Board) -> Result<Outcome, Error> {
        let (mut counter, when) = (self.counter(board), self.arguments.hardware.progress);
        let path = self.arguments.checkpoint.as_deref().map(|path| self.name_for_shard(path));
        // A checkpoint is written on the same ticks that show progress.
        if path.is_some() || when != When::Never {
            counter = counter.on_progress(progress::show(when, board.size()));
        }
        match path {
            _ if self.arguments.estimate => self.estimate(board, path.as_deref()),
            Some(path) => self.with_checkpoint(counter, board, &path),
            None => counter.count(&counter.problem(Cut::ForThisMachine)?, &()).map(Outcome::Counted),
        }
    }

    fn name_for_shard(&self, path: &Path) -> PathBuf {
        let Some(index) = self.shard.map(|shard| shard.index().to_string()) else { return path.to_owned() };
        path.iter()
            .map(|part| part.to_str().map_or(part.to_owned(), |text| text.replace("{shard}", &index).into()))
            .collect()
    }

    /// The header that this run needs. What the options leave open comes from the file's, `found`.
    fn header(&self, board: &Board, found: Option<&Header>) -> Result<Header, Error> {
        let mut counter = self.counter(board);
        let (engine, depth) = (self.arguments.engine, self.arguments.depth);
        match found.map(|header| &header.problem) {
            Some(&Problem::Search { depth: theirs, .. }) if engine != Engine::Split => {
                counter = counter.depth(depth.unwrap_or(theirs))
            }
            Some(Problem::Split { .. }) if engine == Engine::Auto && counter.needs_search().is_none() => {
                counter = counter.engine(Engine::Split)
            }
            _ => {}
        }
        Header::new(counter.problem(Cut::SameEverywhere)?, self.shard.unwrap_or(Shard::WHOLE))
    }

    fn with_checkpoint(&self, mut counter: Counter, board: &Board, path: &Path) -> Result<Outcome, Error> {
        let checkpoint =
            Checkpoint::open(path, &self.header(board, None)?, |found| self.header(board, Some(found)))?;
        if !checkpoint.locked {
            note(format_args!(
                "warning: {}: this file system cannot lock files, so let no other process use this one",
                path.display()
            ));
        }
        if let Some(damage) = &checkpoint.damage {
            note(format_args!("warning: {damage}: that work will be counted again"));
        }
        if checkpoint.recorded.pieces() > 0 && !self.arguments.style.quiet {
            note(format_args!(
                "resuming {}, which has {}",
                path.display(),
                units::plural(checkpoint.recorded.pieces(), "piece")
            ));
        }
        let problem = &checkpoint.header.problem;
        let counted =
            warn_if_long(&counter, problem, &checkpoint).and_then(|()| counter.count(problem, &checkpoint));
        // After a failed write, more records would only follow a torn one.
        if matches!(counted, Ok(_) | Err(Error::Cancelled)) {
            checkpoint.sync()?;
        }
        Ok(match (counted?, self.shard) {
            (report, Some(shard)) => Outcome::Partial(crate::Report { by_column: None, ..report }, shard),
            (report, None) => Outcome::Counted(report),
        })
    }

    fn estimate(&self, board: &Board, checkpoint: Option<&Path>) -> Result<Outcome, Error> {
        let counter = self.counter(board);
        let cut = if checkpoint.is_some() || self.shard.is_some() {
            Cut::SameEverywhere
        } else {
            Cut::ForThisMachine
        };
        let (problem, recorded) = match checkpoint.filter(|path| path.exists()) {
            Some(path) => Recorded::peek(path, |found| self.header(board, Some(found)))
                .map(|(header, recorded)| (header.problem, recorded))?,
            None => (counter.problem(cut)?, Recorded::nothing(self.shard.unwrap_or(Shard::WHOLE))),
        };
        let estimate = counter.foresee(&problem, &recorded, Counter::PATIENCE)?;
        Ok(Outcome::Estimated {
            problem,
            simd: self.arguments.hardware.simd.resolve()?,
            threads: rayon::current_num_threads(),
            estimate,
        })
    }
}
