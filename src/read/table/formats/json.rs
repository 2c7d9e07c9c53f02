//! JSON and JSON Lines, by `serde_json`. Values stay as their text, so large counts keep every digit.

use super::*;
use serde_json::value::RawValue;

const DEEPEST: usize = 32;

/// Reads values for as long as each fills its lines. A plain array of numbers is a [`list`].
pub(super) fn read(lines: &[Line]) -> Found {
    let (mut walk, mut length) = (Walk { lines, records: Vec::new(), grids: Vec::new() }, 0);
    let starts_value = |line: &&Line| regex!(r#"^[ \t]*(\{|\[\s*["\[{])"#).is_match(line.rest);
    while let Some(&Line { number, rest, .. }) = lines.get(length).filter(starts_value) {
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
        let (value, after) = (values.next(), &rest[values.byte_offset()..]);
        match value {
            Some(Ok(value)) if regex!(r"^[ \t,]*(\n|$)").is_match(after) => walk.add(value, "", None, 0)?,
            Some(Err(error)) if number == 1 && regex!(r#"^[\s\[]*\{\s*""#).is_match(rest) => {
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
    fn add(&mut self, value: &RawValue, title: &str, size: Option<Cell>, depth: usize) -> Result<(), Error> {
        if depth > DEEPEST {
            return Err(on_line(self.lines[0].number, format!("the limit is {DEEPEST} levels of JSON")));
        }
        let titled = |key: &str, cell| match Role::of(key) {
            Role::Size => (key.to_owned(), cell),
            _ => (format!("{title} {}", if is_index(key) { "" } else { key }).trim().to_owned(), cell),
        };
        let all = if is_series(value) { vec![(String::new(), value)] } else { members(value) };
        let (scalars, mut others): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| is_scalar(it.1));
        let own = scalars.iter().map(|(key, inner)| titled(key, self.cell(inner, inner.get()))).collect_vec();
        // The size may be in an object of its own, such as `"options": {"n": 8}`.
        let within = others.iter().flat_map(|it| members(it.1)).filter(|it| it.0 == "n").exactly_one().ok();
        let size = size_in(&own).or(size).or(within.map(|(_, inner)| self.cell(inner, inner.get())));
        others.retain(|(key, _)| Role::of(key) != Role::Measure);
        others.retain(|(_, inner)| !is_series(inner) || without_placements(inner.get()) == inner.get());

        // An array of arrays has rows. The series of an object are columns, whose rows go by index or key.
        let (mut rows, mut by_index) = (Vec::new(), std::collections::BTreeMap::<_, Record>::new());
        for (key, inner) in others {
            let terms = members(inner).into_iter().map(|(index, term)| (index, self.cell(term, term.get())));
            if !is_series(inner) {
                let (title, keyed) = titled(&key, self.cell(inner, &key));
                self.add(inner, &title, is_index(&key).then_some(keyed).or(size.clone()), depth + 1)?;
            } else if key.is_empty() && !is_series(value) {
                rows.push(terms.map(|(_, term)| term).collect());
            } else {
                for (at, (index, term)) in terms.enumerate() {
                    let keyed = is_index(&index).then(|| (String::new(), Cell::new(term.line, &index)));
                    by_index.entry((at, index)).or_insert(Vec::from_iter(keyed)).push(titled(&key, term));
                }
            }
        }
        if size.is_none() && by_index.values().all(|record| record.len() == 1) {
            let terms = by_index.values().map(|record| record[0].1.clone()).collect_vec();
            self.grids.extend(list::placed(&terms, value.get()));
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

fn size_in(record: &Record) -> Option<Cell> {
    record.iter().find(|(title, _)| Role::of(title) == Role::Size).map(|(_, cell)| cell.clone())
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
    let items: Vec<&RawValue> = serde_json::from_str(value.get()).unwrap_or_default();
    let fields = tuple_vec_map::deserialize(value).unwrap_or_default();
    items.into_iter().map(|item| (String::new(), item)).chain(fields).collect()
}
