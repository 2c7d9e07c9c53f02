//! The one parser of placements of queens, for given boards and for solutions to check.
//!
//! A stream is cut into [`phrase`]s, a [`grammar`] finds their [`item`]s, and those are [`gather`]ed into
//! records. Text is set aside by its shape alone, and never for being illegal.

mod gather;
mod grammar;
mod item;
mod phrase;

pub(super) use item::{FREE, Row, file_labels};
pub(super) use phrase::each;

use super::text::{objection, on_line};
use crate::{Error, Square, board::Queen, board::file_name};
use lazy_regex::{Regex, regex};
use std::rc::Rc;
use {Form::*, Purpose::Solutions, item::*, itertools::Itertools};

/// The column of a row that a list leaves at `None`.
const UNFILLED: i64 = i64::MIN;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// A file holds one, a row may well have no queen, and `#` is a blocked square.
    Board,
    /// With their size, if it was given.
    Solutions(Option<usize>),
}

pub(super) enum Found<'a> {
    Record(Record),
    /// A line that has only labels and words.
    Remark(usize, &'a str),
}

type Taker<'a> = &'a mut dyn FnMut(Found) -> Result<(), Error>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    List,
    /// A number that stands alone. It may have a digit for each queen, or be a size or a count.
    Digits,
    Pairs,
    Squares,
    Diagram,
    Fen,
    /// `[]` outside any list, which is how Python prints that there are no solutions.
    Nothing,
}

/// One placement of queens, legal or not.
pub(super) struct Record {
    pub(super) line: usize,
    pub(super) form: Form,
    /// The rows of a diagram, or the places of any other form.
    pub(super) size: usize,
    /// Numbers are as the file has them, and count from 0 where it has none. A square has its rank and file.
    pub(super) queens: Vec<Queen>,
    /// Those of a diagram, with their lines.
    pub(super) rows: Vec<(usize, Rc<Row>)>,
}

impl Record {
    fn new(line: usize, form: Form, queens: Vec<Queen>) -> Self {
        Self { line, form, size: queens.len(), queens, rows: Vec::new() }
    }

    /// The numbers that the file gives to rows and columns.
    pub(super) fn numbers(&self) -> impl Iterator<Item = i64> {
        let written = self.queens.iter().filter(|_| matches!(self.form, List | Digits | Pairs));
        let rows = written.clone().filter(|_| self.form == Pairs).map(|queen| queen.0);
        written.map(|queen| queen.1).chain(rows).chain(self.rows.iter().filter_map(|(_, row)| row.label))
    }

    /// The row and the column of each queen, from 0, on a board of size `n` whose numbers start at `first`.
    pub(super) fn into_queens(mut self, n: i64, first: i64) -> Vec<Queen> {
        self.queens.retain(|&(row, column)| row != UNFILLED && column != UNFILLED);
        let queens = self.queens.iter_mut();
        match self.form {
            Diagram | Fen => {}
            Squares => queens.for_each(|(row, _)| *row = n - 1 - *row),
            Pairs => queens.for_each(|queen| *queen = (queen.0 - first, queen.1 - first)),
            _ => queens.for_each(|(_, column)| *column -= first),
        }
        self.queens
    }

    /// The value of a number that stands alone.
    pub(super) fn value(&self) -> Option<i64> {
        (self.form == Digits).then(|| self.numbers().fold(0, |value, digit| 10 * value + digit))
    }

    /// Whether it may only label columns, as `1 2 3 4` and `q1,q2,q3,q4` do.
    pub(super) fn may_be_labels(&self) -> bool {
        let is_next = |a: &Queen, b: &Queen| *b == (a.0 + 1, a.1 + i64::from(self.form == List));
        [List, Squares].contains(&self.form) && self.queens.is_sorted_by(is_next)
    }

    /// How sure it is to be a placement, and not a size, a count or labels.
    pub(super) fn sureness(&self) -> [bool; 3] {
        [self.size > 1, self.form != Digits, !self.may_be_labels()]
    }
}
