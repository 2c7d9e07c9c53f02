//! Counts the cells of a patch, fast. Of `split`, this folder imports only `sum/`, which defines the
//! subtotals. So it is free to change: no correct change here can alter one.
//!
//! | Idea | Files |
//! |---|---|
//! | Listing placements, and slicing them | [`records`], [`tag`], [`placements`], [`tile`], [`planes`] |
//! | Counting one colour, where many pairs fit and where few do | [`dense`], [`sparse`], [`slices`] |
//! | Putting the two colours together | [`table`], [`patch`], [`credit`] |

mod credit;
mod dense;
mod patch;
mod placements;
mod planes;
mod records;
mod slices;
mod sparse;
mod table;
mod tag;
mod tile;

pub use patch::{Patch, Workspace};
pub use slices::{Kernel, Slices};
pub use tile::{Lengths, Tile};

#[cfg(test)]
mod tests;
#[cfg(test)]
pub use tests::count_placements;
