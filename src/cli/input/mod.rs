//! Readers for what users type and save. Each has a size limit, and none panics.

mod counts;
mod file;
#[cfg(fuzzing)]
pub(super) mod fuzz;
mod lists;

pub(super) use counts::{Claim, Entry, MAX_TABLE_BYTES, parse_table};
pub(super) use file::parse_file;
pub(super) use lists::{Sizes, Squares, size};

#[cfg(test)]
mod tests;
