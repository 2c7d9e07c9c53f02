//! Lists of counts: the terms of the OEIS, a count to a line, or an array in a program.

use super::{columns::*, log::size_in, *};

/// The list that ends the first line, with the lines that a comma or standing alone joins to it. It has no
/// grid if its sizes cannot be told.
pub(super) fn read(above: &[Line], lines: &[Line], asked: &[u32]) -> Found {
    let comment = regex!(r"/\*.*?\*/|//.*|(?:^|\s)#.*");
    let size = |text: &str| number::size(text.trim_matches([' ', '/', '*', '#'])).or_else(|| size_in(text));
    // `given` has the sizes in comments, each with the place of its term.
    let (mut label, mut terms, mut given) = (String::new(), Vec::new(), Vec::new());
    let (mut length, mut is_open) = (0, true);
    for (at, line) in lines.iter().enumerate() {
        let code = comment.replace_all(line.text, " ");
        let (words, more) = split(&code, line.number);
        let is_joined = is_open || more.len() == 1 && terms.len() <= at && label.is_empty();
        match at {
            0 => label = words,
            _ if code.trim().is_empty() => continue,
            _ if !is_joined || more.is_empty() || !words.is_empty() => break,
            _ => {}
        }
        is_open = code.trim_end().ends_with([',', '[', '{', '(']);
        if more.is_empty() && !is_open || label.ends_with(',') {
            return Ok((Vec::new(), length));
        }
        let sizes = comment.find_iter(line.text).filter_map(|text| size(text.as_str())).collect_vec();
        given.extend((terms.len()..).zip(sizes.iter().copied()).filter(|_| sizes.len() == more.len()));
        terms.extend(more);
        length = at + 1;
    }
    // One or two numbers are a list only in a file that has no others.
    let is_alone = || above.iter().rev().chain(&lines[length..]).all(|line| !has_digit(line.text));
    let is_column = terms.len() == length && label.is_empty();
    let is_bare = is_column && !terms.iter().any(|term| term.text.contains([',', '.']));
    if terms.is_empty() || terms.len() < 3 && !(is_bare && is_alone()) {
        return Ok((Vec::new(), length));
    }
    // A term without a size counts on from the last that has one, or back from the first.
    let size = |at: usize| {
        let (from, n) = given[given.partition_point(|&(from, _)| from <= at).saturating_sub(1)];
        i64::from(n) + at as i64 - from as i64
    };
    let (title, asked) = (label.trim_end_matches([' ', '=']), asked.iter().map(|&n| n.into()));
    let is_named = title != label && Role::of(title).is_count() && terms.iter().any(|it| it.size().is_none());
    let advice = "these counts lack sizes: give one size for each, as in `verify 8..10 --against FILE`";
    let grid = match placed(&terms, &above.iter().tail(2).map(|it| it.text).chain([title]).join("\n")) {
        _ if !given.is_empty() => Some(with_sizes((0..).map(size), title, &terms)),
        Some(grid) => Some(grid).filter(|_| size_in(&label).is_none()),
        None if is_bare && terms.len() == asked.len() => Some(with_sizes(asked, "", &terms)),
        None if is_named || is_bare && is_alone() => return Err(on_line(terms[0].line, advice)),
        None => None,
    };
    // Terms may be one row of a table on its side, which has their sizes in another.
    let is_row = grid.is_some() && grid::lies_sideways(&delimited::rows(above, lines)?.0);
    Ok((Vec::from_iter(grid.filter(|_| !is_row)), length))
}

/// Gives terms the sizes that their heading states, or else those from which most of them agree with a
/// published sequence, if there are such.
pub(super) fn placed(terms: &[Cell], heading: &str) -> Option<Grid> {
    const PUBLISHED: u32 = 30;
    let starts = (0..PUBLISHED).rev().map(|first| (Agreement::of((first..PUBLISHED).zip(terms)), first));
    let (best, first) = starts.max_by_key(|(agreement, _)| agreement.agreeing)?;
    let is_most = 2 * best.agreeing > terms.len().min(PUBLISHED as usize);
    let shown = best.shows(if best.agreeing > 2 { BEYOND_CHANCE } else { AMPLE }).filter(|_| is_most);
    let title = shown.map_or("", |it| if it == Sequence::All { "counts" } else { "unique counts" });
    let stated = stated_start(heading, terms.len()).filter(|&(_, names_n)| names_n || shown.is_some());
    Some(with_sizes(stated.map(|it| it.0).or(shown.and(Some(first)))?.into().., title, terms))
}

/// The first size of `starting at 4`, or of `n = 4..9` if that has one for each term, and whether it names n.
fn stated_start(heading: &str, terms: usize) -> Option<(u32, bool)> {
    let pattern = regex!(
        r"(?xi) (\bn \W* (?:from|in)? \W*)? \b(\d\d?) \ ? (?:\.\.+=?|[-–]|to|through) \ ? (\d\d?)\b
              | (?: start\w*\ (?:at|from) | offset ) \W* (?:n\W*)? (\d\d?)\b"
    );
    pattern.captures_iter(heading).find_map(|parts| {
        let [first, last, start] = [2, 3, 4].map(|at| parts.get(at)?.as_str().parse::<u32>().ok());
        Some((start.or(first.filter(|it| Some(it + terms as u32 - 1) == last))?, parts.get(1).is_some()))
    })
}

fn with_sizes(sizes: impl Iterator<Item = i64>, title: &str, terms: &[Cell]) -> Grid {
    let row = |(term, n): (&Cell, i64)| vec![Cell::new(term.line, &n.to_string()), term.clone()];
    Grid::new(vec!["n".to_owned(), title.to_owned()], terms.iter().zip(sizes).map(row).collect())
}

/// The words of a line before its closing run of numbers, and those numbers.
fn split(code: &str, line: usize) -> (String, Vec<Cell>) {
    // The OEIS starts each line with a tag, and programs end a number with its type.
    let code = rewritten!(code,
        r"^(?:%[STU] )?A\d+ ,?|\b\[[^\]]{0,40}\]|(\d)(?i:_?[ui]\d+|[ul]+|n)\b|[\[\]{}();]|\band\b|\.\.\.|…|\.\s*$" => "$1 "
    );
    let words = code.split_ascii_whitespace().filter(|&word| word != ",").collect_vec();
    let is_term = |word: &&&str| regex!(r"^-?\d[\d,.'_\s]*$").is_match(word);
    let (label, terms) = words.split_at(words.len() - words.iter().rev().take_while(is_term).count());
    // A comma separates thousands where it can, and terms otherwise.
    let terms = terms.iter().map(|it| it.trim_end_matches(',')).map(|it| (it, number::count(it).is_none()));
    let terms = terms.flat_map(|(word, has_several)| word.split(move |c| c == ',' && has_several));
    (label.join(" "), terms.map(|term| Cell::new(line, term)).collect())
}
