//! Cuts a file into blocks, and hands each to the front end of its format. Every one gives [`Grid`]s.

mod delimited;
mod json;
mod list;
mod log;
mod markup;

use super::{grid::Record, *};

const MOST_COLUMNS: usize = 1000;

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
    /// The file from the start of this line, for the parsers that read on by themselves.
    rest: &'a str,
}

/// The grids of a block, and how many lines a front end has looked at.
type Found = Result<(Vec<Grid>, usize), Error>;

/// `asked` are the sizes for a list that has none, and does not show where it starts.
pub(super) fn grids(file: &str, asked: &[u32]) -> Result<Vec<Grid>, Error> {
    let rest = |text: &str| &file[text.as_ptr().addr() - file.as_ptr().addr()..];
    let line = |(number, text)| Line { number, text, rest: rest(text) };
    let all = (1..).zip(file.lines()).map(line).collect_vec();
    let (mut grids, mut sentences, mut at, mut tried_to) = (Vec::new(), Vec::new(), 0, [0; 4]);
    'blocks: while let (above, lines @ [line, ..]) = all.split_at(at) {
        let (json, markup) = (|| json::read(lines), || markup::read(lines));
        let list = || list::read(above, lines, asked);
        let plain = || delimited::rows(above, lines).map(|(rows, length)| (Grid::of_rows(rows), length));
        let front_ends: [&dyn Fn() -> Found; 4] = [&json, &markup, &list, &plain];
        // A front end is not asked twice about a line, which could take quadratic time.
        for (front_end, tried_to) in front_ends.iter().zip(&mut tried_to).filter(|it| *it.1 <= at) {
            let (found, length) = front_end()?;
            *tried_to = all.len().min(at + length);
            if !found.is_empty() {
                grids.extend(found);
                at = *tried_to;
                continue 'blocks;
            }
        }
        sentences.push(*line);
        at += 1;
    }
    grids.extend(Grid::of_records(log::records(&sentences)));
    grids.sort_by_key(|grid| grid.line);
    let wide = grids.iter().find(|grid| grid.width > MOST_COLUMNS).map(|grid| grid.line);
    wide.map_or(Ok(grids), |line| Err(on_line(line, format!("the limit is {MOST_COLUMNS} columns"))))
}

/// Text without the solutions that it prints: runs of numbers that have each column once, or each row
/// and each column, perhaps after the solution's own number.
fn without_placements(text: &str) -> std::borrow::Cow<'_, str> {
    let is_placement = |numbers: &[usize]| {
        let first = numbers.iter().copied().fold(1, usize::min);
        let has_each = |times| numbers.iter().sorted().enumerate().all(|(at, &it)| it == first + at / times);
        numbers.len() > 3 && !numbers.is_sorted() && (has_each(1) || numbers.len() > 7 && has_each(2))
    };
    regex!(r"[0-9]+:?(?:[\s,()\[\]]+[0-9]+){3,}").replace_all(text, |run: &Captures| {
        let all = regex!("[0-9]+").find_iter(&run[0]).map(|it| it.as_str().parse().unwrap_or(usize::MAX));
        let all = all.collect_vec();
        if is_placement(&all) || is_placement(&all[1..]) { String::new() } else { run[0].to_owned() }
    })
}
