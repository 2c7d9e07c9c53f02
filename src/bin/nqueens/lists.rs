//! Sizes, squares and prefixes, as arguments.

use nqueens::internal::quoted;
use nqueens::{MAX_SAMPLED, MAX_SIZE, Square};
use std::str::FromStr;

/// One size, up to `max`.
pub(crate) fn size(text: &str, max: u32) -> Result<u32, String> {
    let digits = text.trim();
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("{} is not a size: N is a whole number from 0 to {max}", quoted(digits)));
    }
    digits.parse().ok().filter(|&n| n <= max).ok_or_else(|| {
        let can_be_sampled = max == MAX_SIZE && digits.parse().is_ok_and(|n: u32| n <= MAX_SAMPLED);
        let advice = if can_be_sampled {
            format!("; `nqueens approx {digits}` approximates its count")
        } else {
            String::new()
        };
        format!("{} is too large: N runs from 0 to {max}{advice}", quoted(digits))
    })
}

/// The two ends of `4..18`, `4..=18` or `4-18`. Anything else is both ends.
pub(crate) fn range_ends(text: &str) -> (&str, &str) {
    let ends = ["..=", "..", "-"].into_iter().find_map(|between| text.split_once(between));
    ends.filter(|(first, last)| !first.is_empty() && !last.is_empty()).unwrap_or((text, text))
}

/// `16`, `4..18` or `4-18`, or several of them with commas between.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sizes<const MAX: u32 = MAX_SIZE>(pub(crate) Vec<u32>);

impl<const MAX: u32> Sizes<MAX> {
    pub(crate) fn flatten(arguments: &[Self]) -> Vec<u32> {
        arguments.iter().flat_map(|sizes| sizes.0.iter().copied()).collect()
    }
}

impl<const MAX: u32> FromStr for Sizes<MAX> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut sizes = Vec::new();
        for part in text.split(',') {
            let (first, last) = range_ends(part);
            let (first, last) = (size(first, MAX)?, size(last, MAX)?);
            if first > last {
                return Err(format!("the range runs backwards: write {last}..{first}"));
            }
            sizes.extend(first..=last);
        }
        Ok(Self(sizes))
    }
}

/// Squares with commas or spaces between.
pub(crate) fn squares(text: &str) -> Result<Box<[Square]>, String> {
    let names = text.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|name| !name.is_empty());
    match names.map(str::parse).collect::<Result<Box<[Square]>, _>>() {
        Ok(squares) if squares.is_empty() => Err("give at least one square, such as b4".to_owned()),
        squares => squares.map_err(|cause| cause.to_string()),
    }
}

/// Columns with commas or spaces between, as another program may have printed them.
pub(crate) fn prefix(text: &str) -> Result<Box<[u32]>, String> {
    let words =
        text.split(|c: char| c.is_whitespace() || ",;[]()".contains(c)).filter(|word| !word.is_empty());
    let refusal = |word| format!("{} is not a column: give numbers, such as 2,4", quoted(word));
    words.map(|word| word.parse().map_err(|_| refusal(word))).collect()
}

#[cfg(test)]
mod tests;
