//! What a piece of text is.

use super::{Form, Purpose, Row, UNFILLED};
use crate::Square;
use crate::board::{Queen, file_name};
use std::hint::select_unpredictable;
use std::rc::Rc;

#[derive(Clone)]
pub(super) enum Item {
    Border,
    Words,
    /// A label that promises a solution.
    Heading,
    /// The end of a list of lists.
    End,
    /// One number with no brackets: how many digits it has, and its value.
    Lone(i64, i64),
    Places(Form, Vec<Queen>),
    Row(Rc<Row>),
    Unreadable(Rc<str>),
}

impl Item {
    pub(super) fn of(text: &str, purpose: Purpose) -> Self {
        let border = pattern!(
            r"(?x) ^ [-+|:\s]* ( [=─━═┌-╋╔-╬] | ```[a-z]* | :- | -: | -\+ | \+- ) [-=+|:`\s─-╿]* $
                 | ^ [-=*\#~]{2,} \  \d+ \  [-=*\#~]+ $                           # *** 1 ***"
        );
        let pairs = pattern!(
            r#"(?x) ^\W* ( \d+,\d+ ( ,?\ + \d+,\d+ )+                             # 0,1 1,3
                         | ( \d+ ( "?:\ ? | =>? | [/-] ) \d+ ( [,\ "]+ | \W*$ ) )+  # {0: 1, 1: 3}
                         ) \W*$"#
        );
        // The 1 of `0100` is a queen, and so is a number among empty cells. A board's may be a label.
        let cells = pattern!(r#"^\W*[01]{4,}\W*$|[|│]|^[\s,;"]+$|^ *[,;\t]+\d+[,;\t]*$|^1[,;\t]{2}"#);
        let has_cells = || cells.is_match(text) || purpose == Purpose::Board && text.contains(",,");
        let row = |text: &str| Row::of(text, purpose).map(|row| Self::Row(Rc::new(row)));
        let squares = || words(text).map(square).collect::<Option<_>>();
        let item = match words(text).map(number).collect::<Option<Vec<i64>>>().as_deref() {
            _ if border.is_match(text) || file_labels(text).is_some() => Some(Self::Border),
            _ if pairs.is_match(text) => {
                let all: Vec<i64> = text.split(|c: char| !c.is_numeric()).filter_map(number).collect();
                Some(Self::Places(Form::Pairs, all.chunks_exact(2).map(|two| (two[0], two[1])).collect()))
            }
            Some([] | [_]) if has_cells() => row(text),
            Some([]) if is_empty_list(text) => Some(Self::list(Vec::new())),
            Some([]) => Some(if text.contains([']', ')']) { Self::End } else { Self::Border }),
            Some([UNFILLED]) if !text.contains('[') => Some(Self::Words),
            Some(&[lone]) if lone >= 0 && !pattern!(r"\[.*\w").is_match(text) => {
                let digits = text.split(['.', 'e']).take(1).flat_map(|whole| whole.matches(char::is_numeric));
                Some(Self::Lone(digits.count().min(12) as i64, lone))
            }
            Some(all) if is_matrix_row(all.iter().copied()) => {
                row(&all.iter().map(|one| format!("{one} ")).collect::<String>())
            }
            Some(all) => Some(Self::list((0..).zip(all.iter().copied()).collect())),
            None if pattern!(r"^\W*\d+\.\d+ ?s?\W*$").is_match(text) => Some(Self::Words),
            None => squares().map(|all| Self::Places(Form::Squares, all)),
        };
        item.or_else(|| row(text)).unwrap_or(if is_remark(text) {
            Self::Words
        } else {
            Self::Unreadable(text.into())
        })
    }

    /// Two numbers are a row and a column.
    fn list(queens: Vec<Queen>) -> Self {
        match queens[..] {
            [(_, row), (_, column)] => Self::Places(Form::Pairs, vec![(row, column)]),
            _ => Self::Places(Form::List, queens),
        }
    }
}

/// The quick way to read the commonest form: numbers with one kind of separator, perhaps in brackets.
pub(super) fn plain_list(text: &str) -> Option<Item> {
    let ([b'[', text @ .., b']'] | [b'(', text @ .., b')'] | text) =
        text.trim_end_matches([',', ' ']).as_bytes().trim_ascii();
    let (mut queens, mut rest, mut first_gap) =
        (Vec::with_capacity(text.len().min(64) / 2 + 1), text.trim_ascii(), None);
    loop {
        let (column, after) = leading_number(rest)?;
        queens.push((queens.len() as i64, column));
        let Some((&mark, next)) = after.split_first() else { break };
        rest = next.trim_ascii_start();
        // With two kinds, as in `0,1 1,3`, they are pairs.
        let gap = (mark, mark == b',' && rest.len() < next.len());
        if *first_gap.get_or_insert(gap) != gap || !matches!(mark, b',' | b' ' | b'\t') {
            return None;
        }
    }
    let has_long_words = queens.len() < 999 && queens[0].1 > 999;
    let is_list = queens.len() > 1 && !has_long_words && !is_matrix_row(queens.iter().map(|queen| queen.1));
    is_list.then(|| Item::list(queens))
}

/// A number of up to nine digits, and what follows it.
fn leading_number(text: &[u8]) -> Option<(i64, &[u8])> {
    let digit = |at: usize| text.get(at).map_or(10, |byte| i64::from(byte.wrapping_sub(b'0')));
    // A branch on whether it has a second digit would be mispredicted.
    let (mut value, mut length) =
        select_unpredictable(digit(1) < 10, (10 * digit(0) + digit(1), 2), (digit(0), 1));
    while digit(length) < 10 && length < 9 {
        (value, length) = (10 * value + digit(length), length + 1);
    }
    (digit(0) < 10).then(|| (value, &text[length..]))
}

/// A row of a matrix has only 0 and 1, or zeros and the number of its queen.
fn is_matrix_row(mut numbers: impl ExactSizeIterator<Item = i64> + Clone) -> bool {
    let (width, mut queens) = (numbers.len(), numbers.clone().filter(|&one| one != 0));
    let has_one_queen = width > 3 && queens.next() != Some(UNFILLED) && queens.next().is_none();
    width > 2 && (has_one_queen || numbers.all(|one| (0..2).contains(&one)))
}

pub(super) fn is_empty_list(text: &str) -> bool {
    text.strip_prefix('[').is_some_and(|rest| rest.trim_start() == "]")
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;|│┃║\"'[](){}".contains(c)).filter(|word| !word.is_empty())
}

/// Numerical libraries print whole numbers as decimals, and matrices as truth values.
pub(super) fn number(word: &str) -> Option<i64> {
    match word {
        "True" | "true" | "TRUE" => Some(1),
        "False" | "false" | "FALSE" => Some(0),
        "None" | "null" | "nil" | "undefined" => Some(UNFILLED),
        _ => word.parse::<f64>().ok().filter(|it| it.fract() == 0.0 && it.abs() < 1e12).map(|it| it as i64),
    }
}

/// The rank and the file of `b4`, or of `Qb4` as chess players write it.
fn square(word: &str) -> Option<Queen> {
    let name = pattern!(r"^Q([a-z]\d+)$|^((?:[a-zA-Z]|a[a-z])\d+)$").captures(word)?.extract::<1>().1[0];
    name.parse::<Square>().ok().map(|square| (square.rank().into(), square.file().into()))
}

/// How many files some text labels, from `a` or down to it, and whether they run backwards.
pub(in crate::read) fn file_labels(text: &str) -> Option<(usize, bool)> {
    let joined = words(text).flat_map(str::chars).take(100).collect::<String>().to_lowercase();
    // The files past z have two letters.
    let names = (0..joined.len().min(13 + joined.len() / 2) as u32).map(file_name);
    let is_backwards = names.clone().rev().collect::<String>() == joined;
    (names.len() > 1 && (is_backwards || names.clone().collect::<String>() == joined))
        .then_some((names.len(), is_backwards))
}

/// Whether some text is words, a time, an ornament or a header, and not a solution with a slip in it.
fn is_remark(text: &str) -> bool {
    let worded = pattern!(r"[\p{L}--Qqx]{2}(\D|$)|\d\.\.\d|^[\p{L}\s,]*$|^\W*(\d+s)?\W*$");
    let listed = pattern!(
        r#"(?x) ( \b\p{L}?\d+ [\s,;"'-]+ ){3} \p{L}?\d+\b   # Four numbers or squares,
              | ^\W* ( \d+ [\s,;]+ ){3} \S+ $               # three and something else,
              | \[ \d+, | \[ \w+, \ ? \w+,                  # or the start of a list."#
    );
    let numbered_titles = pattern!(r"^\W*\p{L}+_?0(\W+\p{L}+_?\d+)+\W*$");
    worded.is_match(text) && !listed.is_match(text) || numbered_titles.is_match(text)
}
