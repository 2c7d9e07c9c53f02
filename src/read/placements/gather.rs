//! Puts items together into records. A list is one at once. The rows of a diagram, and a run of pairs,
//! squares or lone numbers, wait until they are enough or something else comes.

use super::item::{Item, number, words};
use super::row::{NUMBERED, WIDEST};
use super::{Form, Found, Purpose, Record, Row, Taker};
use crate::board::Queen;
use crate::quoted::quoted;
use crate::read::by_frequency;
use crate::read::text::{SAVE_AS_UTF8, UNDECODED, on_line, visible};
use crate::{Error, MAX_CONSTRUCTED, MAX_SIZE};
use std::mem::take;
use std::rc::Rc;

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
        Self { purpose, take, rows: vec![], sure_rows: 0, run: vec![], form: Form::Pairs, heading: None }
    }

    pub(super) fn add(&mut self, line: usize, item: Item, text: &str) -> Result<(), Error> {
        let is_in_diagram = self.sure_rows > 0 && self.rows.len() < self.rows[0].1.marks.len();
        let is_under_blanks = matches!(&self.rows[..], [(_, top)] if top.is_plain && top.marks[0] == ' ');
        match item {
            // The header of a table in Markdown may be empty.
            _ if is_under_blanks && text.starts_with("|-") => self.end(),
            Item::Border => Ok(()),
            Item::Heading => self.expect(Some(line)),
            Item::End => self.end(),
            Item::Words if is_in_diagram && text.trim().starts_with('#') => Ok(()),
            Item::Words if is_in_diagram => Err(unreadable(line, text)),
            Item::Words => self.end().and_then(|()| (self.take)(Found::Remark(line, &visible(text)))),
            Item::Unreadable(piece) => Err(unreadable(line, &piece)),
            // Among lone numbers, `1000` is no row of a matrix.
            Item::Row(row) => match (self.run.len() > 3).then(|| number(&row.text)).flatten() {
                Some(value) => self.places(line, Form::Digits, &[(row.marks.len().min(12) as i64, value)]),
                None => self.row(line, row),
            },
            Item::Lone(digits, value) => self.places(line, Form::Digits, &[(digits, value)]),
            Item::Places(form @ (Form::Pairs | Form::Squares), places) => self.places(line, form, &places),
            Item::Places(form, queens) => {
                self.end().and_then(|()| self.emit(line, form, queens.len(), queens))
            }
        }
    }

    /// Starts on a heading, or with none ends the file.
    pub(super) fn expect(&mut self, heading: Option<usize>) -> Result<(), Error> {
        self.end()?;
        match std::mem::replace(&mut self.heading, heading).filter(|_| self.purpose != Purpose::Board) {
            Some(line) => Err(on_line(line, "no solution that can be read follows this label")),
            None => Ok(()),
        }
    }

    fn list(&mut self, line: usize, form: Form, columns: impl IntoIterator<Item = i64>) -> Result<(), Error> {
        let queens: Vec<Queen> = (0..).zip(columns).collect();
        self.emit(line, form, queens.len(), queens)
    }

    fn emit(&mut self, line: usize, form: Form, size: usize, queens: Vec<Queen>) -> Result<(), Error> {
        within_limit(line, size)?;
        self.heading = None;
        (self.take)(Found::Record(Record { line, form, size, queens, rows: take(&mut self.rows) }))
    }

    /// Several places on one line are a whole solution, but only a part of a board.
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
        if let Purpose::Solutions(Some(n @ 3..)) = self.purpose
            && width == n.pow(2)
            && !row.is_plain
        {
            // A whole matrix is on one line.
            let queens = row.queens.iter().map(|at| (at / n as i64, at % n as i64)).collect();
            return self.end().and_then(|()| self.emit(line, Form::Diagram, n, queens));
        }
        let refusal = |cause| Err(on_line(line, format!("the row has {width} squares, {cause}")));
        match self.rows.first().map(|(_, top)| top.marks.len()) {
            _ if width > WIDEST => return refusal(format!("and the limit is {WIDEST}")),
            Some(n) if n == width => {}
            Some(n) if !self.rows.iter().all(|(_, above)| above.is_optional()) => {
                return if row.is_optional() { Ok(()) } else { refusal(format!("but those above have {n}")) };
            }
            _ => self.end()?,
        }
        self.sure_rows += usize::from(!row.is_plain);
        self.rows.push((line, row));
        let is_whole = self.sure_rows == width || self.sure_rows == 0 && self.rows.len() == width;
        if is_whole && self.purpose != Purpose::Board { self.end() } else { Ok(()) }
    }

    /// A blank line ends a solution, unless one comes after each row of its diagram. It ends no board.
    pub(super) fn gap(&mut self) -> Result<(), Error> {
        let is_spaced = self.sure_rows > 0 && self.rows.get(1).is_none_or(|row| row.0 > self.rows[0].0 + 1);
        if is_spaced || self.purpose == Purpose::Board { Ok(()) } else { self.end() }
    }

    pub(super) fn end(&mut self) -> Result<(), Error> {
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
            let sure = rows.iter().filter(|(_, row)| !row.is_plain);
            let used: String = sure.flat_map(|(_, row)| &row.marks).collect();
            rows.retain(|(_, row)| !row.is_plain || sure_rows < n && used.contains(row.marks[0]));
        }
        let (line, height) = (rows[0].0, rows.len());
        if height == n && (n > 1 || !rows[0].1.is_optional()) {
            self.rows = rows;
            return self.emit(line, Form::Diagram, n, queens(&self.rows));
        }
        let cause = format!("this diagram is {n} squares wide and {height} high, but a board is square");
        rows.iter().filter(|(_, row)| height > 2 || !row.is_optional()).try_for_each(|(at, row)| {
            // A faulty list, such as `0 0 0 0`, looks like a row of a matrix. So does a matrix on one line.
            let ones = row.queens.len();
            match words(&row.text).map(|word| word.parse().ok()).collect::<Option<Vec<i64>>>() {
                Some(list) if list.len() == n && ones != 1 && ones.pow(2) != n => {
                    self.list(*at, Form::List, list)
                }
                _ => Err(on_line(line, &cause)),
            }
        })
    }

    fn end_run(&mut self) -> Result<(), Error> {
        let (form, run) = (self.form, take(&mut self.run));
        let columns = run.iter().map(|&(_, (_, column))| column.max(0) as usize);
        let small = columns.clone().filter(|&column| column <= run.len().max(MAX_SIZE as usize)).count();
        let is_column_to_a_line = 2 * small > run.len() && (run.len() > 1 || self.heading.is_some());
        // Where nothing stands between solutions, the range of their columns tells where each ends.
        let range = columns.clone().max().unwrap_or(0) + 1 - columns.min().unwrap_or(0).min(1);
        let length = match (form, self.purpose, &run[..]) {
            (Form::Digits, ..) if !is_column_to_a_line => 1,
            (_, Purpose::Board, _) => run.len(),
            (Form::Digits, _, &[(line, _), _])
            | (Form::Pairs, Purpose::Solutions(None), &[(line, (0, 0) | (1, 1))]) => {
                return Err(on_line(line, "these two numbers could be a solution, or only a part of one"));
            }
            (Form::Pairs, Purpose::Solutions(size), _)
                if size == Some(2) || run.len() == 1 && size != Some(1) =>
            {
                return run.into_iter().try_for_each(|(line, (a, b))| self.list(line, Form::List, [a, b]));
            }
            (_, Purpose::Solutions(size), _) => {
                Some(size.unwrap_or(range)).filter(|&n| n > 3 && run.len() / 2 >= n - 1).unwrap_or(run.len())
            }
        };
        run.chunks(length).try_for_each(|one| {
            let ((line, (digits, value)), places) = (one[0], one.iter().map(|&(_, place)| place));
            let digit = |place: i64| value / 10i64.pow(place as u32) % 10;
            match form {
                Form::Digits if is_column_to_a_line => self.list(line, Form::List, places.map(|it| it.1)),
                Form::Digits => self.list(line, form, (0..digits).rev().map(digit)),
                _ => self.emit(line, form, one.len(), places.collect()),
            }
        })
    }
}

fn unreadable(line: usize, text: &str) -> Error {
    let cause = format!("{} is neither a solution nor a row of a board", quoted(text.trim()));
    on_line(line, if text.contains([UNDECODED, '\0']) { SAVE_AS_UTF8 } else { &cause })
}

fn within_limit(line: usize, length: usize) -> Result<(), Error> {
    let cause = format_args!("the limit is {MAX_CONSTRUCTED} queens in a solution, or lines with no gap");
    if length > MAX_CONSTRUCTED as usize { Err(on_line(line, cause)) } else { Ok(()) }
}

/// The queens of a diagram: each `Q` and 1. Without a `Q` they are its numbers, or else its rarest symbol.
fn queens(rows: &[(usize, Rc<Row>)]) -> Vec<Queen> {
    let marks = rows.iter().flat_map(|(_, row)| row.marks.iter().copied());
    let has = |mark| rows.iter().any(|(_, row)| row.marks.contains(&mark));
    let rarest = || by_frequency(marks).into_iter().skip(1).next_back();
    let other = if has('Q') { None } else { [NUMBERED, '1'].into_iter().find(|&it| has(it)).or_else(rarest) };
    let mut queens = Vec::with_capacity(rows.len());
    for (at, (_, row)) in (0..).zip(rows) {
        queens.extend(row.queens.iter().map(|&column| (at, column)));
        if let Some(queen) = other.filter(|&mark| mark != '1') {
            queens.extend((0..).zip(&row.marks).filter(|it| *it.1 == queen).map(|(column, _)| (at, column)));
        }
    }
    queens
}
