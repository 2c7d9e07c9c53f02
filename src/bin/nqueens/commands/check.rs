//! `nqueens check`

use crate::failure::Failure;
use crate::lists::size;
use crate::options::{Judged, read_file};
use crate::output::file::{Kind, Output};
use crate::output::solutions::LARGEST_DRAWN;
use crate::output::units::{grouped, plural};
use crate::output::{Block, Printable, note, unquoted};
use nqueens::table::{Remark, Sequence};
use nqueens::{Drawing, Error, Listing, MAX_CONSTRUCTED, Solution};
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
    #[arg(long, value_name = "N", value_parser = |text: &str| size(text, MAX_CONSTRUCTED), allow_negative_numbers = true)]
    size: Option<u32>,
    /// Draw the first illegal solution, with the queens that attack each other marked
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    judged: Judged,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let sequence = if arguments.unique { Sequence::Unique } else { Sequence::All };
    let input = if arguments.file == Path::new("-") { "/dev/stdin".into() } else { arguments.file.clone() };
    let claim = |path| Output::claim(path, Kind::Plot, [("the input", &input)]);
    let plot = arguments.plot.as_deref().map(claim).transpose()?;
    let listing = read_file(&arguments.file, |file| Listing::read(file, arguments.size, sequence))?;
    arguments.judged.format.print(&Checked(&listing, sequence))?;
    plot.map_or(Ok(()), |plot| draw(&listing, &plot))?;
    let passed = listing.is_valid() && (listing.complete || !arguments.complete);
    if passed { Ok(()) } else { Err(Failure::ALREADY_REPORTED) }
}

fn draw(listing: &Listing, plot: &Output) -> Result<(), Error> {
    let reason = match &listing.first_illegal {
        Some(illegal) if illegal.n <= LARGEST_DRAWN => return plot.write(Drawing::of_illegal(illegal).svg()),
        Some(_) => format!("a picture has at most {LARGEST_DRAWN} rows"),
        None => "no solution is illegal".to_owned(),
    };
    note(format_args!("note: {reason}, so {} was not written", plot.path.display()));
    Ok(())
}

fn columns(solution: &Solution, first: u32) -> Value {
    solution.columns().iter().map(|column| first + column).collect()
}

struct Checked<'a>(&'a Listing, Sequence);

impl Printable for Checked<'_> {
    fn document(&self) -> Value {
        let listing = self.0;
        let remarks = |remarks: &[Remark], name: &str| -> Value {
            remarks.iter().map(|remark| json!({"line": remark.line, name: remark.why})).collect()
        };
        json!({
            "n": listing.n, "solutions": listing.solutions.to_string(), "distinct": listing.distinct.to_string(),
            "illegal": listing.illegal.to_string(), "valid": listing.is_valid(), "complete": listing.complete,
            "faults": remarks(&listing.faults, "cause"),
            "first_missing": listing.first_missing.as_ref().map(|missing| columns(missing, 1)),
            "left_out": remarks(&listing.left_out, "why"), "lines_left_out": listing.lines_left_out.to_string(),
        })
    }

    fn blocks(&self) -> Vec<Block> {
        let Self(listing @ &Listing { n, solutions, illegal, distinct, first_column, .. }, sequence) = *self;
        // There may be a title for each solution, and the faults matter more.
        let left_out = &listing.left_out[..listing.left_out.len().min(5)];
        let mut lines = some_of(left_out, listing.lines_left_out, "Left out at", "line");
        lines.extend(some_of(&listing.faults, solutions - distinct, "FAIL ", "fault"));
        if let Some(missing) = &listing.first_missing {
            lines.push(format!(
                "First missing: {} (columns from {first_column})",
                unquoted(&columns(missing, first_column))
            ));
        }
        let verdict = match solutions - distinct {
            0 => "valid".to_owned(),
            faults => {
                format!("INVALID: {} illegal, {} repeated", grouped(illegal), grouped(faults - illegal))
            }
        };
        let extent = match sequence.published(n) {
            _ if listing.complete => "complete".to_owned(),
            Some(all) => format!("incomplete: {} of {}", grouped(distinct), grouped(all)),
            None => "incomplete".to_owned(),
        };
        let symmetry = if sequence == Sequence::Unique { " up to symmetry" } else { "" };
        let solutions = plural(solutions as usize, "solution");
        lines.push(format!("Summary: N = {n}; {solutions}; {verdict}; {extent}{symmetry}"));
        vec![Block::Lines(lines)]
    }
}

fn some_of(remarks: &[Remark], total: u64, heading: &str, noun: &str) -> Vec<String> {
    let lines = remarks.iter().map(|Remark { line, why, .. }| format!("{heading} line {line}: {why}"));
    let more = Some(total as usize - remarks.len()).filter(|&more| more > 0);
    lines.chain(more.map(|more| format!("  and {}", plural(more, &format!("more {noun}"))))).collect()
}
