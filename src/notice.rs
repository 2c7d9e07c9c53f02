//! What a user should hear during a count, though it is no error.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

/// What [`Counter::on_notice`](crate::Counter::on_notice) is told. The count carries on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Notice {
    /// The count will take over ten minutes.
    #[non_exhaustive]
    Long {
        /// About how long.
        time: Duration,
        /// The threads that it has.
        threads: usize,
    },
    /// The checkpoint has work of an earlier run.
    #[non_exhaustive]
    Resuming {
        /// The pieces that need not be counted again.
        pieces: u64,
    },
    /// The checkpoint has lines that are no records. Any piece that they stood for is counted again.
    Damaged(Damage),
    /// The checkpoint's file system has no locks, so nothing keeps a second process out.
    Unlocked,
    /// The checkpoint was deleted or moved, and all of it has been written again under its name.
    Rewritten,
}

impl Notice {
    /// What a count must take to be [`Long`](Self::Long).
    pub const LONG: Duration = Duration::from_secs(600);
}

/// The lines of a checkpoint that were ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Damage {
    /// The checkpoint.
    pub path: PathBuf,
    /// Their numbers, from 1.
    pub lines: Vec<usize>,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMED: usize = 10;
        let named: Vec<String> = self.lines.iter().take(NAMED).map(usize::to_string).collect();
        write!(f, "{}: damaged or cut-off record on line {}", self.path.display(), named.join(", "))?;
        match self.lines.len().saturating_sub(NAMED) {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}
