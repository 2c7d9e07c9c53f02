//! Logs and prose. Only a line that names a size, or stands under one, is read.

use super::sentence::{Field, fields};
use super::{Cell, Record, Role, has_digit, number};
use std::borrow::Cow;
use std::collections::HashMap;

/// A line of more words is prose, which a blank line parts from the size above it.
const LONGEST_REPORT: usize = 12;

/// What a line says about one size.
struct Statement {
    line: usize,
    words: usize,
    /// How many blank lines are above it.
    paragraph: usize,
    size: Option<String>,
    others: Vec<Field>,
}

impl Statement {
    /// Whether it reports on the size that `owner` names. In a sentence, words must call a number a count.
    fn belongs_to(&self, owner: &Self) -> bool {
        let has_count = |one: &Self| one.others.iter().any(|field| field.role.is_count());
        let is_near = self.paragraph == owner.paragraph || !has_count(owner) && self.words <= LONGEST_REPORT;
        let is_stated = |field: &Field| field.role == Role::Unknown && (field.is_assigned || self.words <= 3);
        is_near && (has_count(self) || self.others.iter().any(is_stated))
    }

    fn record(&self, owner: &Self) -> Option<Record> {
        let size = Cell::new(owner.line, owner.size.as_ref().filter(|size| number::size(size).is_some())?);
        let others =
            self.others.iter().map(|field| (field.title.clone(), Cell::new(self.line, &field.number)));
        Some([("n".to_owned(), size)].into_iter().chain(others).collect())
    }
}

pub(super) fn records(lines: &[(usize, Cow<str>)]) -> Vec<Record> {
    let (sized, bare): (Vec<_>, Vec<_>) = statements(lines).into_iter().partition(|one| one.size.is_some());
    // For each title of a statement without a size, its first line and how often it comes.
    let mut uses = HashMap::new();
    bare.iter().for_each(|one| uses.entry(&one.others[0].title).or_insert((one.line, 0)).1 += 1);
    let with_owner = |one: &Statement| {
        let (field, next) = (&one.others[0], sized.partition_point(|it| it.line <= one.line));
        let owner = match uses[&field.title] {
            // A log may end with the sum over its sizes, or have a line above each size.
            (_, 1) if field.title.contains("total") && next == sized.len() && next > 1 => None,
            (first, times) if field.is_assigned && times == sized.len() && first < sized[0].line => {
                sized.get(next)
            }
            _ => sized[..next].last(),
        };
        one.record(owner.filter(|owner| one.belongs_to(owner))?)
    };
    sized.iter().filter_map(|one| one.record(one)).chain(bare.iter().filter_map(with_owner)).collect()
}

/// A line may tell of several sizes. The next begins at a size, or where the line's first title comes again.
fn statements(lines: &[(usize, Cow<str>)]) -> Vec<Statement> {
    let (mut all, mut paragraph) = (Vec::new(), 0);
    for &(line, ref text) in lines {
        paragraph += usize::from(text.trim().is_empty());
        let fields = if has_digit(text) { fields(text) } else { continue };
        let Some(first) = fields.first().map(|field| field.title.clone()) else { continue };
        let words = text.split_whitespace().count();
        let blank = || Statement { line, words, paragraph, size: None, others: Vec::new() };
        let mut open = blank();
        for field in fields {
            if open.size.is_some() && (field.role == Role::Size || field.title == first) {
                all.push(std::mem::replace(&mut open, blank()));
            }
            if field.role == Role::Size { open.size = Some(field.number) } else { open.others.push(field) }
        }
        all.push(open);
    }
    all
}
