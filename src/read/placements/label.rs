//! Takes the comments and labels off a phrase, and reads the pieces that stand between them.

use super::gather::Gatherer;
use super::item::{self, Item};
use super::{Form, piece};
use crate::Error;
use crate::read::text::visible;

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
        let row = || variable.captures(text)?[1].parse().ok();
        match text {
            _ if heading.is_match(text) => Self::Heading,
            _ if measure.is_match(text) => Self::Measure,
            _ => row().map_or(Self::Other, Self::Variable),
        }
    }

    fn item(self) -> Option<Item> {
        (self == Self::Heading).then_some(Item::Heading)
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
            None if !phrase.trim_start_matches(' ').is_empty() => self.read_parts(line, phrase, ends_line),
            None if ends_line => self.gatherer.gap(),
            None => Ok(()),
        }
    }

    fn read_parts(&mut self, line: usize, phrase: &str, ends_line: bool) -> Result<(), Error> {
        let mut items = self.plain_lists(phrase).unwrap_or_else(|| self.take_apart(phrase));
        items.retain(|item| !matches!(item, Item::Words));
        let last = match items.iter().filter(|item| !matches!(item, Item::Heading)).count() {
            0 => Some(Item::Words),
            // A line of several pairs is a whole solution, unless a comma leads on to the next.
            2.. if !pattern!(r",\s*(//.*)?$").is_match(phrase) => Some(Item::End),
            _ => None,
        };
        items.extend(last.filter(|_| ends_line));
        items.into_iter().try_for_each(|item| self.gatherer.add(line, item, phrase))
    }

    #[inline(always)]
    fn quickly(&self, text: &str) -> Option<Item> {
        self.known.get(text).cloned().or_else(|| item::plain_list(text))
    }

    /// The quick way to read a phrase that has only plain lists, in brackets or after a plain label.
    fn plain_lists(&self, phrase: &str) -> Option<Vec<Item>> {
        let (label, start) = match pattern!(r"^[A-Za-z][a-z ]*#?\d*:").find(phrase) {
            Some(label) => (Label::of(label.as_str()), label.end()),
            None => phrase.contains([']', ')']).then_some((Label::None, 0))?,
        };
        let lists = phrase[start..].trim_end_matches([',', ' ', '[']).split_inclusive([']', ')']);
        let item = |list: &str| match list.trim_start_matches([',', ' ']) {
            "]" | ")" => Some(Item::End),
            list => {
                // Of the brackets that open here, only the last is the list's own.
                let opened = list.len() - list.trim_start_matches(['[', '(']).len();
                self.quickly(&list[opened.saturating_sub(1)..])
            }
        };
        label.item().map(Some).into_iter().chain(lists.map(|list| Some(label.qualify(item(list)?)))).collect()
    }

    fn take_apart(&mut self, phrase: &str) -> Vec<Item> {
        let labels = pattern!(
            r#"(?x) ["']? \b \p{L}{2} [\p{L}_\ .'-]* (?: [\[\#]? \ ? \d+ (?: (?:\ of\ |/) \d+ )? \]? )?
                    ["']? \s* (?: : | =>? | -> )                                              # Solution 1:
                  | ["']? \b \p{L} _? \[? \d* \]? ["']? \s* [:=]                              # q[1] =
                  | \[? (?: \d{4} [-/] \d\d [-/] \d\d T? | \d+:\d\d:\d\d (?:[.,]\d+)? Z? ) \]?  # A date or time."#
        );
        let (text, mut items) = (plain(phrase), Vec::new());
        // Neither `empty(1,1)` beside `queen(1,2)`, nor the `[1]` that R prints, is a queen. No text has a NUL.
        if pattern!(r"\p{L}\(\d+, ?\d+\)|\[\d+,?\]\s+\d|\x00").is_match(&text) {
            return vec![Item::Unreadable(phrase.into())];
        }
        let found = labels.find_iter(&text).map(|label| Label::of(label.as_str()));
        for (label, between) in [Label::None].into_iter().chain(found).zip(labels.split(&text)) {
            let pieces = piece::all(between).into_iter().filter(|&piece| piece == text || has_content(piece));
            items.extend(
                label.item().into_iter().chain(pieces.map(|it| label.qualify(self.item(it, between)))),
            );
        }
        items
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
