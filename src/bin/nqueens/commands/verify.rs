//! `nqueens verify`

use super::check::as_json;
use crate::failure::{Failure, Outcome};
use crate::options::{Hardware, Judged, read_file};
use crate::output::units::{grouped, plural};
use crate::output::{Block, Format, print_line, progress::Gauge};
use crate::{lists::Sizes, signals};
use itertools::{Itertools, chain};
use nqueens::table::{Columns, Entry, Remark, Sequence, Table};
use nqueens::verify::{Evidence, Findings, Verdict, Verification, Verifier};
use nqueens::{Engine, Report};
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

pub(crate) fn run(arguments: &Arguments) -> Outcome {
    let Arguments { engine, ref hardware, judged: Judged { format }, .. } = *arguments;
    let sizes = Sizes::flatten(&arguments.sizes);
    let read = |path| read_file(path, |file| Table::read(file, arguments.columns.as_ref(), &sizes));
    let table = arguments.against.as_deref().map(read).transpose()?;
    let (pool, verifier) = (hardware.pool()?, Verifier::new(&sizes).cancel_with(signals::catch()));
    let faster = if engine == Engine::Split { "" } else { "`-e split` is far faster, and " };
    let advice = format!("; {faster}`nqueens approx` checks the leading digits in seconds");
    let gauge = Gauge::new(hardware.workers.progress, &advice);

    // Text is printed as the work goes on, and JSON at the end.
    let say = |lines: &mut dyn Iterator<Item = String>| {
        let mut shown = lines.take_while(|_| format == Format::Text);
        shown.try_for_each(|line| signals::poll().map_err(Failure::from).and_then(|()| print_line(line)))
    };
    say(&mut table.iter().flat_map(how_it_was_read))?;
    let verifier = table.iter().fold(verifier, Verifier::against).only(engine, hardware.simd);
    let verifier = verifier.on_progress(|n, progress| gauge.count(n, progress));
    let verifier = verifier.on_notice(|n, notice| gauge.notice(n, None, notice));
    let found = pool.install(|| verifier.run(|size| say(&mut lines(size))))?;

    let table = table.unwrap_or_default();
    format.either(&[Block::Lines(vec![summary(&found, &table)])], || document(&found, &table))?;
    Err(Failure::usage(match (found.verdict(), list(found.sizes_with(found.verdict()))) {
        (verdict @ (Verdict::Pass | Verdict::Fail), _) => return Failure::unless(verdict == Verdict::Pass),
        (Verdict::Rounded, sizes) => format!(
            "the file has rounded values ({sizes}), which cannot be verified: save that column as text, with every digit"
        ),
        (_, sizes) if sizes.is_empty() => "no entry of the file could be checked".to_owned(),
        (_, sizes) => format!("{sizes} could not be checked: that takes both engines"),
    }))
}

fn how_it_was_read(table: &Table) -> impl Iterator<Item = String> {
    let taken = table.taken.chunk_by(|a, b| a.line == b.line);
    let left_out = table.left_out.chunk_by(|a, b| a.line + 1 == b.line && a.why == b.why);
    let left_out = left_out.map(|all| match all {
        [first, .., last] => format!("Left out at lines {} to {}: {}", first.line, last.line, first.why),
        _ => format!("Left out at line {}: {}", all[0].line, all[0].why),
    });
    let whys = |remarks: &[Remark]| remarks.iter().map(|remark| &remark.why).join("; ");
    taken.map(move |all| format!("Taken from line {}: {}", all[0].line, whys(all))).chain(left_out)
}

fn lines(size: &Findings) -> impl Iterator<Item = String> {
    let skipped = format!("UNCHECKED  N = {:<2}  nothing is published, so it takes both engines", size.n);
    let recounts = size.recounts.iter().filter_map(|recount| recount_line(size, recount));
    let of_entry = |entry| size.judge_entry(entry).into_iter().map(move |judged| entry_line(entry, judged));
    chain!(size.is_skipped().then_some(skipped), recounts, size.entries.iter().flat_map(of_entry))
}

/// A recount that passes is left for the entries to tell of, if there are any.
fn recount_line(size: &Findings, recount @ Report { n, engine, simd, .. }: &Report) -> Option<String> {
    let counted = format!("N = {n:<2}  {engine:<6} {simd:<8}  counted {}", grouped(recount.solutions));
    let differs = |source: &str, count| format!("FAIL  {counted}, but {source} has {}", grouped(count));
    Some(match size.judge_recount(recount) {
        (Evidence::Published(term), Verdict::Fail) => differs(term.source, term.count),
        (Evidence::Recount(by, _, count), Verdict::Fail) => differs(&format!("the {by} engine"), count),
        _ if !size.entries.is_empty() => return None,
        (_, Verdict::Pass) => format!("PASS  {counted}"),
        _ => format!("UNCHECKED  {counted}, with nothing to compare it with"),
    })
}

fn entry_line(&Entry { line, n, sequence, claimed, .. }: &Entry, judged: (Evidence, Verdict)) -> String {
    let kind = if sequence == Sequence::Unique { " up to symmetry" } else { "" };
    let found = match judged.0 {
        Evidence::Recount(by, simd, count) => format!("{by:<6} {simd:<8}  counted {}{kind}", grouped(count)),
        Evidence::Published(term) => {
            format!("not recounted: the built-in table ({}) has {}{kind}", term.source, grouped(term.count))
        }
        Evidence::Sample(sample) => format!("not recounted: a sample gives {sample}{kind}"),
        Evidence::Lacking => "not recounted, and not in the built-in table".to_owned(),
    };
    let (found, written) = (format!("N = {n:<2}  {found}"), grouped(claimed));
    let excess = if let Evidence::Sample(sample) = judged.0 { sample.excess_of(claimed) } else { None };
    let gap = excess.map(|excess| format!(", from which the file differs by {:.3}%", 100.0 * excess.abs()));
    match judged {
        (Evidence::Published(_), Verdict::Pass) => format!("SAME  {found}"),
        (_, Verdict::Pass) => format!("PASS  {found}"),
        (_, Verdict::Unchecked) => format!("UNCHECKED  {found}{}", gap.unwrap_or_default()),
        (_, Verdict::Rounded) => {
            format!("ROUNDED  {found}, which line {line} of the file has rounded to {written}")
        }
        (_, Verdict::Fail) => format!("FAIL  {found}, but line {line} of the file has {written}"),
    }
}

fn missing(found: &Verification) -> Vec<u32> {
    found.sizes.iter().filter(|size| size.is_missing()).map(|size| size.n).collect()
}

fn list(sizes: Vec<u32>) -> String {
    sizes.iter().map(|n| format!("N = {n}")).join(", ")
}

fn summary(found: &Verification, table: &Table) -> String {
    let (mut recounted, mut same, mut unchecked) = (0, 0, found.sizes_with(Verdict::Unchecked).len());
    for size in &found.sizes {
        let alone = size.recounts.iter().filter(|_| size.entries.is_empty());
        recounted += alone.filter(|recount| size.judge_recount(recount).1 == Verdict::Pass).count();
        for comparison in size.entries.iter().flat_map(|entry| size.judge_entry(entry)) {
            match comparison {
                (Evidence::Published(_), Verdict::Pass) => same += 1,
                (_, Verdict::Pass) => recounted += 1,
                (_, verdict) => unchecked += usize::from(verdict == Verdict::Unchecked),
            }
        }
    }
    let number = |number, noun, what| (number > 0).then(|| format!("; {} {what}", plural(number, noun)));
    let sizes = |what, sizes: Vec<u32>| (!sizes.is_empty()).then(|| format!("; {what} {}", list(sizes)));
    let more = [
        number(same, "value", "the same as the built-in table, but not recounted"),
        number(unchecked, "value", "unchecked"),
        number(table.left_out.len(), "part", "left out"),
        sizes("the file lacks", missing(found)),
        sizes("rounded at", found.sizes_with(Verdict::Rounded)),
        sizes("FAILED at", found.sizes_with(Verdict::Fail)),
    ];
    format!("Summary: {} passed{}", plural(recounted, "recount"), more.iter().flatten().join(""))
}

fn document(found: &Verification, table: &Table) -> Value {
    let (mut entries, mut recounts) = (Vec::new(), Vec::new());
    for size in &found.sizes {
        for entry in &size.entries {
            let mut object = json!({
                "line": entry.line, "n": size.n, "sequence": if entry.sequence == Sequence::All { "all" } else { "unique" },
                "claimed": entry.claimed.to_string(), "verdict": size.verdict_on(entry).to_string(),
                "recounted": !size.recounts.is_empty(),
            });
            if let [(Evidence::Sample(sample), _)] = size.judge_entry(entry)[..] {
                object["sample"] = json!({"approximate": sample.scientific(), "error": sample.error});
            }
            entries.push(object);
        }
        recounts.extend(size.recounts.iter().map(|recount| json!({
            "n": size.n, "engine": recount.engine.to_string(), "simd": recount.simd.to_string(),
            "solutions": recount.solutions.to_string(), "unique": recount.unique.map(|it| it.solutions.to_string()),
            "verdict": size.judge_recount(recount).1.to_string(),
        })));
    }
    json!({
        "passed": found.verdict() == Verdict::Pass, "entries": entries, "taken": as_json(&table.taken, "why"),
        "left_out": as_json(&table.left_out, "why"), "missing": missing(found), "recounts": recounts,
    })
}
