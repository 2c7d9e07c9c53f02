//! Options that several commands share.

use crate::lists::{prefix, squares};
use crate::output::{Format, note, progress::When};
use clap::Args;
use itertools::Itertools;
use nqueens::internal::{default_threads, thread_pool};
use nqueens::{Board, Error, MAX_THREADS, Simd, Square};
use rayon::ThreadPool;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::{fs::File, io::Read, time::Duration};

type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Args)]
pub(super) struct Workers {
    /// Threads to work on [default: every CPU that the process may use]
    #[arg(short, long, value_name = "T", value_parser = thread_count, allow_negative_numbers = true)]
    threads: Option<usize>,
    /// When to show progress: auto is a bar on a terminal, and always is plain lines
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub(super) progress: When,
}

impl Workers {
    pub(super) fn threads(&self) -> Result<usize, Error> {
        self.threads.map_or_else(default_threads, Ok)
    }
}

#[derive(Args)]
pub(super) struct Hardware {
    #[command(flatten)]
    pub(super) workers: Workers,
    /// The vector path
    #[arg(long, value_name = "PATH", default_value = "auto")]
    pub(super) simd: Simd,
}

impl Hardware {
    pub(super) fn pool(&self) -> Result<ThreadPool, Error> {
        self.simd.resolve().and_then(|_| thread_pool(self.workers.threads()?))
    }
}

/// The seed that was given, or else a new one.
pub(super) fn seed(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| RandomState::new().hash_one(()))
}

pub(super) fn duration(text: &str) -> Result<Duration, String> {
    let duration = humantime::parse_duration(text).ok().filter(|duration| !duration.is_zero());
    duration.ok_or_else(|| "give a time with its unit, such as 90s, 10m or 8h".to_owned())
}

/// Reads a file that an option names, or standard input for `-`. Errors name it.
pub(super) fn read_file<T>(path: &Path, read: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
    let (name, outcome) = match path.to_str() {
        Some("-") => ("standard input".as_ref(), read(&mut std::io::stdin().lock())),
        _ => (path, read(&mut File::open(path).map_err(|cause| Error::in_file(path, cause))?)),
    };
    outcome.map_err(|error| if let Error::Invalid(why) = error { Error::in_file(name, why) } else { error })
}

pub(super) fn thread_count(text: &str) -> Result<usize, String> {
    let count = text.trim().parse().ok().filter(|count| (1..=MAX_THREADS).contains(count));
    count.ok_or_else(|| format!("give a number of threads from 1 to {MAX_THREADS}"))
}

/// The format of a result that is no table.
#[derive(Args)]
pub(super) struct Judged {
    /// How to print the result
    #[arg(long, default_value = "text", value_parser = Format::Json.or_earlier())]
    pub(super) format: Format,
}

#[derive(Args)]
#[command(next_help_heading = "Given boards")]
pub(super) struct Given {
    /// Squares that have a queen, such as b4,d5
    #[arg(long, value_name = "SQUARES", value_parser = squares)]
    queens: Vec<Box<[Square]>>,
    /// Squares where no queen may stand
    #[arg(long, value_name = "SQUARES", value_parser = squares)]
    blocked: Vec<Box<[Square]>>,
    /// A diagram of the board, or - for standard input; N may then be left out
    #[arg(long, value_name = "FILE")]
    pub(super) board: Option<PathBuf>,
    /// The columns of the top rows' queens, such as 2,4
    #[arg(long, value_name = "COLUMNS", value_parser = prefix, allow_negative_numbers = true)]
    prefix: Option<Box<[u32]>>,
    /// The first column's number, in prefixes and lists
    #[arg(long, value_name = "0|1", default_value_t = 1, value_parser = clap::value_parser!(u32).range(0..=1))]
    pub(super) from: u32,
}

impl Given {
    pub(super) fn is_present(&self) -> bool {
        self.board.is_some() || self.queens.len() + self.blocked.len() + self.prefix().len() > 0
    }

    pub(super) fn prefix(&self) -> &[u32] {
        self.prefix.as_deref().unwrap_or_default()
    }

    fn prefix_from_zero(&self, n: u32) -> Result<Vec<u32>, Error> {
        let column = |&number: &u32| {
            let (from, advice) = (self.from, if number < self.from { ": give --from 0" } else { "" });
            let cause = format!("--prefix has column {number}, but the board has {n} columns, from {from}");
            number.checked_sub(from).filter(|&column| column < n).ok_or(Error::Invalid(cause + advice))
        };
        self.prefix().iter().map(column).collect()
    }

    /// A board for each size. With none, the board's file must have one.
    pub(super) fn boards(&self, sizes: &[u32]) -> Result<Vec<Board>, Error> {
        match sizes {
            [] => Ok(vec![self.board(None)?]),
            [_, _, ..] if self.board.is_some() => {
                Err(Error::Conflict("a board file has one size, so give one N or none".to_owned()))
            }
            _ => sizes.iter().map(|&n| self.board(Some(n))).collect(),
        }
    }

    /// The board that the options describe, which is empty if there are none.
    pub(super) fn board(&self, n: Option<u32>) -> Result<Board, Error> {
        let mut board = match (&self.board, n) {
            (Some(path), _) => read_file(path, |file| Board::read(file, n))?,
            (None, Some(n)) => Board::new(n)?,
            (None, None) => return Err(Error::Conflict("give a size N, or a board with --board".to_owned())),
        };
        if self.board.is_some() && is_a_solution_in_blocks(&board) {
            note(
                "note: the board has no queen, and one blocked square in each row and column: if those are queens, write them as Q, or use `nqueens check`",
            );
        }
        board.place_prefix(&self.prefix_from_zero(board.size())?)?;
        self.queens.iter().flatten().try_for_each(|&square| board.place(square))?;
        self.blocked.iter().flatten().try_for_each(|&square| board.block(square))?;
        if let Some([a, b]) = board.attacking_pair() {
            note(format!("note: the queens on {a} and {b} attack each other, so the board has no solution"));
        }
        Ok(board)
    }
}

/// Some programs print their queens as `x` or `#`.
fn is_a_solution_in_blocks(board: &Board) -> bool {
    let lines = |line: fn(Square) -> u32| board.blocked().map(line).unique().count();
    let counts = [board.blocked().count(), lines(Square::file), lines(Square::rank)];
    board.size() > 0 && board.queens().next().is_none() && counts == [board.size() as usize; 3]
}
