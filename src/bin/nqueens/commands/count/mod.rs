//! `nqueens count`

mod heat_map;
mod results;

pub(super) use results::{Style, Total, with_published};

use crate::failure::Failure;
use crate::launcher::ShardChoice;
use crate::lists::Sizes;
use crate::options::{Given, Hardware, duration};
use crate::output::file::{Kind, Output};
use crate::output::progress::Gauge;
use crate::output::units::{plural, time};
use crate::output::{Format, Series, note};
use crate::signals::Signals;
use nqueens::{Board, Cancel, Counter, Engine, Notice, Shard};
use results::Estimated;
use std::path::PathBuf;
use std::time::Duration;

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
    /// Also count the solutions with a queen on each square
    #[arg(long)]
    by_square: bool,
    /// Time a sample of the work, print the expected time, core-hours and memory, and count nothing
    #[arg(long)]
    estimate: bool,
    /// Draw the counts by square as a heat map
    #[arg(long, value_name = "FILE.svg", requires = "by_square", hide_short_help = true)]
    plot: Option<PathBuf>,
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
    /// An estimate that samples for this long, such as 1m
    #[arg(long, value_name = "TIME", value_parser = duration, help_heading = "Long counts")]
    estimate_for: Option<Duration>,
    /// Keep to checkpoint format 1, to go on with a count whose other shards have it [default: theirs, or 2]
    #[arg(long, value_name = "1|2", help_heading = "Long counts", hide_short_help = true)]
    checkpoint_format: Option<u32>,
    /// Count for each legal placement of the next ROWS rows, after any --prefix
    #[arg(long, value_name = "ROWS", value_parser = clap::value_parser!(u32).range(1..=32), allow_negative_numbers = true)]
    #[arg(help_heading = "Debugging a solver", conflicts_with_all = NOT_IN_PARTS, conflicts_with_all = ["nodes", "estimate", "estimate_for"])]
    divide: Option<u32>,
    /// Count the legal placements of the top 0, 1, ... N rows
    #[arg(long, help_heading = "Debugging a solver", conflicts_with_all = NOT_IN_PARTS)]
    nodes: bool,
}

const NOT_IN_PARTS: [&str; 5] = ["unique", "by_column", "by_square", "checkpoint", "shard"];

pub(crate) fn run(arguments: &Arguments, signals: &Signals) -> Result<(), Failure> {
    let boards = arguments.given.boards(&Sizes::flatten(&arguments.sizes))?;
    let shard = arguments.shard(boards.len())?;
    let is_more =
        arguments.unique || arguments.by_column || (arguments.by_square && arguments.plot.is_none());
    if arguments.style.format() == Format::Bare && !arguments.estimates() && is_more {
        note(
            "note: -q prints only the number of solutions: leave it out to see --unique, --by-column or --by-square",
        );
    }
    let others = [("--checkpoint", &arguments.checkpoint), ("--board", &arguments.given.board)];
    let others = others.into_iter().filter_map(|(option, path)| Some((option, path.as_ref()?)));
    let plot = arguments.plot.as_deref().map(|path| Output::claim(path, Kind::Plot, others)).transpose()?;
    let can_be_sampled = !(arguments.nodes || arguments.by_column || arguments.by_square || shard.is_some());
    let advice = if can_be_sampled { "; `nqueens approx` gives the leading digits in seconds" } else { "" };
    let gauge = Gauge::new(arguments.hardware.workers.progress, advice);
    let run = Run { arguments, shard, plot, gauge, cancel: signals.catch() };
    arguments.hardware.pool()?.install(|| run.all(&boards))
}

impl Arguments {
    fn estimates(&self) -> bool {
        self.estimate || self.estimate_for.is_some()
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
                sharded && !checkpoint && !self.estimates(),
                "--shard needs --checkpoint FILE, which is where its results go",
            ),
            (
                self.style.format() == Format::BFile
                    && (sharded || self.estimates() || self.by_column || self.by_square),
                "a b-file has one whole count for each N: no --shard, --estimate, --by-column or --by-square",
            ),
            (
                self.plot.is_some() && (sizes > 1 || sharded || self.estimates()),
                "a heat map is of one whole count, so give one N, and no --shard or --estimate",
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
    plot: Option<Output<'a>>,
    gauge: Gauge,
    cancel: &'a Cancel,
}

impl Run<'_> {
    fn all(&self, boards: &[Board]) -> Result<(), Failure> {
        let Some(largest) = boards.iter().max_by_key(|board| board.size()) else { return Ok(()) };
        // What is wrong with the largest size, or slow about it, should be said before the others run.
        if boards.len() > 1 && !self.arguments.estimates() {
            self.counter(largest).dry_run()?;
        }
        let mut verdict = Ok(());
        let printed = Series::print(self.arguments.style.format(), |series| {
            boards.iter().try_for_each(|board| match self.shard {
                _ if self.arguments.estimates() => Ok(series.add(&self.estimate(board)?)?),
                Some(shard) => Ok(series.add(&self.counter(board).shard(shard).run()?)?),
                None => {
                    let total = Total::new(self.counter(board).run())?;
                    let total = Total {
                        width: results::width_for(largest.size()),
                        first: self.arguments.given.from,
                        ..total
                    };
                    if !total.passed {
                        verdict = Err(Failure::ALREADY_REPORTED);
                    }
                    series.add(&total)?;
                    let drawn =
                        self.plot.as_ref().zip(total.report.by_square.as_ref()).filter(|_| total.passed);
                    drawn.map_or(Ok(()), |(plot, rows)| Ok(plot.write(heat_map::heat_map(rows))?))
                }
            })
        });
        verdict.and(printed)
    }

    fn counter(&self, board: &Board) -> Counter<'_> {
        let Arguments { engine, cross_check, unique, by_column, by_square, nodes, ref checkpoint, .. } =
            *self.arguments;
        let (n, rows_given) = (board.size(), self.arguments.given.prefix().len() as u32);
        let counter = Counter::new(n).board(board.clone()).engine(engine).simd(self.arguments.hardware.simd);
        let counter = counter
            .cross_check(cross_check)
            .unique(unique)
            .by_column(by_column)
            .by_square(by_square)
            .nodes(nodes);
        let counter = self.arguments.depth.into_iter().fold(counter, Counter::depth);
        let counter =
            self.arguments.divide.map(|rows| rows_given + rows).into_iter().fold(counter, Counter::divide);
        let counter = self.arguments.checkpoint_format.into_iter().fold(counter, Counter::checkpoint_format);
        let path = checkpoint
            .as_deref()
            .map(|name| self.shard.map_or(name.to_owned(), |shard| shard.checkpoint(name)));
        let on_notice = move |notice| match notice {
            Notice::Resuming { .. } if self.arguments.style.format() == Format::Bare => {}
            notice => self.gauge.notice(n, path.as_deref(), notice),
        };
        let counter = checkpoint.iter().fold(counter, Counter::checkpoint).cancel_with(self.cancel);
        counter.on_progress(move |progress| self.gauge.count(n, progress)).on_notice(on_notice)
    }

    fn estimate(&self, board: &Board) -> Result<Estimated, Failure> {
        let (counter, threads) = (self.counter(board), rayon::current_num_threads());
        let patience = self.arguments.estimate_for.unwrap_or(Counter::PATIENCE);
        let estimate = match self.shard {
            Some(shard) => counter.shard(shard).estimate_for(patience)?,
            None => counter.estimate_for(patience)?,
        };
        if estimate.cpus < threads {
            note(format_args!(
                "note: the time assumes the {} that this process has; on {threads}, N = {} would take about {}",
                plural(estimate.cpus, "CPU"),
                board.size(),
                time(estimate.core_time.as_secs_f64() / threads as f64)
            ));
        }
        Ok(Estimated { n: board.size(), simd: self.arguments.hardware.simd.resolve()?, threads, estimate })
    }
}
