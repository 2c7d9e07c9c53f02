//! Counts the solutions of the N-queens problem, on every core and with the CPU's widest vectors.
//!
//! ```
//! use nqueens::{Counter, Engine};
//!
//! assert_eq!(nqueens::count(8)?, 92);
//!
//! let report = Counter::new(12).engine(Engine::Split).threads(2).run()?;
//! assert_eq!(report.solutions, 14_200);
//!
//! for solution in nqueens::solutions(6)? {
//!     println!("{solution}");
//! }
//! # Ok::<(), nqueens::Error>(())
//! ```
//!
//! A long count takes a [`Counter::checkpoint`], and can be spread over machines with [`Counter::shard`]
//! and [`merge`]. [`Checkpoints`] audits the files.
//!
//! Build with optimisation, as `cargo run --release` does: without it, counting is very slow.
//!
//! Every count is computed when it is asked for, and then checked against the published value, if
//! there is one. The library prints nothing. With `default-features = false` it builds without the
//! `nqueens` command and its dependencies.

#[macro_use]
mod error;

pub mod bench;
mod bits;
mod board;
mod cancel;
mod check;
mod controls;
mod counter;
mod draft;
mod drawing;
mod engine;
mod long;
mod machine;
mod notice;
mod parse;
mod published;
mod quoted;
mod read;
mod run;
mod sample;
mod simd;
mod solve;
mod tree;
pub mod verify;

pub use board::{Board, Illegal, Solution, Square, Symmetry};
pub use cancel::Cancel;
pub use check::{Checker, Listing};
pub use counter::{Counter, ShardCounter, Subtotal};
pub use drawing::Drawing;
pub use engine::Engine;
pub use error::Error;
use error::Result;
pub use long::{Audit, Checkpoints, Finding, Shard, ShardState, ShardStatus, Status, merge};
pub use notice::{Damage, Notice};
pub use published::Published;
pub use read::table;
pub use run::{CrossCheck, Estimate, Progress, Report, Stage, Unique};
pub use sample::{Approximation, Approximator};
pub use simd::Simd;
pub use solve::{MAX_CONSTRUCTED, Solutions, Solver, solution, solutions};
pub use tree::{Branch, Tree};

/// Plumbing that the command and the Python module share with the library. It is no part of the API.
#[doc(hidden)]
pub mod internal {
    pub use crate::board::file_name;
    pub use crate::draft::draft;
    pub use crate::long::MAGIC as CHECKPOINT_MAGIC;
    pub use crate::machine::{cpu_setting, default_threads, thread_pool};
    pub use crate::quoted::quoted;
    pub use crate::read::text::whole as read_text;
}

/// The largest board that can be counted, listed or given.
pub const MAX_SIZE: u32 = 32;

/// The largest board whose count can be approximated, and of which a random solution can be drawn.
pub const MAX_SAMPLED: u32 = 1000;

/// The most threads that a count takes, which is far more than any machine gains from.
pub const MAX_THREADS: usize = 4096;

/// The number of solutions on a board of `n` × `n` squares, counted in the current rayon pool.
///
/// # Errors
/// As for [`Counter::run`].
pub fn count(n: u32) -> Result<u128> {
    Ok(Counter::new(n).run()?.solutions)
}

/// The number of solutions that the OEIS gives for a size, or for N = 28 and 29 that is claimed.
pub fn published(n: u32) -> Option<u128> {
    published::solutions(n).map(|term| term.count)
}

#[cfg(test)]
#[path = "../tests/common/seeded.rs"]
mod seeded;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct GuideExamples;
