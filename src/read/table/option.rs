//! `--columns`: what it names, and how a refusal spells one that would settle a doubt.

use super::columns::Pair;
use super::{Agreement, Error, Grid, Role, Sequence, quoted};
use std::str::FromStr;

/// The columns to take, parsed from `N,COUNT[,COUNT…]`. Each is a title or a number from 1, and a
/// count may end in `:all` or `:unique`. An `@LINE` at the end picks the table that starts there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns {
    sizes: String,
    counts: Vec<(String, Option<Sequence>)>,
    line: Option<usize>,
}

impl FromStr for Columns {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let count = |name: &&str| match name.rsplit_once(':') {
            Some((name, "all")) => (name.to_owned(), Some(Sequence::All)),
            Some((name, "unique")) => (name.to_owned(), Some(Sequence::Unique)),
            _ => (name.to_string(), None),
        };
        let placed = text.rsplit_once('@').and_then(|(names, line)| Some((names, Some(line.parse().ok()?))));
        let (names, line) = placed.unwrap_or((text, None));
        let names: Vec<&str> = names.split(',').map(str::trim).collect();
        if names.len() < 2 || names.contains(&"") || names[1..].contains(&names[0]) {
            let cause = "does not name a column of sizes and then others of counts: write n,count or 1,2";
            return Err(Error::Invalid(format!("{} {cause}", quoted(text))));
        }
        Ok(Self { sizes: names[0].to_owned(), counts: names[1..].iter().map(count).collect(), line })
    }
}

impl Columns {
    /// For each grid, the pairs that it names.
    pub(super) fn pick(&self, grids: &[Grid]) -> Result<Vec<Vec<Pair>>, Error> {
        let picked: Vec<Vec<Pair>> = grids.iter().map(|grid| self.pick_from(grid, grids.len() > 1)).collect();
        let taken = grids.iter().zip(&picked).filter(|(_, pairs)| !pairs.is_empty());
        if self.counts.iter().all(|(name, _)| taken.clone().any(|(grid, _)| find(grid, name).is_some())) {
            return Ok(picked);
        }
        Err(Error::Invalid(
            "no table has those columns: name each by its title, or by its number from 1".into(),
        ))
    }

    fn pick_from(&self, grid: &Grid, has_others: bool) -> Vec<Pair> {
        // The numbers that name the columns of one table also fit a table of timings beside it.
        let is_loose = |name: &str| has_others && self.line.is_none() && name.parse::<usize>().is_ok();
        let column = |name| find(grid, name).filter(|&at| grid.roles[at] != Role::Measure || !is_loose(name));
        let sizes = column(&self.sizes).filter(|_| self.line.is_none_or(|line| line == grid.line()));
        let pair = |name, sequence: Option<Sequence>| {
            let (sizes, counts) = (sizes?, column(name)?);
            let likely = match (Agreement::of_columns(grid, sizes, counts), grid.roles[counts]) {
                (agreement, _) if agreement.is_firm() => agreement.sequence,
                (_, Role::Count(Some(named))) => named,
                _ => Sequence::All,
            };
            Some(Pair { sizes, counts, sequence: sequence.unwrap_or(likely), is_in_doubt: false })
        };
        self.counts.iter().filter_map(|(name, sequence)| pair(name, *sequence)).collect()
    }
}

/// A title as one word that a shell leaves alone.
fn name(title: &str) -> String {
    pattern!(r"\W+").replace_all(title, "-").trim_matches('-').to_owned()
}

fn find(grid: &Grid, wanted: &str) -> Option<usize> {
    let numbered = wanted.parse().ok().filter(|number| (1..=grid.width()).contains(number));
    let is_wanted = |title: &String| name(title).eq_ignore_ascii_case(&name(wanted)) && !title.is_empty();
    numbered
        .map(|number| number - 1)
        .or_else(|| grid.titles.iter().position(|it| it == wanted).or(grid.titles.iter().position(is_wanted)))
}

/// The option that takes some pairs of a grid. Numbers alone would fit any other grid of the file too.
pub(super) fn spell(grid: &Grid, pairs: &[Pair], has_others: bool) -> String {
    let column = |at: usize| match name(&grid.titles[at]) {
        name if name.starts_with(char::is_alphabetic) && find(grid, &name) == Some(at) => name,
        _ => (at + 1).to_string(),
    };
    let counts = pairs.iter().filter(|pair| pair.sizes == pairs[0].sizes).map(|pair| match pair.sequence {
        Sequence::Unique => column(pair.counts) + ":unique",
        Sequence::All => column(pair.counts),
    });
    let names: Vec<String> = [column(pairs[0].sizes)].into_iter().chain(counts).collect();
    let is_loose = has_others && names.iter().any(|name| name.starts_with(char::is_numeric));
    format!(
        "--columns {}{}",
        names.join(","),
        if is_loose { format!("@{}", grid.line()) } else { String::new() }
    )
}
