//! Solutions that another program printed. The first records settle the file's form, size and numbering,
//! by the shape of most of them. Then each goes to the [`Checker`].

use super::placements::{self, Form, Form::*, Found, Purpose, Record};
use super::text::on_line;
use crate::board::{Names, Numbering, Queen};
use crate::{Checker, Error, Listing, Solution, published::Sequence};
use itertools::Itertools;
use std::{io::Read, mem::take, str::FromStr};

/// The first records have their say, until they have this many squares or numbers between them.
const SAMPLE: usize = 100_000;

impl Listing {
    /// Reads and judges a file: lists of columns, strings of digits, diagrams, matrices, pairs of a row
    /// and a column, names of squares, FEN or JSON. `size` is N, if that is known. With
    /// [`Sequence::Unique`], a solution stands for its rotations and reflections too.
    ///
    /// ```
    /// use nqueens::{Listing, table::Sequence};
    ///
    /// let listing = Listing::read("[1, 3, 0, 2]\n[1, 3, 0, 2]".as_bytes(), None, Sequence::All)?;
    /// assert_eq!(listing.faults[0].why, "repeats line 1");
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a line could be read in two ways, or there is neither a solution nor a size. Also past the
    /// limits: 10,000,000 queens in a solution, and 1 GiB to remember them all in.
    pub fn read(file: impl Read, size: Option<u32>, sequence: Sequence) -> Result<Self, Error> {
        Ok(Judge::read(file, size, sequence)?.checker.finish())
    }
}

/// Takes one legal solution, in any form that a [`Listing`] may have.
impl FromStr for Solution {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let Judge { checker, last, .. } = Judge::read(text.as_bytes(), None, Sequence::All)?;
        let Listing { solutions, faults, .. } = checker.finish();
        match (solutions, faults.first()) {
            (1, None) => Ok(Self::new(last.iter().sorted().map(|&(_, column)| column as u32).collect())),
            (1, Some(fault)) => Err(Error::Invalid(fault.why.clone())),
            _ => Err(Error::Invalid(format!("there are {solutions} solutions, where one was expected"))),
        }
    }
}

struct Judge {
    size: Option<u32>,
    checker: Checker,
    form: Form,
    /// Whether each list starts with its own number.
    numbered: bool,
    /// The last solution, and the other forms that it came in.
    last: Vec<Queen>,
    echoes: Vec<Form>,
}

impl Judge {
    fn read(file: impl Read, size: Option<u32>, sequence: Sequence) -> Result<Self, Error> {
        let (checker, mut sample, mut weight) = (Checker::new(0, sequence)?, Vec::new(), 0);
        let mut judge = Self { size, checker, form: List, numbered: false, last: vec![], echoes: vec![] };
        placements::each(file, Purpose::Solutions(size.map(|n| n as usize)), &mut |found| {
            match found {
                Found::Remark(line, text) => judge.checker.leave_out(line, text),
                Found::Record(record) if weight > SAMPLE => judge.take(record)?,
                Found::Record(record) => {
                    weight += 1 + record.queens.len() + record.rows.len().pow(2);
                    sample.push(record);
                }
            }
            if weight > SAMPLE && !sample.is_empty() { judge.settle(take(&mut sample)) } else { Ok(()) }
        })?;
        let is_none = matches!((&sample[..], size), ([Record { form: Nothing, .. }], None | Some(2 | 3)));
        if weight <= SAMPLE {
            judge.settle(if is_none { Vec::new() } else { sample })?;
        }
        // Silence is a whole answer only where there may be nothing to say. Lone queens are a misread diagram.
        let Listing { n, solutions, ref left_out, .. } = judge.checker.listing;
        let is_silent = solutions == 0 && (size.is_none() || n > 3 && !left_out.is_empty());
        if is_silent || size.is_none() && n == 1 && solutions > 1 {
            let example = left_out.first().map(|first| format!(" (line {} is {})", first.line, first.why));
            let advice = "give lists of columns, diagrams or pairs";
            bail!(Invalid, "there is no solution to check{}: {advice}", example.unwrap_or_default());
        }
        Ok(judge)
    }

    /// Settles what a sample shows of the file, and then takes its records.
    fn settle(&mut self, sample: Vec<Record>) -> Result<(), Error> {
        // A short number on its own, or a published count, is no string of columns.
        let is_count = |value| (0..20).any(|n| self.checker.sequence.published(n) == Some(value as u128));
        let may_vote = |one: &&Record| one.value().is_none_or(|it| it == 1 || one.size > 3 && !is_count(it));
        let voters = sample.iter().filter(may_vote).max_set_by_key(|one| one.sureness());
        let (form, line) = voters.first().map_or((Digits, 0), |one| (one.form, one.line));
        let usual = commonest(voters.iter().map(|one| one.size as u32)).unwrap_or(0);
        let n = self.size.unwrap_or(usual);
        (self.form, self.numbered) = (form, form == List && usual.checked_sub(1) == Some(n));
        // A 0 shows that the numbers start there, and an N that they start at 1.
        let has = |one: &Record, sign| one.numbers().skip(self.numbered.into()).contains(&sign);
        let start = |one: &&Record| if has(one, 0) { Some(0) } else { has(one, n.into()).then_some(1) };
        let first = commonest(voters.iter().filter_map(start)).unwrap_or(1);
        // Short rows with larger numbers in them are more likely a table of something else.
        let is_off_board = |one: &&Record| n == 0 || one.numbers().any(|it| it >= i64::from(first + n));
        if self.size.is_none() && n < 4 && voters.iter().any(is_off_board) {
            let cause = format!("this may or may not be meant for N = {n}: give N with --size");
            return Err(on_line(line, cause));
        }
        let has_ranks = |one: &&Record| one.rows.first().is_some_and(|(_, top)| top.label == Some(n.into()));
        let is_chess = form == Squares || voters.iter().any(has_ranks);
        let names = if is_chess { Names::Chess } else { Names::Both };
        self.checker.set_up(Numbering { n, first, names })?;
        sample.into_iter().try_for_each(|record| self.take(record))
    }

    /// Whether a record is only the labels of columns, a lone symbol, or a number such as the size or the total.
    fn is_aside(&self, record: &Record, n: i64, count: i64) -> bool {
        let Some(value) = record.value() else {
            let may_have_labels = self.form == Diagram || record.form == Squares;
            let heads_numbered = self.numbered && count == 0 && record.size as i64 == n;
            let is_other = record.form != self.form && may_have_labels || heads_numbered;
            let is_lone_symbol = record.rows.len() == 1 && n > 1 && self.form != Digits;
            return is_other && record.size > 1 && record.may_be_labels() || is_lone_symbol;
        };
        let is_total = Sequence::BOTH.iter().any(|it| it.published(n as u32) == Some(value as u128));
        let is_explained = is_total || [n, count, count + 1].contains(&value);
        match self.form {
            Digits if n == 1 => count > 0 && is_explained,
            Digits | List if record.size as i64 == n && n > 3 => false,
            // It could be a solution that was cut short.
            Digits => is_explained || n == 0,
            List => is_explained || value > n,
            _ => true,
        }
    }

    fn take(&mut self, mut record: Record) -> Result<(), Error> {
        let Listing { n, first_column, solutions, .. } = self.checker.listing;
        let (n, count, line, form) = (i64::from(n), solutions as i64, record.line, record.form);
        if self.is_aside(&record, n, count) {
            self.checker.leave_out(line, &record.numbers().join(if form == Digits { "" } else { " " }));
            return Ok(());
        } else if form != self.form && record.size > 0 && self.form != Nothing {
            return self.echo(record, n);
        } else if self.numbered && record.numbers().take(1).any(|own| own == count || own == count + 1) {
            (record.queens, record.size) = ((0..).zip(record.numbers().skip(1)).collect(), record.size - 1);
        }
        let (size, queens) = (record.size, record.into_queens(n, first_column.into()));
        let is_legal = self.checker.add_at(line, &queens, size)?;
        let may_be_misread = !is_legal && self.size.is_none() && (form == List || size as i64 != n);
        let mut starts = (0..=usize::from(count < 2)).filter(|_| may_be_misread);
        if let Some(other) = starts.find_map(|at| size_solved(queens.get(at..)?)).filter(|&it| it != n) {
            let cause = format!("this is no solution for N = {n}, but may be meant for N = {other}");
            return Err(on_line(line, format!("{cause}: give N with --size, and one solution to a line")));
        }
        (self.last, self.echoes) = (queens, Vec::new());
        Ok(())
    }

    /// Some programs show each solution again, in a second form.
    fn echo(&mut self, record: Record, n: i64) -> Result<(), Error> {
        let (line, form, first) = (record.line, record.form, i64::from(!record.numbers().contains(&0)));
        let is_same = record.into_queens(n, first).iter().sorted().eq(self.last.iter().sorted());
        let is_new = is_same && !self.echoes.contains(&form);
        let cause = "this is neither in the form of the other solutions, nor the last again";
        is_new.then(|| self.echoes.push(form)).ok_or_else(|| on_line(line, cause))
    }
}

/// Of those that are equally common, it is the first.
fn commonest(values: impl Iterator<Item = u32> + Clone) -> Option<u32> {
    let uses = values.clone().counts();
    values.min_by_key(|value| usize::MAX - uses[value])
}

/// The size that some columns are solutions for, one after another. That earns a refusal, never a pass.
fn size_solved(queens: &[Queen]) -> Option<i64> {
    let (left, right) = queens.iter().map(|queen| queen.1).minmax().into_option()?;
    let (n, columns) = (right - left + 1, queens.iter().map(|queen| (queen.1 - left) as u32).collect_vec());
    let solves = |one: &[u32]| one.len() as i64 == n && Solution::from_columns(one.to_vec()).is_ok();
    (n > 3 && columns.chunks(n as usize).all(solves)).then_some(n)
}
