//! Logs and prose. Only a line that names a size, or stands under one, is read.

use super::{sentence::Field, *};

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
    /// Whether it reports on the size that `owner` names. In a sentence, words must call a number a count,
    /// and a blank line parts a long one from the size above it.
    fn belongs_to(&self, owner: &Self) -> bool {
        let has_count = |one: &Self| one.others.iter().any(|field| field.role.is_count());
        let is_near = self.paragraph == owner.paragraph || !has_count(owner) && self.words <= 12;
        let is_stated = |field: &Field| field.role == Role::Unknown && (field.is_assigned || self.words <= 3);
        is_near && (has_count(self) || self.others.iter().any(is_stated))
    }

    fn record(&self, owner: &Self) -> Option<Record> {
        let size = Cell::new(owner.line, owner.size.as_ref().filter(|size| number::size(size).is_some())?);
        let others = self.others.iter().map(|it| (it.title.clone(), Cell::new(self.line, &it.number)));
        Some([("n".to_owned(), size)].into_iter().chain(others).collect())
    }
}

pub(super) fn records(lines: &[Line]) -> Vec<Record> {
    let (sized, bare): (Vec<_>, Vec<_>) = statements(lines).into_iter().partition(|one| one.size.is_some());
    let by_title = bare.iter().into_group_map_by(|one| &one.others[0].title);
    let with_owner = |one: &Statement| {
        let (field, next) = (&one.others[0], sized.partition_point(|it| it.line <= one.line));
        let alike = &by_title[&field.title];
        // A log may end with the sum over its sizes, or have a line above each size.
        let is_sum = alike.len() == 1 && field.title.contains("total") && next == sized.len() && next > 1;
        let is_above = field.is_assigned && alike.len() == sized.len() && alike[0].line < sized[0].line;
        let owner = if is_above { sized.get(next) } else { sized[..next].last().filter(|_| !is_sum) };
        one.record(owner.filter(|owner| one.belongs_to(owner))?)
    };
    sized.iter().filter_map(|one| one.record(one)).chain(bare.iter().filter_map(with_owner)).collect()
}

/// A line may tell of several sizes. The next begins at a size, or where the line's first title comes again.
fn statements(lines: &[Line]) -> Vec<Statement> {
    let (mut all, mut paragraph) = (Vec::new(), 0);
    for &Line { number: line, text, .. } in lines {
        paragraph += usize::from(text.trim().is_empty());
        let fields = if has_digit(text) { sentence::fields(text) } else { continue };
        let Some(first) = fields.first().map(|field| field.title.clone()) else { continue };
        let words = text.split_whitespace().count();
        let blank = || Statement { line, words, paragraph, size: None, others: Vec::new() };
        let mut open = blank();
        for field in fields {
            let is_next = open.size.is_some() && (field.role == Role::Size || field.title == first);
            all.extend(is_next.then(|| std::mem::replace(&mut open, blank())));
            if field.role == Role::Size { open.size = Some(field.number) } else { open.others.push(field) }
        }
        all.push(open);
    }
    all
}
