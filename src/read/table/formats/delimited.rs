//! Rows of plain text: CSV and its kin, by the `csv` crate, and columns between spaces.

use super::{log::fields, markup::is_rule, *};

/// The table whose first row is the first of `lines`, with any header from `above`, and how many lines
/// it takes. It takes none if that line is no row.
pub(super) fn rows(above: &[Line], lines: &[Line]) -> Result<(Vec<Row>, usize), Error> {
    let (first, delimiter) = (lines[0].text, delimiter(lines[0].text));
    let header = above.iter().rev().take(4).find(|line| line.text.contains(char::is_alphanumeric));
    let titles = header.filter(|_| has_digit(first)).and_then(|header| titles(*header, lines[0], delimiter));
    let width = titles.as_ref().map(Vec::len);
    if is_gap(first) || width.is_none() && !(is_numeric(first) && without_placements(first) == first) {
        return Ok((Vec::new(), 0));
    }

    let (mut cut, mut rows, mut at) = (cutter(lines[0].rest, delimiter), Vec::<Row>::new(), 0);
    // The rows and the lines up to the last row that is plainly one. Any before it are rows too.
    let (mut kept, mut length) = (0, 0);
    while let Some(&line) = lines.get(at) {
        let (mut row, is_after_gap) = (cut(line, width), at > 0 && is_gap(lines[at - 1].text));
        let height = 1 + row.iter().flat_map(|cell| cell.text.matches('\n')).count();
        let quotes = lines[at..].iter().take(height).flat_map(|line| line.text.matches('"'));
        at += height;
        if height > 1 && quotes.count() % 2 == 1 {
            return Err(on_line(line.number, "a quote is opened and never closed"));
        } else if is_gap(line.text) {
            continue;
        } else if matches!(delimiter, None | Some(',')) && (width.is_some() || row[0].is_number()) {
            join_thousands(&mut row, width, |value, count| value == count);
            join_thousands(&mut row, width, |value, count| value.checked_ilog10() == count.checked_ilog10());
        }
        let is_alike = row.len() == width.unwrap_or(rows.first().map_or(0, Vec::len));
        let is_shaped = is_alike || row[0].size().is_some();
        let is_cut = delimiter.is_some() && row.len() > 1 || is_alike && rows.is_empty();
        let is_titled = width.is_some() && is_cut && is_shaped && row.iter().any(Cell::is_number);
        let is_sure = is_titled || is_numeric(line.text);
        let is_odd = || has_digit(line.text) && fields(line.text).iter().all(|it| it.role == Role::Unknown);
        // After a gap, a table goes on only with such rows as it had, and with sizes that go on.
        let restarts = width.is_none() && rows.last().is_some_and(|last| row[0].size() <= last[0].size());
        if !is_sure && (rows.is_empty() || !is_odd()) || is_after_gap && (!is_sure || !is_alike || restarts) {
            break;
        } else if is_sure || is_shaped {
            (kept, length) = (rows.len() + 1, at);
        }
        rows.push(row);
    }
    Ok((titles.into_iter().filter(|_| kept > 0).chain(rows.into_iter().take(kept)).collect(), length))
}

/// The tab, semicolon or comma after a row's first cell, which may have spaces if it has no digit.
fn delimiter(row: &str) -> Option<char> {
    let first_cell = regex!(r#"^ *(?:\d+(?:,\d{3})+ +\d|(?:"[^"]*"|[^\s;,]*|[^\d\t;,=]+\d*) *([\t;,]))"#);
    first_cell.captures(row)?.get(1)?.as_str().chars().next()
}

/// Whether a line is blank, a rule or a comment.
fn is_gap(line: &str) -> bool {
    regex!(r"^[\s,;]*($|#|%|//)").is_match(line) || is_rule(line)
}

/// Whether a line starts with two numbers, perhaps after a title, and does not go on as a sentence.
fn is_numeric(line: &str) -> bool {
    let start = regex!(
        r#"(?xi) ^ (?: [\s,;]* (?: n\s*=\s* )? | [^\d=]* [\s,;] | [^\d]* =\s* [\[{(] )
                   ["'-]? \d[\d.e+x×]* (?:\ [x×]\ \d+)? "? (?: [\s,;]+ | \s*[-=]>\s* | :\s* ) ["'-]? \d
               | ^ \d+ \ \S+ $"#
    );
    let sentence = regex!(
        r"(?xi) \d .* (solution|unique|total|count|queens|size|\bn\ ?=)  |  ^ n\ ?= .* (expected|threads:)
              | \p{L}{2} \D* \d+ :  |  \d : .* \d :  |  ^ \D* \p{L} \D* \ \d{1,3} (?:,\d{3})+ (?: \s+\D | \s*$ )"
    );
    start.is_match(line) && !sentence.is_match(line)
}

/// The cells of a header, if they fit a first row. A header has no numbers unless it also has a title for
/// sizes, and words such as `of` show a caption unless wide gaps part its titles.
fn titles(header: Line, first: Line, delimiter: Option<char>) -> Option<Row> {
    let text = header.text.trim_start_matches(['#', '%']);
    let titles_sizes = regex!(r#"(?i)(^|[\s,;])"?(n|size|board)"?[\s,;]+[^\d\s,;]"#).is_match(text);
    let has_phrases = delimiter.is_none() && regex!(r"(?i),|\b(of|by|for|the|with)\b").is_match(text);
    let is_caption = regex!(r"=|, .*\band\b").is_match(text) || has_phrases && !text.trim().contains("  ");
    if is_caption || !titles_sizes && regex!(r"\b\d+\b").is_match(text) {
        return None;
    }
    let cells = cutter(first.rest, delimiter)(first, None);
    let width = if has_phrases { 0 } else { cells.len() };
    let mut titles = cutter(text, delimiter)(Line { text, ..header }, Some(width));
    // A data frame prints its index without a title.
    let has_index = text.starts_with([' ', '"']) && ["0", "1"].contains(&&*cells[0].text);
    if has_index && cells.len() == titles.len() + 1 {
        titles.insert(0, Cell::new(header.number, ""));
    }
    let has_size = (has_phrases || cells.len() >= titles.len()) && cells.iter().any(|it| it.size().is_some());
    let fits = match titles.iter().any(|title| Role::of(&title.text) == Role::Size) {
        true => delimiter.is_some() || has_size,
        false => cells.len() == titles.len() && is_numeric(first.text),
    };
    (fits && titles.iter().filter(|title| !title.text.is_empty()).count() > 1).then_some(titles)
}

/// Cuts the lines of some text, which it must be given in order, with the width that they should have.
fn cutter(text: &str, delimiter: Option<char>) -> impl FnMut(Line, Option<usize>) -> Row {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true);
    let mut reader = delimiter.map(|mark| builder.delimiter(mark as u8).from_reader(text.as_bytes()));
    move |line, width| {
        let cell = |text: &str| Cell::new(line.number, text.split(" #").next().unwrap_or(text));
        let record = reader.as_mut().filter(|_| !line.text.is_empty()).and_then(|it| it.records().next());
        // A b-file may have a tab on one line, and spaces on the next.
        let mut row: Row = match record {
            Some(Ok(it)) if it.len() > 1 || delimiter != Some('\t') => it.iter().map(cell).collect(),
            _ => spaced(line.text, width).iter().map(|text| cell(text)).collect(),
        };
        // Spreadsheets pad their rows with empty cells.
        let filled = row.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |last| last + 1);
        row.resize(filled.max(1).max(width.unwrap_or(0).min(row.len())), cell(""));
        row
    }
}

/// Cuts at each space, or else at the wider gaps, if single spaces give more cells than `width`.
fn spaced(line: &str, width: Option<usize>) -> Vec<String> {
    let line = rewritten!(line,
        r"(?i)\s(?:#|//).*|\bn\s*=\s*|(\d) ([x×]) (\d)" => "$1$2$3",
        r"^(\s*\d+:)|[-=]>|[\[\]{};=]|,(?: |$)" => "$1 ",
    );
    let cells = |cell: &Regex| cell.find_iter(&line).map(|it| it.as_str().to_owned()).collect_vec();
    let narrow = cells(regex!(
        r"(?x) ^ (?: \p{L}[^\s\d]* \  )+ \                                     # A row's title, before a wide gap.
             | (?: [^\ \t]*\d \  (?:[mµun]?s|sec\w*|min|[kKMG]i?B)\b | [^\ \t]+ )  # A value with its unit,
               (?: \  \( [^)]* \) )*                                            # and any remark."
    ));
    let wide = width.filter(|&width| narrow.len() != width).map(|_| cells(regex!(r"[^ \t]+(?: [^ \t]+)*")));
    wide.filter(|wide| Some(wide.len()) >= width.map(|width| width.clamp(2, 3))).unwrap_or(narrow)
}

/// Unquoted thousands are cut like cells. Those that `match` the published count for a size on their left
/// are joined again: `12,14,200` is 14,200, but `8,92,104` is not 92,104.
fn join_thousands(row: &mut Row, width: Option<usize>, matches: fn(u128, u128) -> bool) {
    let mut at = 1;
    while row.len() > width.unwrap_or(2) && at < row.len().min(64) {
        let joined = |end: usize| row[at..end].iter().map(|cell| &cell.text).join(",");
        let sizes = row[..at].iter().filter_map(Cell::size);
        let published = sizes.flat_map(|n| Sequence::BOTH.map(|sequence| sequence.published(n))).flatten();
        // Under two titles, all that follows the size is one number.
        let is_count = |value| width == Some(2) || published.clone().any(|count| matches(value, count));
        let groups = row[at + 1..].iter().take(12).take_while(|cell| cell.text.len() == 3).count();
        let fits = |&end: &usize| number::count(&joined(end)).is_some_and(|claim| is_count(claim.value));
        if let Some(end) = (at + 2..at + 2 + groups).rfind(fits) {
            row.splice(at..end, [Cell::new(row[at].line, &joined(end))]);
        }
        at += 1;
    }
}
