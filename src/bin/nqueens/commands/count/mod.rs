//! `nqueens count`

mod heat_map;
mod results;

pub(super) use results::{Style, Total, with_published};

use crate::failure::{Failure, Outcome};
use crate::options::{Given, Hardware, duration};
use crate::output::file::{Kind, Output};
use crate::output::units::{plural, time};
use crate::output::{Format, Series, note, progress::Gauge};
use crate::{launcher::ShardChoice, lists::Sizes, signals};
use nqueens::{Board, Counter, Engine, Notice, Shard};
use results::{Estimated, width_for};
use std::{path::PathBuf, time::Duration};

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

pub(crate) fn run(arguments: &Arguments) -> Outcome {
    let Arguments { unique, by_column, by_square, ref given, ref hardware, .. } = *arguments;
    let (boards, format) = (given.boards(&Sizes::flatten(&arguments.sizes))?, arguments.style.format());
    let shard = arguments.shard(boards.len()).map_err(Failure::usage)?;
    let is_more = unique || by_column || (by_square && arguments.plot.is_none());
    if format == Format::Bare && !arguments.estimates() && is_more {
        let advice = "leave it out to see --unique, --by-column or --by-square";
        note(format!("note: -q prints only the number of solutions: {advice}"));
    }
    let others = [("--checkpoint", &arguments.checkpoint), ("--board", &given.board)];
    let others = Vec::from_iter(others.iter().filter_map(|(option, path)| Some((*option, path.as_ref()?))));
    let plot = arguments.plot.as_deref().map(|path| Output::claim(path, Kind::Plot, &others)).transpose()?;
    let can_be_sampled = !(arguments.nodes || by_column || by_square || shard.is_some());
    let advice = if can_be_sampled { "; `nqueens approx` gives the leading digits in seconds" } else { "" };
    let gauge = Gauge::new(hardware.workers.progress, advice);
    let counter = |board| arguments.counter(board, shard, &gauge);
    let largest = boards.iter().max_by_key(|board| board.size()).expect("there is a board");
    let count = |series: &mut Series, board| match shard {
        _ if arguments.estimates() => series.add(&arguments.estimate(counter(board), board.size(), shard)?),
        Some(shard) => series.add(&counter(board).shard(shard).run()?),
        None => {
            let total = Total::new(counter(board).run())?;
            let total = Total { width: width_for(largest.size()), first: given.from, ..total };
            series.passed &= total.passed;
            series.add(&total)?;
            let drawn = plot.as_ref().zip(total.report.by_square.as_ref()).filter(|_| total.passed);
            drawn.map_or(Ok(()), |(plot, rows)| Ok(plot.write(heat_map::heat_map(rows))?))
        }
    };
    hardware.pool()?.install(|| {
        // What is wrong with the largest size, or slow about it, should be said before the others run.
        if boards.len() > 1 && !arguments.estimates() {
            counter(largest).dry_run()?;
        }
        Series::print(format, |series| boards.iter().try_for_each(|board| count(series, board)))
    })
}

impl Arguments {
    fn estimates(&self) -> bool {
        self.estimate || self.estimate_for.is_some()
    }

    /// Checks the options for long counts against the rest.
    fn shard(&self, sizes: usize) -> Result<Option<Shard>, String> {
        let (checkpoint, sharded) = (self.checkpoint.is_some(), self.shard.is_some());
        let shares_a_name = self.checkpoint.iter().any(|path| !path.to_string_lossy().contains("{shard}"));
        let is_partial = sharded || self.estimates();
        let conflict = if checkpoint && sizes > 1 {
            "a checkpoint holds one count, so give one N"
        } else if checkpoint && self.cross_check {
            "a checkpoint holds one engine's work, so check it with `nqueens audit` in place of --cross-check"
        } else if sharded && !checkpoint && !self.estimates() {
            "--shard needs --checkpoint FILE, which is where its results go"
        } else if self.style.format() == Format::BFile && (is_partial || self.by_column || self.by_square) {
            "a b-file has one whole count for each N: no --shard, --estimate, --by-column or --by-square"
        } else if self.plot.is_some() && (sizes > 1 || is_partial) {
            "a heat map is of one whole count, so give one N, and no --shard or --estimate"
        } else if sharded && self.unique {
            "a shard is only part of a count, so give --unique to `nqueens merge`"
        } else if matches!(self.shard, Some(ShardChoice::Auto | ShardChoice::AutoOf(_))) && shares_a_name {
            "--shard auto needs {shard} in the checkpoint's name, or every shard would use one file"
        } else if checkpoint && !sharded && !shares_a_name {
            "the checkpoint's name has {shard}, but there is no --shard"
        } else {
            let variable = |name: &str| Some(std::env::var_os(name)?.to_string_lossy().into_owned());
            return self.shard.map(|choice| choice.resolve(&variable)).transpose();
        };
        Err(conflict.to_owned())
    }

    fn counter<'a>(&'a self, board: &Board, shard: Option<Shard>, gauge: &'a Gauge) -> Counter<'a> {
        let (n, divide) = (board.size(), self.divide.map(|rows| self.given.prefix().len() as u32 + rows));
        let counter = Counter::new(n).board(board.clone()).engine(self.engine).simd(self.hardware.simd);
        let counter = counter.cross_check(self.cross_check).unique(self.unique).nodes(self.nodes);
        let counter = counter.by_column(self.by_column).by_square(self.by_square);
        let counter = self.depth.into_iter().fold(counter, Counter::depth);
        let counter = divide.into_iter().fold(counter, Counter::divide);
        let counter = self.checkpoint_format.into_iter().fold(counter, Counter::checkpoint_format);
        let counter = self.checkpoint.iter().fold(counter, Counter::checkpoint).cancel_with(signals::catch());
        let path = self.checkpoint.as_ref().map(|name| shard.map_or(name.clone(), |it| it.checkpoint(name)));
        counter.on_progress(move |progress| gauge.count(n, progress)).on_notice(move |notice| match notice {
            Notice::Resuming { .. } if self.style.format() == Format::Bare => {}
            notice => gauge.notice(n, path.as_deref(), notice),
        })
    }

    fn estimate(&self, counter: Counter, n: u32, shard: Option<Shard>) -> Outcome<Estimated> {
        let (patience, threads) =
            (self.estimate_for.unwrap_or(Counter::PATIENCE), rayon::current_num_threads());
        let estimate = match shard {
            Some(shard) => counter.shard(shard).estimate_for(patience)?,
            None => counter.estimate_for(patience)?,
        };
        if estimate.cpus < threads {
            let assumed =
                format!("the time assumes the {} that this process has", plural(estimate.cpus, "CPU"));
            let time = time(estimate.core_time.as_secs_f64() / threads as f64);
            note(format!("note: {assumed}; on {threads}, N = {n} would take about {time}"));
        }
        Ok(Estimated { n, simd: self.hardware.simd.resolve()?, threads, estimate })
    }
}
