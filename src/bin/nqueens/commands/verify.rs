//! `nqueens verify`

use crate::failure::Failure;
use crate::lists::Sizes;
use crate::options::{Hardware, Judged, read_file};
use crate::output::progress::Gauge;
use crate::output::units::{grouped, plural};
use crate::output::{Block, Format, Printable, print_line};
use crate::signals::Signals;
use nqueens::table::{Columns, Entry, Remark, Sequence, Table};
use nqueens::verify::{Evidence, Findings, Verdict, Verification, Verifier};
use nqueens::{Engine, Error};
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The sizes to recount [default: what fits in about ten seconds]
    #[arg(value_name = "SIZES", allow_negative_numbers = true)]
    sizes: Vec<Sizes>,
    /// Check a table, a log or a b-file, or - for standard input, in place of the built-in table
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// The table's columns, by title or by number from 1; a count may end in :unique
    #[arg(long, value_name = "N,COUNT,...", requires = "against")]
    columns: Option<Columns>,
    /// The engine to count with: search, split, or auto for both
    #[arg(short, long, default_value = "auto", hide_possible_values = true)]
    engine: Engine,
    #[command(flatten)]
    judged: Judged,
    #[command(flatten)]
    hardware: Hardware,
}

pub(crate) fn run(arguments: &Arguments, signals: &Signals) -> Result<(), Failure> {
    let Arguments { engine, ref hardware, judged: Judged { format }, .. } = *arguments;
    let sizes = Sizes::flatten(&arguments.sizes);
    let read = |path| read_file(path, |file| Table::read(file, arguments.columns.as_ref(), &sizes));
    let table = arguments.against.as_deref().map(read).transpose()?;
    let (pool, cancel) = (hardware.pool()?, signals.catch());
    let faster = if engine == Engine::Split { "" } else { "`-e split` is far faster, and " };
    let advice = format!("; {faster}`nqueens approx` checks the leading digits in seconds");
    let gauge = Gauge::new(hardware.workers.progress, &advice);

    // Text is printed as the work goes on, and JSON at the end.
    let say = |lines: &mut dyn Iterator<Item = String>| {
        lines.take_while(|_| format == Format::Text).try_for_each(|line| match cancel.is_cancelled() {
            true => Err(Failure::from(Error::Cancelled)),
            false => Ok(print_line(line)?),
        })
    };
    say(&mut table.iter().flat_map(how_it_was_read))?;
    let verifier = table
        .iter()
        .fold(Verifier::new(&sizes), Verifier::against)
        .only(engine, hardware.simd)
        .cancel_with(cancel);
    let verifier = verifier.on_progress(|n, progress| gauge.count(n, progress));
    let verifier = verifier.on_notice(|n, notice| gauge.notice(n, None, notice));
    let verification = pool.install(|| verifier.run(|size| say(&mut lines(size))))?;

    let verified = Verified { table: table.as_ref(), verification };
    format.print(&verified)?;
    match verified.verification.verdict() {
        Verdict::Pass => Ok(()),
        Verdict::Fail => Err(Failure::ALREADY_REPORTED),
        Verdict::Rounded => Err(Failure::usage(format!(
            "the file has rounded values ({}), which cannot be verified: save that column as text, with every digit",
            verified.list(Verdict::Rounded)
        ))),
        Verdict::Unchecked => Err(Failure::usage(match verified.list(Verdict::Unchecked) {
            sizes if sizes.is_empty() => "no entry of the file could be checked".to_owned(),
            sizes => format!("{sizes} could not be checked: that takes both engines"),
        })),
    }
}

fn how_it_was_read(table: &Table) -> impl Iterator<Item = String> {
    let taken = table.taken.chunk_by(|a, b| a.line == b.line).map(|remarks| {
        let all: Vec<&str> = remarks.iter().map(|remark| &*remark.why).collect();
        format!("Taken from line {}: {}", remarks[0].line, all.join("; "))
    });
    taken.chain(table.left_out.chunk_by(|a, b| a.line + 1 == b.line && a.why == b.why).map(|remarks| {
        match remarks {
            [first, .., last] => format!("Left out at lines {} to {}: {}", first.line, last.line, first.why),
            _ => format!("Left out at line {}: {}", remarks[0].line, remarks[0].why),
        }
    }))
}

/// A recount that passes is left for the entries to tell of, if there are any.
fn lines(size: &Findings) -> impl Iterator<Item = String> {
    let n = size.n;
    let skipped = size
        .is_skipped()
        .then(|| format!("UNCHECKED  N = {n:<2}  nothing is published, so it takes both engines"));
    let recounts = size.recounts.iter().filter_map(move |recount| {
        let counted = format!(
            "N = {n:<2}  {:<6} {:<8}  counted {}",
            recount.engine,
            recount.simd,
            grouped(recount.solutions)
        );
        let differs = |source: &str, count| format!("FAIL  {counted}, but {source} has {}", grouped(count));
        Some(match size.judge_recount(recount) {
            (Evidence::Published(term), Verdict::Fail) => differs(term.source, term.count),
            (Evidence::Recount(engine, _, count), Verdict::Fail) => {
                differs(&format!("the {engine} engine"), count)
            }
            _ if !size.entries.is_empty() => return None,
            (_, Verdict::Pass) => format!("PASS  {counted}"),
            _ => format!("UNCHECKED  {counted}, with nothing to compare it with"),
        })
    });
    let entries = size
        .entries
        .iter()
        .flat_map(|entry| size.judge_entry(entry).into_iter().map(|judged| entry_line(entry, judged)));
    skipped.into_iter().chain(recounts).chain(entries)
}

fn entry_line(
    &Entry { line, n, sequence, claimed, .. }: &Entry,
    (evidence, verdict): (Evidence, Verdict),
) -> String {
    let kind = if sequence == Sequence::Unique { " up to symmetry" } else { "" };
    let found = match evidence {
        Evidence::Recount(engine, simd, count) => {
            format!("{engine:<6} {simd:<8}  counted {}{kind}", grouped(count))
        }
        Evidence::Published(term) => {
            format!("not recounted: the built-in table ({}) has {}{kind}", term.source, grouped(term.count))
        }
        Evidence::Sample(sample) => format!("not recounted: a sample gives {sample}{kind}"),
        Evidence::Lacking => "not recounted, and not in the built-in table".to_owned(),
    };
    let excess = if let Evidence::Sample(sample) = evidence { sample.excess_of(claimed) } else { None };
    let closeness =
        excess.map(|excess| format!(", from which the file differs by {:.3}%", 100.0 * excess.abs()));
    let (found, claimed) = (format!("N = {n:<2}  {found}"), grouped(claimed));
    match (verdict, evidence) {
        (Verdict::Pass, Evidence::Published(_)) => format!("SAME  {found}"),
        (Verdict::Pass, _) => format!("PASS  {found}"),
        (Verdict::Unchecked, _) => format!("UNCHECKED  {found}{}", closeness.unwrap_or_default()),
        (Verdict::Rounded, _) => {
            format!("ROUNDED  {found}, which line {line} of the file has rounded to {claimed}")
        }
        (Verdict::Fail, _) => format!("FAIL  {found}, but line {line} of the file has {claimed}"),
    }
}

fn entry_as_json(size: &Findings, entry: &Entry) -> Value {
    let mut object = json!({
        "line": entry.line, "n": size.n, "sequence": if entry.sequence == Sequence::All { "all" } else { "unique" },
        "claimed": entry.claimed.to_string(), "verdict": size.verdict_on(entry).to_string(),
        "recounted": !size.recounts.is_empty(),
    });
    if let [(Evidence::Sample(sample), _)] = size.judge_entry(entry)[..] {
        object["sample"] = json!({"approximate": sample.scientific(), "error": sample.error});
    }
    object
}

struct Verified<'a> {
    table: Option<&'a Table>,
    verification: Verification,
}

impl Verified<'_> {
    fn list(&self, verdict: Verdict) -> String {
        list(&self.verification.sizes_with(verdict))
    }

    fn missing(&self) -> Vec<u32> {
        self.verification.sizes.iter().filter(|size| size.is_missing()).map(|size| size.n).collect()
    }
}

fn list(sizes: &[u32]) -> String {
    sizes.iter().map(|n| format!("N = {n}")).collect::<Vec<_>>().join(", ")
}

impl Printable for Verified<'_> {
    fn blocks(&self) -> Vec<Block> {
        let (mut recounted, mut same, mut unchecked) =
            (0, 0, self.verification.sizes_with(Verdict::Unchecked).len());
        for size in &self.verification.sizes {
            let alone = size.recounts.iter().filter(|_| size.entries.is_empty());
            recounted += alone.filter(|recount| size.judge_recount(recount).1 == Verdict::Pass).count();
            for comparison in size.entries.iter().flat_map(|entry| size.judge_entry(entry)) {
                match comparison {
                    (Evidence::Published(_), Verdict::Pass) => same += 1,
                    (_, Verdict::Pass) => recounted += 1,
                    (_, Verdict::Unchecked) => unchecked += 1,
                    _ => {}
                }
            }
        }
        let left_out = self.table.map_or(0, |table| table.left_out.len());
        let numbers = [
            (same, "value", "the same as the built-in table, but not recounted"),
            (unchecked, "value", "unchecked"),
            (left_out, "part", "left out"),
        ];
        let lists = [
            ("the file lacks", list(&self.missing())),
            ("rounded at", self.list(Verdict::Rounded)),
            ("FAILED at", self.list(Verdict::Fail)),
        ];
        let numbers = numbers
            .into_iter()
            .filter(|part| part.0 > 0)
            .map(|(number, noun, what)| format!("; {} {what}", plural(number, noun)));
        let lists = lists
            .into_iter()
            .filter(|part| !part.1.is_empty())
            .map(|(what, sizes)| format!("; {what} {sizes}"));
        let more: String = numbers.chain(lists).collect();
        vec![Block::Lines(vec![format!("Summary: {} passed{more}", plural(recounted, "recount"))])]
    }

    fn document(&self) -> Value {
        let (mut entries, mut recounts) = (Vec::new(), Vec::new());
        for size in &self.verification.sizes {
            entries.extend(size.entries.iter().map(|entry| entry_as_json(size, entry)));
            recounts.extend(size.recounts.iter().map(|recount| json!({
                "n": size.n, "engine": recount.engine.to_string(), "simd": recount.simd.to_string(),
                "solutions": recount.solutions.to_string(), "unique": recount.unique.map(|unique| unique.solutions.to_string()),
                "verdict": size.judge_recount(recount).1.to_string(),
            })));
        }
        let remarks = |of: fn(&Table) -> &Vec<Remark>| -> Value {
            self.table
                .into_iter()
                .flat_map(of)
                .map(|remark| json!({"line": remark.line, "why": remark.why}))
                .collect()
        };
        json!({
            "passed": self.verification.verdict() == Verdict::Pass, "entries": entries, "taken": remarks(|table| &table.taken),
            "left_out": remarks(|table| &table.left_out), "missing": self.missing(), "recounts": recounts,
        })
    }
}
