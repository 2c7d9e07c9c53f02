//! What `count` and `merge` print for one size.

use super::heat_map::squares;
use crate::output::units::{grouped, megabytes};
use crate::output::{Block, Cell, Format, Printable, Table, note, unquoted};
use itertools::Itertools;
use nqueens::{Branch, Error, Estimate, Report, Simd, Subtotal, Unique, published};
use nqueens::{internal::file_name, table::Sequence};
use serde_json::{Value, json};

/// How counts are printed.
#[derive(clap::Args)]
pub(crate) struct Style {
    /// How to print the results
    #[arg(long, default_value = "text", value_parser = Format::BFile.or_earlier())]
    format: Format,
    /// Print the bare counts, one a line
    #[arg(short, long, conflicts_with = "format")]
    quiet: bool,
}

impl Style {
    pub(crate) fn format(&self) -> Format {
        if self.quiet { Format::Bare } else { self.format }
    }
}

/// The width of a column of counts that has room for those of a size.
pub(super) fn width_for(n: u32) -> usize {
    published(n).map_or(30, |count| grouped(count).len())
}

/// The columns for programs that say what a result was compared with.
pub(crate) fn with_published(table: Table, n: u32, count: Option<u128>) -> Table {
    let source = count.and(Sequence::All.term(n)).map(|term| if term.settled { "oeis" } else { "claim" });
    table.data("published", [count]).data("source", [json!(source)])
}

/// The name of a part of a count, and its number.
type Part = (String, u128);

pub(crate) struct Total {
    pub(crate) report: Report,
    /// Whether it passed every check.
    pub(crate) passed: bool,
    /// If so, its vector path and threads are not those that counted.
    pub(crate) is_merged: bool,
    pub(crate) width: usize,
    /// The number of the first column, in a prefix.
    pub(crate) first: u32,
}

impl Total {
    /// A total that failed a check is printed too, after a line that says so.
    pub(crate) fn new(counted: Result<Report, Error>) -> Result<Self, Error> {
        if let Err(mismatch @ Error::Mismatch { report: Some(_), .. }) = &counted {
            note(mismatch);
        }
        let (passed, report) = (counted.is_ok(), counted.or_else(Error::into_report)?);
        Ok(Self { width: width_for(report.n), report, passed, is_merged: false, first: 1 })
    }

    /// The titles of any parts of the count, and the parts.
    fn parts(&self) -> Option<([&'static str; 2], Vec<Part>)> {
        if let Some(branches) = &self.report.branches {
            let parts = branches.iter().map(|branch| (unquoted(&self.prefix(branch)), branch.solutions));
            return Some((["prefix", "solutions"], parts.collect()));
        }
        let depths = self.report.nodes.as_ref()?.iter().enumerate();
        Some((["depth", "nodes"], depths.map(|(depth, &count)| (depth.to_string(), count)).collect()))
    }

    fn prefix(&self, branch: &Branch) -> Value {
        branch.prefix.iter().map(|column| self.first + column).collect()
    }

    fn with_unique(&self, table: Table, rows: usize) -> Table {
        let Some(Unique { solutions, half_turn, quarter_turn, .. }) = self.report.unique else {
            return table;
        };
        let counts = [("unique", solutions), ("half_turn", half_turn), ("quarter_turn", quarter_turn)];
        counts.into_iter().fold(table, |table, (key, count)| table.data(key, vec![count; rows]))
    }
}

fn strings(counts: &[u128]) -> Value {
    counts.iter().map(u128::to_string).collect()
}

impl Printable for Total {
    #[rustfmt::skip]
    fn table(&self) -> Table {
        let (Self { report, width, .. }, is_own) = (self, !self.is_merged);
        let (check, verdict) = match Sequence::All.term(report.n).filter(|_| report.published.is_some()) {
            _ if !self.passed => ("mismatch", "MISMATCH"),
            Some(term) => ("match", if term.settled { "match" } else { "matches claim" }),
            None => ("unpublished", "-"),
        };
        let other = report.cross_check.map(|other| (other.engine.to_string(), other.solutions));
        let by_column = report.by_column.as_deref().map(|all| Cell::new(strings(all), all.iter().map(grouped).join("  ")));
        let table = Table::default()
            .data("n", [report.n]).titled("N").width(2)
            .data("solutions", [report.solutions]).titled("solutions").width(*width)
            .shown("unique", report.unique.map(|unique| unique.solutions)).width(*width)
            .shown("half turn", report.unique.map(|unique| unique.half_turn)).width(width / 2 + 2)
            .shown("quarter turn", report.unique.map(|unique| unique.quarter_turn));
        let table = with_published(table, report.n, report.published)
            .data("check", [Cell::new(check, verdict)]).titled("OEIS").width(8).left()
            .shown("cross-check", other.as_ref().map(|(engine, count)| format!("{} ({engine})", grouped(*count)))).width(width + 9)
            .data("engine", [Cell::text(report.engine)]).titled("engine").width(6).left()
            .data("simd", [is_own.then(|| report.simd.to_string())])
            .data("threads", [is_own.then_some(report.threads)]).titled("threads")
            .data("seconds", [report.elapsed]).titled("time").width(8);
        self.with_unique(table, 1)
            .data("cross_check", other.map(|(engine, count)| json!({"engine": engine, "solutions": count.to_string()})))
            .data("by_column", by_column).titled("by column of the top queen").width(0).left()
            .data("by_square", report.by_square.as_ref().map(|rows| rows.iter().map(|row| strings(row)).collect::<Value>()))
            .data("nodes", report.nodes.as_deref().map(strings))
    }

    /// The digits of parts are never grouped, so that `diff` can compare them.
    fn blocks(&self) -> Vec<Block> {
        let parts = self.parts().map(|([name, number], mut parts)| {
            let sum: u128 = parts.iter().map(|part| part.1).sum();
            parts.push(("total".to_owned(), sum));
            let table = Table::default().shown(name, parts.iter().map(|part| part.0.clone())).width(0);
            let table = table.shown(number, parts.iter().map(|part| part.1.to_string()));
            if self.report.nodes.is_some() {
                Block::Table(table)
            } else {
                Block::TableOrLines(table, self.bare(false))
            }
        });
        let board = self.report.by_square.as_ref().map(|rows| {
            let width = rows.iter().flatten().max().map_or(0, |&most| grouped(most).len());
            let ranks = Table::default().shown("", (1..=rows.len()).rev()).width(2);
            let with_file = |table: Table, file| {
                table.shown(file_name(file as u32), rows.iter().map(|row| row[file])).width(width)
            };
            Block::Table((0..rows.len()).fold(ranks, with_file))
        });
        parts.into_iter().chain(board).chain([Block::Table(self.table())]).collect()
    }

    /// Parts or squares have a line each, in place of the total.
    fn records(&self) -> Table {
        let lines = |lines: usize| Table::default().data("n", vec![self.report.n; lines]);
        if let Some(([name, number], parts)) = self.parts() {
            let (names, numbers): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
            return lines(names.len()).data(name, names).data(number, numbers);
        }
        let Some(rows) = &self.report.by_square else { return self.table() };
        let table = lines(rows.len().pow(2))
            .data("square", squares(rows).map(|(square, ..)| Cell::text(square)))
            .data("row", squares(rows).map(|(_, row, ..)| row + 1))
            .data("column", squares(rows).map(|(.., column, _)| column + 1))
            .data("solutions", squares(rows).map(|(.., count)| count));
        self.with_unique(table, rows.len().pow(2))
    }

    fn document(&self) -> Value {
        let item = |branch| json!({"prefix": self.prefix(branch), "solutions": branch.solutions.to_string()});
        let divide = self.report.branches.as_ref().map(|all| all.iter().map(item).collect::<Value>());
        json!({"results": self.table().data("divide", divide).objects().collect::<Value>()})
    }

    fn bare(&self, is_b_file: bool) -> Vec<String> {
        let Report { n, solutions, unique, ref nodes, .. } = self.report;
        let parts = self.parts().map(|it| it.1.into_iter().map(|(name, count)| format!("{name}: {count}")));
        if is_b_file {
            let term = format!("{n} {}", unique.map_or(solutions, |unique| unique.solutions));
            return parts.into_iter().flatten().map(|part| format!("# {part}")).chain([term]).collect();
        }
        let nodes = nodes.as_deref().map(|nodes| vec![nodes.iter().join(" ")]);
        nodes.or(parts.map(Iterator::collect)).unwrap_or_else(|| vec![solutions.to_string()])
    }
}

impl Printable for Subtotal {
    #[rustfmt::skip]
    fn table(&self) -> Table {
        let table = Table::default()
            .data("n", [self.n]).titled("N").width(2)
            .shown("shard", [Cell::text(self.shard)]).width(9).left()
            .data("subtotal", [self.sum]).titled("subtotal").width(width_for(self.n))
            .data("shard", [Cell::text(self.shard)]);
        with_published(table, self.n, None)
            .data("check", [Cell::text("partial")]).titled("OEIS").width(8).left()
            .data("engine", [Cell::text(self.engine)]).titled("engine").left()
            .data("simd", [Cell::text(self.simd)])
            .data("threads", [self.threads]).titled("threads")
            .data("seconds", [self.elapsed]).titled("time").width(8)
    }

    fn bare(&self, _is_b_file: bool) -> Vec<String> {
        vec![format!("partial {} {}", self.shard, self.sum)]
    }
}

pub(super) struct Estimated {
    pub(super) n: u32,
    pub(super) simd: Simd,
    pub(super) threads: usize,
    pub(super) estimate: Estimate,
}

impl Printable for Estimated {
    #[rustfmt::skip]
    fn table(&self) -> Table {
        let Estimate { time, cpus, core_time, error, bytes, engine, pieces, most_shards, .. } = self.estimate;
        let hours = core_time.as_secs_f64() / 3600.0;
        let hours = if hours < 100.0 { format!("{hours:.*}", if hours < 1.0 { 4 } else { 1 }) } else { grouped(hours as u128) };
        Table::default()
            .data("n", [self.n]).titled("N").width(2)
            .data("estimated_seconds", [time])
            .data("estimated_bytes", [json!(bytes)])
            .data("engine", [Cell::text(engine)]).titled("engine").left()
            .data("simd", [Cell::text(self.simd)])
            .data("threads", [self.threads]).titled("threads")
            .shown("estimated time", [time])
            .shown("on CPUs", [cpus])
            .shown("core-hours", [hours]).width(0)
            .data("estimated_error", [Cell::new(error, format!("{:.0}%", 100.0 * error))]).titled("standard error")
            .shown("memory", [megabytes(bytes)]).width(9)
            .data("estimated_core_seconds", [core_time])
            .data("cpus", [cpus])
            .data("pieces", [Cell::new(pieces, grouped(pieces))]).titled("pieces").width(11)
            .data("most_shards", [most_shards]).titled("most shards")
    }

    fn bare(&self, _is_b_file: bool) -> Vec<String> {
        vec![format!("{:.3}", self.estimate.time.as_secs_f64())]
    }
}
