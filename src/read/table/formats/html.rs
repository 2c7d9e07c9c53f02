//! HTML tables, from the tokens of `html5gum`.

use super::{Cell, Row};
use html5gum::{DefaultEmitter, Token, Tokenizer};
use std::mem::take;

const WIDEST_SPAN: usize = 9;

/// The rows of each table in some HTML that starts at `first_line`.
pub(super) fn tables(html: &str, first_line: usize) -> Vec<Vec<Row>> {
    let line_ends: Vec<usize> = memchr::memchr_iter(b'\n', html.as_bytes()).collect();
    let (mut tables, mut rows, mut row) = (Vec::new(), Vec::new(), Row::new());
    // The cell that is open with the columns that it spans, and the element that is being skipped.
    let (mut open, mut skipped): (Option<(Cell, usize)>, _) = (None, None);
    // By column, the first row that no cell from above reaches into.
    let mut free_from = std::collections::HashMap::new();
    let closed = format!("{html}<table>");
    for token in Tokenizer::new_with_emitter(&closed, DefaultEmitter::<usize>::new_with_span()).flatten() {
        match (token, &mut open) {
            (Token::StartTag(tag), _) if matches!(&tag.name[..], b"table" | b"tr" | b"td" | b"th") => {
                row.extend(
                    open.iter().flat_map(|(cell, span)| vec![Cell::new(cell.line, &cell.text); *span]),
                );
                (open, skipped) = (None, None);
                if matches!(&tag.name[..], b"table" | b"tr") {
                    rows.extend(Some(take(&mut row)).filter(|row| !row.is_empty()));
                    tables.extend((&tag.name[..] == b"table").then(|| take(&mut rows)));
                    continue;
                }
                let span = |name: &[u8]| str::from_utf8(tag.attributes.get(name)?).ok()?.parse::<u8>().ok();
                let empty =
                    Cell::new(first_line + line_ends.partition_point(|&end| end < tag.span.start), "");
                let here = (tables.len(), rows.len());
                while row.len() < WIDEST_SPAN && free_from.get(&row.len()) > Some(&here) {
                    row.push(empty.clone());
                }
                free_from.insert(row.len(), (here.0, here.1 + span(b"rowspan").map_or(1, usize::from)));
                open = Some((empty, span(b"colspan").map_or(1, usize::from).clamp(1, WIDEST_SPAN)));
            }
            (Token::StartTag(tag), Some((cell, _))) => match &tag.name[..] {
                b"sup" if pattern!(r"^\d([.,]\d+)?\s*[x×]\s*10$").is_match(&cell.text) => {
                    cell.text.push('^')
                }
                b"sup" | b"ref" | b"del" | b"s" | b"caption" if !tag.self_closing => skipped = Some(tag.name),
                b"br" | b"p" | b"div" => cell.text.push(' '),
                _ => {}
            },
            (Token::EndTag(tag), _) if skipped.as_ref() == Some(&tag.name) => skipped = None,
            (Token::EndTag(tag), _) if matches!(&tag.name[..], b"td" | b"th") => skipped = Some(tag.name),
            (Token::String(text), Some((cell, _))) if skipped.is_none() => {
                cell.text += &String::from_utf8_lossy(&text);
            }
            _ => {}
        }
    }
    tables
}
