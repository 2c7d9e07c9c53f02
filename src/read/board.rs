//! One given board, from the one placement that a file holds.

use super::placements::{self, FREE, Form, Found, Purpose, Record, file_labels};
use super::text::{self, on_line};
use crate::{Board, Error, quoted::quoted};
use itertools::Itertools;
use std::{io::Read, str::FromStr};

const SYMBOLS: &str = ". (free), Q (a queen) and x (blocked)";

impl Board {
    /// Reads a board from a file of up to 1 MiB, as people save it: with titles, comments, labels
    /// and borders. `size` is the size that it must have, if that is known.
    ///
    /// # Errors
    /// If the file holds no board, or could be read in two ways.
    pub fn read(file: impl Read, size: Option<u32>) -> Result<Self, Error> {
        let (text, names_a_square) = (text::whole(file, 1)?, lazy_regex::regex!(r"^[^#]*\b[a-z]\d+\b"));
        let (mut records, mut strays) = (Vec::new(), Vec::new());
        placements::each(text.as_bytes(), Purpose::Board, &mut |found| {
            match found {
                Found::Record(record) => records.push(record),
                Found::Remark(line, text) => strays.extend(names_a_square.is_match(text).then_some(line)),
            }
            Ok(())
        })?;
        // Beside something surer, a lone number is the size, and `1 2 3 4` labels the columns.
        let surest = records.iter().map(Record::sureness).max();
        let is_title = |one: &Record| one.value().is_some() || one.may_be_labels() || one.rows.len() == 1;
        let titles = records.extract_if(.., |it| Some(it.sureness()) < surest && is_title(it)).collect_vec();
        let board = match &records[..] {
            [] if size == Some(0) => Self::new(0)?,
            [] if text.trim() == "#" => "x".parse()?,
            [] => return Err(Error::Invalid(format!("there is no board: give rows of {SYMBOLS}"))),
            [diagram] if !diagram.rows.is_empty() => from_rows(diagram, &text, size)?,
            [_] if !strays.is_empty() => return Err(on_line(strays[0], "give squares without other words")),
            &[Record { line, .. }] => from_queens(records.remove(0), size).map_err(|it| on_line(line, it))?,
            [_, next, ..] => return Err(on_line(next.line, "this is a second list or diagram in one board")),
        };
        let (n, stated) = (board.size(), titles.iter().find_map(|title| Some((title.line, title.value()?))));
        if let Some((line, stated)) = stated.filter(|&(_, stated)| stated != i64::from(n)) {
            return Err(on_line(line, format!("the size is given as {stated}, but the board has size {n}")));
        }
        let misfit = |size| Err(Error::Invalid(format!("the board has size {n}, but N is {size}")));
        size.filter(|&size| size != n).map_or(Ok(board), misfit)
    }
}

/// As [`Board::read`].
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes(), None)
    }
}

fn from_rows(Record { rows, line, .. }: &Record, text: &str, size: Option<u32>) -> Result<Board, Error> {
    let (n, mut lines) = (rows.len(), text.lines());
    let mut board = Board::new(n as u32).map_err(|cause| on_line(*line, cause))?;
    let has = |marks: &str| rows.iter().any(|(_, row)| row.marks.iter().any(|&mark| marks.contains(mark)));
    if let Some(at) = lines.position(|line| file_labels(line).is_some_and(|files| files != (n, false))) {
        return Err(on_line(at + 1, format!("the labels must name {n} files, from a on the left")));
    } else if size.is_none() && has(" ") && has(FREE) {
        return Err(on_line(*line, "the empty cells could be squares or padding: give N"));
    }
    for (at, &(line, ref row)) in rows.iter().enumerate() {
        let (rank, text) = (n - at, quoted(&String::from_iter(&row.marks)));
        if let Some(label) = row.label.filter(|&label| label != rank as i64) {
            let cause = format!("this is rank {rank}, but it is labelled {label}");
            return Err(on_line(line, format!("{cause}: ranks run from {n} at the top to 1")));
        }
        for (column, &mark) in row.marks.iter().enumerate() {
            match mark {
                'Q' | '1' => board.place(board.square(at, column))?,
                'x' | 'X' | '×' | '#' | '*' => board.block(board.square(at, column))?,
                _ if mark == ' ' || FREE.contains(mark) => {}
                _ => return Err(on_line(line, format!("{text} has '{mark}': use {SYMBOLS}"))),
            }
        }
    }
    Ok(board)
}

/// A 0 shows that the numbers start there, and an N that they start at 1.
fn from_queens(record: Record, size: Option<u32>) -> Result<Board, Box<dyn std::error::Error>> {
    let (form, zeros) = (record.form, record.numbers().filter(|&number| number == 0).count());
    let is_list = ![Form::Pairs, Form::Squares].contains(&form);
    let n = size.filter(|_| !is_list).map_or(record.size as i64, i64::from);
    let are_within = |low, end| form == Form::Pairs && record.numbers().all(|it| (low..end).contains(&it));
    let is_matrix = n == 2 && record.size == 2 && are_within(0, 2);
    let queens = if is_matrix {
        // Two pairs of 0 and 1 are a matrix.
        let cells = record.queens.iter().flat_map(|&(left, right)| [left, right]);
        (0..).zip(cells).filter(|cell| cell.1 == 1).map(|(at, _)| (at / 2, at % 2)).collect()
    } else if is_list && zeros > 1 {
        return Err("0 could be a column, or a row without a queen: draw the board".into());
    } else if are_within(1, n) {
        return Err("these rows and columns could count from 0 or from 1: name squares, such as b4".into());
    } else {
        record.into_queens(n, i64::from(zeros == 0))
    };
    if size.is_none() && !is_list && !is_matrix && !queens.iter().map(|queen| queen.0).sorted().eq(0..n) {
        return Err("these queens do not fill a board: give N".into());
    }
    let mut board = Board::new(n as u32)?;
    for (number, (row, column)) in (1..).zip(queens) {
        if !(0..n).contains(&row) || !(0..n).contains(&column) {
            return Err(format!("queen {number} is off the board, which has size {n}").into());
        }
        board.place(board.square(row as usize, column as usize))?;
    }
    Ok(board)
}
