//! What a title says that a column holds.

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Size,
    /// Of the sequence that it names, if it names one.
    Count(Option<Sequence>),
    /// A time, a number of threads or the like.
    Measure,
    Unknown,
}

impl Role {
    pub(super) fn of(title: &str) -> Self {
        let measure = regex!(
            r"(?x) % | \b (?: t | times? | timing | timestamp | runtime | walltime | elapsed | took | duration
            | latency | [muµμn]?s | (?:m|u|milli|micro|nano)?sec(?:ond)?s? | millis | min(?:ute)?s? | hh? | hours
            | days | per | rate | speed(?:up)? | efficiency | score | nodes? | steps | calls | iterations | states
            | backtracks | attempts | placed | tried | checks | checked | tested | moves | swaps? | conflicts
            | comparisons | visited | explored | cycles | mem(?:ory)? | ram | rss | [kmg]i?b | bytes | [mg]hz
            | branches | failures | constraints | variables | subproblems | turn | columns? | subtotal | pieces ) \b"
        );
        let unique = regex!(r"\b(uniq(ue)?|fundamental|inequivalent|nonisomorphic|canonical|a002562)\b");
        let setting = regex!(
            r"(?x) \b (?: threads? | cores? | [cg]pus | proc(?:esse|essor)?s | np | workers | jobs | ranks | tasks
            | year | date | version | seed | pid | depth | prefix | divide | chunk | batch | block | population
            | max | stack | file | cache | pool | unnamed ) \b
            | \b (?: id | index ) \W* $ | ^ (?: \# | rank | row | line | runs? | trial | repeat | test | step | table
            | diff(?:erence)? | errors ) $"
        );
        let tally = regex!(r"\b(counts?|total|all|boards|arrangements)\b");
        let size = regex!(r"\b(n|sizes?|(chess)?board|boardsize|queens|dimension|order)\b");
        let title = &*lowered(title);
        // A tally or a size may be of something else, as in `branch count` and `n!`.
        let filler = regex!("^(solution|number|result|value|problem|grid|side|length|input|correct|valid)");
        let mut words = regex!(r"\w{4,}|\w\(\)|[!^²]").find_iter(title).map(|word| word.as_str());
        let names_nothing_else = words.all(|word| [tally, size, filler].iter().any(|it| it.is_match(word)));
        let count = regex!(r"\b(solutions|sols|found|expected|actual|got|a000170)\b");
        match title {
            _ if measure.is_match(title) => Self::Measure,
            _ if unique.is_match(title) => Self::Count(Some(Sequence::Unique)),
            // Authors use this word for both sequences.
            _ if title.contains("distinct") => Self::Count(None),
            _ if regex!(r"\b(symm|toroid|partial|multi|single)|^count\W+\d").is_match(title) => Self::Unknown,
            _ if count.is_match(title) => Self::Count(Some(Sequence::All)),
            _ if setting.is_match(title) => Self::Measure,
            _ if tally.is_match(title) && names_nothing_else => Self::Count(Some(Sequence::All)),
            _ if size.is_match(title) && names_nothing_else => Self::Size,
            _ => Self::Unknown,
        }
    }

    pub(super) fn is_count(self) -> bool {
        matches!(self, Self::Count(_))
    }
}

/// Text in lower case, with the words of `timeMs` apart, and one spelling for what has several.
pub(super) fn lowered(text: &str) -> String {
    let text = rewritten!(text, r"(\p{Ll})(\p{Lu})|_+(\D)|(\D)_+" => "$1$4 $2$3", "_" => "").to_lowercase();
    rewritten!(text, r"(up to|modulo) (symmetr|rotation|isomorph)\w*" => "unique", r"solution\(s\)|q\(n\)" => "solutions")
}
