//! What every format is parsed into: titles, and rows of cells that know their line.

use super::*;

/// Larger numbers are taken for sizes only if a title says so.
const LARGEST_LIKELY_SIZE: u32 = 64;

#[derive(Clone)]
pub(super) struct Cell {
    pub(super) line: usize,
    pub(super) text: String,
}

pub(super) type Row = Vec<Cell>;
/// A row that has its own titles, as an object of JSON or a line of a log has.
pub(super) type Record = Vec<(String, Cell)>;

impl Cell {
    /// Drops what is around a value and does not change it: quotes, ticks, a footnote, a remark or a time.
    pub(super) fn new(line: usize, text: &str) -> Self {
        let text = text.trim_matches(|c: char| c.is_whitespace() || "\"'“”*`†‡✓✔✅✗❌".contains(c));
        Self { line, text: rewritten!(text, r"^(\d.*?)\s*(\[\w+\]|\((\D*|\S+ ?.?s)\)|solutions?)$" => "$1") }
    }

    pub(super) fn is_number(&self) -> bool {
        self.text.trim_start_matches(['-', '+']).starts_with(char::is_numeric) || self.size().is_some()
    }

    pub(super) fn size(&self) -> Option<u32> {
        number::size(&self.text).filter(|&n| n <= LARGEST_LIKELY_SIZE)
    }
}

pub(super) struct Grid {
    /// That of its first row.
    pub(super) line: usize,
    pub(super) width: usize,
    /// One for each column, and empty where the file has none.
    pub(super) titles: Vec<String>,
    pub(super) roles: Vec<Role>,
    /// There is at least one. Some may be short, but none is empty.
    pub(super) rows: Vec<Row>,
}

impl Grid {
    pub(super) fn new(mut titles: Vec<String>, rows: Vec<Row>) -> Self {
        // The last title of `count --by-column` stands over many numbers.
        let further = titles.last().filter(|title| title.starts_with("by column")).cloned();
        titles.resize(rows.iter().map(Vec::len).max().unwrap_or(0), further.unwrap_or_default());
        // A cell such as `N=8` says what it is, whatever its title.
        let names_size = |cell: &Cell| cell.text.starts_with(['n', 'N']) && cell.size().is_some();
        let is_size = |at: usize| rows[0].get(at).is_some_and(names_size);
        let role = |at: usize| if is_size(at) { Role::Size } else { Role::of(&titles[at]) };
        let (line, width) = (rows[0][0].line, titles.len());
        Self { line, width, roles: (0..width).map(role).collect(), titles, rows }
    }

    /// The tables of some rows, each under its header. One that lies on its side is turned upright.
    pub(super) fn of_rows(mut rows: Vec<Row>) -> Vec<Self> {
        rows.retain(|row| row.iter().any(|cell| !cell.text.is_empty()));
        if let Some(length) = rows.iter().map(Vec::len).max().filter(|_| lies_sideways(&rows)) {
            let cell = |row: &Row, at| row.get(at).cloned().unwrap_or(Cell::new(row[0].line, ""));
            rows = (0..length).map(|at| rows.iter().map(|row| cell(row, at)).collect()).collect();
        }
        let (mut grids, mut titles, mut body) = (Vec::new(), Vec::new(), Vec::new());
        for row in rows {
            let is_worded = !row.iter().any(Cell::is_number);
            let names_sizes = |text: &String| !has_digit(text) && Role::of(text) == Role::Size;
            let is_header = !row[0].is_number() && row.iter().any(|cell| names_sizes(&cell.text));
            let ends_table = is_header && is_worded && !body.is_empty();
            grids.extend(ends_table.then(|| Self::new(take(&mut titles), take(&mut body))));
            let has_titles = body.is_empty() && (is_worded || is_header && !titles.iter().any(names_sizes));
            if has_titles { titles = titles_under(&titles, &row) } else { body.push(row) }
        }
        grids.into_iter().chain((!body.is_empty()).then(|| Self::new(titles, body))).collect()
    }

    /// A grid for each set of titles. A number on its own makes no claim.
    pub(super) fn of_records(records: Vec<Record>) -> impl Iterator<Item = Self> {
        let rows = records.into_iter().filter(|it| it.len() > 1).map(|record| record.into_iter().unzip());
        let grids = rows.into_group_map().into_iter().map(|(titles, rows)| Self::new(titles, rows));
        grids.sorted_by(|a, b| a.titles.cmp(&b.titles))
    }

    /// The cells of a column that hold a digit.
    pub(super) fn numbers(&self, column: usize) -> impl Iterator<Item = &Cell> + Clone {
        self.rows.iter().filter_map(move |row| row.get(column)).filter(|cell| has_digit(&cell.text))
    }

    /// Whether at least half of those pass a test.
    pub(super) fn mostly(&self, column: usize, test: impl Fn(&Cell) -> bool) -> bool {
        2 * self.numbers(column).filter(|cell| test(cell)).count() >= self.numbers(column).count().max(1)
    }
}

/// The titles of a header that has one more row. If the row above had only one, it was a caption.
fn titles_under(above: &[String], row: &Row) -> Vec<String> {
    let above = if above.iter().all(|title| title.is_empty() || *title == above[0]) { &[] } else { above };
    let both = above.iter().zip_longest(row).map(|both| both.map_any(String::as_str, |cell| &*cell.text));
    both.map(|both| both.or_default()).map(|(a, b)| format!("{a} {b}").trim().to_owned()).collect()
}

/// Whether a row holds the sizes: its title says so, or it is long and goes up in small steps.
pub(super) fn lies_sideways(rows: &[Row]) -> bool {
    const MOST_ROWS: usize = 16;
    let has_titles = !rows.iter().any(|row| row[0].is_number());
    let holds_sizes = |row: &Row| {
        let filled = row[has_titles.into()..].iter().filter(|cell| !cell.text.is_empty());
        let sizes: Vec<u32> = filled.map(Cell::size).collect::<Option<_>>().unwrap_or_default();
        let steps_up = sizes.len() > rows.len() && sizes.is_sorted_by(|a, b| (a + 1..=a + 2).contains(b));
        steps_up || has_titles && !sizes.is_empty() && Role::of(&row[0].text) == Role::Size
    };
    (2..=MOST_ROWS).contains(&rows.len()) && rows.iter().any(holds_sizes)
}
