//! Sizes, squares and prefixes, as arguments.

use nqueens::internal::quoted;
use nqueens::{MAX_SAMPLED, MAX_SIZE, Square};
use std::str::FromStr;

/// One size, up to `MAX`.
pub(crate) fn size<const MAX: u32>(text: &str) -> Result<u32, String> {
    let digits = text.trim();
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("{} is not a size: N is a whole number from 0 to {MAX}", quoted(digits)));
    }
    let can_be_sampled = MAX == MAX_SIZE && digits.parse().is_ok_and(|n: u32| n <= MAX_SAMPLED);
    let advice = can_be_sampled.then(|| format!("; `nqueens approx {digits}` approximates its count"));
    let refusal = format!("{} is too large: N runs from 0 to {MAX}", quoted(digits));
    digits.parse().ok().filter(|&n| n <= MAX).ok_or(refusal + &advice.unwrap_or_default())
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
            let (first, last) = (size::<MAX>(first)?, size::<MAX>(last)?);
            if first > last {
                return Err(format!("the range runs backwards: write {last}..{first}"));
            }
            sizes.extend(first..=last);
        }
        Ok(Self(sizes))
    }
}

/// Squares with commas or spaces between.
pub(crate) fn squares(text: &str) -> Result<Box<[Square]>, Box<dyn std::error::Error + Send + Sync>> {
    let squares: Box<[Square]> = words(text, ",;").map(str::parse).collect::<Result<_, _>>()?;
    Some(squares).filter(|squares| !squares.is_empty()).ok_or("give at least one square, such as b4".into())
}

/// Columns with commas or spaces between, as another program may have printed them.
pub(crate) fn prefix(text: &str) -> Result<Box<[u32]>, String> {
    let refusal = |word| format!("{} is not a column: give numbers, such as 2,4", quoted(word));
    words(text, ",;[]()").map(|word| word.parse().map_err(|_| refusal(word))).collect()
}

fn words<'a>(text: &'a str, marks: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(|c: char| c.is_whitespace() || marks.contains(c)).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests;
