//! Readers for what people save: tables of counts, boards, and solutions.
//!
//! Nothing is set aside for being wrong, or without a report. What could be read in two ways is an
//! error that names the line.

/// A regular expression that is compiled once, when it is first used.
macro_rules! pattern {
    ($source:literal) => {{
        use std::sync::LazyLock;
        static PATTERN: LazyLock<regex::Regex> = LazyLock::new(|| regex::Regex::new($source).unwrap());
        &*PATTERN
    }};
}

/// Some text, with every match of each pattern in turn replaced.
macro_rules! rewritten {
    ($text:expr, $($source:literal => $replacement:expr),+ $(,)?) => {{
        let text = &$text;
        $(let text = pattern!($source).replace_all(&text, $replacement);)+
        text.into_owned()
    }};
}

mod board;
mod listing;
mod placements;
pub mod table;
pub(crate) mod text;

/// The different values, from the commonest to the rarest, and otherwise in the order of their coming.
fn by_frequency<T: Ord + Copy>(values: impl Iterator<Item = T>) -> Vec<T> {
    let mut uses = std::collections::BTreeMap::new();
    values.enumerate().for_each(|(at, value)| uses.entry(value).or_insert((0i64, at)).0 -= 1);
    let mut all: Vec<T> = uses.keys().copied().collect();
    all.sort_by_key(|value| uses[value]);
    all
}
