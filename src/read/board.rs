//! One given board, from the one placement that a file holds.

use super::placements::{self, FREE, Form, Found, Purpose, Record, file_labels};
use super::text::{self, on_line};
use crate::quoted::quoted;
use crate::{Board, Error};
use std::io::Read;
use std::ops::Range;
use std::str::FromStr;

impl Board {
    /// Reads a board from a file of up to 1 MiB, as people save it: with titles, comments, labels
    /// and borders. `size` is the size that it must have, if that is known.
    ///
    /// # Errors
    /// If the file holds no board, or could be read in two ways.
    pub fn read(file: impl Read, size: Option<u32>) -> Result<Self, Error> {
        let (text, mut records) = (text::whole(file, 1)?, Vec::new());
        placements::each(text.as_bytes(), Purpose::Board, &mut |found| {
            records.extend(if let Found::Record(record) = found { Some(record) } else { None });
            Ok(())
        })?;
        // Beside something surer, a lone number is the size, and `1 2 3 4` labels the columns.
        let surest = records.iter().map(Record::sureness).max();
        let is_title = |one: &Record| one.form == Form::Digits || one.size > 1 && one.may_be_labels();
        let titles =
            Vec::from_iter(records.extract_if(.., |one| Some(one.sureness()) < surest && is_title(one)));
        let board = match &records[..] {
            [] if size == Some(0) => Self::new(0)?,
            [] if text.trim() == "#" => "x".parse()?,
            [] => return Err(Error::Invalid(format!("there is no board: give rows of {SYMBOLS}"))),
            [diagram @ Record { form: Form::Diagram, .. }] => from_rows(diagram, &text, size)?,
            &[Record { line, .. }] => {
                from_queens(records.remove(0), size).map_err(|why| on_line(line, why))?
            }
            [_, second, ..] => {
                return Err(on_line(
                    second.line,
                    "this is a second list or diagram, but a file holds one board",
                ));
            }
        };
        let stated = titles.iter().find_map(|title| Some((title.line, title.value()?)));
        if let Some((line, n)) = stated.filter(|&(_, n)| n != i64::from(board.size())) {
            return Err(on_line(
                line,
                format!("the size is given as {n}, but the board has size {}", board.size()),
            ));
        }
        match size.filter(|&n| n != board.size()) {
            Some(n) => Err(Error::Invalid(format!("the board has size {}, but N is {n}", board.size()))),
            None => Ok(board),
        }
    }
}

/// As [`Board::read`].
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes(), None)
    }
}

const SYMBOLS: &str = ". (free), Q (a queen) and x (blocked)";

fn from_rows(diagram: &Record, text: &str, size: Option<u32>) -> Result<Board, Error> {
    let (n, mut lines) = (diagram.rows.len(), text.lines());
    let mut board = Board::new(n as u32).map_err(|cause| on_line(diagram.line, cause))?;
    let has =
        |marks: &str| diagram.rows.iter().any(|(_, row)| row.marks.iter().any(|&it| marks.contains(it)));
    if let Some(at) = lines.position(|line| file_labels(line).is_some_and(|files| files != (n, false))) {
        return Err(on_line(at + 1, format!("the labels must name {n} files, from a on the left")));
    } else if size.is_none() && has(" ") && has(FREE) {
        return Err(on_line(diagram.line, "the empty cells could be squares or padding: give N"));
    }
    for (at, &(line, ref row)) in diagram.rows.iter().enumerate() {
        if let Some(label) = row.label.filter(|&label| label != (n - at) as i64) {
            let cause = format!("this is rank {}, but it is labelled {label}", n - at);
            return Err(on_line(line, format!("{cause}: ranks run from {n} at the top to 1")));
        }
        for (column, &mark) in row.marks.iter().enumerate() {
            match mark {
                'Q' | '1' => board.place(board.square(at, column))?,
                'x' | 'X' | '×' | '#' | '*' => board.block(board.square(at, column))?,
                _ if mark == ' ' || FREE.contains(mark) => {}
                _ => return Err(on_line(line, format!("{} has '{mark}': use {SYMBOLS}", quoted(&row.text)))),
            }
        }
    }
    Ok(board)
}

/// A 0 shows that the numbers start there, and an N that they start at 1.
fn from_queens(record: Record, size: Option<u32>) -> Result<Board, String> {
    let (form, zeros) = (record.form, record.numbers().filter(|&number| number == 0).count());
    let is_list = ![Form::Pairs, Form::Squares].contains(&form);
    let n = size.filter(|_| !is_list).map_or(record.size as i64, i64::from);
    let are_within =
        |range: Range<i64>| form == Form::Pairs && record.numbers().all(|it| range.contains(&it));
    let queens = if n == 2 && record.size == 2 && are_within(0..2) {
        // Two pairs of 0 and 1 are a matrix.
        let cells = (0..).zip(&record.queens).flat_map(|(row, &(a, b))| [(row, 0, a), (row, 1, b)]);
        cells.filter(|cell| cell.2 == 1).map(|(row, column, _)| (row, column)).collect()
    } else if is_list && zeros > 1 {
        return Err("0 could be a column, or a row without a queen: draw the board".to_owned());
    } else if are_within(1..n) {
        return Err(
            "these rows and columns could count from 0 or from 1: name squares, such as b4".to_owned()
        );
    } else {
        let queens = record.into_queens(n, i64::from(zeros == 0));
        let fills_each_row = (0..n.min(64)).all(|row| queens.iter().any(|queen| queen.0 == row));
        (size.is_some() || is_list || fills_each_row)
            .then_some(queens)
            .ok_or("these queens do not fill a board: give N")?
    };
    let mut board = Board::new(n as u32).map_err(|cause| cause.to_string())?;
    for (number, (row, column)) in (1..).zip(queens) {
        if !(0..n).contains(&row) || !(0..n).contains(&column) {
            return Err(format!("queen {number} is off the board, which has size {n}"));
        }
        board.place(board.square(row as usize, column as usize)).map_err(|cause| cause.to_string())?;
    }
    Ok(board)
}
