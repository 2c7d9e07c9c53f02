//! The numbers of a sentence, each titled by the words beside it: `n = 8`, `92 solutions`.

use super::title::lowered;
use super::{Role, has_digit, number};

pub(super) struct Field {
    pub(super) title: String,
    pub(super) role: Role,
    pub(super) number: String,
    /// Whether `=` or `:` comes before it.
    pub(super) is_assigned: bool,
}

/// Words that start another thought, so that a title does not reach across them.
const LINKS: [&str; 12] =
    ["in", "for", "on", "with", "and", "or", "at", "after", "to", "by", "from", "using"];
/// Words that may stand between a title and its number.
const VERBS: [&str; 10] = ["is", "are", "was", "were", "has", "have", "of", "the", "exactly", "equals"];

/// A sentence in lower case, with `n=` before each size, and other spellings made plain.
fn normalised(text: &str) -> String {
    rewritten!(lowered(text),
        r"[-=]>|→" => "=",
        r"[*`$\\\x22]|\B'|'\B|([a-z.])\[\d+\]( |$)" => "$1$2",
        r"\bno solutions?\b" => "0 solutions",
        r"(\d) (\w+ )?solution\b" => "$1 ${2}solutions",
        // A running total is no count, and what one worker found may be only its share.
        r"solutions (found )?so far" => "partial",
        r"^(\W*(?:rank|thread|worker|process) #?\d+)\W+found (\d+) solutions" => "$1, share=$2",
        // A range is no one size, and these others number or date something.
        r"(\d) ?(?:\.\.+=?|…|–| to | through ) ?(\d)" => "$1-$2",
        r"\b(?:first|last|top|solution) #?(\d+)\b|#(\d+)\b|^\W*(\d+)[.)] " => ", index $1$2$3,",
        r"\b(?:in|since) ((?:18|19|20)\d\d)\b" => ", year $1,",
        r"\b(?:q|a)\((\d+)\)" => "solutions n=$1",
        r"(queens?|count|solve|solutions)\((\d+)\)" => "$1 n=$2",
        r"(?:\bn ?= ?)?\b(\d+)[- ]?queens\b|\b(\d+) ?[x×] ?\d+\b(?: (?:chess)?board)?" => " n=$1$2",
        // The pairs of a program: `{8: 92}` and `(8, 92)`.
        r"(?:^|[{,])\s*\[?(\d\d?)\]? ?(?:[:=] |=)(\d)|[(\[{](\d\d?), ?(\d+[)\]}])" => ", n=$1$3, $2$4",
    )
}

pub(super) fn fields(text: &str) -> Vec<Field> {
    let token = pattern!(
        r"(?x) \p{L} [\p{L}\d']* (?: -[\p{L}\d]+ )*  # A word, which may hold digits.
             | \d+ : \d\d [:.] [\d:.,]* \d           # A time.
             | [-−~≈<>]? \d+ (?: (?: [-.,'’/^\u00a0\u2009\u202f\ufffd] | e[-+]? ) \d+ )* [\p{L}\ufffd]*
             | [=:%,;.()\[\]{}|\t]"
    );
    let is_number = |token: &&str| has_digit(token) && !token.starts_with(char::is_alphabetic);
    let text = normalised(text);
    let tokens: Vec<&str> = token.find_iter(&text).map(|token| token.as_str()).collect();
    let gaps: Vec<&[&str]> = tokens.split(is_number).collect();
    // The words before a size may title its count: `unique solutions for N=8: 12`.
    let (mut fields, mut spare, mut before) = (Vec::new(), String::new(), gaps[0]);
    for (at, number) in tokens.iter().copied().filter(is_number).enumerate() {
        let is_assigned = matches!(before.last(), Some(&"=" | &":"));
        let lead = words_before(before, is_assigned);
        let near =
            &lead[lead.len() - lead.iter().rev().take(2).take_while(|word| !LINKS.contains(word)).count()..];
        let after = words_after(gaps[at + 1], at + 2 == gaps.len(), !near.is_empty());
        let (digits, unit) = number.split_at(number.trim_end_matches(char::is_alphabetic).len());
        let is_telling = |words: &str| !matches!(Role::of(words), Role::Unknown | Role::Size);
        before = gaps[at + 1];
        let (title, number) = match lead[..] {
            [.., kind, "size"] if Role::of(kind) == Role::Measure => (kind.to_owned(), number),
            [ref rest @ .., last]
                if ["n", "size"].contains(&last) || is_assigned && Role::of(last) == Role::Size =>
            {
                spare = rest.join(" ");
                ("n".to_owned(), number)
            }
            _ if is_telling(unit) => (unit.to_owned(), digits),
            _ if is_telling(&after.join(" ")) => {
                before = &before[after.len()..];
                (after.join(" "), number)
            }
            _ if near.is_empty() => (std::mem::take(&mut spare), number),
            _ => (if is_assigned { lead.join(" ") } else { near.join(" ") }, number),
        };
        // Only those forms name a size: `board 2` may be the second board.
        let title = if title != "n" && Role::of(&title) == Role::Size { String::new() } else { title };
        fields.push(Field { role: Role::of(&title), title, number: number.to_owned(), is_assigned });
    }
    fields
}

/// The size that some text names, if it names one.
pub(super) fn size_in(text: &str) -> Option<u32> {
    number::size(&fields(text).into_iter().find(|field| field.role == Role::Size)?.number)
}

fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '%')
}

/// The words since the last punctuation. A unit in brackets is part of a title: `time (ms): 3`.
fn words_before<'a>(gap: &[&'a str], is_assigned: bool) -> Vec<&'a str> {
    let end = gap.iter().rposition(|token| !["=", ":"].contains(token)).map_or(0, |last| last + 1);
    let mut clauses =
        gap[..end].rsplit(|token| !(is_word(token) || is_assigned && ["(", ")"].contains(token)));
    clauses
        .next()
        .into_iter()
        .flatten()
        .copied()
        .filter(|word| is_word(word) && !VERBS.contains(word))
        .collect()
}

/// The words that follow a number, unless they are the title of the next.
fn words_after<'a>(gap: &'a [&'a str], is_last: bool, has_title: bool) -> &'a [&'a str] {
    let is_own = |word: &&&str| is_word(word) && !LINKS.contains(word) && !VERBS.contains(word);
    let length = gap.iter().take(3).take_while(is_own).count();
    match gap.get(length) {
        Some(&"=" | &":") if !is_last && (has_title || length > 1) => &gap[..length.saturating_sub(1)],
        None if !is_last && has_title => &[],
        _ => &gap[..length],
    }
}
