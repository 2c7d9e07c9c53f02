//! Runs a count: its options, its pieces on threads, its progress and its checks.

mod by_column;
mod counter;
mod driver;
mod estimate;
mod progress;
mod report;
mod schedule;

pub use counter::Counter;
pub use estimate::Estimate;
pub use progress::{Progress, Stage};
pub use report::{CrossCheck, Report, Unique};

pub(crate) use counter::Cut;
pub(crate) use driver::{Driver, Ledger, OnProgress, PieceState};
pub(crate) use schedule::{Phase, phases};

#[cfg(test)]
mod tests;
