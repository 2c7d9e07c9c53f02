//! Runs a problem: its pieces on threads, its stages, its progress and its checks.

mod driver;
mod estimate;
mod in_order;
mod job;
mod ledger;
mod progress;
mod report;
mod schedule;

pub use estimate::Estimate;
pub use progress::{Progress, Stage};
pub use report::{CrossCheck, Report, Unique};

pub(crate) use driver::Driver;
pub(crate) use in_order::in_order;
pub(crate) use job::{Job, search_here};
pub(crate) use ledger::{Ledger, PieceState};
pub(crate) use progress::{duration_of, priced};
pub(crate) use schedule::{Phase, Task, phases};

#[cfg(test)]
mod tests;
