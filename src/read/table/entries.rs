//! From grids to a [`Table`], keeping account of every line that holds a digit.

use super::{columns::Pair, number::objection, *};

pub(super) fn of(text: &str, grids: &[Grid], wanted: Option<&Columns>) -> Result<Table, Error> {
    let chosen = wanted.map_or_else(|| Ok(grids.iter().map(columns::choose).collect()), |it| it.pick(grids));
    let mut taken = grids.iter().zip(chosen?).filter(|(_, pairs)| !pairs.is_empty()).collect_vec();
    // Above a table of its own, `count --divide` prints the parts of a count as `2 4: 1`.
    if grids.iter().any(|grid| grid.titles.windows(2).any(|two| two == ["OEIS", "engine"])) {
        taken.retain(|(grid, _)| !grid.rows[0].iter().any(|cell| cell.text.ends_with(':')));
    }
    doubt(&taken, grids.len() > 1).map_or(Ok(()), Err)?;
    let (mut table, mut lines_read) = (Table::default(), std::collections::HashSet::new());
    for (grid, pairs) in &taken {
        report_columns(&mut table, grid, pairs);
        for row in grid.rows.iter().filter(|row| !is_aside(row, pairs[0].sizes)) {
            let entries = entries(grid, row, pairs)?;
            lines_read.extend(row.iter().map(|cell| cell.line).filter(|_| !entries.is_empty()));
            table.entries.extend(entries);
        }
    }
    for (line, text) in (1..).zip(text.lines()).filter(|(line, _)| !lines_read.contains(line)) {
        let why = if wanted.is_some() { "nothing that --columns names" } else { "no size with a count" };
        let why = if text.trim_start().starts_with(['#', '%']) { "a comment" } else { why };
        table.left_out.extend(has_digit(text).then(|| Remark { line, why: why.to_owned() }));
    }
    table.entries.sort_by_key(|entry| entry.line);
    table.left_out.sort_by_key(|remark| remark.line);
    let cause = "there is no entry to check: each line needs a size and a count, such as '8 92'";
    let refusal = table.left_out.first().map_or(Error::Invalid(cause.into()), |it| on_line(it.line, cause));
    if table.entries.is_empty() { Err(refusal) } else { Ok(table) }
}

/// A refusal that spells the options that would take the doubtful columns of a grid, and leave them out.
fn doubt(taken: &[(&Grid, Vec<Pair>)], has_others: bool) -> Option<Error> {
    let those = |all: &[Pair], doubt| all.iter().copied().filter(|it| it.is_in_doubt == doubt).collect_vec();
    let table @ (grid, pairs) = taken.iter().find(|(_, pairs)| !those(pairs, true).is_empty())?;
    // If a file has only one table, of two columns, then that is what the user wants checked. But lines
    // such as `1: 4`, from the first column on, are the parts of one count, as `--divide` prints them.
    let is_unique = grid.roles[pairs[0].counts] == Role::Count(Some(Sequence::Unique));
    let is_plain = pairs[0].sequence == Sequence::All && !is_unique;
    if taken.len() == 1 && grid.width == 2 && is_plain && !["0:", "1:"].contains(&&*grid.rows[0][0].text) {
        return None;
    }
    let (spell, doubts) = (|grid, pairs: &[Pair]| option::spell(grid, pairs, has_others), those(pairs, true));
    let (all, them) = (spell(grid, pairs), if doubts.len() > 1 { "them" } else { "it" });
    let mut sure = [table].into_iter().chain(taken).map(|(grid, pairs)| (grid, those(pairs, false)));
    let advice = match sure.find(|(_, pairs)| !pairs.is_empty()).map(|(grid, pairs)| spell(grid, &pairs)) {
        Some(sure) => format!("{all} to check {them}, or {sure} to leave {them} out"),
        None if doubts.len() > 1 => format!("{} to check the first, or {all}", spell(grid, &pairs[..1])),
        None => format!("{all} to check it"),
    };
    let named = doubts.iter().map(|pair| describe(grid, pair.counts)).join(" and ");
    Some(on_line(grid.line, format!("{named} may or may not be {}: give {advice}", doubts[0].sequence)))
}

fn describe(grid: &Grid, column: usize) -> String {
    let (number, title) = (column + 1, &grid.titles[column]);
    if title.is_empty() { format!("column {number}") } else { format!("column {number} ({})", quoted(title)) }
}

fn report_columns(table: &mut Table, grid: &Grid, pairs: &[Pair]) {
    for (column, line) in (0..grid.width).filter_map(|at| Some((at, grid.numbers(at).next()?.line))) {
        let (remarks, what) = match pairs.iter().find(|pair| [pair.sizes, pair.counts].contains(&column)) {
            Some(pair) if pair.counts == column => (&mut table.taken, format!(" as {}", pair.sequence)),
            Some(_) => (&mut table.taken, " as N".to_owned()),
            None => (&mut table.left_out, ", which holds no counts".to_owned()),
        };
        remarks.push(Remark { line, why: describe(grid, column) + &what });
    }
}

fn entries(grid: &Grid, row: &Row, pairs: &[Pair]) -> Result<Vec<Entry>, Error> {
    let text = |at: usize| row.get(at).map_or("", |cell| &cell.text);
    let refusal = |cause: &str| on_line(row[0].line, cause);
    let size = |at: usize| number::size(text(at)).ok_or_else(|| refusal(&objection(text(at), "a size N")));
    // `count` prints the count of a given board as it does any other, but with nothing to compare it with.
    let under = |title: &str| grid.titles.iter().position(|other| other.ends_with(title)).map_or("", text);
    let is_given = under("check") == "unpublished" || under("OEIS") == "-" && !under("engine").is_empty();
    if is_given && crate::published(size(pairs[0].sizes)?).is_some() {
        return Err(refusal("this is the count of a board with given queens or blocked squares"));
    } else if pairs.iter().all(|pair| text(pair.counts).is_empty()) {
        return Err(refusal(&format!("N = {} has no count, where others have one", size(pairs[0].sizes)?)));
    }
    let no_claim = regex!(r"(?i)^([-?–—….]*|n/?a|nan|null|unknown|tbd|timeout|dnf)$");
    let entry = |pair: &Pair| {
        let (n, Cell { line, text }) = (size(pair.sizes)?, &row[pair.counts]);
        let unreadable = || on_line(*line, objection(text, "a count, which is a whole number below 2^128"));
        let claim = number::count(text).ok_or_else(unreadable)?;
        Ok(Entry { line: *line, n, sequence: pair.sequence, claimed: claim.value, claim })
    };
    pairs.iter().filter(|pair| !no_claim.is_match(text(pair.counts))).map(entry).collect()
}

/// Whether a row is not meant as an entry: it has no digit, or is a total or a note with one number.
fn is_aside(row: &Row, sizes: usize) -> bool {
    match &row.iter().map(|cell| &*cell.text).filter(|text| !text.is_empty()).collect_vec()[..] {
        _ if row.get(sizes).is_some_and(Cell::is_number) => false,
        [note] => !regex!(r"\d\S*\s.*\d|\d[:=]\d").is_match(note),
        [first, ..] if regex!(r"(?i)^(grand )?(totals?|sum|overall|average|mean)\b").is_match(first) => true,
        filled => !filled.iter().copied().any(has_digit),
    }
}
