//! One row of a diagram or of a matrix.

use super::*;

/// The mark of a queen that is shown by a number other than 1.
pub(super) const NUMBERED: char = '№';
pub(in crate::read) const FREE: &str = ".·_-–—□☐0";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cell {
    Symbol(char),
    Number(i64),
}

pub(super) const EMPTY: Cell = Cell::Symbol(' ');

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
