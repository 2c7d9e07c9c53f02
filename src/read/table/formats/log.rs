//! Logs and prose. Only a line that names a size, or stands under one, is read.

use super::{title::lowered, *};

/// What a line says about one size.
struct Statement {
    line: usize,
    words: usize,
    /// How many blank lines are above it.
    paragraph: usize,
    size: Option<String>,
    others: Vec<Field>,
}

impl Statement {
    /// Whether it reports on the size that `owner` names. In a sentence, words must call a number a count,
    /// and a blank line parts a long one from the size above it.
    fn belongs_to(&self, owner: &Self) -> bool {
        let is_near = self.paragraph == owner.paragraph || !owner.has_count() && self.words <= 12;
        let is_stated = |field: &Field| field.role == Role::Unknown && (field.is_assigned || self.words <= 3);
        is_near && (self.has_count() || self.others.iter().any(is_stated))
    }

    fn has_count(&self) -> bool {
        self.others.iter().any(|field| field.role.is_count())
    }

    fn record(&self, owner: &Self) -> Option<Record> {
        let size = Cell::new(owner.line, owner.size.as_ref().filter(|size| number::size(size).is_some())?);
        let others = self.others.iter().map(|it| (it.title.clone(), Cell::new(self.line, &it.number)));
        Some([("n".to_owned(), size)].into_iter().chain(others).collect())
    }
}

pub(super) fn records(lines: &[Line]) -> Vec<Record> {
    let (sized, bare): (Vec<_>, Vec<_>) = statements(lines).into_iter().partition(|one| one.size.is_some());
    let by_title = bare.iter().into_group_map_by(|one| &one.others[0].title);
    let (last, mut all) = (sized.last().map_or(0, |it| it.line), sized.iter().chain(&bare));
    let last_counted = all.find(|it| it.line >= last && it.has_count());
    let with_owner = |one: &Statement| {
        let (field, next) = (&one.others[0], sized.partition_point(|it| it.line <= one.line));
        let alike = &by_title[&field.title];
        // A log may end with the sum over its sizes, or have a line above each size.
        let is_sum = alike.len() == 1 && field.title.contains("total") && next == sized.len() && next > 1;
        let is_sum = is_sum && last_counted.is_some_and(|last| last.line < one.line);
        let is_above = field.is_assigned && alike.len() == sized.len() && alike[0].line < sized[0].line;
        let owner = if is_above { sized.get(next) } else { sized[..next].last().filter(|_| !is_sum) };
        one.record(owner.filter(|owner| one.belongs_to(owner))?)
    };
    sized.iter().filter_map(|one| one.record(one)).chain(bare.iter().filter_map(with_owner)).collect()
}

/// A line may tell of several sizes. The next begins at a size, or where the line's first title comes again.
fn statements(lines: &[Line]) -> Vec<Statement> {
    let (mut all, mut paragraph) = (Vec::new(), 0);
    for &Line { number: line, text, .. } in lines {
        paragraph += usize::from(text.trim().is_empty());
        let fields = if has_digit(text) { fields(text) } else { continue };
        let Some(first) = fields.first().map(|field| field.title.clone()) else { continue };
        let words = text.split_whitespace().count();
        let blank = || Statement { line, words, paragraph, size: None, others: Vec::new() };
        let mut open = blank();
        for field in fields {
            let is_next = open.size.is_some() && (field.role == Role::Size || field.title == first);
            all.extend(is_next.then(|| std::mem::replace(&mut open, blank())));
            if field.role == Role::Size { open.size = Some(field.number) } else { open.others.push(field) }
        }
        all.push(open);
    }
    all
}

/// A number, titled by the words beside it: `n = 8`, `92 solutions`.
pub(super) struct Field {
    pub(super) title: String,
    pub(super) role: Role,
    pub(super) number: String,
    /// Whether `=` or `:` comes before it.
    pub(super) is_assigned: bool,
}

/// A sentence in lower case, with `n=` before each size, and other spellings made plain.
fn normalised(text: &str) -> String {
    rewritten!(lowered(&without_placements(text)),
        r"[-=]>|→" => "=",
        r"[*`$\\\x22]|</?\w+>|\B'|'\B|([a-z.])\[\d+\](:| |$)" => "$1$2",
        r"\bno solutions?\b" => "0 solutions",
        r"(\d) (\w+ )?solution\b" => "$1 ${2}solutions",
        // A running total is no count, and what one worker found may be only its share.
        r"solutions (found )?so far" => "partial",
        r"^(\W*(?:rank|thread|worker|process) #?\d+)\W+found (\d+) solutions" => "$1, share=$2",
        r"(\d+) (threads?|cores?|workers?): ?(\d+ *$)" => "$2=$1, result=$3",
        // A range is no one size, and these others number or date something.
        r"(\d) ?(?:\.\.+=?|…|–| to | through ) ?(\d)" => "$1-$2",
        r"\b(?:first|last|top|solution|example) #?(\d+)\b|#(\d+)\b|^\W*(\d+)[.)] " => ", index $1$2$3,",
        r"\b(?:in|since) ((?:18|19|20)\d\d)\b|\S*\d:\d\d[:.][\d:.,]*\d" => ", date $1,",
        r"\b(?:q|a)\((\d+)\)" => "solutions n=$1",
        r"(queens?|count|solve|solutions)\((\d+)\)" => "$1 n=$2",
        r"(?:\bn ?= ?)?\b(\d+)[- ]?queens\b|\b(\d+) ?[x×] ?\d+\b(?: (?:chess)?board)?" => " n=$1$2",
        // The pairs of a program: `{8: 92}` and `(8, 92)`.
        r"shape: \(\d+, \d+\)" => "",
        r"(?:^|[{,])\s*\[?(\d\d?)\]? ?(?:[:=] |=)(\d)|[(\[{](\d\d?), ?(\d+[)\]}])" => ", n=$1$3, $2$4",
        // A verb, shown as ·, may stand between a title and its number. A link, shown as &, starts a new thought.
        r"\b(is|are|was|were|has|have|of|the|exactly|equals)\b" => "·",
        r"\b(in|for|on|with|and|or|at|after|to|by|from|using)\b" => "&",
    )
}

pub(super) fn fields(text: &str) -> Vec<Field> {
    // A word may hold digits, and a number may end in its unit.
    let token = regex!(
        r"(?x) \p{L} [\p{L}\d']* (?: -[\p{L}\d]+ )*
             | ( [-−~≈<>]? \d+ (?: (?: [-.,'’/^\u00a0\u2009\u202f\ufffd] | e[-+]? ) \d+ )* ) ( [\p{L}\ufffd]* )"
    );
    let is_telling = |words: &str| !matches!(Role::of(words), Role::Unknown | Role::Size);
    // The words before a size may title its count: `unique solutions for N=8: 12`.
    let (text, mut fields, mut spare, mut start) = (normalised(text), Vec::new(), String::new(), 0);
    for parts in token.captures_iter(&text) {
        let (Some(digits), found) = (parts.get(1), parts.get_match()) else { continue };
        let lead = regex_captures!(r"((?:[\w%'·& -]|\(\w+\))*)([=:][=:#\s]*)?$", &text[start..found.start()]);
        let (lead, is_assigned) = lead.map_or(("", false), |(_, lead, sign)| (lead, !sign.is_empty()));
        let words = |text| regex!(r"[\w%][\w'-]*").find_iter(text).map(|word| word.as_str()).collect_vec();
        let (lead, near) = (words(lead), words(lead.rsplit('&').next().unwrap_or(lead)));
        let after = words_after(&text[found.end()..], !near.is_empty());
        let is_size = |word| ["n", "size"].contains(&word) || is_assigned && Role::of(word) == Role::Size;
        start = found.end();
        let (title, number) = match lead[..] {
            [.., kind, "size"] if Role::of(kind) == Role::Measure => (kind.to_owned(), found),
            [ref rest @ .., last] if is_size(last) => {
                spare = rest.join(" ");
                ("n".to_owned(), found)
            }
            _ if is_telling(&parts[2]) => (parts[2].to_owned(), digits),
            _ if is_telling(after) => {
                start += after.find(char::is_numeric).unwrap_or(after.len());
                (after.trim().to_owned(), found)
            }
            _ if near.is_empty() => (take(&mut spare), found),
            _ => (if is_assigned { lead.join(" ") } else { near.iter().tail(2).join(" ") }, found),
        };
        // Only those forms name a size: `board 2` may be the second board.
        let title = if title != "n" && Role::of(&title) == Role::Size { String::new() } else { title };
        fields.push(Field { role: Role::of(&title), title, number: number.as_str().to_owned(), is_assigned });
    }
    fields
}

/// The size that some text names, if it names one.
pub(super) fn size_in(text: &str) -> Option<u32> {
    number::size(&fields(text).into_iter().find(|field| field.role == Role::Size)?.number)
}

/// The words that start the `rest` after a number, unless they are the title of the next.
fn words_after(rest: &str, has_title: bool) -> &str {
    match regex_captures!(r"^((?: *[\p{L}%][\w'-]*){0,3}) *(?:([=:])\D*\d|(\d))?", rest).unwrap_or_default() {
        (_, words, "=" | ":", _) => words.rsplit_once(' ').map_or("", |(own, _)| own),
        (.., next) if has_title && has_digit(next) => "",
        (_, words, ..) => words,
    }
}
