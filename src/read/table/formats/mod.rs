//! Cuts a file into blocks, and hands each to the parser of its format. Every one gives [`Grid`]s.

mod delimited;
mod html;
mod json;
mod list;
mod log;
mod markup;

use super::grid::{Grid, lies_sideways};
use crate::Error;
use crate::read::text::on_line;
use std::borrow::Cow;

const MOST_COLUMNS: usize = 1000;

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
    /// The file from the start of this line, for the parsers that read on by themselves.
    rest: &'a str,
}

/// `asked` are the sizes for a list that has none, and does not show where it starts.
pub(super) fn grids(file: &str, asked: &[u32]) -> Result<Vec<Grid>, Error> {
    let rest = |text: &str| &file[text.as_ptr().addr() - file.as_ptr().addr()..];
    let lines: Vec<Line> =
        (1..).zip(file.lines()).map(|(number, text)| Line { number, text, rest: rest(text) }).collect();
    let (mut grids, mut json, mut sentences) = (Vec::new(), json::Reader::default(), Vec::new());
    // Lines that were tried as one list are not tried again as a shorter one.
    let (mut at, mut tried_to) = (0, 0);
    while let Some(line) = lines.get(at) {
        let (above, ahead) = lines.split_at(at);
        if let Some(length) = json.read(ahead)? {
            at += length;
            continue;
        } else if let Some((tables, length)) = markup::tables(ahead)? {
            grids.extend(tables.into_iter().flat_map(Grid::of_rows));
            at += length;
            continue;
        }
        let (rows, length) = delimited::rows(above, ahead)?;
        if at >= tried_to && !lies_sideways(&rows) {
            let (list, length) = list::read(above, ahead, asked)?;
            tried_to = at + length;
            if let Some(list) = list {
                grids.push(list);
                at += length;
                continue;
            }
        }
        grids.extend(Grid::of_rows(rows));
        sentences.extend((length == 0).then(|| (line.number, without_placements(line.text))));
        at += length.max(1);
    }
    log::read(&sentences, &mut json.records);
    grids.extend(json.grids.into_iter().chain(json.records.into_grids()));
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
