//! Rows of plain text: CSV and its kin, by the `csv` crate, and columns between spaces.

use super::markup::is_rule;
use super::sentence::fields;
use super::{
    Cell, Error, Found, Grid, Line, Place, Role, Row, Sequence, has_digit, number, on_line,
    without_placements,
};

pub(super) fn read(place: Place) -> Found {
    rows(place).map(|(rows, length)| (Grid::of_rows(rows), length))
}

/// The table whose first row is the first of `lines`, with any header from `above`, and how many lines
/// it takes. It takes none if that line is no row.
pub(super) fn rows(Place { above, lines, .. }: Place) -> Result<(Vec<Row>, usize), Error> {
    let first = lines[0].text;
    let header = above.iter().rev().take(4).find(|line| line.text.contains(char::is_alphanumeric));
    let header = header.filter(|line| has_digit(first) && may_be_header(line.text));
    let starts_alone = is_numeric(first) && without_placements(first) == first;
    if is_gap(first) || header.is_none() && !starts_alone {
        return Ok((Vec::new(), 0));
    }
    let in_both = |&mark: &char| first.contains(mark) && header.is_some_and(|line| line.text.contains(mark));
    let first_cell = pattern!(r#"^ *(?:\d+(?:,\d{3})+ +\d|(?:"[^"]*"|[^\s;,]*) *([\t;,]))"#);
    let after_a_cell = || first_cell.captures(first)?.get(1)?.as_str().chars().next();
    let delimiter = ['\t', ';', ','].into_iter().find(in_both).or_else(after_a_cell);
    let titles = header.and_then(|header| titles(*header, lines[0], delimiter));
    let width = titles.as_ref().map(Vec::len);
    if width.is_none() && !starts_alone {
        return Ok((Vec::new(), 0));
    }

    let (mut cut, mut rows, mut at) = (cutter(lines[0].rest, delimiter), Vec::<Row>::new(), 0);
    // The rows and the lines up to the last row that is plainly one. Any before it are rows too.
    let (mut kept, mut length) = (0, 0);
    while let Some(&line) = lines.get(at) {
        let (mut row, is_after_gap) = (cut(line, width), at > 0 && is_gap(lines[at - 1].text));
        let height = 1 + row.iter().map(|cell| cell.text.matches('\n').count()).sum::<usize>();
        let quotes = lines[at..].iter().take(height).flat_map(|line| line.text.matches('"'));
        at += height;
        if height > 1 && quotes.count() % 2 == 1 {
            return Err(on_line(line.number, "a quote is opened and never closed"));
        } else if is_gap(line.text) {
            continue;
        }
        // A row that starts with its title may belong to a table on its side.
        if matches!(delimiter, None | Some(',')) && (width.is_some() || row[0].is_number()) {
            join_thousands(&mut row, width, |value, count| value == count);
            join_thousands(&mut row, width, |value, count| value.checked_ilog10() == count.checked_ilog10());
        }
        let is_alike = row.len() == width.unwrap_or(rows.first().map_or(0, Vec::len));
        let is_shaped = is_alike || row[0].size().is_some();
        let is_titled =
            width.is_some() && (delimiter.is_some() && row.len() > 1 || is_alike && rows.is_empty());
        let is_sure = is_numeric(line.text) || is_titled && is_shaped && row.iter().any(Cell::is_number);
        let is_odd = || has_digit(line.text) && fields(line.text).iter().all(|it| it.role == Role::Unknown);
        // After a gap, a table goes on only with such rows as it had, and with sizes that go on.
        let restarts = width.is_none() && rows.last().is_some_and(|last| row[0].size() <= last[0].size());
        if !is_sure && (rows.is_empty() || !is_odd()) || is_after_gap && (!is_sure || !is_alike || restarts) {
            break;
        } else if is_sure || is_shaped {
            (kept, length) = (rows.len() + 1, lines.len().min(at));
        }
        rows.push(row);
    }
    Ok((titles.into_iter().filter(|_| kept > 0).chain(rows.into_iter().take(kept)).collect(), length))
}

/// Whether a line is blank, a rule or a comment.
fn is_gap(line: &str) -> bool {
    pattern!(r"^[\s,;]*($|#|%|//)").is_match(line) || is_rule(line)
}

/// Whether a line starts with two numbers, perhaps after a title, and does not go on as a sentence.
fn is_numeric(line: &str) -> bool {
    let start = pattern!(
        r#"(?xi) ^ (?: [\s,;]* (?: n\s*=\s* )? | [^\d=]* [\s,;] | [^\d]* =\s* [\[{(] )
                   ["'-]? \d[\d.e+x×]* (?:\ [x×]\ \d+)? "? (?: [\s,;]+ | \s*[-=]>\s* | :\s* ) ["'-]? \d
               | ^ \d+ \ \S+ $"#
    );
    let sentence = pattern!(
        r"(?xi) \d .* (?: solution | unique | total | count | queens | size | \bn\ ?= )
              | \p{L}{2} \D* \d+ :  |  \d : .* \d :
              | ^ \D* \p{L} \D* \ \d{1,3} (?:,\d{3})+ (?: \s+\D | \s*$ )"
    );
    start.is_match(line) && !sentence.is_match(line)
}

/// A header has no numbers, unless it also has a title for sizes. A caption may have `a, b and c`.
fn may_be_header(line: &str) -> bool {
    let titles_sizes = pattern!(r#"(?i)(^|[\s,;])"?(n|size|board)"?[\s,;]+[^\d\s,;]"#).is_match(line);
    !pattern!(r"=|, .*\band\b").is_match(line) && (titles_sizes || !pattern!(r"\b\d+\b").is_match(line))
}

/// The cells of a header, if they fit a first row.
fn titles(header: Line, first: Line, delimiter: Option<char>) -> Option<Row> {
    let header = Line { text: header.text.trim_start_matches(['#', '%']), ..header };
    let cells = cutter(first.rest, delimiter)(first, None);
    let (is_spaced, is_aligned) = (delimiter.is_none(), header.text.trim().contains("  "));
    // Words such as `of` show a caption, or titles that only wide gaps part.
    let has_phrases = is_spaced && pattern!(r"(?i),|\b(of|by|for|the|with)\b").is_match(header.text);
    let is_caption = has_phrases && !is_aligned;
    let mut titles = cutter(header.text, delimiter)(header, Some(if has_phrases { 0 } else { cells.len() }));
    // A data frame prints its index without a title.
    let has_index = header.text.starts_with([' ', '"']) && ["0", "1"].contains(&&*cells[0].text);
    if is_spaced && has_index && cells.len() == titles.len() + 1 {
        titles.insert(0, Cell::new(header.number, ""));
    }
    let has_size = |at: usize| {
        (has_phrases || cells.len() >= titles.len()) && cells.iter().skip(at).any(|it| it.size().is_some())
    };
    let fits = match titles.iter().position(|title| Role::of(&title.text) == Role::Size) {
        Some(at) => !is_spaced || has_size(at),
        None => cells.len() == titles.len() && is_numeric(first.text),
    };
    (fits && !is_caption && titles.iter().filter(|it| !it.text.is_empty()).count() > 1).then_some(titles)
}

/// Cuts the lines of some text, which it must be given in order, with the width that they should have.
fn cutter(text: &str, delimiter: Option<char>) -> impl FnMut(Line, Option<usize>) -> Row {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true);
    let mut reader = delimiter.map(|mark| builder.delimiter(mark as u8).from_reader(text.as_bytes()));
    move |line, width| {
        let cell = |text: &str| Cell::new(line.number, text.split(" #").next().unwrap_or(text));
        let record =
            reader.as_mut().filter(|_| !line.text.is_empty()).and_then(|it| it.records().next()?.ok());
        // A b-file may have a tab on one line, and spaces on the next.
        let mut row: Row = match record.filter(|record| record.len() > 1 || delimiter != Some('\t')) {
            Some(record) => record.iter().map(cell).collect(),
            None => spaced(line.text, width).iter().map(|text| cell(text)).collect(),
        };
        // Spreadsheets pad their rows with empty cells.
        let filled = row.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |last| last + 1);
        row.resize(filled.max(1).max(width.unwrap_or(0).min(row.len())), cell(""));
        row
    }
}

/// Cuts at each space, or else at the wider gaps, if single spaces give more cells than `width`.
fn spaced(line: &str, width: Option<usize>) -> Vec<String> {
    let line = pattern!(r"(?i)\s(?:#|//).*|\bn\s*=\s*|(\d) ([x×]) (\d)").replace_all(line, "$1$2$3");
    let line = pattern!(r"^(\s*\d+:)|[-=]>|[\[\]{};=]|,(?: |$)").replace_all(&line, "$1 ");
    let cells = |cell: &regex::Regex| Vec::from_iter(cell.find_iter(&line).map(|it| it.as_str().to_owned()));
    let narrow = cells(pattern!(
        r"(?x) ^ (?: \p{L}[^\s\d]* \  )+ \                                     # A row's title, before a wide gap.
             | (?: [^\ \t]*\d \  (?:[mµun]?s|sec\w*|min|[kKMG]i?B)\b | [^\ \t]+ )  # A value with its unit,
               (?: \  \( [^)]* \) )*                                            # and any remark."
    ));
    let Some(width) = width.filter(|&width| narrow.len() != width) else { return narrow };
    let wide = cells(pattern!(r"[^ \t]+(?: [^ \t]+)*"));
    if wide.len() >= width.clamp(2, 3) { wide } else { narrow }
}

/// Unquoted thousands are cut like cells. Those that `match` the published count for a size on their left
/// are joined again: `12,14,200` is 14,200, but `8,92,104` is not 92,104.
fn join_thousands(row: &mut Row, width: Option<usize>, matches: fn(u128, u128) -> bool) {
    let mut at = 1;
    while row.len() > width.unwrap_or(2) && at < row.len().min(64) {
        let joined = |end: usize| row[at..end].iter().map(|cell| &*cell.text).collect::<Vec<_>>().join(",");
        let sizes = row[..at].iter().filter_map(Cell::size);
        let published = sizes.flat_map(|n| Sequence::BOTH.map(|sequence| sequence.published(n))).flatten();
        // Under two titles, all that follows the size is one number.
        let is_count = |value| width == Some(2) || published.clone().any(|count| matches(value, count));
        let groups = row[at + 1..].iter().take(12).take_while(|cell| cell.text.len() == 3).count();
        let fits = |&end: &usize| number::count(&joined(end)).is_some_and(|claim| is_count(claim.value));
        if let Some(end) = (at + 2..at + 2 + groups).rfind(fits) {
            row[at].text = joined(end);
            row.drain(at + 1..end);
        }
        at += 1;
    }
}
