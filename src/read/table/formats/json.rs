//! JSON and JSON Lines, by `serde_json`. Values stay as their text, so large counts keep every digit.

use super::{Cell, Error, Found, Grid, Line, Place, Record, Role, list, number, on_line, without_placements};
use serde_json::value::RawValue;
use std::collections::BTreeMap;

const DEEPEST: usize = 32;

/// Reads values for as long as each fills its lines. A plain array of numbers is a [`list`].
pub(super) fn read(Place { lines, .. }: Place) -> Found {
    let (mut walk, mut length) = (Walk { lines, records: Vec::new(), grids: Vec::new() }, 0);
    let starts_value = |line: &&Line| pattern!(r#"^[ \t]*(\{|\[\s*["\[{])"#).is_match(line.rest);
    while let Some(&Line { number, rest, .. }) = lines.get(length).filter(starts_value) {
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
        let (value, after) = (values.next(), &rest[values.byte_offset()..]);
        match value {
            Some(Ok(value)) if pattern!(r"^[ \t,]*(\n|$)").is_match(after) => walk.add(value, "", None, 0)?,
            Some(Err(error)) if number == 1 && pattern!(r#"^[\s\[]*\{\s*""#).is_match(rest) => {
                return Err(Error::Invalid(format!("this is not valid JSON: {error}")));
            }
            _ if length > 0 => break,
            Some(Err(error)) => return Ok((Vec::new(), error.line().saturating_sub(1))),
            _ => {}
        }
        length = walk.line_of(after) + 1 - lines[0].number;
    }
    Ok((walk.grids.into_iter().chain(Grid::of_records(walk.records)).collect(), length))
}

struct Walk<'a> {
    lines: &'a [Line<'a>],
    records: Vec<Record>,
    grids: Vec<Grid>,
}

impl Walk<'_> {
    /// Makes records of an object or an array. `size` is that of the object around it.
    fn add(&mut self, value: &RawValue, title: &str, size: Option<&Cell>, depth: usize) -> Result<(), Error> {
        if depth > DEEPEST {
            return Err(on_line(self.lines[0].number, format_args!("the limit is {DEEPEST} levels of JSON")));
        }
        let named = |key: &str| match Role::of(key) {
            Role::Size => key.to_owned(),
            _ => format!("{title} {}", if is_index(key) { "" } else { key }).trim().to_owned(),
        };
        let all = if is_series(value) { vec![(String::new(), value)] } else { members(value) };
        let (scalars, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|(_, inner)| is_scalar(inner));
        let own: Record =
            scalars.iter().map(|(key, inner)| (named(key), self.cell(inner, inner.get()))).collect();
        // The size may be in an object of its own, such as `"options": {"n": 8}`.
        let within = others.iter().flat_map(|(_, inner)| members(inner)).filter(|(key, _)| key == "n");
        let within: Vec<Cell> = within.map(|(_, inner)| self.cell(inner, inner.get())).collect();
        let size = size_in(&own).or(size).or(within.first().filter(|_| within.len() == 1)).cloned();

        // An array of arrays has rows. The series of an object are columns, whose rows go by index or key.
        let (mut rows, mut by_index) = (Vec::new(), BTreeMap::<_, Record>::new());
        for (key, inner) in others.into_iter().filter(|(key, _)| Role::of(key) != Role::Measure) {
            if !is_series(inner) {
                let keyed = is_index(&key).then(|| self.cell(inner, &key));
                self.add(inner, &named(&key), keyed.as_ref().or(size.as_ref()), depth + 1)?;
            } else if without_placements(inner.get()) != inner.get() {
                continue;
            } else if key.is_empty() && !is_series(value) {
                rows.push(members(inner).iter().map(|(_, term)| self.cell(term, term.get())).collect());
            } else {
                for (at, (index, term)) in members(inner).into_iter().enumerate() {
                    let keyed =
                        Vec::from_iter(is_index(&index).then(|| (String::new(), self.cell(term, &index))));
                    by_index
                        .entry((at, index))
                        .or_insert(keyed)
                        .push((named(&key), self.cell(term, term.get())));
                }
            }
        }
        if size.is_none() && by_index.values().all(|record| record.len() == 1) {
            self.grids.extend(list::placed(&Vec::from_iter(by_index.values().map(|it| it[0].1.clone()))));
        }
        for record in by_index.into_values().chain([own]) {
            let size = size.clone().filter(|_| size_in(&record).is_none()).map(|size| ("n".to_owned(), size));
            self.records.push(size.into_iter().chain(record).collect());
        }
        self.grids.extend(Grid::of_rows(rows));
        Ok(())
    }

    /// A cell on the line of `value`.
    fn cell(&self, value: &RawValue, text: &str) -> Cell {
        Cell::new(self.line_of(value.get()), &serde_json::from_str(text).unwrap_or(text.to_owned()))
    }

    fn line_of(&self, part: &str) -> usize {
        self.lines[self.lines.partition_point(|line| line.rest.as_ptr() <= part.as_ptr()) - 1].number
    }
}

fn size_in(record: &Record) -> Option<&Cell> {
    record.iter().find(|(title, _)| Role::of(title) == Role::Size).map(|(_, cell)| cell)
}

fn is_scalar(value: &RawValue) -> bool {
    !value.get().starts_with(['{', '['])
}

fn is_index(key: &str) -> bool {
    number::size(key).is_some()
}

/// Whether it holds only scalars, in an array or under numbers: `[92, 352]` or `{"8": 92, "9": 352}`.
fn is_series(value: &RawValue) -> bool {
    members(value).iter().all(|(key, term)| is_scalar(term) && (key.is_empty() || is_index(key)))
}

/// The values of an array, with empty keys, or of an object. A key that comes twice keeps both values.
fn members(value: &RawValue) -> Vec<(String, &RawValue)> {
    match serde_json::from_str::<Vec<&RawValue>>(value.get()) {
        Ok(items) => items.into_iter().map(|item| (String::new(), item)).collect(),
        Err(_) => tuple_vec_map::deserialize(value).unwrap_or_default(),
    }
}
