//! Cuts a stream into phrases, and gives their items to the gatherer. A phrase is a line, except that a list
//! of numbers in brackets may take any number of lines, and that a very long line is cut before a bracket.

use super::{gather::Gatherer, *};
use crate::read::text::{LONG_LINE, Line, Lines, too_large, visible};

const MOST_MEBIBYTES: usize = 128;

pub(in crate::read) fn each(file: impl std::io::Read, purpose: Purpose, take: Taker) -> Result<(), Error> {
    let (mut gatherer, mut known) = (Gatherer::new(purpose, take), Known::default());
    let (mut file, mut held, mut start) = (Lines::new(file), String::new(), 1);
    while let Some(Line { number, text, ended }) = file.next().map_err(|it| Error::Invalid(it.to_string()))? {
        if number > u32::MAX as usize || held.len() + text.len() > MOST_MEBIBYTES << 20 {
            return Err(too_large(format!("{MOST_MEBIBYTES} MiB for one solution, and {} lines", u32::MAX)));
        } else if let Some(item) = (ended && held.is_empty()).then(|| quickly(text, &known)).flatten() {
            gatherer.add(number, item, text)?;
            continue;
        }
        // A list is open if only numbers follow its bracket, whether that is on this line or held.
        let bracket = text.rfind(['[', '(']);
        let list = bracket.map(|at| &text[at + 1..]).or(held.starts_with(['[', '(']).then_some(text));
        let is_open = list.is_some_and(|list| regex!(r"^\s*(null|None)?[-\d.,;\s]*$").is_match(list));
        let goes_on = is_open || !ended && text.len() >= LONG_LINE;
        start = if held.is_empty() { number } else { start };
        let end = if goes_on { bracket } else { Some(text.len()) };
        if let Some(end) = end {
            read(&mut gatherer, &mut known, start, &(std::mem::take(&mut held) + &text[..end]), !goes_on)?;
            start = number;
        }
        held.extend([&text[end.unwrap_or(0)..], if goes_on && ended { "  " } else { "" }]);
    }
    read(&mut gatherer, &mut known, start, &held, true).and_then(|()| gatherer.expect(None))
}

/// Diagrams have few different lines, so each is parsed only once.
type Known = foldhash::HashMap<String, Item>;

#[inline(always)]
fn quickly(line: &str, known: &Known) -> Option<Item> {
    let list = |text| plain_list(text).filter(|it| matches!(it.0, Item::Places(..)) && it.1 == text.len());
    known.get(line).cloned().or_else(|| Some(list(line.trim_ascii_start().trim_end_matches([',', ' ']))?.0))
}

fn read(to: &mut Gatherer, known: &mut Known, line: usize, phrase: &str, is_last: bool) -> Result<(), Error> {
    // Word processors turn three dots into one character.
    let text = visible(phrase).replace('…', "...");
    let items = grammar::phrase::items(&text, to.purpose, &(100 * (text.len() + 5)).into());
    let mut items = items.map_err(|_| gather::unreadable(line, &text))?;
    let has_words = items.iter().any(|item| matches!(item, Item::Words | Item::Heading));
    items.retain(|item| !matches!(item, Item::Words | Item::Ornament));
    let last = match items.iter().filter(|item| !matches!(item, Item::Heading | Item::End)).count() {
        0 if has_words => Some(Item::Words),
        0 => Some(if text.trim().is_empty() { Item::Gap } else { Item::Ornament }),
        // A line of several pairs is a whole solution, unless a comma leads on to the next.
        2.. if to.purpose != Purpose::Board && !text.trim_end().ends_with(',') => Some(Item::End),
        _ => None,
    };
    items.extend(last.filter(|_| is_last));
    let may_be_kept = is_last && phrase.len() < 256 && known.len() < 4096;
    if may_be_kept && let [item @ (Item::Row(_) | Item::Ornament | Item::Gap)] = &items[..] {
        known.insert(phrase.to_owned(), item.clone());
    }
    items.into_iter().try_for_each(|item| to.add(line, item, &text))
}
