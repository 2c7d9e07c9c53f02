//! `nqueens check`

use crate::failure::{Failure, Outcome};
use crate::lists::size;
use crate::options::{Judged, read_file};
use crate::output::file::{Kind, Output};
use crate::output::units::{grouped, plural};
use crate::output::{Block, LARGEST_DRAWN, note, unquoted};
use nqueens::table::{Remark, Sequence};
use nqueens::{Drawing, Listing, MAX_CONSTRUCTED};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Solutions as lists, diagrams, pairs or JSON; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Fail if a solution is missing, too
    #[arg(long)]
    complete: bool,
    /// Let a solution stand for its rotations and reflections
    #[arg(long)]
    unique: bool,
    /// The board's size [default: that of most solutions]
    #[arg(long, value_name = "N", value_parser = size::<MAX_CONSTRUCTED>, allow_negative_numbers = true)]
    size: Option<u32>,
    /// Draw the first illegal solution, with the queens that attack each other marked
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    judged: Judged,
}

pub(crate) fn run(arguments: &Arguments) -> Outcome {
    let sequence = if arguments.unique { Sequence::Unique } else { Sequence::All };
    let input = if arguments.file == Path::new("-") { "/dev/stdin".into() } else { arguments.file.clone() };
    let claim = |path| Output::claim(path, Kind::Plot, &[("the input", &input)]);
    let plot = arguments.plot.as_deref().map(claim).transpose()?;
    let listing = read_file(&arguments.file, |file| Listing::read(file, arguments.size, sequence))?;
    arguments.judged.format.either(&[Block::Lines(lines(&listing, sequence))], || document(&listing))?;
    if let Some(plot) = plot {
        let unwritten = |reason| note(format!("note: {reason}, so {} was not written", plot.path.display()));
        match &listing.first_illegal {
            Some(illegal) if illegal.n <= LARGEST_DRAWN => plot.write(Drawing::of_illegal(illegal).svg())?,
            Some(_) => unwritten(format!("a picture has at most {LARGEST_DRAWN} rows")),
            None => unwritten("no solution is illegal".to_owned()),
        }
    }
    Failure::unless(listing.is_valid() && (listing.complete || !arguments.complete))
}

fn first_missing(listing: &Listing, first: u32) -> Option<Value> {
    Some(listing.first_missing.as_ref()?.columns().iter().map(|column| first + column).collect())
}

fn document(listing: &Listing) -> Value {
    json!({
        "n": listing.n, "solutions": listing.solutions.to_string(), "distinct": listing.distinct.to_string(),
        "illegal": listing.illegal.to_string(), "valid": listing.is_valid(), "complete": listing.complete,
        "faults": as_json(&listing.faults, "cause"), "first_missing": first_missing(listing, 1),
        "left_out": as_json(&listing.left_out, "why"), "lines_left_out": listing.lines_left_out.to_string(),
    })
}

pub(super) fn as_json(remarks: &[Remark], key: &str) -> Value {
    remarks.iter().map(|remark| json!({"line": remark.line, key: remark.why})).collect()
}

fn lines(listing: &Listing, sequence: Sequence) -> Vec<String> {
    let &Listing { n, solutions, illegal, distinct, first_column: first, .. } = listing;
    // There may be a title for each solution, and the faults matter more.
    let left_out = &listing.left_out[..listing.left_out.len().min(5)];
    let mut lines = some_of(left_out, listing.lines_left_out, "Left out at", "line");
    lines.extend(some_of(&listing.faults, solutions - distinct, "FAIL ", "fault"));
    let missing = first_missing(listing, first).as_ref().map(unquoted);
    lines.extend(missing.map(|columns| format!("First missing: {columns} (columns from {first})")));
    let verdict = match solutions - distinct {
        0 => "valid".to_owned(),
        faults => format!("INVALID: {} illegal, {} repeated", grouped(illegal), grouped(faults - illegal)),
    };
    let extent = match sequence.published(n) {
        _ if listing.complete => "complete".to_owned(),
        Some(all) => format!("incomplete: {} of {}", grouped(distinct), grouped(all)),
        None => "incomplete".to_owned(),
    };
    let symmetry = if sequence == Sequence::Unique { " up to symmetry" } else { "" };
    lines.push(format!("Summary: N = {n}; {}; {verdict}; {extent}{symmetry}", plural(solutions, "solution")));
    lines
}

fn some_of(remarks: &[Remark], total: u64, heading: &str, noun: &str) -> Vec<String> {
    let lines = remarks.iter().map(|Remark { line, why, .. }| format!("{heading} line {line}: {why}"));
    let more = Some(total as usize - remarks.len()).filter(|&more| more > 0);
    lines.chain(more.map(|more| format!("  and {}", plural(more, &format!("more {noun}"))))).collect()
}
