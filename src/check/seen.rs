//! The legal solutions so far, packed so that they sort as their columns do. Nothing is hashed, so
//! no two can be taken for each other.

use crate::{Error, Solution};

const MOST_BYTES: usize = 1 << 30;

/// A solution's first word, which up to N = 16 is all of it, and where it stands in the file.
#[derive(Clone, Copy)]
pub(super) struct Record {
    head: u64,
    pub(super) number: u32,
    pub(super) line: u32,
}

#[derive(Default)]
pub(super) struct Seen {
    column_bits: u32,
    /// The words that a solution has after its first.
    tail_length: usize,
    /// How many solutions fit in `MOST_BYTES`.
    most: u64,
    records: Vec<Record>,
    /// Those words, by the solution's number.
    tails: Vec<u64>,
}

fn packed(columns: &[u32], bits: u32) -> impl Iterator<Item = u64> {
    let word =
        move |columns: &[u32]| columns.iter().fold(0, |word, &column| word << bits | u64::from(column));
    columns.chunks((u64::BITS / bits) as usize).map(word)
}

impl Seen {
    pub(super) fn new(n: u32) -> Self {
        let column_bits = n.max(2).next_power_of_two().ilog2();
        let tail_length = n.div_ceil(u64::BITS / column_bits).saturating_sub(1) as usize;
        let most = (MOST_BYTES / (size_of::<Record>() + 8 * tail_length)) as u64;
        Self { column_bits, tail_length, most, ..Self::default() }
    }

    /// `number` counts from 1, and rises.
    pub(super) fn add(&mut self, columns: &[u32], number: u64, line: usize) -> Result<(), Error> {
        if number > self.most {
            return Err(Error::Invalid(format!(
                "the limit is {} solutions of this size, or 1 GiB",
                self.most
            )));
        }
        let (mut words, start) =
            (packed(columns, self.column_bits), (number as usize - 1) * self.tail_length);
        let (head, more) = (words.next().unwrap_or(0), start + self.tail_length - self.tails.len());
        let advice = "out of memory: check fewer solutions, or raise the limit on memory";
        self.tails
            .try_reserve(more)
            .and(self.records.try_reserve(1))
            .map_err(|_| Error::Invalid(advice.into()))?;
        self.records.push(Record { head, number: number as u32, line: line as u32 });
        self.tails.resize(start, 0);
        self.tails.extend(words);
        Ok(())
    }

    /// Drops each repeat, after showing it with its original, and returns how many are left.
    pub(super) fn sort_out(&mut self, mut on_repeat: impl FnMut(Record, Record)) -> u64 {
        let mut records = std::mem::take(&mut self.records);
        let order = |a: &Record, b: &Record| a.head.cmp(&b.head).then_with(|| self.tail(a).cmp(self.tail(b)));
        records.sort_unstable_by(|a, b| order(a, b).then(a.number.cmp(&b.number)));
        for same in records.chunk_by(|a, b| order(a, b).is_eq()) {
            same[1..].iter().for_each(|&repeat| on_repeat(repeat, same[0]));
        }
        records.dedup_by(|a, b| order(a, b).is_eq());
        self.records = records;
        self.records.len() as u64
    }

    /// The first of all the solutions, in order, that is not among those that were sorted out.
    pub(super) fn first_lacking(&self, mut all: impl Iterator<Item = Solution>) -> Option<Solution> {
        let mut records = self.records.iter();
        let words = |record: &Record| [record.head].into_iter().chain(self.tail(record).iter().copied());
        all.find(|one| records.next().is_none_or(|it| packed(one.columns(), self.column_bits).ne(words(it))))
    }

    fn tail(&self, record: &Record) -> &[u64] {
        &self.tails[(record.number as usize - 1) * self.tail_length..][..self.tail_length]
    }
}
