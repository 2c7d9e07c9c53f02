//! Solutions that another program printed. The first records settle the file's form, size and numbering,
//! by the shape of most of them. Then each goes to the [`Checker`].

use super::by_frequency;
use super::placements::{self, Form, Found, Purpose, Record};
use super::text::on_line;
use crate::board::{Names, Numbering, Queen};
use crate::check::{MOST_REMARKS, Remark};
use crate::published::Sequence;
use crate::quoted::quoted;
use crate::{Checker, Error, Listing, Solution};
use std::io::Read;
use std::mem::take;
use std::str::FromStr;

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
        Ok(read(file, size, sequence)?.0)
    }
}

/// Takes one legal solution, in any form that a [`Listing`] may have.
impl FromStr for Solution {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (listing, mut queens) = read(text.as_bytes(), None, Sequence::All)?;
        queens.sort_unstable();
        match (listing.solutions, listing.faults.first()) {
            (1, None) => Ok(Self::new(queens.iter().map(|&(_, column)| column as u32).collect())),
            (1, Some(fault)) => Err(Error::Invalid(fault.why.clone())),
            (many, _) => Err(Error::Invalid(format!("there are {many} solutions, where one was expected"))),
        }
    }
}

/// The verdict, and the queens of the last solution.
fn read(file: impl Read, size: Option<u32>, sequence: Sequence) -> Result<(Listing, Vec<Queen>), Error> {
    let (mut sample, mut weight, mut judge, mut aside) = (Vec::new(), 0, None::<Judge>, Aside::default());
    placements::each(file, Purpose::Solutions(size.map(|n| n as usize)), &mut |found| {
        match (found, &mut judge) {
            (Found::Remark(line, text), _) => aside.add(line, text),
            (Found::Record(record), Some(judge)) => judge.take(record, &mut aside)?,
            (Found::Record(record), None) => {
                weight += 1 + record.queens.len() + record.rows.len().pow(2);
                sample.push(record);
                if weight > SAMPLE {
                    judge = Some(Judge::of(take(&mut sample), size, sequence, &mut aside)?);
                }
            }
        }
        Ok(())
    })?;
    if let ([Record { form: Form::Nothing, .. }], None | Some(2 | 3)) = (&sample[..], size) {
        sample.clear();
    }
    let judge = judge.map_or_else(|| Judge::of(sample, size, sequence, &mut aside), Ok)?;
    let (n, solutions) = (judge.board.n, judge.count);
    aside.first.sort_by_key(|remark| remark.line);
    // Silence is a whole answer only where there may be nothing to say. Lone queens are a misread diagram.
    if solutions == 0 && (size.is_none() || aside.lines > 0 && n > 3)
        || size.is_none() && n == 1 && solutions > 1
    {
        let example = aside.first.first().map(|first| format!(" (line {} is {})", first.line, first.why));
        let (example, advice) = (example.unwrap_or_default(), "give lists of columns, diagrams or pairs");
        return Err(Error::Invalid(format!("there is no solution to check{example}: {advice}")));
    }
    Ok((Listing { left_out: aside.first, lines_left_out: aside.lines, ..judge.checker.finish() }, judge.last))
}

/// The lines that were left out.
#[derive(Default)]
struct Aside {
    first: Vec<Remark>,
    lines: u64,
}

impl Aside {
    fn add(&mut self, line: usize, text: &str) {
        self.lines += 1;
        self.first
            .extend((self.first.len() < MOST_REMARKS).then(|| Remark { line, why: quoted(text.trim()) }));
    }
}

/// Settles what the first records show of the file, and then gives each record to the checker.
struct Judge {
    checker: Checker,
    size: Option<u32>,
    board: Numbering,
    form: Form,
    /// Whether each list starts with its own number.
    is_numbered: bool,
    count: i64,
    /// The last solution, its line, and the other forms that it came in.
    last: Vec<Queen>,
    line: usize,
    echoes: Vec<Form>,
}

impl Judge {
    fn of(
        sample: Vec<Record>,
        size: Option<u32>,
        sequence: Sequence,
        aside: &mut Aside,
    ) -> Result<Self, Error> {
        // A short number on its own, or a published count, is no string of columns.
        let is_count = |value| (0..20).any(|n| sequence.published(n) == Some(value as u128));
        let may_vote = |one: &&Record| one.value().is_none_or(|it| it == 1 || one.size > 3 && !is_count(it));
        let surest = sample.iter().filter(may_vote).map(Record::sureness).max();
        let voters = || sample.iter().filter(may_vote).filter(|one| Some(one.sureness()) == surest);
        let (form, line) = voters().next().map_or((Form::Digits, 0), |one| (one.form, one.line));
        let usual = by_frequency(voters().map(|one| one.size as u32)).first().copied().unwrap_or(0);
        let (n, is_numbered) = (size.unwrap_or(usual), form == Form::List && size == usual.checked_sub(1));
        // A 0 shows that the numbers start there, and an N that they start at 1.
        let start = |one: &Record| {
            let has = |sign| one.numbers().skip(is_numbered.into()).any(|number| number == sign);
            if has(0) { Some(0) } else { has(n.into()).then_some(1) }
        };
        let first = by_frequency(voters().filter_map(start)).first().copied().unwrap_or(1);
        // Short rows with larger numbers in them are more likely a table of something else.
        let is_off_board = |one: &Record| one.numbers().any(|number| number >= i64::from(first + n));
        if size.is_none() && n < 4 && voters().any(|one| n == 0 || is_off_board(one)) {
            let cause = format!("this may or may not be meant for N = {n}: give N with --size");
            return Err(on_line(line, cause));
        }
        let has_ranks = |one: &Record| one.rows.first().is_some_and(|(_, top)| top.label == Some(n.into()));
        let is_chess = form == Form::Squares || voters().any(has_ranks);
        let board = Numbering { n, first, names: if is_chess { Names::Chess } else { Names::Both } };
        let checker = Checker::with(board, sequence)?;
        let mut judge =
            Self { checker, size, board, form, is_numbered, count: 0, last: vec![], line: 0, echoes: vec![] };
        sample.into_iter().try_for_each(|record| judge.take(record, aside))?;
        Ok(judge)
    }

    /// Whether a record is only the labels of columns, or a lone number such as the size or the total.
    fn is_aside(&self, record: &Record) -> bool {
        let n = i64::from(self.board.n);
        let Some(value) = record.value() else {
            let may_have_labels = self.form == Form::Diagram || record.form == Form::Squares;
            let heads_numbered = self.is_numbered && self.count == 0 && record.size as i64 == n;
            let is_other = record.form != self.form && may_have_labels || heads_numbered;
            return is_other && record.size > 1 && record.may_be_labels();
        };
        let is_total = Sequence::BOTH.iter().any(|it| it.published(self.board.n) == Some(value as u128));
        let is_explained = is_total || [n, self.count, self.count + 1].contains(&value);
        match self.form {
            Form::Digits if n == 1 => self.count > 0 && is_explained,
            Form::Digits | Form::List if record.size as i64 == n && n > 3 => false,
            // It could be a solution that was cut short.
            Form::Digits => is_explained || n == 0,
            Form::List => is_explained || value > n,
            _ => true,
        }
    }

    fn take(&mut self, mut record: Record, aside: &mut Aside) -> Result<(), Error> {
        let (n, line, form) = (i64::from(self.board.n), record.line, record.form);
        if self.is_aside(&record) {
            let numbers: Vec<String> = record.numbers().map(|number| number.to_string()).collect();
            aside.add(line, &numbers.join(if form == Form::Digits { "" } else { " " }));
            return Ok(());
        } else if form != self.form && record.size > 0 && self.form != Form::Nothing {
            return self.echo(record);
        }
        let is_next = |own| own == self.count || own == self.count + 1;
        if self.is_numbered && record.numbers().next().is_some_and(is_next) {
            record.queens = (0..).zip(record.numbers().skip(1)).collect();
            record.size -= 1;
        }
        let (size, queens) = (record.size, record.into_queens(n, self.board.first.into()));
        let is_legal = self.checker.add_at(line, &queens, size, line == self.line)?;
        if !is_legal
            && self.size.is_none()
            && (form == Form::List || size as i64 != n)
            && let Some(other) =
                (0..=usize::from(self.count < 2)).find_map(|at| size_solved(queens.get(at..)?))
            && other != n
        {
            let cause = format!("this is no solution for N = {n}, but may be meant for N = {other}");
            return Err(on_line(line, format!("{cause}: give N with --size, and one solution to a line")));
        }
        (self.count, self.last, self.line) = (self.count + 1, queens, line);
        self.echoes.clear();
        Ok(())
    }

    /// Some programs show each solution again, in a second form.
    fn echo(&mut self, record: Record) -> Result<(), Error> {
        let (line, form, first) = (record.line, record.form, record.numbers().all(|number| number != 0));
        let mut queens = record.into_queens(self.board.n.into(), first.into());
        queens.sort_unstable();
        self.last.sort_unstable();
        if queens != self.last || self.echoes.contains(&form) {
            let cause = "this is neither in the form of the other solutions, nor the last again";
            return Err(on_line(line, cause));
        }
        self.echoes.push(form);
        Ok(())
    }
}

/// The size that some columns are solutions for, one after another. That earns a refusal, never a pass.
fn size_solved(queens: &[Queen]) -> Option<i64> {
    let columns = queens.iter().map(|queen| queen.1);
    let (left, right) = (columns.clone().min()?, columns.max()?);
    let solves =
        |one: &[Queen]| Solution::from_columns(one.iter().map(|it| (it.1 - left) as u32).collect()).is_ok();
    let n = right - left + 1;
    (n > 3 && queens.len() as i64 % n == 0 && queens.chunks(n as usize).all(solves)).then_some(n)
}
