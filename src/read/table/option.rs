//! `--columns`: what it names, and how a refusal spells one that would settle a doubt.

use super::{columns::*, *};

/// The columns to take, parsed from `N,COUNT[,COUNT…]`. Each is a title or a number from 1, and a
/// count may end in `:all` or `:unique`. An `@LINE` at the end picks the table that starts there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns {
    names: Vec<String>,
    line: Option<usize>,
}

impl std::str::FromStr for Columns {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (_, names, line) = regex_captures!(r"(?s)^(.*)@([0-9]{1,9})$", text).unwrap_or(("", text, ""));
        let names = names.split(',').map(|name| name.trim().to_owned()).collect_vec();
        if names.len() < 2 || names.iter().any(String::is_empty) || names[1..].contains(&names[0]) {
            let cause = "does not name a column of sizes and then others of counts: write n,count or 1,2";
            return Err(Error::Invalid(format!("{} {cause}", quoted(text))));
        }
        Ok(Self { names, line: line.parse().ok() })
    }
}

impl Columns {
    /// For each grid, the pairs that it names.
    pub(super) fn pick(&self, grids: &[Grid]) -> Result<Vec<Vec<Pair>>, Error> {
        let mut picked = vec![Vec::new(); grids.len()];
        for name in &self.names[1..] {
            let found = grids.iter().map(|grid| self.pair(grid, name, grids.len() > 1)).collect_vec();
            let cause = "no table has those columns: name each by its title, or by its number from 1";
            found.iter().flatten().next().ok_or(Error::Invalid(cause.to_owned()))?;
            picked.iter_mut().zip(found).for_each(|(pairs, pair)| pairs.extend(pair));
        }
        Ok(picked)
    }

    fn pair(&self, grid: &Grid, name: &str, has_others: bool) -> Option<Pair> {
        // The numbers that name the columns of one table also fit a table of timings beside it.
        let is_loose = |name: &str| has_others && self.line.is_none() && name.parse::<usize>().is_ok();
        let column = |name| find(grid, name).filter(|&at| grid.roles[at] != Role::Measure || !is_loose(name));
        let (_, name, kind) = regex_captures!("(?s)^(.*):(all|unique)$", name).unwrap_or(("", name, ""));
        let (sizes, counts) = (column(&self.names[0])?, column(name)?);
        let shown = Agreement::of_columns(grid, sizes, counts).shows(BEYOND_CHANCE);
        let sequence = match (kind, shown, grid.roles[counts]) {
            ("", Some(sequence), _) | ("", None, Role::Count(Some(sequence))) => sequence,
            ("unique", ..) => Sequence::Unique,
            _ => Sequence::All,
        };
        let is_here = self.line.is_none_or(|line| line == grid.line);
        is_here.then_some(Pair { sizes, counts, sequence, is_in_doubt: false })
    }
}

/// A title as one word that a shell leaves alone.
fn word(title: &str) -> String {
    regex!(r"\w+").find_iter(title).map(|part| part.as_str()).join("-")
}

fn find(grid: &Grid, name: &str) -> Option<usize> {
    let is_alike = |title: &String| word(title).eq_ignore_ascii_case(&word(name)) && !title.is_empty();
    let titled = || grid.titles.iter().position(|it| it == name).or(grid.titles.iter().position(is_alike));
    (0..grid.width).find(|at| name.parse() == Ok(at + 1)).or_else(titled)
}

/// The option that takes some pairs of a grid. Numbers alone would fit any other grid of the file too.
pub(super) fn spell(grid: &Grid, pairs: &[Pair], has_others: bool) -> String {
    let column = |at: usize| match word(&grid.titles[at]) {
        name if name.starts_with(char::is_alphabetic) && find(grid, &name) == Some(at) => name,
        _ => (at + 1).to_string(),
    };
    let counts = |it: &Pair| column(it.counts) + if it.sequence == Sequence::Unique { ":unique" } else { "" };
    let counts = pairs.iter().filter(|pair| pair.sizes == pairs[0].sizes).map(counts).join(",");
    let option = format!("--columns {},{counts}", column(pairs[0].sizes));
    if has_others && regex!(r"[ ,]\d").is_match(&option) { format!("{option}@{}", grid.line) } else { option }
}
