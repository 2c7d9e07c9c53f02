//! Takes the comments and labels off a phrase, and reads the pieces that stand between them.

use super::gather::Gatherer;
use super::item::{self, Item};
use super::{Form, piece};
use crate::Error;
use crate::read::text::{SAVE_AS_UTF8, on_line, visible};

/// What a label says of the numbers after it.
#[derive(Clone, Copy, PartialEq)]
enum Label {
    None,
    /// `Solution 2:` promises a solution.
    Heading,
    /// `col_3 =` gives the row of the column that follows.
    Variable(i64),
    /// `time:` is followed by no queens, unless there are four or more.
    Measure,
    Other,
}

impl Label {
    fn of(text: &str) -> Self {
        let variable = pattern!(r"(?i)^\W*(?:row|queen|col\w*?|\p{L}) ?[_\[]?(\d+)\]?\W*[:=]");
        let heading = pattern!(r"(?i)^\W*(solution|answer|board)\D*\d|^solution:");
        let measure = pattern!(r"(?i)time|sec|node|size|shape|error|warn|thread|count|total|step|call");
        match variable.captures(text).and_then(|name| name[1].parse().ok()) {
            Some(row) => Self::Variable(row),
            None if heading.is_match(text) => Self::Heading,
            None if measure.is_match(text) => Self::Measure,
            None => Self::Other,
        }
    }

    /// What an item is, after this label. A short number may be the label's own, as in `Solution: 2`.
    fn qualify(self, item: Item) -> Item {
        match (self, &item) {
            (Self::Variable(row), &Item::Lone(_, column)) => Item::Places(Form::Pairs, vec![(row, column)]),
            (Self::Heading | Self::Other, Item::Lone(..4, _)) | (Self::Measure, Item::Lone(..)) => {
                Item::Words
            }
            (Self::Measure, Item::Places(_, few)) if few.len() < 4 => Item::Words,
            _ => item,
        }
    }
}

pub(super) struct Reader<'a> {
    pub(super) gatherer: Gatherer<'a>,
    /// Diagrams have few different rows, so each is parsed only once.
    pub(super) known: foldhash::HashMap<String, Item>,
}

impl Reader<'_> {
    #[inline(always)]
    pub(super) fn read(&mut self, line: usize, phrase: &str, ends_line: bool) -> Result<(), Error> {
        match self.quickly(phrase) {
            Some(item) => self.gatherer.add(line, item, phrase),
            None if !phrase.trim_start_matches(' ').is_empty() => self.take_apart(line, phrase, ends_line),
            None if ends_line => self.gatherer.gap(),
            None => Ok(()),
        }
    }

    fn take_apart(&mut self, line: usize, phrase: &str, ends_line: bool) -> Result<(), Error> {
        if phrase.contains('\0') {
            return Err(on_line(line, SAVE_AS_UTF8));
        }
        let labels = pattern!(
            r#"(?x) ["']? \b \p{L}{2} [\p{L}_\ .'-]* (?: [\[\#]? \ ? \d+ (?: (?:\ of\ |/) \d+ )? \]? )?
                    ["']? \s* (?: : | =>? | -> )                                              # Solution 1:
                  | ["']? \b \p{L} _? \[? \d* \]? ["']? \s* [:=]                              # q[1] =
                  | \[? (?: \d{4} [-/] \d\d [-/] \d\d T? | \d+:\d\d:\d\d (?:[.,]\d+)? Z? ) \]?  # A date or time."#
        );
        let (text, mut items) = (plain(phrase), 0);
        // Neither `empty(1,1)` beside `queen(1,2)`, nor the `[1]` that R prints, is a queen.
        if pattern!(r"\p{L}\(\d+, ?\d+\)|\[\d+,?\]\s+\d").is_match(&text) {
            return self.gatherer.add(line, Item::Unreadable, phrase);
        }
        let before_each =
            std::iter::once(Label::None).chain(labels.find_iter(&text).map(|it| Label::of(it.as_str())));
        for (label, between) in before_each.zip(labels.split(&text)) {
            if label == Label::Heading {
                self.gatherer.expect(Some(line))?;
            }
            for piece in piece::all(between).into_iter().filter(|&piece| piece == text || has_content(piece))
            {
                match label.qualify(self.item(piece, between)) {
                    Item::Words => {}
                    item => items += self.gatherer.add(line, item, piece).map(|()| 1)?,
                }
            }
        }
        match items {
            0 if ends_line => self.gatherer.add(line, Item::Words, &visible(phrase)),
            // A line of several pairs is a whole solution, unless a comma leads on to the next.
            2.. if ends_line && !text.trim_end().ends_with(',') => self.gatherer.add(line, Item::End, ""),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn quickly(&self, text: &str) -> Option<Item> {
        self.known.get(text).cloned().or_else(|| item::plain_list(text))
    }

    fn item(&mut self, piece: &str, around: &str) -> Item {
        if item::is_empty_list(piece) && around.matches('[').nth(1).is_none() {
            return Item::Places(Form::Nothing, Vec::new());
        }
        let item = self.quickly(piece).unwrap_or_else(|| Item::of(piece, self.gatherer.purpose));
        if matches!(item, Item::Row(_) | Item::Border) && piece.len() < 256 && self.known.len() < 4096 {
            self.known.insert(piece.to_owned(), item.clone());
        }
        item
    }
}

/// Punctuation means something only where it ends a list, or is a whole line of empty cells.
fn has_content(piece: &str) -> bool {
    item::words(piece).next().is_some() || piece.contains([']', ')'])
}

/// A phrase without its comments, and with one spelling for what has several.
fn plain(phrase: &str) -> String {
    let free = |run: &regex::Captures| ".".repeat(run[0].parse::<u8>().map_or(0, usize::from));
    let diagram = |fen: &regex::Captures| rewritten!(&fen[1], r"\d+" => free, "/" => ";");
    rewritten!(
        visible(phrase),
        r"^\s*(# |%).*[\p{L}\d--Qqx].*|//.*|\s#\s*\p{L}{2}.*|^[\s|]*\?-.*" => "",
        // A list may start with its own number, as in `1. 2 4 1 3` or `#1`, or with words.
        r"^\s*(?:#\d+:?|\d+[:.)-])(\s*$|\s+(?:\D|\d+(?:[^\d.]|$)))" => "$1",
        r"^[\p{L} ]{4,}(\d+( \d+){3,})$" => "$1",
        // A number may show its type, as in `[np.int64(3)`, and a pair its meaning, as in `queen(1,2)`.
        r"([\[,] *)[\w.]{2,}\((-?[\d.]+)\)" => "$1$2",
        r"(?i)\b(q\w*|p|pos\w*|point|place)\((\d+, ?\d+\))" => "($2",
        r#"(?i)(?:\w*[(\[{])?"?row["' =:]*(\d+)["' ,]+col\w*["' =:]*(\d+)[)\]}]?"# => "($1,$2)",
        // `[ ]` is a free square, `[]int` is a type, and `()` is an empty list.
        r"\[ \]" => "[.]",
        r"\b\[\]|(\[\])+\b" => "",
        r"(^|[\[{(,] *)\{ *\}|\B\( *\)" => "$1[]",
        // FEN becomes rows that semicolons part.
        r"(?x) ( [\dQqx\#]+ (?:/[\dQqx\#]+){3,} | [.Qqx\#]{4,} (?:/[.Qqx\#]{4,}){3,}
               | [\dx/]* [Qq] [\dQqx]* / [\dQqx/]+ | [\dx/]+ / \d* [Qq] \d* ) (?: \ [wb]\ [-\d\ ]+ )?" => diagram,
    )
}
