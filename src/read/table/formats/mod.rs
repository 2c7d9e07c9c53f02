//! Cuts a file into blocks, and hands each to the front end of its format. Every one gives [`Grid`]s.

mod delimited;
mod html;
mod json;
mod list;
mod log;
mod markup;

use super::grid::{self, Cell, Grid, Record, Row};
use super::{Agreement, Error, Role, Sequence, has_digit, number, on_line, sentence};
use std::borrow::Cow;

const MOST_COLUMNS: usize = 1000;

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
    /// The file from the start of this line, for the parsers that read on by themselves.
    rest: &'a str,
}

/// Where a block may start.
#[derive(Clone, Copy)]
struct Place<'a> {
    above: &'a [Line<'a>],
    /// From there to the end of the file.
    lines: &'a [Line<'a>],
    /// The sizes for a list that has none, and does not show where it starts.
    asked: &'a [u32],
}

/// The grids of a block, and how many lines a front end has looked at.
type Found = Result<(Vec<Grid>, usize), Error>;

pub(super) fn grids(file: &str, asked: &[u32]) -> Result<Vec<Grid>, Error> {
    let rest = |text: &str| &file[text.as_ptr().addr() - file.as_ptr().addr()..];
    let lines: Vec<Line> =
        (1..).zip(file.lines()).map(|(number, text)| Line { number, text, rest: rest(text) }).collect();
    let front_ends = [json::read, markup::read, list::read, delimited::read];
    let (mut grids, mut sentences, mut at, mut tried_to) = (Vec::new(), Vec::new(), 0, [0; 4]);
    'blocks: while let Some(line) = lines.get(at) {
        // A front end is not asked twice about a line, which could take quadratic time.
        for (front_end, tried_to) in front_ends.iter().zip(&mut tried_to).filter(|it| *it.1 <= at) {
            let (found, length) = front_end(Place { above: &lines[..at], lines: &lines[at..], asked })?;
            *tried_to = at + length;
            if !found.is_empty() {
                grids.extend(found);
                at = *tried_to;
                continue 'blocks;
            }
        }
        sentences.push((line.number, without_placements(line.text)));
        at += 1;
    }
    grids.extend(Grid::of_records(log::records(&sentences)));
    grids.sort_by_key(Grid::line);
    match grids.iter().find(|grid| grid.width() > MOST_COLUMNS) {
        Some(wide) => Err(on_line(wide.line(), format_args!("the limit is {MOST_COLUMNS} columns"))),
        None => Ok(grids),
    }
}

/// Text without the solutions that it prints: runs of numbers that have each column once, or each row
/// and each column, perhaps after the solution's own number.
fn without_placements(text: &str) -> Cow<'_, str> {
    let is_placement = |numbers: &[u32]| {
        let mut sorted = numbers.to_vec();
        sorted.sort_unstable();
        let has_each = |times: usize| {
            (0..sorted.len()).all(|at| sorted[at] as usize == sorted[0].min(1) as usize + at / times)
        };
        sorted.len() > 3 && sorted != numbers && (has_each(1) || sorted.len() > 7 && has_each(2))
    };
    pattern!(r"[0-9]+:?(?:[\s,()\[\]]+[0-9]+){3,}").replace_all(text, |run: &regex::Captures| {
        let words = run[0].split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty());
        let numbers: Vec<u32> = words.map(|word| word.parse().unwrap_or(u32::MAX)).collect();
        if is_placement(&numbers) || is_placement(&numbers[1..]) { String::new() } else { run[0].to_owned() }
    })
}
