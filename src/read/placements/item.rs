//! What a piece of a phrase is.

use super::*;
use std::hint::select_unpredictable;

#[derive(Clone)]
pub(super) enum Item {
    /// A blank line.
    Gap,
    /// A border, or punctuation.
    Ornament,
    Words,
    /// A label that promises a solution.
    Heading,
    /// The end of a list of lists.
    End,
    Places(Form, Vec<Queen>),
    Row(Rc<Row>),
    Several(Vec<Item>),
    Unreadable(String),
}

impl Item {
    /// Two numbers are a row and a column. A row of a matrix has only 0 and 1, or zeros and its queen's number.
    pub(super) fn list(mut queens: Vec<Queen>) -> Option<Self> {
        let numbers = queens.iter().map(|queen| queen.1);
        let mut others = numbers.clone().filter(|&number| number != 0);
        let has_one_queen = queens.len() > 3 && others.next() != Some(UNFILLED) && others.next().is_none();
        if let [(_, row), (_, column)] = queens[..] {
            queens.splice(.., [(row, column)]);
            Some(Self::Places(Pairs, queens))
        } else if has_one_queen || numbers.clone().all(|number| (0..2).contains(&number)) {
            Row::of(numbers.map(Cell::Number).collect(), Diagram, Purpose::Board)
        } else {
            Some(Self::Places(List, queens))
        }
    }

    /// Slashes part the rows, and a number stands for so many free squares. But `1/2` is no board.
    pub(super) fn fen(text: &str, purpose: Purpose) -> Option<Self> {
        let free = |number: &lazy_regex::Captures| ".".repeat(number[0].parse().unwrap_or(0));
        let row = |rank: &str| Row::of(rank.chars().map(Cell::Symbol).collect(), Fen, purpose);
        let rows: Vec<_> = rewritten!(text, r"\d+" => free).split('/').map(row).collect::<Option<_>>()?;
        (rows.len() > 3 || text.contains(['Q', 'q'])).then_some(Self::Several(rows))
    }

    /// Text that is no placement is set aside, unless it may be a solution with a slip in it.
    pub(super) fn other(text: &str) -> Self {
        let border = regex!(r"^([-=+|:`\s─-╿]|```\w+)*$");
        let worded = regex!(r"[\p{L}--Qqx]{2}(\D|$)|\p{Lo}|\d\.\.?\d|^[^\dQ\x00\ufffd]*$|^\W*\d+ ?s\W*$");
        let listed = regex!(
            r#"(?x) ( \b\p{L}?\d+ [\s,;"'-]+ ){3} \p{L}?\d+\b  # Four numbers or squares,
                  | ^\W* ( \d+ [\s,;]+ ){3} \S+ $ | /\d*Q\d*/  # three and something else, a piece of FEN,
                  | ^ \d+ ,\ ? \w+ , | ( \w+ ,\ ? ){2} \w+ \]  # or either end of a list."#
        );
        let titles = regex!(r"^(\p{L}+\W+)?\p{L}+_?0\W+\p{L}+_?1\W+\p{L}+_?2(\W+\p{L}+_?\d+)*\W*$");
        match text {
            _ if border.is_match(text) || file_labels(text).is_some() => Self::Ornament,
            _ if worded.is_match(text) && !listed.is_match(text) || titles.is_match(text) => Self::Words,
            _ => Self::Unreadable(text.to_owned()),
        }
    }
}

/// The mark of a queen that is shown by a number other than 1.
pub(super) const NUMBERED: char = '№';
pub(in crate::read) const FREE: &str = ".·_-–—□☐0";
pub(super) const EMPTY: Cell = Cell::Symbol(' ');

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cell {
    Symbol(char),
    Number(i64),
}

/// One row of a diagram or of a matrix.
pub(in crate::read) struct Row {
    /// A symbol for each square. `Q` stands for any picture of a queen, and a space for an empty cell.
    pub(in crate::read) marks: Vec<char>,
    /// The number at either end.
    pub(in crate::read) label: Option<i64>,
    /// How it was written: as a diagram, as FEN, or as digits that could be one number.
    pub(super) form: Form,
    /// The columns that have a `Q` or a 1.
    pub(super) queens: Vec<usize>,
    /// Whether it is all one symbol that borders are drawn with too.
    pub(super) is_plain: bool,
}

impl Row {
    pub(super) fn of(mut cells: Vec<Cell>, form: Form, purpose: Purpose) -> Option<Item> {
        let is_board = purpose == Purpose::Board;
        let filled = cells.iter().filter(|&&cell| cell != EMPTY).count();
        let mark = |cell: &Cell| match *cell {
            Cell::Symbol('q' | '♛' | '♕' | '👑') => 'Q',
            Cell::Symbol(symbol) => symbol,
            Cell::Number(1) => '1',
            Cell::Number(0) if filled > 1 => '0',
            Cell::Number(_) => NUMBERED,
        };
        // Where a symbol stands for a free square, an empty cell is only padding.
        if filled > 2 && (!is_board || cells.iter().any(|cell| FREE.contains(mark(cell)))) {
            cells.retain(|&cell| cell != EMPTY);
        }
        let is_number = |cell: &Cell| matches!(cell, Cell::Number(_));
        let is_matrix = cells.iter().filter(|it| mark(it) == '0').count() > 1 || cells.iter().all(is_number);
        let mut labels = Vec::new();
        if !is_matrix && (filled > 1 || is_board) {
            labels.extend(cells.pop_if(|cell| is_number(cell)));
            labels.extend(cells.first().is_some_and(is_number).then(|| cells.remove(0)));
        }
        let label = if let Some(&Cell::Number(label)) = labels.first() { Some(label) } else { None };
        let marks: Vec<char> = cells.iter().map(mark).collect();
        // On a board, `#` and `*` are blocked squares.
        let is_drawn = if is_board { " -_~+" } else { " -_~+#*" }.contains(*marks.first()?);
        let is_plain = is_drawn && label.is_none() && marks.iter().all_equal();
        let is_row = marks.iter().filter(|&&mark| mark == NUMBERED).count() < 2 && labels.iter().all_equal();
        let queens = marks.iter().positions(|mark| matches!(mark, 'Q' | '1')).collect();
        is_row.then(|| Item::Row(Rc::new(Self { marks, label, form, queens, is_plain })))
    }

    /// Whether it is a border, an ornament or a comment, if its width is not that of the diagram.
    pub(super) fn is_optional(&self) -> bool {
        self.is_plain || self.marks[0] == '#' || self.marks.iter().all(|&mark| mark == '*')
    }
}

/// How many files some text labels, from `a` or down to it, and whether they run backwards.
pub(in crate::read) fn file_labels(text: &str) -> Option<(usize, bool)> {
    let joined = text.matches(char::is_alphanumeric).take(100).collect::<String>().to_lowercase();
    // The files past z have two letters.
    let names = (0..joined.len().min(13 + joined.len() / 2) as u32).map(file_name);
    let is_backwards = names.clone().rev().join("") == joined;
    let are_files = is_backwards || names.clone().join("") == joined;
    (are_files && names.len() > 1).then_some((names.len(), is_backwards))
}

/// The commonest list and its length, ten times as fast as the grammar would give them. It has numbers
/// below 100 with one kind of separator, and is in brackets or ends the text.
#[inline(always)]
pub(super) fn plain_list(text: &str) -> Option<(Item, usize)> {
    let byte = |at: usize| text.as_bytes().get(at).copied().unwrap_or(b'\n');
    let digit = |at: usize| i64::from(byte(at).wrapping_sub(b'0'));
    let after_spaces = |at: usize| (at..).find(|&at| byte(at) != b' ');
    let is_enclosed = matches!(byte(0), b'[' | b'(');
    let (mut queens, mut at) = (Vec::with_capacity(16), after_spaces(is_enclosed.into())?);
    let gap = (at + 1..at + 3).find(|&gap| matches!(byte(gap), b',' | b' ' | b'\t'))?;
    let end = loop {
        // A branch on whether it has a second digit would be mispredicted.
        let two = (10 * digit(at) + digit(at + 1), at + 2);
        let (column, end) = select_unpredictable(digit(at + 1) < 10, two, (digit(at), at + 1));
        queens.push((queens.len() as i64, (digit(at) < 10).then_some(column)?));
        if byte(end) != byte(gap) {
            break end;
        }
        at = if byte(gap) == b',' && byte(gap + 1) != b' ' { end + 1 } else { after_spaces(end + 1)? };
    };
    let is_whole = if is_enclosed { matches!(byte(end), b']' | b')') } else { end == text.len() };
    Some((Item::list(Some(queens).filter(|it| is_whole && it.len() > 1)?)?, text.len().min(end + 1)))
}
