//! The one renderer. A command builds a [`Printable`], and this prints it in any [`Format`].

use super::table::{Table, unquoted};
use super::{print, printable};
use crate::failure::{Failure, Outcome};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Format {
    Text,
    Json,
    Csv,
    Markdown,
    /// Lines of `N count`, as the OEIS takes them.
    BFile,
    /// What `-q` prints.
    Bare,
}

/// The result of a command. One that is just a table needs only the first method.
pub(crate) trait Printable {
    fn table(&self) -> Table;

    /// What people read, as text or Markdown.
    fn blocks(&self) -> Vec<Block> {
        vec![Block::Table(self.table())]
    }

    /// What CSV has.
    fn records(&self) -> Table {
        self.table()
    }

    fn document(&self) -> Value {
        json!({"results": self.table().objects().collect::<Value>()})
    }

    /// The lines for `-q`, or for a b-file.
    fn bare(&self, _is_b_file: bool) -> Vec<String> {
        Vec::new()
    }
}

/// A part of what people read. A blank line stands between two.
pub(crate) enum Block {
    Table(Table),
    /// A table for Markdown, and the lines that stand for it in text.
    TableOrLines(Table, Vec<String>),
    Lines(Vec<String>),
    List(Vec<String>),
    /// Names and their values.
    Facts(Vec<(&'static str, String)>),
}

impl Format {
    /// Parses an option that offers the formats as far as this one.
    pub(crate) fn or_earlier(self) -> impl TypedValueParser<Value = Self> {
        const NAMES: [&str; 5] = ["text", "json", "csv", "markdown", "bfile"];
        let all = [Self::Text, Self::Json, Self::Csv, Self::Markdown, Self::BFile];
        let named = move |name: String| NAMES.iter().position(|&it| it == name).map_or(self, |at| all[at]);
        PossibleValuesParser::new(&NAMES[..=self as usize]).map(named)
    }

    pub(crate) fn render(self, value: &impl Printable) -> String {
        self.render_part(value, true)
    }

    /// After the first of a series of values, a table goes on without its titles.
    fn render_part(self, value: &impl Printable, is_first: bool) -> String {
        match self {
            Self::Json => format!("{:#}\n", value.document()),
            Self::Csv => csv(&value.records(), is_first),
            Self::BFile | Self::Bare => self.lines("", value.bare(self == Self::BFile)),
            Self::Text | Self::Markdown => match &value.blocks()[..] {
                [Block::Table(table)] => self.grid(table, is_first),
                blocks => format!("{}{}", if is_first { "" } else { "\n" }, self.blocks(blocks)),
            },
        }
    }

    /// Prints a result that is no table, and so has only words and JSON.
    pub(crate) fn either(self, blocks: &[Block], document: impl FnOnce() -> Value) -> Outcome {
        print(if self == Self::Json { format!("{:#}\n", document()) } else { self.blocks(blocks) })
    }

    pub(crate) fn blocks(self, blocks: &[Block]) -> String {
        let is_markdown = self == Self::Markdown;
        let bullet = if is_markdown { "- " } else { "" };
        let name = |name| if is_markdown { format!("{name}:") } else { format!("{name:<13}") };
        let text = |block: &Block| match block {
            Block::TableOrLines(_, lines) if !is_markdown => self.lines("", lines),
            Block::Table(table) | Block::TableOrLines(table, _) => self.grid(table, true),
            Block::Lines(lines) => self.lines("", lines),
            Block::List(lines) => self.lines(bullet, lines),
            Block::Facts(all) => self.lines(bullet, all.iter().map(|it| format!("{} {}", name(it.0), it.1))),
        };
        blocks.iter().map(text).join("\n")
    }

    fn lines(self, bullet: &str, lines: impl IntoIterator<Item: AsRef<str>>) -> String {
        lines.into_iter().map(|line| format!("{bullet}{}\n", self.escaped(line.as_ref()))).collect()
    }

    fn grid(self, table: &Table, with_titles: bool) -> String {
        let (mut rows, mut rule) = (vec![Vec::new(); 1 + table.rows()], String::from("|"));
        for (column, title) in table.columns().filter_map(|column| Some((column, column.title.clone()?))) {
            let texts = std::iter::once(title).chain(column.cells.iter().map(|cell| cell.words()));
            let texts = texts.map(|text| self.escaped(&text)).collect_vec();
            let fitted = &texts[..if column.width.is_some() { 1 } else { texts.len() }];
            let width = fitted.iter().map(|it| it.chars().count()).fold(column.width.unwrap_or(0), Ord::max);
            let pad =
                |it| if column.is_on_the_left { format!("{it:<width$}") } else { format!("{it:>width$}") };
            rows.iter_mut().zip(texts).for_each(|(row, text)| row.push(pad(text)));
            rule += &format!("{}{}|", "-".repeat(width + 1), if column.is_on_the_left { "-" } else { ":" });
        }
        let line = |(place, cells): (usize, Vec<String>)| match self {
            Self::Markdown if place == 0 => format!("| {} |\n{rule}\n", cells.join(" | ")),
            Self::Markdown => format!("| {} |\n", cells.join(" | ")),
            _ => format!("{}\n", cells.join("  ").trim_end()),
        };
        rows.into_iter().enumerate().skip(usize::from(!with_titles)).map(line).collect()
    }

    /// Text from outside, as it must be written to show as it is.
    pub(super) fn escaped(self, text: &str) -> String {
        let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
        let text = printable(text);
        match self {
            Self::Markdown => {
                let text = lazy_regex::regex!(r"[\\`*_\[\]|~$]").replace_all(&text, r"\$0");
                text.replace('&', "&amp;").replace('<', "&lt;")
            }
            // A spreadsheet would run it.
            Self::Csv if is_formula => format!("'{text}"),
            _ => text,
        }
    }
}

/// The fields of an object are columns of their own, whose names are joined to its name with `_`.
fn csv(table: &Table, with_titles: bool) -> String {
    fn flatten(name: String, value: &Value) -> Vec<[String; 2]> {
        let Value::Object(fields) = value else { return vec![[name, unquoted(value)]] };
        let joined = |inner: &str| format!("{name}{}{inner}", if name.is_empty() { "" } else { "_" });
        fields.iter().flat_map(|(inner, value)| flatten(joined(inner), value)).collect()
    }
    let mut rows = table.objects().map(|object| flatten(String::new(), &object)).peekable();
    let titles: Vec<String> = match rows.peek() {
        Some(first) => first.iter().map(|[name, _]| name.clone()).collect(),
        None => table.columns().map(|column| column.key.to_owned()).collect(),
    };
    let values = rows.map(|row| row.iter().map(|[_, value]| Format::Csv.escaped(value)).collect());
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in with_titles.then_some(titles).into_iter().chain(values) {
        writer.write_record(record).expect("every row has the same fields");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("writing to memory does not fail")).into_owned()
}

/// Prints the results for several sizes as one table, each as it arrives where the format allows.
pub(crate) struct Series {
    format: Format,
    is_first: bool,
    results: Vec<Value>,
    /// Once this is cleared, the answer is no, whatever else goes wrong.
    pub(crate) passed: bool,
}

impl Series {
    /// JSON is one document, of whatever has finished, even if `work` then fails.
    pub(crate) fn print(format: Format, work: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        let mut series = Self { format, is_first: true, results: Vec::new(), passed: true };
        let worked = work(&mut series);
        let document = (!series.results.is_empty()).then(|| json!({"results": series.results}));
        let printed = document.map_or(Ok(()), |document| print(format!("{document:#}\n")));
        Failure::unless(series.passed).and(worked).and(printed)
    }

    pub(crate) fn add(&mut self, value: &impl Printable) -> Outcome {
        if self.format == Format::Json {
            self.results.push(value.document()["results"][0].take());
            return Ok(());
        }
        print(self.format.render_part(value, std::mem::take(&mut self.is_first)))
    }
}
