//! Puts items together into records. A list is one at once. The rows of a diagram, and a run of pairs,
//! squares or lone numbers, wait until they are enough or something else comes.

use super::*;
use crate::{MAX_CONSTRUCTED, MAX_SIZE};
use std::mem::take;

const WIDEST: usize = 4096;

pub(super) struct Gatherer<'a> {
    pub(super) purpose: Purpose,
    take: Taker<'a>,
    /// The rows of a diagram with their lines, and how many of them are not plain.
    rows: Vec<(usize, Rc<Row>)>,
    sure_rows: usize,
    /// Places with their lines, and the form that they all have.
    run: Vec<(usize, Queen)>,
    form: Form,
    /// The line of a heading that no solution has followed yet.
    heading: Option<usize>,
}

impl<'a> Gatherer<'a> {
    pub(super) fn new(purpose: Purpose, take: Taker<'a>) -> Self {
        Self { purpose, take, rows: vec![], sure_rows: 0, run: vec![], form: Pairs, heading: None }
    }

    /// `text` is the phrase that the item is from.
    pub(super) fn add(&mut self, line: usize, item: Item, text: &str) -> Result<(), Error> {
        let is_in_diagram = self.sure_rows > 0 && self.rows.len() < self.rows[0].1.marks.len();
        let is_spaced = || self.rows.get(1).is_none_or(|second| second.0 > self.rows[0].0 + 1);
        match item {
            // The header of a table in Markdown may be empty.
            _ if text.starts_with("|-") && self.sure_rows == 0 && self.rows.len() == 1 => self.end(),
            // A blank line ends a solution, unless one comes after each row of its diagram. It ends no board.
            Item::Gap if self.purpose == Purpose::Board || self.sure_rows > 0 && is_spaced() => Ok(()),
            Item::Gap | Item::End => self.end(),
            Item::Ornament => Ok(()),
            Item::Heading => self.expect(Some(line)),
            Item::Words if is_in_diagram && text.trim().starts_with('#') => Ok(()),
            Item::Words if is_in_diagram => Err(unreadable(line, text)),
            Item::Words => self.end().and_then(|()| (self.take)(Found::Remark(line, text))),
            Item::Unreadable(piece) => Err(unreadable(line, &piece)),
            // Among lone numbers, `1000` is no row of a matrix.
            Item::Row(row) if row.form == Digits && self.run.len() > 3 && row.marks.len() < 12 => {
                let value = String::from_iter(&row.marks).parse().unwrap_or_default();
                self.places(line, Digits, &[(row.marks.len() as i64, value)])
            }
            Item::Row(row) => self.row(line, row),
            Item::Several(items) => items.into_iter().try_for_each(|item| self.add(line, item, text)),
            Item::Places(form @ (List | Nothing), all) => self.give(Record::new(line, form, all)),
            Item::Places(form, places) => self.places(line, form, &places),
        }
    }

    /// Starts on a heading, or with none ends the file.
    pub(super) fn expect(&mut self, heading: Option<usize>) -> Result<(), Error> {
        self.end()?;
        let idle = std::mem::replace(&mut self.heading, heading).filter(|_| self.purpose != Purpose::Board);
        idle.map_or(Ok(()), |line| Err(on_line(line, "no solution that can be read follows this label")))
    }

    fn list(&mut self, line: usize, form: Form, columns: impl IntoIterator<Item = i64>) -> Result<(), Error> {
        self.give(Record::new(line, form, (0..).zip(columns).collect()))
    }

    fn give(&mut self, record: Record) -> Result<(), Error> {
        self.end().and_then(|()| within_limit(record.line, record.size))?;
        self.heading = None;
        (self.take)(Found::Record(record))
    }

    /// Several places together are a whole solution, but only a part of a board.
    fn places(&mut self, line: usize, form: Form, places: &[Queen]) -> Result<(), Error> {
        let is_whole = places.len() > 1 && self.purpose != Purpose::Board;
        if form != self.form || !self.rows.is_empty() || is_whole {
            self.end()?;
        }
        self.form = form;
        self.run.extend(places.iter().map(|&place| (line, place)));
        if is_whole { self.end() } else { within_limit(line, self.run.len()) }
    }

    fn row(&mut self, line: usize, row: Rc<Row>) -> Result<(), Error> {
        let width = row.marks.len();
        let refusal = |cause| Err(on_line(line, format!("the row has {width} squares, {cause}")));
        match (self.purpose, self.rows.first().map(|(_, top)| top.marks.len())) {
            // A whole matrix may be on one line.
            (Solutions(Some(n @ 3..)), _) if width == n * n && !row.is_plain => {
                let queens = row.queens.iter().map(|at| ((at / n) as i64, (at % n) as i64)).collect();
                return self.give(Record { size: n, ..Record::new(line, Diagram, queens) });
            }
            _ if width > WIDEST => return refusal(format!("and the limit is {WIDEST}")),
            (_, Some(n)) if n == width => {}
            (_, Some(n @ 2..)) if !self.rows.iter().all(|(_, above)| above.is_optional()) => {
                return if row.is_optional() { Ok(()) } else { refusal(format!("but those above have {n}")) };
            }
            _ => self.end()?,
        }
        self.sure_rows += usize::from(!row.is_plain);
        self.rows.push((line, row));
        let is_whole = self.sure_rows == width || self.sure_rows == 0 && self.rows.len() == width;
        if is_whole && self.purpose != Purpose::Board { self.end() } else { Ok(()) }
    }

    #[inline(always)]
    fn end(&mut self) -> Result<(), Error> {
        match (self.rows.is_empty(), self.run.is_empty()) {
            (true, true) => Ok(()),
            (true, false) => self.end_run(),
            (false, _) => self.end_diagram(),
        }
    }

    fn end_diagram(&mut self) -> Result<(), Error> {
        let (mut rows, sure_rows) = (take(&mut self.rows), take(&mut self.sure_rows));
        let n = rows[0].1.marks.len();
        // A plain row is a border if there are enough rows without it, or no other row has its symbol.
        if (1..rows.len()).contains(&sure_rows) {
            let used: String = rows.iter().filter(|it| !it.1.is_plain).flat_map(|it| &it.1.marks).collect();
            rows.retain(|(_, row)| !row.is_plain || sure_rows < n && used.contains(row.marks[0]));
        }
        let (line, height) = (rows[0].0, rows.len());
        if height == n && (n > 1 || !rows[0].1.is_optional()) {
            let form = if rows[0].1.form == Fen { Fen } else { Diagram };
            return self.give(Record { line, form, size: n, queens: queens(&rows), rows });
        }
        let cause = format!("this diagram is {n} squares wide and {height} high, but a board is square");
        rows.iter().filter(|(_, row)| height > 2 || !row.is_optional()).try_for_each(|(at, row)| {
            // `0 0 0 0` is a faulty list. But a row of a matrix has one queen, and a flat matrix has √n.
            let list: Option<Vec<i64>> = row.marks.iter().map(|it| it.to_digit(2).map(i64::from)).collect();
            let list = list.filter(|list| ![1, n as i64].contains(&list.iter().sum::<i64>().pow(2)));
            self.list(*at, List, list.ok_or_else(|| on_line(line, &cause))?)
        })
    }

    fn end_run(&mut self) -> Result<(), Error> {
        let (form, run) = (self.form, take(&mut self.run));
        let columns = run.iter().map(|&(_, (_, column))| column.max(0) as usize);
        let small = columns.clone().filter(|&column| column <= run.len().max(MAX_SIZE as usize)).count();
        let is_column_to_a_line = 2 * small > run.len() && (run.len() > 1 || self.heading.is_some());
        // Where nothing stands between two solutions or more, the range of their columns tells where each ends.
        let range = columns.clone().max().unwrap_or(0) + 1 - columns.min().unwrap_or(0).min(1);
        let length = match (form, self.purpose, &run[..]) {
            (Digits, ..) if !is_column_to_a_line => 1,
            (_, Purpose::Board, _) => run.len(),
            (Digits, _, &[(line, _), _]) | (Pairs, Solutions(None), &[(line, (0, 0) | (1, 1))]) => {
                return Err(on_line(line, "these two numbers could be a solution, or only a part of one"));
            }
            (Pairs, Solutions(size), _) if size == Some(2) || run.len() == 1 && size != Some(1) => {
                return run.into_iter().try_for_each(|(line, (a, b))| self.list(line, List, [a, b]));
            }
            (_, Solutions(size), _) => {
                Some(size.unwrap_or(range)).filter(|&n| n > 3 && run.len() / 2 >= n - 1).unwrap_or(run.len())
            }
        };
        run.chunks(length).try_for_each(|one| {
            let ((line, (digits, value)), places) = (one[0], one.iter().map(|&(_, place)| place));
            let digit = |place: i64| value / 10i64.pow(place as u32) % 10;
            match form {
                Digits if is_column_to_a_line => self.list(line, List, places.map(|it| it.1)),
                Digits => self.list(line, form, (0..digits).rev().map(digit)),
                _ => self.give(Record::new(line, form, places.collect())),
            }
        })
    }
}

pub(super) fn unreadable(line: usize, text: &str) -> Error {
    on_line(line, objection(text.trim(), "neither a solution nor a row of a board"))
}

fn within_limit(line: usize, length: usize) -> Result<(), Error> {
    let cause = format_args!("the limit is {MAX_CONSTRUCTED} queens in a solution, or lines with no gap");
    if length > MAX_CONSTRUCTED as usize { Err(on_line(line, cause)) } else { Ok(()) }
}

/// The queens of a diagram: each `Q` and 1. Without a `Q` they are its numbers, or else its rarest symbol.
fn queens(rows: &[(usize, Rc<Row>)]) -> Vec<Queen> {
    let has = |mark| rows.iter().any(|(_, row)| row.marks.contains(&mark));
    let uses = || rows.iter().flat_map(|(_, row)| &row.marks).counts().into_iter().map(|it| (it.1, *it.0));
    let rarest = || uses().sorted().next_tuple().map(|((_, rarest), _commoner)| rarest);
    let queen = ['Q', NUMBERED, '1'].into_iter().find(|&mark| has(mark)).or_else(rarest).unwrap_or('Q');
    let mut queens = Vec::with_capacity(rows.len());
    for (at, (_, row)) in (0..).zip(rows) {
        let others = if matches!(queen, 'Q' | '1') { &[] } else { &row.marks[..] };
        queens.extend(row.queens.iter().map(|&column| (at, column as i64)));
        queens.extend(others.iter().positions(|&mark| mark == queen).map(|column| (at, column as i64)));
    }
    queens
}
