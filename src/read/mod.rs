//! Readers for what people save: tables of counts, boards, and solutions.
//!
//! Nothing is set aside for being wrong, or without a report. What could be read in two ways is an
//! error that names the line.

/// Some text, with every match of each pattern in turn replaced.
macro_rules! rewritten {
    ($text:expr, $($pattern:literal => $replacement:expr),+ $(,)?) => {{
        let text = &$text;
        $(let text = lazy_regex::regex!($pattern).replace_all(&text, $replacement);)+
        text.into_owned()
    }};
}

mod board;
mod listing;
mod placements;
pub mod table;
pub(crate) mod text;
