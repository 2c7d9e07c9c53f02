//! A board as text: a diagram, a matrix of 0 and 1, or a list of columns.
//!
//! The reader takes files as people save them, with titles, comments, labels and separators. It
//! never guesses: what could be read in two ways is an error that names the line.

use super::{Board, file_name};
use crate::text::quoted;
use crate::{Error, MAX_SIZE};
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Free,
    Queen,
    Blocked,
}

fn mark(symbol: char) -> Option<Mark> {
    match symbol {
        '.' | '·' => Some(Mark::Free),
        'Q' | 'q' | '♛' | '♕' => Some(Mark::Queen),
        'x' | 'X' | '#' | '×' => Some(Mark::Blocked),
        _ => None,
    }
}

/// What a line is, as far as it alone can tell.
enum Shape {
    /// Blank, a border or a comment.
    Nothing,
    Row {
        marks: Vec<Mark>,
        labels: Vec<u32>,
    },
    Numbers(Vec<u32>),
    /// Column labels from `a`, or down to it.
    Files {
        count: usize,
        backwards: bool,
    },
    Text,
}

struct Line<'a> {
    number: usize,
    text: &'a str,
    shape: Shape,
}

impl<'a> Line<'a> {
    fn new(number: usize, text: &'a str) -> Self {
        let text =
            text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}'));
        // Word processors turn three dots into one character.
        let spelled_out = text.replace('…', "...");
        let words: Vec<&str> = spelled_out.split(is_separator).filter(|word| !word.is_empty()).collect();
        let shape = shape_of(&words);
        let is_comment =
            text.starts_with('#') && !matches!(shape, Shape::Row { .. }) || text.starts_with("//");
        Self { number, text, shape: if is_comment { Shape::Nothing } else { shape } }
    }

    fn error(&self, cause: impl fmt::Display) -> Error {
        Error::Invalid(format!("line {}: {cause}", self.number))
    }

    fn width(&self) -> Option<usize> {
        if let Shape::Row { marks, .. } = &self.shape { Some(marks.len()) } else { None }
    }

    /// Whether it would be a comment, if it had the wrong width for a row.
    fn may_be_comment(&self) -> bool {
        self.text.starts_with('#')
    }

    fn not_a_row(&self) -> Error {
        let stranger = self.text.chars().find(|&c| mark(c).is_none() && !is_separator(c)).unwrap_or(' ');
        let stranger = quoted(&stranger.to_string());
        self.error(format_args!(
            "{} has {stranger}, which is not a square: use . (free), Q (a queen) or x (blocked)",
            quoted(self.text)
        ))
    }

    /// Whether it is more likely a mistyped row than a title.
    fn resembles_a_row(&self) -> bool {
        let symbols = self.text.chars().filter(|&c| !is_separator(c));
        2 * symbols.clone().filter(|&c| mark(c).is_some()).count() > symbols.count()
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"' | '[' | ']' | '│' | '\u{fe0e}' | '\u{fe0f}')
}

fn shape_of(words: &[&str]) -> Shape {
    let joined = words.concat();
    if joined.chars().all(|c| matches!(c, '-' | '+' | '=' | '`' | '─'..='╿')) {
        return Shape::Nothing;
    }
    if let Ok(numbers) = words.iter().map(|word| word.parse()).collect::<Result<Vec<u32>, _>>() {
        if numbers.len() > 1 && numbers.iter().all(|&number| number <= 1) {
            let marks =
                numbers.iter().map(|&number| if number == 1 { Mark::Queen } else { Mark::Free }).collect();
            return Shape::Row { marks, labels: Vec::new() };
        }
        return Shape::Numbers(numbers);
    }
    let is_digit = |c: char| c.is_ascii_digit();
    let after_label = joined.trim_start_matches(is_digit);
    let squares = after_label.trim_end_matches(is_digit);
    let labels = [&joined[..joined.len() - after_label.len()], &after_label[squares.len()..]];
    let labels: Result<Vec<u32>, _> =
        labels.into_iter().filter(|label| !label.is_empty()).map(str::parse).collect();
    let squares = if joined.starts_with(is_digit) {
        squares.strip_prefix([':', ')']).unwrap_or(squares)
    } else {
        squares
    };
    if let (Some(marks), Ok(labels)) = (squares.chars().map(mark).collect::<Option<Vec<_>>>(), labels)
        && !marks.is_empty()
    {
        return Shape::Row { marks, labels };
    }
    // The files past z have two letters.
    let count = joined.len().min(13 + joined.len() / 2).min(2 * MAX_SIZE as usize);
    let names = (0..count as u32).map(file_name);
    let spells = |names: String| names.eq_ignore_ascii_case(&joined);
    match (spells(names.clone().collect()), spells(names.rev().collect())) {
        (false, false) => Shape::Text,
        (forwards, _) => Shape::Files { count, backwards: !forwards },
    }
}

impl Board {
    /// The longest text that is read as a board. The largest diagram takes about 2,000 bytes.
    pub(crate) const MAX_TEXT_BYTES: usize = 1 << 20;

    /// Reads a board. `expected` is the size that it should have, if that is known.
    pub(crate) fn from_text(text: &str, expected: Option<u32>) -> Result<Self, Error> {
        if text.len() > Self::MAX_TEXT_BYTES {
            return Err(Error::Invalid(format!("a board takes at most {} bytes", Self::MAX_TEXT_BYTES)));
        }
        let lines: Vec<Line> =
            crate::text::lines(text).map(|(number, text)| Line::new(number, text)).collect();
        let board = match width(&lines, expected) {
            Some(n) => from_rows(&lines, n)?,
            None => from_list(&lines, expected)?,
        };
        match expected {
            Some(n) if n != board.size() => {
                Err(Error::Invalid(format!("the board has size {}, but N is {n}", board.size())))
            }
            _ => Ok(board),
        }
    }
}

/// The width of the diagram, if there is one: that of most rows, and of those that cannot be
/// comments if there are any.
fn width(lines: &[Line], expected: Option<u32>) -> Option<usize> {
    let most_common = |widths: Vec<usize>| {
        let mut uses = std::collections::BTreeMap::new();
        widths.into_iter().for_each(|width| *uses.entry(width).or_insert(0) += 1);
        uses.into_iter()
            .max_by_key(|&(width, rows)| (rows, Some(width as u32) == expected))
            .map(|(width, _)| width)
    };
    let has_a_list = lines.iter().any(|line| matches!(line.shape, Shape::Numbers(_)));
    let all = || lines.iter().filter_map(Line::width);
    most_common(lines.iter().filter(|line| !line.may_be_comment()).filter_map(Line::width).collect()).or_else(
        || {
            most_common(all().collect())
                .filter(|&n| !has_a_list || n > 1 && all().filter(|&width| width == n).count() == n)
        },
    )
}

fn from_rows(lines: &[Line], n: usize) -> Result<Board, Error> {
    let rows: Vec<&Line> = lines.iter().filter(|line| line.width() == Some(n)).collect();
    let (first, last) = (rows[0], rows[rows.len() - 1]);
    if n > MAX_SIZE as usize {
        return Err(first.error(format_args!("the row has {n} squares, but a board has at most {MAX_SIZE}")));
    }
    for line in lines {
        let among_rows = (first.number..rows[rows.len().min(n) - 1].number).contains(&line.number);
        match &line.shape {
            Shape::Row { marks, .. } if marks.len() != n && !line.may_be_comment() => {
                return Err(
                    line.error(format_args!("the row has {} squares, but the others have {n}", marks.len()))
                );
            }
            Shape::Files { backwards: true, .. } => {
                return Err(line.error("the files run backwards: a goes on the left"));
            }
            Shape::Files { count, .. } if *count != n && *count > 1 => {
                return Err(
                    line.error(format_args!("{count} files are labelled, but the rows have {n} squares"))
                );
            }
            Shape::Numbers(numbers)
                if numbers.len() == 1 && numbers[0] as usize != n && line.number < first.number =>
            {
                return Err(line.error(format_args!(
                    "the size is given as {}, but the rows have {n} squares",
                    numbers[0]
                )));
            }
            Shape::Numbers(numbers)
                if numbers.len() > 1
                    && !numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1])) =>
            {
                return Err(line.error(
                    "numbers beside a diagram must label its columns in order; a matrix has only 0 and 1",
                ));
            }
            Shape::Text | Shape::Numbers(_) if among_rows || line.resembles_a_row() => {
                return Err(line.not_a_row());
            }
            _ => {}
        }
    }
    if rows.len() != n {
        let doubt = |line: &&Line| line.may_be_comment() && (line.width() == Some(n)) == (rows.len() > n);
        let hint = lines.iter().find(doubt).map(|line| {
            let reading = if rows.len() > n { "a row of blocked squares" } else { "a comment" };
            format!(" (line {} was read as {reading})", line.number)
        });
        let cause = format!(
            "there are {} rows of {n} squares, but a board is square{}",
            rows.len(),
            hint.unwrap_or_default()
        );
        return Err(rows.get(n).unwrap_or(&last).error(cause));
    }

    let mut board = Board::new(n as u32)?;
    for (row, line) in rows.iter().enumerate() {
        let Shape::Row { marks, labels } = &line.shape else { continue };
        if let Some(label) = labels.iter().find(|&&label| label as usize != n - row) {
            return Err(line.error(format_args!(
                "this is rank {}, but it is labelled {label}: ranks run from {n} at the top to 1",
                n - row
            )));
        }
        for (column, mark) in marks.iter().enumerate() {
            match mark {
                Mark::Free => {}
                Mark::Queen => board.place(board.square(row, column))?,
                Mark::Blocked => board.block(board.square(row, column))?,
            }
        }
    }
    Ok(board)
}

fn from_list(lines: &[Line], expected: Option<u32>) -> Result<Board, Error> {
    let mut lists = lines.iter().filter_map(|line| {
        if let Shape::Numbers(columns) = &line.shape { Some((line, columns)) } else { None }
    });
    let Some((line, columns)) = lists.next() else {
        let mut texts = lines.iter().filter(|line| matches!(line.shape, Shape::Text));
        return match texts.clone().find(|line| line.resembles_a_row()).or(texts.next()) {
            _ if expected == Some(0) => Board::new(0),
            Some(line) => Err(line.not_a_row()),
            None => Err(Error::Invalid(
                "there is no board: give rows of . (free), Q (a queen) and x (blocked)".to_owned(),
            )),
        };
    };
    if let Some((second, _)) = lists.next() {
        return Err(second.error("this is a second list of columns, but a file holds one board"));
    }
    let n = columns.len();
    let mut board = Board::new(n as u32).map_err(|_| {
        line.error(format_args!("the list has {n} queens, but a board has at most {MAX_SIZE}"))
    })?;
    for (row, &column) in columns.iter().enumerate() {
        if !(1..=n).contains(&(column as usize)) {
            return Err(line.error(format_args!(
                "column {column} is off the board: a list of {n} queens has columns 1 to {n}"
            )));
        }
        board.place(board.square(row, column as usize - 1))?;
    }
    Ok(board)
}

/// Reads a diagram, a matrix of 0 and 1, or one line of columns counted from 1.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_text(text, None)
    }
}

/// A diagram, with a line for each row.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.n).try_for_each(|row| {
            writeln!(f, "{}", (0..self.n).map(|column| self.symbol(row, column)).collect::<String>())
        })
    }
}
