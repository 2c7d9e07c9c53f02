//! The results of `count` and `merge`, in every format.

use super::table::{Column, Format, Table, csv_row, flatten};
use super::units::{grouped, megabytes, time};
use crate::cli::options::Style;
use crate::engine::Problem;
use crate::long::Shard;
use crate::{Estimate, Report, Simd, published};
use serde_json::{Value, json};
use std::io::{self, Write};

/// One line of results.
pub(crate) enum Outcome {
    Counted(Report),
    /// Its vector path and threads are not those that counted.
    Merged(Report),
    /// Its `solutions` are only the shard's subtotal.
    Partial(Report, Shard),
    Estimated {
        problem: Problem,
        simd: Simd,
        threads: usize,
        estimate: Estimate,
    },
}

impl Outcome {
    fn json(&self) -> Value {
        let report = match self {
            Self::Counted(report) | Self::Merged(report) | Self::Partial(report, _) => report,
            Self::Estimated { problem, simd, threads, estimate } => {
                return json!({
                    "n": problem.n(), "estimated_seconds": estimate.time.as_secs_f64(), "estimated_bytes": estimate.bytes,
                    "engine": problem.engine().to_string(), "simd": simd.to_string(), "threads": threads,
                });
            }
        };
        let mut fields = vec![("n", json!(report.n))];
        let published = published::solutions(report.n).filter(|_| report.published.is_some());
        let (published, check) = match self {
            Self::Partial(_, shard) => {
                fields.extend([("subtotal", count(report.solutions)), ("shard", json!(shard.to_string()))]);
                (None, "partial")
            }
            _ => {
                fields.push(("solutions", count(report.solutions)));
                (
                    published,
                    if report.check().is_err() {
                        "mismatch"
                    } else {
                        published.map_or("unpublished", |_| "match")
                    },
                )
            }
        };
        let counted_here = !matches!(self, Self::Merged(_));
        fields.extend([
            ("published", json!(published.map(|term| count(term.count)))),
            ("source", json!(published.map(|term| if term.settled { "oeis" } else { "claim" }))),
            ("check", json!(check)),
            ("engine", json!(report.engine.to_string())),
            ("simd", json!(counted_here.then(|| report.simd.to_string()))),
            ("threads", json!(counted_here.then_some(report.threads))),
            ("seconds", json!(report.elapsed.as_secs_f64())),
        ]);
        if let Some(unique) = report.unique {
            fields.extend([
                ("unique", count(unique.solutions)),
                ("half_turn", count(unique.half_turn)),
                ("quarter_turn", count(unique.quarter_turn)),
            ]);
        }
        fields.extend(report.cross_check.map(|other| {
            ("cross_check", json!({"engine": other.engine.to_string(), "solutions": count(other.solutions)}))
        }));
        fields.extend(
            report
                .by_column
                .as_ref()
                .map(|counts| ("by_column", counts.iter().copied().map(count).collect())),
        );
        fields.into_iter().collect()
    }

    fn bare(&self) -> String {
        match self {
            Self::Counted(report) | Self::Merged(report) => report.solutions.to_string(),
            Self::Partial(report, shard) => format!("partial {shard} {}", report.solutions),
            Self::Estimated { estimate, .. } => format!("{:.3}", estimate.time.as_secs_f64()),
        }
    }
}

/// JSON numbers lose digits past 2⁵³.
fn count(value: u128) -> Value {
    json!(value.to_string())
}

/// The cells of a table for people, from the JSON of the same row. `widest` is the longest count.
fn cells(row: &Value, widest: usize) -> Vec<(Column, String)> {
    let number = |value: &Value| value.as_str().and_then(|digits| digits.parse::<u128>().ok()).map(grouped);
    let word = |name: &str| row[name].as_str().map(str::to_owned);
    let check = word("check").map(|check| match (check.as_str(), row["source"].as_str()) {
        ("mismatch", _) => "MISMATCH".to_owned(),
        ("match", Some("claim")) => "matches claim".to_owned(),
        ("unpublished", _) => "-".to_owned(),
        _ => check,
    });
    let other = &row["cross_check"];
    let by_column = row["by_column"]
        .as_array()
        .map(|counts| counts.iter().filter_map(number).collect::<Vec<_>>().join("  "));
    let cells = [
        (Column::right("N", 2), Some(row["n"].to_string())),
        (Column::right("solutions", widest), number(&row["solutions"])),
        (Column::left("shard", 9), word("shard")),
        (Column::right("subtotal", widest), number(&row["subtotal"])),
        (Column::right("unique", widest), number(&row["unique"])),
        (Column::right("half turn", widest / 2 + 2), number(&row["half_turn"])),
        (Column::right("quarter turn", 0), number(&row["quarter_turn"])),
        (Column::left("OEIS", 8), check),
        (
            Column::right("cross-check", widest + 9),
            number(&other["solutions"])
                .zip(other["engine"].as_str())
                .map(|(count, engine)| format!("{count} ({engine})")),
        ),
        (Column::left("engine", 6), word("engine")),
        (
            Column::right("threads", 0),
            Some(row["threads"].as_u64().map_or("-".to_owned(), |threads| threads.to_string())),
        ),
        (Column::right("time", 8), row["seconds"].as_f64().map(time)),
        (Column::right("estimated time", 0), row["estimated_seconds"].as_f64().map(time)),
        (Column::right("estimated memory", 0), row["estimated_bytes"].as_u64().map(megabytes)),
        (Column::left("by column of the top queen", 0), by_column),
    ];
    cells.into_iter().filter_map(|(column, cell)| Some((column, cell?))).collect()
}

/// Prints each outcome as it arrives, where the format allows.
pub(crate) struct Printer<'a> {
    style: &'a Style,
    widest: usize,
    rows: Vec<Value>,
}

impl<'a> Printer<'a> {
    pub(crate) fn new(style: &'a Style, largest_n: u32) -> Self {
        let widest = published::solutions(largest_n).map_or(30, |term| grouped(term.count).len());
        Self { style, widest, rows: Vec::new() }
    }

    pub(crate) fn print(&mut self, outcome: &Outcome) -> io::Result<()> {
        let row = outcome.json();
        let (header, line) = match self.style.format {
            _ if self.style.quiet => (String::new(), outcome.bare() + "\n"),
            Format::Json => Default::default(),
            Format::Csv => {
                let (names, values): (Vec<_>, Vec<_>) = flatten(&row).into_iter().unzip();
                (csv_row(names), csv_row(values))
            }
            format => {
                let (columns, cells): (Vec<_>, Vec<_>) = cells(&row, self.widest).into_iter().unzip();
                let table = Table { columns, markdown: format == Format::Markdown };
                (table.header(), table.row(&cells))
            }
        };
        self.rows.push(row);
        write!(io::stdout(), "{}{line}", if self.rows.len() == 1 { &header } else { "" })
    }

    /// JSON is one document, of whatever has finished.
    pub(crate) fn finish(self) -> io::Result<()> {
        if self.style.format == Format::Json && !self.rows.is_empty() {
            writeln!(io::stdout(), "{:#}", json!({"results": self.rows}))?;
        }
        Ok(())
    }
}
