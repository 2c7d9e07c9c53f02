//! Text from outside: its lines, and making it fit for a message.

/// Replaces what could steer a terminal, break a line or reorder it, with its escape.
pub(crate) fn printable(text: &str) -> String {
    let steers = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.chars().map(|c| if steers(c) { c.escape_default().collect() } else { String::from(c) }).collect()
}

/// The start of some input, in quotes.
pub(crate) fn quoted(text: &str) -> String {
    const MOST: usize = 40;
    let start: String = text.chars().take(MOST).collect();
    format!("'{}{}'", printable(&start), if start.len() < text.len() { "…" } else { "" })
}

/// The lines, numbered from 1, whichever of LF, CRLF and CR ends them.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r')))
}
