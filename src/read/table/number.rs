//! Whole numbers, as people write them.

use super::quoted;
use super::text::{SAVE_AS_UTF8, UNDECODED};

/// Spreadsheets keep this many digits of a number, and write zeros for the rest.
const SPREADSHEET_DIGITS: u32 = 15;

/// What a table says that a count is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Claim {
    pub(super) value: u128,
    /// 1, unless an exponent allowed only multiples of this.
    unit: u128,
}

impl Claim {
    /// Whether it is what a spreadsheet could have made of `truth`, without being it.
    pub(super) fn is_rounding_of(self, truth: u128) -> bool {
        let lost = 10u128.pow((truth.max(1).ilog10() + 1).saturating_sub(SPREADSHEET_DIGITS));
        let unit = self.unit.max(lost);
        self.value != truth && self.value.is_multiple_of(unit) && self.value.abs_diff(truth) < unit
    }
}

/// A whole number, perhaps with separated thousands, zeros after a decimal mark, or an exponent.
pub(super) fn count(text: &str) -> Option<Claim> {
    if let Ok(value) = text.parse() {
        return Some(Claim { value, unit: 1 });
    }
    if let Some(parts) = pattern!(r"^(\d+)[.,]?(\d*)(?:[eE]|\s*[x×]\s*10\^)(\+?\d+)$").captures(text) {
        return scaled(&parts[1], &parts[2], parts[3].parse().ok()?);
    }
    let grouped = pattern!(r"^[1-9]\d{0,2}(?:(?:,\d{3})+|(?:\.\d{3})+|(?:[\s'’_]\d{3})+)$");
    let whole = if grouped.is_match(text) { text } else { &pattern!(r"[.,]0+$").replace(text, "") };
    let is_whole = grouped.is_match(whole) || whole.bytes().all(|byte| byte.is_ascii_digit());
    let value = whole.replace(|c: char| !c.is_numeric(), "").parse().ok()?;
    (is_whole && !is_ambiguous(text)).then_some(Claim { value, unit: 1 })
}

fn scaled(whole: &str, fraction: &str, exponent: u32) -> Option<Claim> {
    let (digits, decimals) = (format!("{whole}{fraction}").parse::<u128>().ok()?, fraction.len() as u32);
    let unit = 10u128.checked_pow(exponent.saturating_sub(decimals))?;
    let excess = 10u128.checked_pow(decimals.saturating_sub(exponent))?;
    digits.is_multiple_of(excess).then_some(Claim { value: (digits / excess).checked_mul(unit)?, unit })
}

/// `92.000` is 92 in English, and 92000 in German.
fn is_ambiguous(text: &str) -> bool {
    pattern!(r"^[1-9]\d{0,2}\.000$").is_match(text)
}

/// Whether a number is whole, even if it is negative or too large, as a count that overflowed may be.
pub(super) fn is_whole(text: &str) -> bool {
    count(text).is_some() || is_ambiguous(text) || pattern!(r"^[-−]?\d+(,\d{3})*$").is_match(text)
}

/// The size of `8`, `8:`, `N=8`, `8x8` or `8 queens`.
pub(super) fn size(text: &str) -> Option<u32> {
    let text = text.trim_start_matches(['n', 'N', '=', ' ']).trim_end_matches(':');
    let text = ["queens", "Queens"].iter().find_map(|word| text.strip_suffix(word)).unwrap_or(text);
    let side = text.split_once(['x', 'X', '×']).filter(|(wide, high)| wide.trim() == high.trim());
    count(side.map_or(text, |(wide, _)| wide).trim_end_matches([' ', '-']))?.value.try_into().ok()
}

/// Why some text is not `what` its column holds.
pub(super) fn objection(text: &str, what: &str) -> String {
    match text.strip_suffix(".000").filter(|_| is_ambiguous(text)) {
        Some(whole) => format!("{} could be {whole} or {whole}000: write it without the point", quoted(text)),
        None if text.contains(UNDECODED) => SAVE_AS_UTF8.to_owned(),
        None => format!("{} is not {what}", quoted(text)),
    }
}
