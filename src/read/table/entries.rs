//! From grids to a [`Table`], keeping account of every line that holds a digit.

use super::columns::{self, Pair};
use super::number::{self, objection};
use super::{Cell, Columns, Entry, Error, Grid, Remark, Role, Row, Sequence, Table};
use super::{has_digit, on_line, option, quoted};
use std::collections::HashSet;

pub(super) fn of(text: &str, grids: &[Grid], wanted: Option<&Columns>) -> Result<Table, Error> {
    let chosen =
        wanted.map_or_else(|| Ok(grids.iter().map(columns::choose).collect()), |it| it.pick(grids))?;
    let mut taken: Vec<(&Grid, Vec<Pair>)> = grids.iter().zip(chosen).filter(|it| !it.1.is_empty()).collect();
    // Above a table of its own, `count --divide` prints the parts of a count as `2 4: 1`.
    if grids.iter().any(|grid| grid.titles.windows(2).any(|two| two == ["OEIS", "engine"])) {
        taken.retain(|(grid, _)| !grid.rows[0].iter().any(|cell| cell.text.ends_with(':')));
    }
    refuse_doubts(&taken, grids.len() > 1)?;
    let (mut table, mut lines_read) = (Table::default(), HashSet::new());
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
    match (&table.entries[..], table.left_out.first()) {
        ([], Some(first)) => Err(on_line(first.line, cause)),
        ([], None) => Err(Error::Invalid(cause.to_owned())),
        _ => Ok(table),
    }
}

/// The refusal spells the options that would take the doubtful columns of a grid, and leave them out.
fn refuse_doubts(taken: &[(&Grid, Vec<Pair>)], has_others: bool) -> Result<(), Error> {
    let those =
        |pairs: &[Pair], doubt| Vec::from_iter(pairs.iter().copied().filter(|it| it.is_in_doubt == doubt));
    let Some(table @ (grid, pairs)) = taken.iter().find(|it| !those(&it.1, true).is_empty()) else {
        return Ok(());
    };
    // If a file has only one table, of two columns, then that is what the user wants checked. But lines
    // such as `1: 4`, from the first column on, are the parts of one count, as `--divide` prints them.
    let is_plain = pairs[0].sequence == Sequence::All && grid.roles[pairs[0].counts] != Role::UNIQUE;
    if taken.len() == 1 && grid.width() == 2 && is_plain && !["0:", "1:"].contains(&&*grid.rows[0][0].text) {
        return Ok(());
    }
    let (spell, doubts) = (|grid, pairs: &[Pair]| option::spell(grid, pairs, has_others), those(pairs, true));
    let (all, them) = (spell(grid, pairs), if doubts.len() > 1 { "them" } else { "it" });
    let advice = match [table].into_iter().chain(taken).find(|it| !those(&it.1, false).is_empty()) {
        Some((other, sure)) => {
            format!("{all} to check {them}, or {} to leave {them} out", spell(other, &those(sure, false)))
        }
        None if doubts.len() > 1 => format!("{} to check the first, or {all}", spell(grid, &pairs[..1])),
        None => format!("{all} to check it"),
    };
    let named = doubts.iter().map(|pair| describe(grid, pair.counts)).collect::<Vec<_>>().join(" and ");
    Err(on_line(grid.line(), format_args!("{named} may or may not be {}: give {advice}", doubts[0].sequence)))
}

fn describe(grid: &Grid, column: usize) -> String {
    match &*grid.titles[column] {
        "" => format!("column {}", column + 1),
        title => format!("column {} ({})", column + 1, quoted(title)),
    }
}

fn report_columns(table: &mut Table, grid: &Grid, pairs: &[Pair]) {
    for column in 0..grid.width() {
        let Some(&Cell { line, .. }) = grid.numbers(column).next() else { continue };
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
    let refusal = |cause: String| on_line(row[0].line, cause);
    let size = |pair: &Pair| {
        number::size(text(pair.sizes)).ok_or_else(|| refusal(objection(text(pair.sizes), "a size N")))
    };
    // `count` prints the count of a given board as it does any other, but with nothing to compare it with.
    let under = |title: &str| grid.titles.iter().position(|other| other.ends_with(title)).map_or("", text);
    let is_unpublished =
        under("check") == "unpublished" || under("OEIS") == "-" && !under("engine").is_empty();
    if is_unpublished && crate::published(size(&pairs[0])?).is_some() {
        return Err(refusal("this is the count of a board with given queens or blocked squares".to_owned()));
    } else if pairs.iter().all(|pair| text(pair.counts).is_empty()) {
        return Err(refusal(format!("N = {} has no count, where others have one", size(&pairs[0])?)));
    }
    let no_claim = pattern!(r"(?i)^([-?–—….]*|n/?a|nan|null|unknown|tbd|timeout|dnf)$");
    let entry = |pair: &Pair| {
        let (n, Cell { line, text }) = (size(pair)?, &row[pair.counts]);
        let unreadable = || on_line(*line, objection(text, "a count, which is a whole number below 2^128"));
        let claim = number::count(text).ok_or_else(unreadable)?;
        Ok(Entry { line: *line, n, sequence: pair.sequence, claimed: claim.value, claim })
    };
    pairs.iter().filter(|pair| !no_claim.is_match(text(pair.counts))).map(entry).collect()
}

/// Whether a row is not meant as an entry: it has no digit, or is a total or a note with one number.
fn is_aside(row: &Row, sizes: usize) -> bool {
    let filled: Vec<&str> = row.iter().map(|cell| &*cell.text).filter(|text| !text.is_empty()).collect();
    let total = pattern!(r"(?i)^(grand )?(totals?|sum|overall|average|mean)\b");
    match filled[..] {
        _ if row.get(sizes).is_some_and(Cell::is_number) => false,
        [note] => !pattern!(r"\d\S*\s.*\d|\d[:=]\d").is_match(note),
        [first, ..] if total.is_match(first) => true,
        _ => !filled.into_iter().any(has_digit),
    }
}
