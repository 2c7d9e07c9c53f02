//! What each column of a grid is. One that may be counts is in doubt, and never left out.

use super::number::{count, is_whole, size};
use super::*;

/// A column of counts, with the column of its sizes.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub(super) sizes: usize,
    pub(super) counts: usize,
    pub(super) sequence: Sequence,
    /// Whether only the user can say if these are such counts.
    pub(super) is_in_doubt: bool,
}

/// How far some numbers agree with a published sequence. That may show them to be counts, but disagreement
/// shows nothing.
#[derive(Clone, Copy)]
pub(super) struct Agreement {
    pub(super) sequence: Sequence,
    pub(super) agreeing: usize,
    compared: usize,
    /// The sum of the counts that agree, since small ones agree by chance.
    weight: u128,
}

/// One wrong digit turns Q(8) = 92 into 12, its count up to symmetry, so a weight of 12 may be chance.
pub(super) const BEYOND_CHANCE: u128 = 13;
/// The weight that overrules a title, or places a short list.
pub(super) const AMPLE: u128 = 101;

impl Agreement {
    /// With the sequence that more of the claims agree with.
    pub(super) fn of<'a>(claims: impl Iterator<Item = (u32, &'a Cell)>) -> Self {
        let claims = claims.map(|(n, cell)| (n, count(&cell.text))).collect_vec();
        let [all, unique] = Sequence::BOTH.map(|sequence| {
            let compared = claims.iter().filter_map(|&(n, claim)| Some((sequence.published(n)?, claim)));
            let right = compared.clone().filter(|(truth, claim)| claim.is_some_and(|it| it.may_be(*truth)));
            let (agreeing, weight) = (right.clone().count(), right.map(|(truth, _)| truth).sum());
            Self { sequence, agreeing, compared: compared.count(), weight }
        });
        if unique.agreeing > all.agreeing { unique } else { all }
    }

    pub(super) fn of_columns(grid: &Grid, sizes: usize, counts: usize) -> Self {
        let claims = grid.rows.iter().filter_map(|row| Some((row.get(sizes)?.size()?, row.get(counts)?)));
        Self::of(claims.filter(|(_, cell)| cell.is_number()))
    }

    /// The sequence, if most of the claims agree with it, and those have this weight.
    pub(super) fn shows(self, weight: u128) -> Option<Sequence> {
        (2 * self.agreeing > self.compared && self.weight >= weight).then_some(self.sequence)
    }
}

/// Decides what each column is. One that is in no pair is left out.
pub(super) fn choose(grid: &Grid) -> Vec<Pair> {
    let known = size_columns(grid);
    let is_b_file = || grid.titles == ["", ""] && grid.mostly(0, |cell| size(&cell.text).is_some());
    let guess = || (0..grid.width).find(|&at| looks_like_sizes(grid, at)).or(is_b_file().then_some(0));
    let Some(first) = known.first().copied().or_else(guess) else { return Vec::new() };
    // Beside a prefix or a square, a count may be only a part of the whole.
    let is_unsure = known.is_empty() || grid.titles.iter().any(|it| it == "prefix" || it == "square");
    let pair = |counts: usize| {
        // Tables that stand side by side have their sizes on the left.
        let sizes = known.iter().copied().rfind(|&sizes| sizes < counts).unwrap_or(first);
        let found @ Agreement { sequence: likelier, .. } = Agreement::of_columns(grid, sizes, counts);
        let [is_most, is_firm, is_ample] = [0, BEYOND_CHANCE, AMPLE].map(|it| found.shows(it).is_some());
        let is_all_right = likelier == Sequence::All && found.agreeing == found.compared.max(1);
        let (sequence, is_in_doubt) = match grid.roles[counts] {
            Role::Count(Some(named)) if named != likelier && is_firm => (likelier, true),
            Role::Count(None) if is_most => (likelier, false),
            Role::Count(named) => (named.unwrap_or(Sequence::All), is_unsure && !is_all_right),
            Role::Measure if is_ample => (likelier, false),
            // A title such as `4 threads` may head the counts that so many threads gave.
            Role::Measure if found.weight < BEYOND_CHANCE || !has_digit(&grid.titles[counts]) => return None,
            Role::Measure => (likelier, true),
            _ if is_firm || is_all_right && (!is_unsure || grid.width == 2) => (likelier, false),
            _ if is_index(grid, counts) || !holds_whole_numbers(grid, counts) => return None,
            _ => (found.shows(0).unwrap_or(Sequence::All), true),
        };
        Some(Pair { sizes, counts, sequence, is_in_doubt })
    };
    let others = (0..grid.width).filter(|at| *at != first && !known.contains(at));
    others.filter(|&at| grid.numbers(at).next().is_some()).filter_map(pair).collect()
}

/// The columns that a title calls sizes, or else those that another column's counts go with.
fn size_columns(grid: &Grid) -> Vec<usize> {
    const MOST_TRIED: usize = 8;
    let all = 0..grid.width;
    let titled = all.clone().filter(|&at| grid.roles[at] == Role::Size && grid.mostly(at, Cell::is_number));
    if let Some(first) = titled.clone().min_by_key(|&at| !grid.titles[at].eq_ignore_ascii_case("n")) {
        let repeats = |at| grid.numbers(at).map(Cell::size).eq(grid.numbers(first).map(Cell::size));
        return titled.filter(|&at| grid.titles[at] == grid.titles[first] || repeats(at)).collect();
    }
    let fits = |sizes, counts| Agreement::of_columns(grid, sizes, counts).shows(BEYOND_CHANCE).is_some();
    let mut tried = all.clone().filter(|&at| could_be_sizes(grid, at)).take(MOST_TRIED);
    let first = tried.find(|&sizes| all.clone().any(|counts| fits(sizes, counts)));
    first.into_iter().chain(tried.filter(|&sizes| fits(sizes, sizes + 1))).collect()
}

fn could_be_sizes(grid: &Grid, column: usize) -> bool {
    grid.roles[column] == Role::Unknown && grid.mostly(column, |cell| cell.size().is_some())
}

/// Whether a column rises as sizes do, or is all that could be sizes where some are needed.
fn looks_like_sizes(grid: &Grid, column: usize) -> bool {
    let sizes: Vec<u32> = grid.numbers(column).filter_map(Cell::size).collect();
    let trend: i64 = sizes.windows(2).map(|two| two[1].cmp(&two[0]) as i64).sum();
    let rises = sizes.iter().any(|&n| n > 3) && (trend > 0 || sizes.len() == 1);
    let numbers_rows = is_index(grid, column) && grid.width > 2 && sizes.first() == Some(&0);
    could_be_sizes(grid, column) && !numbers_rows && (rises || grid.roles.iter().any(|role| role.is_count()))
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
