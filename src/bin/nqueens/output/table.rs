//! A table of typed columns. Programs know a column by its key, and people by its title.

use super::units::{grouped, megabytes, time};
use serde_json::{Value, json};
use std::time::Duration;

/// A value that knows how to show itself to programs and to people.
pub(crate) enum Cell {
    /// It is a string in JSON, whose numbers lose digits past 2⁵³.
    Count(u128),
    Seconds(f64),
    Bytes(u64),
    /// A share of 1, which people see as a percentage with so many decimals.
    Share(f64, usize),
    /// What programs get, and the words for it.
    Worded(Value, String),
    Plain(Value),
}

impl Cell {
    pub(crate) fn text(text: impl ToString) -> Self {
        Self::Plain(text.to_string().into())
    }

    pub(crate) fn json(&self) -> Value {
        match self {
            Self::Count(count) => count.to_string().into(),
            Self::Seconds(number) | Self::Share(number, _) => json!(number),
            Self::Bytes(bytes) => json!(bytes),
            Self::Worded(value, _) | Self::Plain(value) => value.clone(),
        }
    }

    pub(crate) fn words(&self) -> String {
        match self {
            Self::Count(count) => grouped(*count),
            Self::Seconds(seconds) => time(*seconds),
            Self::Bytes(bytes) => megabytes(*bytes),
            Self::Share(share, decimals) => format!("{:.decimals$}%", 100.0 * share),
            Self::Worded(_, words) => words.clone(),
            Self::Plain(Value::Null) => "-".to_owned(),
            Self::Plain(value) => unquoted(value),
        }
    }
}

/// A value without JSON's marks. The items of an array have spaces between them.
pub(crate) fn unquoted(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(unquoted).collect::<Vec<_>>().join(" "),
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
    u128: count => Self::Count(count),
    Duration: time => Self::Seconds(time.as_secs_f64()),
    u32: number => Self::Plain(number.into()),
    usize: number => Self::Plain(number.into()),
    String: text => Self::Plain(text.into()),
    Value: value => Self::Plain(value)
);

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Plain(Value::Null), Into::into)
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
pub(crate) struct Table(pub(super) Vec<Column>);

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
        (0..self.rows())
            .map(move |row| keyed().map(|column| (column.key, column.cells[row].json())).collect())
    }
}
