//! One row of a diagram or of a matrix.

use super::Purpose;

pub(super) const WIDEST: usize = 4096;
/// The mark of a queen that is shown by a number other than 1.
pub(super) const NUMBERED: char = '№';
pub(in crate::read) const FREE: &str = ".·_-–—□☐0";

pub(in crate::read) struct Row {
    /// A symbol for each square. `Q` stands for any picture of a queen, and a space for an empty cell.
    pub(in crate::read) marks: Vec<char>,
    /// The number at either end.
    pub(in crate::read) label: Option<i64>,
    pub(in crate::read) text: String,
    /// The columns that have a `Q` or a 1.
    pub(super) queens: Vec<i64>,
    /// Whether it is all one symbol that borders are drawn with too.
    pub(super) is_plain: bool,
}

impl Row {
    pub(super) fn of(text: &str, purpose: Purpose) -> Option<Self> {
        let is_board = purpose == Purpose::Board;
        let mut cells = (text.len() < 64 * WIDEST).then(|| cells(text))?;
        let filled = cells.iter().filter(|cell| *cell != " ").count();
        // Where a symbol stands for a free square, an empty cell is only padding.
        if filled > 2 && (!is_board || cells.iter().any(|cell| FREE.contains(cell))) {
            cells.retain(|cell| cell != " ");
        }
        let is_number = |cell: &String| cell.parse::<i64>().is_ok();
        let is_matrix = cells.iter().filter(|cell| *cell == "0").count() > 1 || cells.iter().all(is_number);
        let mut labels = Vec::new();
        if !is_matrix && (filled > 1 || is_board) {
            labels.extend(cells.pop_if(|cell| is_number(cell)));
            labels.extend(is_number(cells.first()?).then(|| cells.remove(0)));
        }
        let mark = |cell: &String| match cell.chars().next()? {
            'Q' | 'q' | '♛' | '♕' | '👑' => Some('Q'),
            '0'..='9' if cell != "1" && (cell != "0" || filled == 1) => Some(NUMBERED),
            symbol => pattern!(r"[01xXoODR[^\p{L}\d=/<>\ufffd]]").is_match(cell).then_some(symbol),
        };
        let marks: Vec<char> = cells.iter().map(mark).collect::<Option<_>>()?;
        // On a board, `#` and `*` are blocked squares.
        let is_drawn = (if is_board { " -_~+" } else { " -_~+#*" }).contains(*marks.first()?);
        let is_plain = is_drawn && labels.is_empty() && marks.iter().all(|&mark| mark == marks[0]);
        let numbered = marks.iter().filter(|&&mark| mark == NUMBERED).count();
        let (label, text) = (labels.first().and_then(|label| label.parse().ok()), text.trim().to_owned());
        let queens = (0..).zip(&marks).filter(|(_, mark)| "Q1".contains(**mark)).map(|(at, _)| at).collect();
        let is_row = numbered < 2 && labels.first() == labels.last();
        is_row.then_some(Self { marks, label, text, queens, is_plain })
    }

    /// Whether it is a border, an ornament or a comment, if its width is not that of the diagram.
    pub(super) fn is_optional(&self) -> bool {
        self.is_plain || self.marks.iter().all(|&mark| mark == '*') || self.text.starts_with('#')
    }
}

/// Each symbol and each number of a line, with a space for each empty cell.
fn cells(text: &str) -> Vec<String> {
    // Word processors turn three dots into one character.
    let text = text.trim_matches(' ').replace('…', "...").replace("],", "");
    let text = pattern!(r"^\s*[|│┃║]|[|│┃║]\s*$").replace_all(&text, "").replace(['│', '┃', '║'], "|");
    let delimiter = ['|', '\t', ';', ','].into_iter().find(|&delimiter| text.contains(delimiter));
    // The digits of `0100` are squares, but those of `12 . Q` are one label.
    let is_bits = pattern!(r#"^[\s"'\[]*[01Qx]{3,}[\s"'\],]*$"#).is_match(&text);
    let symbol = if is_bits { pattern!(r"\w") } else { pattern!(r#"\d+|[^\s,;:"'\[\]()]"#) };
    let symbols = |cell| {
        symbol.find_iter(cell).map(|found| found.as_str()).chain((!symbol.is_match(cell)).then_some(" "))
    };
    text.split(|c| Some(c) == delimiter).flat_map(symbols).map(str::to_owned).collect()
}
