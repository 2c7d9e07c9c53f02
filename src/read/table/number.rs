//! Whole numbers, as people write them.

use super::*;

/// What a table says that a count is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Claim {
    pub(super) value: u128,
    /// 1, unless an exponent allowed only multiples of this.
    unit: u128,
}

impl Claim {
    /// Whether it is `truth`, or a rounding of that. Spreadsheets keep 15 digits, and write zeros for the rest.
    pub(super) fn may_be(self, truth: u128) -> bool {
        let unit = 10u128.pow((truth.max(1).ilog10() + 1).saturating_sub(15)).max(self.unit);
        self.value == truth || self.value.is_multiple_of(unit) && self.value.abs_diff(truth) < unit
    }
}

/// A whole number, perhaps with separated thousands, zeros after a decimal mark, or an exponent.
pub(super) fn count(text: &str) -> Option<Claim> {
    let whole = regex!(r"^([1-9]\d{0,2}(?:(?:,\d{3})+|(?:\.\d{3})+|(?:[\s'’_]\d{3})+)|\d+)(?:[.,]0+)?$");
    let digits = || whole.captures(text)?[1].replace(|c: char| !c.is_numeric(), "").parse().ok();
    let value = text.parse().ok().or_else(|| digits().filter(|_| !is_ambiguous(text)));
    value.map(|value| Claim { value, unit: 1 }).or_else(|| scaled(text))
}

fn scaled(text: &str) -> Option<Claim> {
    let (_, whole, fraction, power) =
        regex_captures!(r"^(\d+)[.,]?(\d*)(?:[eE]| ?[x×] ?10\^)(\+?\d+)$", text)?;
    let (digits, power) = (format!("{whole}{fraction}").parse::<u128>().ok()?, power.parse::<u32>().ok()?);
    let unit = 10u128.checked_pow(power.saturating_sub(fraction.len() as u32))?;
    let excess = 10u128.checked_pow((fraction.len() as u32).saturating_sub(power))?;
    digits.is_multiple_of(excess).then_some(Claim { value: (digits / excess).checked_mul(unit)?, unit })
}

/// `92.000` is 92 in English, and 92000 in German.
fn is_ambiguous(text: &str) -> bool {
    regex!(r"^[1-9]\d{0,2}\.000$").is_match(text)
}

/// Whether a cell may hold a count: a whole number, even a negative one, or one as in `ok (92)` and `92 / 12`.
pub(super) fn is_whole(text: &str) -> bool {
    count(text).is_some() || regex!(r"^[-−]?\d+(,\d{3})*(\.000| ?[/(][^/]*)?$|\(\d+\)$").is_match(text)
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
        None => text::objection(text, &format!("not {what}")),
    }
}
