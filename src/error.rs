//! Everything that can go wrong.

use crate::{MAX_THREADS, Report, Shard, Simd, Status};
use itertools::Itertools;
use std::path::{Path, PathBuf};

pub(crate) type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Returns with an error of a kind that has only a message.
macro_rules! bail {
    ($kind:ident, $($message:tt)*) => { return Err(crate::Error::$kind(format!($($message)*))) };
}

/// Returns with an error for bad input in a file.
macro_rules! bail_in {
    ($path:expr, $($cause:tt)*) => { return Err(crate::Error::in_file($path, format_args!($($cause)*))) };
}

/// Why there is no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is larger than this job allows.
    #[error("N = {n} is too large: N runs from 0 to {max}")]
    #[non_exhaustive]
    SizeTooLarge {
        /// The size that was asked for.
        n: u32,
        /// The largest size that would work.
        max: u32,
    },

    /// No threads were asked for, or absurdly many.
    #[error("cannot count on {0} threads: use 1 to {MAX_THREADS}")]
    ThreadCount(usize),

    /// The operating system would not start a thread.
    #[error(
        "the system refused to start {threads} thread(s): {cause}; \
             use fewer, or raise the limit on processes"
    )]
    #[non_exhaustive]
    ThreadsRefused {
        /// How many were asked for.
        threads: usize,
        /// What the system said.
        cause: String,
    },

    /// This CPU cannot run the vector path.
    #[error("this CPU has no {0} path; it has {paths}", paths = Simd::available().join(", "))]
    SimdUnavailable(Simd),

    /// The count would not fit in memory, so it was not started.
    #[error(
        "this count needs about {} MB of memory, and {} MB is available: {}",
        needed.div_ceil(1_000_000), available / 1_000_000, what_would_fit(*threads_that_fit)
    )]
    #[non_exhaustive]
    OutOfMemory {
        /// Bytes that the count is expected to need.
        needed: u64,
        /// Bytes that the process may still take.
        available: u64,
        /// The most threads that would fit; perhaps none.
        threads_that_fit: usize,
    },

    /// Two options cannot go together; the text says why.
    #[error("{0}")]
    Conflict(String),

    /// A square, a board or a file does not make sense; the text says where and why.
    #[error("{0}")]
    Invalid(String),

    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },

    /// A count differs from the value that it was checked against. Suspect the hardware, then this crate.
    #[error("MISMATCH at N = {n}: counted {counted}, but {reference} has {expected}")]
    #[non_exhaustive]
    Mismatch {
        /// The size of the board.
        n: u32,
        /// What was counted.
        counted: u128,
        /// What it should have been.
        expected: u128,
        /// Where the expected value comes from.
        reference: String,
        /// All that the count found, if it got to the end.
        report: Option<Box<Report>>,
    },

    /// The checkpoints of a merge lack some of the work.
    #[error("no total: {:.1}% of the work is done, and {missing} pieces are missing", (1e3 * status.done).floor() / 10.0)]
    #[non_exhaustive]
    Incomplete {
        /// How many pieces no file has.
        missing: u64,
        /// How many the whole count has.
        pieces: u64,
        /// The shards that would supply them, with the largest K that any file has.
        shards: Vec<Shard>,
        /// How far each shard has come, and which are still running.
        status: Box<Status>,
    },

    /// The count was cancelled.
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    /// The report of a count that failed a check, or else the error itself.
    pub fn into_report(self) -> Result<Report, Self> {
        match self {
            Self::Mismatch { report: Some(report), .. } => Ok(*report),
            other => Err(other),
        }
    }

    /// For `map_err`: an error that names the file.
    pub(crate) fn io(path: &Path) -> impl Fn(std::io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }

    pub(crate) fn unless_equal(n: u32, counted: u128, expected: u128, reference: &str) -> Result<(), Self> {
        let mismatch = || Self::Mismatch { n, counted, expected, reference: reference.into(), report: None };
        if counted == expected { Ok(()) } else { Err(mismatch()) }
    }

    /// Bad input, in a file.
    #[doc(hidden)]
    pub fn in_file(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self::Invalid(format!("{}: {cause}", path.display()))
    }
}

fn what_would_fit(threads: usize) -> String {
    match threads {
        0 => "not even one thread would fit".to_owned(),
        1 => "1 thread would fit".to_owned(),
        _ => format!("{threads} threads would fit"),
    }
}
