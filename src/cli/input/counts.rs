//! A table of counts: an OEIS b-file, or two columns as a spreadsheet or a person saves them.

use crate::text::{self, quoted};

/// The longest b-file for this problem is under a kilobyte.
pub(crate) const MAX_TABLE_BYTES: usize = 1 << 20;
/// Spreadsheets keep this many digits of a number, and write zeros for the rest.
const SPREADSHEET_DIGITS: u32 = 15;

#[derive(Debug, PartialEq)]
pub(crate) struct Entry {
    pub(crate) line: usize,
    pub(crate) n: u32,
    pub(crate) claim: Claim,
}

/// What a table says that a count is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Claim {
    Exact(u128),
    /// Written with an exponent, so that only multiples of `unit` could be given.
    Rounded {
        value: u128,
        unit: u128,
    },
}

impl Claim {
    pub(crate) fn value(self) -> u128 {
        match self {
            Self::Exact(value) | Self::Rounded { value, .. } => value,
        }
    }

    /// Whether it is what a spreadsheet could have made of `truth`, without being it.
    pub(crate) fn is_rounding_of(self, truth: u128) -> bool {
        let unit = match self {
            Self::Rounded { unit, .. } => unit,
            Self::Exact(_) => 10u128.pow((truth.max(1).ilog10() + 1).saturating_sub(SPREADSHEET_DIGITS)),
        };
        self.value() != truth && self.value().is_multiple_of(unit) && self.value().abs_diff(truth) < unit
    }
}

pub(crate) fn parse_table(text: &str) -> Result<Vec<Entry>, String> {
    let mut entries = Vec::new();
    let mut named_columns: Option<[usize; 2]> = None;
    for (line, whole) in text::lines(text) {
        let mut fields = fields(whole.split('#').next().unwrap_or_default());
        if let Some(columns) = header(&fields).filter(|_| is_delimited(whole)) {
            named_columns = Some(columns).filter(|&columns| columns != [0, 1] || fields.len() > 2);
            continue;
        }
        if let Some(columns) = named_columns.filter(|_| fields.len() > 1) {
            fields = columns.map(|column| fields.get(column).cloned().unwrap_or_default()).into();
        }
        let entry = entry(&fields, entries.is_empty()).map_err(|cause| format!("line {line}: {cause}"))?;
        entries.extend(entry.map(|(n, claim)| Entry { line, n, claim }));
    }
    if entries.is_empty() {
        return Err(
            "there is no entry to check: each line needs a size and a count, such as '8 92'".to_owned()
        );
    }
    Ok(entries)
}

/// The columns of the size and of the count, if this line names them.
fn header(fields: &[String]) -> Option<[usize; 2]> {
    let column =
        |names: [&str; 2]| fields.iter().position(|field| names.contains(&field.to_lowercase().as_str()));
    let counts = column(["solutions", "count"])?;
    Some([column(["n", "size"]).unwrap_or(usize::from(counts == 0)), counts])
}

/// One line's size and count, or nothing for a blank line, a title or a footer.
fn entry(fields: &[String], before_any_entry: bool) -> Result<Option<(u32, Claim)>, String> {
    let [first, rest @ ..] = fields else { return Ok(None) };
    // Thousands separators without quotes split a count into fields.
    let value = rest.join(" ");
    let size = claim(first)
        .ok()
        .and_then(|claim| if let Claim::Exact(n) = claim { u32::try_from(n).ok() } else { None });
    match (size, claim(&value)) {
        (Some(n), Ok(claim)) => Ok(Some((n, claim))),
        (Some(n), _) if rest.is_empty() => {
            Err(format!("N = {n} has no count: each line needs a size and a count"))
        }
        (Some(_), Err(_)) if before_any_entry && value.to_lowercase().starts_with("queen") => Ok(None),
        (Some(_), Err(cause)) => Err(cause),
        // A count beside something other than a size is a mistake, unless it is a title: "Table 1".
        (None, Ok(_)) if !before_any_entry || !first.starts_with(char::is_alphabetic) => {
            Err(format!("{} is not a size N", quoted(first)))
        }
        (None, _) => Ok(None),
    }
}

fn is_delimited(line: &str) -> bool {
    line.contains(['\t', ';', '|', ','])
}

/// The fields of one line, without quotes, padding or empty ones at either end.
fn fields(line: &str) -> Vec<String> {
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}');
    let line = line.trim_matches(is_padding);
    // A comma may also separate thousands, so it counts only if it comes before any space does.
    let comma_first = line
        .split_whitespace()
        .take(2)
        .enumerate()
        .any(|(i, word)| if i == 0 { word.contains(',') } else { word.starts_with(',') });
    let delimiter = ['\t', ';', '|'].into_iter().find(|&c| line.contains(c)).unwrap_or(if comma_first {
        ','
    } else {
        ' '
    });
    let line = if delimiter == ' ' { line.replace(char::is_whitespace, " ") } else { line.to_owned() };
    // A CSV reader is slow to set up, and only quotes need one.
    let record: csv::StringRecord = if line.contains('"') {
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .delimiter(delimiter as u8)
            .from_reader(line.as_bytes());
        reader.into_records().next().and_then(Result::ok).unwrap_or_default()
    } else {
        line.split(delimiter).collect()
    };
    let unwrap = |field: &str| {
        field.trim_matches(|c| is_padding(c) || matches!(c, '"' | '\'' | '=' | '“' | '”')).to_owned()
    };
    let mut fields: Vec<String> = record.iter().map(unwrap).skip_while(String::is_empty).collect();
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    fields.retain(|field| delimiter != ' ' || !field.is_empty());
    fields
}

fn claim(text: &str) -> Result<Claim, String> {
    let Some((mantissa, exponent)) = text.split_once(['e', 'E']) else {
        return exact(text).map(Claim::Exact);
    };
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let scaled = || {
        let digits: u128 = format!("{whole}{fraction}").parse().ok()?;
        let (exponent, decimals) = (exponent.parse::<u32>().ok()?, u32::try_from(fraction.len()).ok()?);
        if exponent > decimals {
            let unit = 10u128.checked_pow(exponent - decimals)?;
            return Some(Claim::Rounded { value: digits.checked_mul(unit)?, unit });
        }
        let excess = 10u128.checked_pow(decimals - exponent)?;
        digits.is_multiple_of(excess).then(|| Claim::Exact(digits / excess))
    };
    scaled().ok_or_else(|| not_a_count(text))
}

/// A whole number, perhaps with its thousands separated, or with zeros after a decimal mark.
fn exact(text: &str) -> Result<u128, String> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | '.' | '\'' | '’' | '_');
    let mut digits = text.strip_prefix('+').unwrap_or(text);
    if let Some((whole, zeros)) = digits.rsplit_once(['.', ','])
        && !zeros.is_empty()
        && zeros.bytes().all(|byte| byte == b'0')
    {
        let mark = char::from(digits.as_bytes()[whole.len()]);
        let may_be_thousands = zeros.len() == 3 && whole.chars().all(|c| c.is_ascii_digit() || c == mark);
        if may_be_thousands && mark == '.' && (1..=3).contains(&whole.len()) && whole != "0" {
            return Err(format!(
                "{} could be {whole} or {whole}000: write it without the point",
                quoted(text)
            ));
        }
        if !may_be_thousands || !whole.contains(mark) && (whole.len() > 3 || whole == "0") {
            digits = whole;
        }
    }
    let groups: Vec<&str> = digits.split(is_separator).collect();
    // Indian grouping has pairs before the last three digits.
    let grouped = match &groups[..] {
        [first, middle @ .., last] => {
            (1..=3).contains(&first.len())
                && last.len() == 3
                && [2, 3].iter().any(|&len| middle.iter().all(|group| group.len() == len))
        }
        _ => true,
    };
    let digits = groups.concat();
    digits
        .parse()
        .ok()
        .filter(|_| grouped && digits.bytes().all(|byte| byte.is_ascii_digit()))
        .ok_or_else(|| not_a_count(text))
}

fn not_a_count(text: &str) -> String {
    format!("{} is not a count: a line has a size and one whole number below 2^128", quoted(text))
}
