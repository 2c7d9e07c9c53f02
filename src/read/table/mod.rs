//! Tables of counts, as people keep them: b-files, CSV, Markdown, LaTeX, logs and JSON.
//!
//! Every line that holds a digit is either an [`Entry`] or reported as left out, and no number is left
//! out for being wrong.
//!
//! ```
//! use nqueens::table::{Sequence, Table};
//!
//! let table = Table::read("| N | unique | ms |\n| **8** | 12 | 3 |".as_bytes(), None, &[])?;
//! let entry = &table.entries[0];
//! assert_eq!((entry.n, entry.sequence, entry.claimed), (8, Sequence::Unique, 12));
//! assert_eq!(table.left_out[0].why, "column 3 ('ms'), which holds no counts");
//! # Ok::<(), nqueens::Error>(())
//! ```

mod columns;
mod entries;
mod formats;
mod grid;
mod number;
mod option;
mod title;

pub use crate::{check::Remark, published::Sequence};
pub use option::Columns;

use super::text::{self, has_digit, on_line};
use crate::{Error, quoted::quoted};
use grid::{Cell, Grid, Row};
use itertools::Itertools;
use lazy_regex::{Captures, Regex, regex, regex_captures};
use std::mem::take;
use title::Role;

/// What a file says, and how it was read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Table {
    /// The counts, in the file's order. There is at least one.
    pub entries: Vec<Entry>,
    /// The columns that were taken, and as what.
    pub taken: Vec<Remark>,
    /// The columns and the lines that hold digits, but no entry.
    pub left_out: Vec<Remark>,
}

impl Table {
    /// Reads a file of up to 16 MiB. `columns` settles which columns to take. `sizes` are for a
    /// list of counts that has none, and does not show where it starts.
    ///
    /// # Errors
    /// If there is no count, a row among others cannot be read, or a column may or may not be counts.
    pub fn read(file: impl std::io::Read, columns: Option<&Columns>, sizes: &[u32]) -> Result<Self, Error> {
        let text = text::whole(file, 16)?;
        entries::of(&text, &formats::grids(&text, sizes)?, columns)
    }
}

/// One count of a [`Table`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Its line, from 1.
    pub line: usize,
    /// The size of the board.
    pub n: u32,
    /// What it counts.
    pub sequence: Sequence,
    /// The number that the file gives.
    pub claimed: u128,
    claim: number::Claim,
}

impl Entry {
    /// Whether it is what a spreadsheet or an exponent could have made of `truth`, without being it.
    pub fn is_rounding_of(&self, truth: u128) -> bool {
        self.claimed != truth && self.claim.may_be(truth)
    }
}
