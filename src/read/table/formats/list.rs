//! Lists of counts: the terms of the OEIS, a count to a line, or an array in a program.

use super::sentence::size_in;
use super::{
    Agreement, Cell, Found, Grid, Place, Role, Sequence, delimited, grid, has_digit, number, on_line,
};

/// The list that ends the first line, with the lines that a comma or standing alone joins to it. It has no
/// grid if its sizes cannot be told.
pub(super) fn read(place @ Place { above, lines, asked }: Place) -> Found {
    let comment = pattern!(r"/\*.*?\*/|//.*|(?:^|\s)#.*");
    // The sizes that comments give, each with the place of its term.
    let (mut label, mut terms, mut given, mut length) = (String::new(), Vec::new(), Vec::new(), 0);
    let mut is_open = true;
    for (at, line) in lines.iter().enumerate() {
        let code = comment.replace_all(line.text, " ");
        let (words, more) = split(&code, line.number);
        let is_joined = is_open || more.len() == 1 && terms.len() <= at && label.is_empty();
        if at == 0 {
            label = words;
        } else if code.trim().is_empty() {
            continue;
        } else if !is_joined || more.is_empty() || !words.is_empty() {
            break;
        }
        is_open = code.trim_end().ends_with([',', '[', '{', '(']);
        if more.is_empty() && !is_open || label.ends_with(',') {
            return Ok((Vec::new(), length));
        }
        let size =
            |text: &str| number::size(text.trim_matches([' ', '/', '*', '#'])).or_else(|| size_in(text));
        let sizes: Vec<u32> = comment.find_iter(line.text).filter_map(|text| size(text.as_str())).collect();
        given.extend((terms.len()..).zip(sizes.iter().copied()).filter(|_| sizes.len() == more.len()));
        terms.extend(more);
        length = at + 1;
    }
    let heading = format!("{} {label}", above.last().map_or("", |line| line.text));
    given.extend(range_start(&heading, terms.len()).filter(|_| given.is_empty()).map(|n| (0, n)));
    // One or two numbers are a list only in a file that has no others.
    let is_alone = || above.iter().rev().chain(&lines[length..]).all(|line| !has_digit(line.text));
    let is_bare =
        terms.len() == length && label.is_empty() && terms.iter().all(|it| !it.text.contains([',', '.']));
    if terms.is_empty() || terms.len() < 3 && !(is_bare && is_alone()) {
        return Ok((Vec::new(), length));
    }
    // A term without a size counts on from the last that has one, or back from the first.
    let size = |at: usize| {
        let (from, n) = given[given.partition_point(|&(from, _)| from <= at).saturating_sub(1)];
        i64::from(n) + at as i64 - from as i64
    };
    let is_named =
        label.ends_with('=') && Role::of(&label).is_count() && terms.iter().any(|it| it.size().is_none());
    let advice =
        "there are counts without sizes: give one size for each, as in `verify 8..10 --against FILE`";
    let grid = match placed(&terms) {
        _ if !given.is_empty() => with_sizes((0..).map(size), label.trim_end_matches([' ', '=']), &terms),
        Some(grid) if size_in(&label).is_none() => grid,
        None if is_bare && terms.len() == asked.len() => {
            with_sizes(asked.iter().map(|&n| n.into()), "", &terms)
        }
        None if is_bare && is_alone() || is_named => return Err(on_line(terms[0].line, advice)),
        _ => return Ok((Vec::new(), length)),
    };
    // Terms may be one row of a table on its side, which has their sizes in another.
    let is_row = grid::lies_sideways(&delimited::rows(place)?.0);
    Ok((Vec::from_iter((!is_row).then_some(grid)), length))
}

/// Gives terms the sizes from which most of them agree with a published sequence, if there are such.
pub(super) fn placed(terms: &[Cell]) -> Option<Grid> {
    const PUBLISHED: u32 = 30;
    let starts = (0..PUBLISHED).rev().map(|first| (Agreement::of((first..PUBLISHED).zip(terms)), first));
    let (best, first) = starts.max_by_key(|(agreement, _)| agreement.agreeing)?;
    let is_placed = 2 * best.agreeing > terms.len().min(PUBLISHED as usize)
        && (best.is_ample() || best.is_firm() && best.agreeing > 2);
    let kind = if best.sequence == Sequence::All { "counts" } else { "unique counts" };
    is_placed.then(|| with_sizes(first.into().., kind, terms))
}

fn with_sizes(sizes: impl Iterator<Item = i64>, title: &str, terms: &[Cell]) -> Grid {
    let rows =
        terms.iter().zip(sizes).map(|(term, n)| vec![Cell::new(term.line, &n.to_string()), term.clone()]);
    Grid::new(vec!["n".to_owned(), title.to_owned()], rows.collect())
}

/// The words of a line before its closing run of numbers, and those numbers.
fn split(code: &str, line: usize) -> (String, Vec<Cell>) {
    // The OEIS starts each line with a tag, and programs end a number with its type.
    let code = pattern!(
        r"^(?:%[STU] )?A\d+ ,?|\b\[[^\]]*\]|(\d)(?i:_?[ui]\d+|[ul]+|n)\b|[\[\]{}();]|\band\b|\.\.\.|…|\.\s*$"
    )
    .replace_all(code, "$1 ");
    let words: Vec<&str> = code.split_ascii_whitespace().filter(|&word| word != ",").collect();
    let is_term = |word: &&&str| pattern!(r"^-?\d[\d,.'_\s]*$").is_match(word);
    let (label, terms) = words.split_at(words.len() - words.iter().rev().take_while(is_term).count());
    // A comma separates thousands where it can, and terms otherwise.
    let terms = terms.iter().map(|word| word.trim_end_matches(','));
    let terms = terms.flat_map(|word| word.split(move |c| c == ',' && number::count(word).is_none()));
    (label.join(" "), terms.map(|term| Cell::new(line, term)).collect())
}

/// The start of `n = 4..9`, if that has one size for each term.
fn range_start(heading: &str, terms: usize) -> Option<u32> {
    let range = pattern!(r"(?i)\bn\s*(?:=|from|in)\s*(\d\d?)\s*(?:\.\.+=?|-|–|to|through)\s*(\d\d?)")
        .captures(heading)?;
    let (first, last) = (range[1].parse::<u32>().ok()?, range[2].parse::<usize>().ok()?);
    (first as usize + terms == last + 1).then_some(first)
}
