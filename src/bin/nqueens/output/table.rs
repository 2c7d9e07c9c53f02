//! A table of typed columns. Programs know a column by its key, and people by its title.

use super::units::{grouped, time};
use itertools::Itertools;
use serde_json::Value;

/// A value as programs get it, with the words for people where those are not the same.
pub(crate) struct Cell(pub(super) Value, Option<String>);

impl Cell {
    pub(crate) fn new(value: impl Into<Value>, words: impl Into<String>) -> Self {
        Self(value.into(), Some(words.into()))
    }

    pub(crate) fn text(text: impl ToString) -> Self {
        Self(text.to_string().into(), None)
    }

    pub(super) fn words(&self) -> String {
        self.1.clone().unwrap_or_else(|| unquoted(&self.0))
    }
}

/// A value without JSON's marks. The items of an array have spaces between them.
pub(crate) fn unquoted(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(unquoted).join(" "),
        other => other.to_string(),
    }
}

macro_rules! cells_from {
    ($($kind:ty: $value:ident => $cell:expr),*) => {
        $(impl From<$kind> for Cell {
            fn from($value: $kind) -> Self {
                $cell
            }
        })*
    };
}
cells_from!(
    // A count is a string in JSON, whose numbers lose digits past 2⁵³.
    u128: count => Self::new(count.to_string(), grouped(count)),
    std::time::Duration: taken => Self::new(taken.as_secs_f64(), time(taken.as_secs_f64())),
    u32: number => Self(number.into(), None),
    usize: number => Self(number.into(), None),
    String: text => Self(text.into(), None),
    Value: value => Self(value, None)
);

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::new(Value::Null, "-"), Into::into)
    }
}

pub(super) struct Column {
    /// Empty if only people see it.
    pub(super) key: &'static str,
    pub(super) title: Option<String>,
    /// A table that grows while people watch cannot fit its widths to its cells.
    pub(super) width: Option<usize>,
    pub(super) is_on_the_left: bool,
    pub(super) cells: Vec<Cell>,
}

/// It is built a column at a time. A column that is given no cells, where the first has some, is left out.
#[derive(Default)]
pub(crate) struct Table(Vec<Column>);

impl Table {
    /// A column that only programs get.
    pub(crate) fn data(mut self, key: &'static str, cells: impl IntoIterator<Item: Into<Cell>>) -> Self {
        let cells = cells.into_iter().map(Into::into).collect();
        self.0.push(Column { key, title: None, width: None, is_on_the_left: false, cells });
        self
    }

    /// Shows the last column to people too.
    pub(crate) fn titled(self, title: impl ToString) -> Self {
        self.with_last(|column| column.title = Some(title.to_string()))
    }

    /// A column that only people see.
    pub(crate) fn shown(self, title: impl ToString, cells: impl IntoIterator<Item: Into<Cell>>) -> Self {
        self.data("", cells).titled(title)
    }

    /// Fixes the width of the last column, though its title always fits.
    pub(crate) fn width(self, width: usize) -> Self {
        self.with_last(|column| column.width = Some(width))
    }

    /// Aligns the last column on the left.
    pub(crate) fn left(self) -> Self {
        self.with_last(|column| column.is_on_the_left = true)
    }

    fn with_last(mut self, change: impl FnOnce(&mut Column)) -> Self {
        self.0.last_mut().map(change);
        self
    }

    pub(super) fn rows(&self) -> usize {
        self.0.first().map_or(0, |column| column.cells.len())
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = &Column> {
        self.0.iter().filter(|column| column.cells.len() == self.rows())
    }

    /// Each row as a JSON object.
    pub(crate) fn objects(&self) -> impl Iterator<Item = Value> {
        let keyed = || self.columns().filter(|column| !column.key.is_empty());
        (0..self.rows()).map(move |row| keyed().map(|it| (it.key, it.cells[row].0.clone())).collect())
    }
}
