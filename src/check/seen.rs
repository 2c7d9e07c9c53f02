//! The legal solutions so far, packed so that they sort as their columns do. Nothing is hashed, so
//! no two can be taken for each other.

use crate::{Result, Solution};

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
    records: Vec<Record>,
    /// Those words, by the solution's number.
    tails: Vec<u64>,
}

fn packed(columns: &[u32], bits: u32) -> impl Iterator<Item = u64> {
    let word = move |some: &[u32]| some.iter().fold(0, |word, &column| word << bits | u64::from(column));
    columns.chunks((u64::BITS / bits) as usize).map(word)
}

impl Seen {
    pub(super) fn new(n: u32) -> Self {
        let column_bits = n.max(2).next_power_of_two().ilog2();
        let tail_length = n.div_ceil(u64::BITS / column_bits).saturating_sub(1) as usize;
        Self { column_bits, tail_length, ..Self::default() }
    }

    /// `number` counts from 1, and rises.
    pub(super) fn add(&mut self, columns: &[u32], number: u64, line: usize) -> Result {
        let (bytes, end) = (size_of::<Record>() + 8 * self.tail_length, number as usize * self.tail_length);
        if number * bytes as u64 > MOST_BYTES as u64 {
            bail!(Invalid, "the limit is {} solutions of this size, or 1 GiB", MOST_BYTES / bytes);
        } else if self.tails.try_reserve(end - self.tails.len()).and(self.records.try_reserve(1)).is_err() {
            bail!(Invalid, "out of memory: check fewer solutions, or allow more");
        }
        let (mut words, number, line) = (packed(columns, self.column_bits), number as u32, line as u32);
        self.records.push(Record { head: words.next().unwrap_or(0), number, line });
        self.tails.resize(end - self.tail_length, 0);
        self.tails.extend(words);
        Ok(())
    }

    /// Drops each repeat, after showing it with its original, and returns how many are left.
    pub(super) fn sort_out(&mut self, mut on_repeat: impl FnMut(Record, Record)) -> u64 {
        let mut records = std::mem::take(&mut self.records);
        let order = |a: &Record, b: &Record| a.head.cmp(&b.head).then_with(|| self.tail(a).cmp(self.tail(b)));
        records.sort_unstable_by(|a, b| order(a, b).then(a.number.cmp(&b.number)));
        records.dedup_by(|next, kept| order(next, kept).is_eq().then(|| on_repeat(*next, *kept)).is_some());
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
