//! What each column of a grid is. One that may be counts is in doubt, and never left out.

use super::number::{is_whole, size};
use super::{Agreement, Cell, Grid, Role, Sequence, has_digit};

/// A column of counts, with the column of its sizes.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub(super) sizes: usize,
    pub(super) counts: usize,
    pub(super) sequence: Sequence,
    /// Whether only the user can say if these are such counts.
    pub(super) is_in_doubt: bool,
}

/// Decides what each column is. One that is in no pair is left out.
pub(super) fn choose(grid: &Grid) -> Vec<Pair> {
    let known = size_columns(grid);
    let is_b_file = || grid.titles == ["", ""] && grid.mostly(0, |cell| size(&cell.text).is_some());
    let guess = || (0..grid.width()).find(|&at| looks_like_sizes(grid, at)).or(is_b_file().then_some(0));
    let Some(first) = known.first().copied().or_else(guess) else { return Vec::new() };
    // Beside a prefix or a square, a count may be only a part of the whole.
    let is_unsure =
        known.is_empty() || grid.titles.iter().any(|title| title == "prefix" || title == "square");
    let pair = |counts: usize| {
        // Tables that stand side by side have their sizes on the left.
        let sizes = known.iter().copied().rfind(|&sizes| sizes < counts).unwrap_or(first);
        let agreement = Agreement::of_columns(grid, sizes, counts);
        let likelier = agreement.sequence;
        let is_all_right = likelier == Sequence::All && agreement.agreeing == agreement.compared.max(1);
        let (sequence, is_in_doubt) = match grid.roles[counts] {
            Role::Count(Some(named)) if named != likelier && agreement.is_firm() => (likelier, true),
            Role::Count(None) if agreement.is_most() => (likelier, false),
            Role::Count(named) => (named.unwrap_or(Sequence::All), is_unsure && !is_all_right),
            Role::Measure if agreement.is_ample() => (likelier, false),
            // A title such as `4 threads` may head the counts that so many threads gave.
            Role::Measure if agreement.is_telling() && has_digit(&grid.titles[counts]) => (likelier, true),
            Role::Measure => return None,
            _ if agreement.is_firm() || is_all_right && (!is_unsure || grid.width() == 2) => {
                (likelier, false)
            }
            _ if is_index(grid, counts) || !holds_whole_numbers(grid, counts) => return None,
            _ => (if agreement.is_most() { likelier } else { Sequence::All }, true),
        };
        Some(Pair { sizes, counts, sequence, is_in_doubt })
    };
    let others = (0..grid.width()).filter(|at| *at != first && !known.contains(at));
    others.filter(|&at| grid.numbers(at).next().is_some()).filter_map(pair).collect()
}

/// The columns that a title calls sizes, or else those that another column's counts go with.
fn size_columns(grid: &Grid) -> Vec<usize> {
    const MOST_TRIED: usize = 8;
    let titled =
        (0..grid.width()).filter(|&at| grid.roles[at] == Role::Size && grid.mostly(at, Cell::is_number));
    if let Some(first) = titled.clone().min_by_key(|&at| !grid.titles[at].eq_ignore_ascii_case("n")) {
        let repeats = |at| grid.numbers(at).map(Cell::size).eq(grid.numbers(first).map(Cell::size));
        return titled.filter(|&at| grid.titles[at] == grid.titles[first] || repeats(at)).collect();
    }
    let mut found = Vec::new();
    for sizes in (0..grid.width()).filter(|&at| could_be_sizes(grid, at)).take(MOST_TRIED) {
        let mut partners = if found.is_empty() { 0..grid.width() } else { sizes + 1..sizes + 2 };
        if partners.any(|counts| Agreement::of_columns(grid, sizes, counts).is_firm()) {
            found.push(sizes);
        }
    }
    found
}

fn could_be_sizes(grid: &Grid, column: usize) -> bool {
    grid.roles[column] == Role::Unknown && grid.mostly(column, |cell| cell.size().is_some())
}

/// Whether a column rises as sizes do, or is all that could be sizes where some are needed.
fn looks_like_sizes(grid: &Grid, column: usize) -> bool {
    let sizes: Vec<u32> = grid.numbers(column).filter_map(Cell::size).collect();
    let trend: i64 = sizes.windows(2).map(|two| two[1].cmp(&two[0]) as i64).sum();
    let rises = sizes.iter().any(|&n| n > 3) && (trend > 0 || sizes.len() == 1);
    let is_needed = || grid.roles.iter().any(|role| role.is_count());
    let numbers_rows = || is_index(grid, column) && grid.width() > 2 && sizes[0] == 0;
    could_be_sizes(grid, column) && !numbers_rows() && (rises || is_needed())
}

/// A data frame gives its first column no title, and numbers its rows there.
fn is_index(grid: &Grid, column: usize) -> bool {
    column == 0 && grid.titles.iter().rposition(String::is_empty) == Some(0)
}

/// Among fractions, `0.0` and `1.250` are fractions too.
fn holds_whole_numbers(grid: &Grid, column: usize) -> bool {
    let has_fractions = grid.numbers(column).any(|cell| cell.text.contains('.') && !is_whole(&cell.text));
    grid.mostly(column, |cell| is_whole(&cell.text) && !(has_fractions && cell.text.contains('.')))
}
