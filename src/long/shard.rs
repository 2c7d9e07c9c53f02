//! Shares of a count.
//!
//! Pieces are dealt to shards in turn, like cards, one or a few at a time. Neighbours cost about the
//! same, so the shares do too, and no model of cost has to be part of the checkpoint format.

use crate::quoted::quoted;
use crate::{Error, Result};
use std::fmt;
use std::str::FromStr;

/// The I-th of K shares of a count, from 1. It is parsed from, and displayed as, `I/K`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 1, count: 1 };

    /// The `index`-th of `count` shares.
    ///
    /// # Errors
    /// Unless `index` is from 1 to `count`.
    pub fn new(index: u32, count: u32) -> Result<Self> {
        let shard = Self { index, count };
        if (1..=count).contains(&index) { Ok(shard) } else { Err(not_a_shard(&shard.to_string())) }
    }

    /// I, from 1.
    pub fn index(self) -> u32 {
        self.index
    }

    /// K, the number of shares.
    pub fn count(self) -> u32 {
        self.count
    }

    /// The one of `count` shards whose turn it is.
    pub(super) fn at_turn(turn: u64, count: u32) -> Self {
        Self { index: (turn % u64::from(count)) as u32 + 1, count }
    }

    /// Its own, of so many.
    pub(super) fn turns(self, of: u64) -> impl Iterator<Item = u64> {
        (u64::from(self.index) - 1..of).step_by(self.count as usize)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('/').map(|(index, count)| (index.parse(), count.parse())) {
            Some((Ok(index), Ok(count))) => Self::new(index, count),
            _ => Err(not_a_shard(text)),
        }
    }
}

fn not_a_shard(text: &str) -> Error {
    Error::Invalid(format!("{} is not a shard: give I/K with I from 1 to K", quoted(text)))
}
