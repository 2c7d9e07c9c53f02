//! Cuts text into pieces, each of which is at most one list or one row.
//!
//! Brackets, semicolons and quotes mark off a piece only if they hold several things, and no words. So
//! `[1, 3] [2, 0]` is two pieces, but `[.][Q]`, `1;3` and `Done (4 threads)` are one each.

use super::item::{is_empty_list, number, words};
use regex::Regex;

pub(super) fn all(text: &str) -> Vec<&str> {
    let kinds = [pattern!(r"[\[({]?[^\[\](){}]*[\])}]?"), pattern!("[^;]+"), pattern!(r#"[^"']+"#)];
    let cut = |pieces: Vec<_>, kind| pieces.into_iter().flat_map(|piece| cut_out(piece, kind)).collect();
    // `2413 3142` are two solutions, and `.Q.. ...Q` two rows.
    let long_words = pattern!(r#"^[\s,\["']*((\d{4,}|[.Q]{4,})([\s,\]"']+|$)){2,}$"#);
    let parted = |piece| if long_words.is_match(piece) { words(piece).collect() } else { vec![piece] };
    kinds.into_iter().fold(vec![text], cut).into_iter().flat_map(parted).collect()
}

/// Each match that holds several things, and the text between those.
fn cut_out<'a>(text: &'a str, kind: &Regex) -> Vec<&'a str> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for several in kind.find_iter(text).filter(|part| has_several(part.as_str())) {
        pieces.extend([&text[start..several.start()], several.as_str()]);
        start = several.end();
    }
    pieces.push(&text[start..]);
    pieces
}

fn has_several(text: &str) -> bool {
    let is_word = |word: &str| pattern!(r"^[\p{L}--QqxXoO]{2}").is_match(word) && number(word).is_none();
    let is_row = |word: &str| pattern!(r"^\D{2,}$").is_match(word) && number(word).is_none();
    (is_empty_list(text) || words(text).nth(1).is_some() || words(text).any(is_row))
        && !words(text).any(is_word)
}
