//! Decides how the pieces are best counted: by which kernel, in what tiles, and at what cost.
//!
//! This folder may import all of the others, and is free to change, because the sum alone decides
//! each subtotal.

mod cost;
mod group;
mod sample;
mod tiling;
mod tuning;

pub use group::{OpenBand, Workspaces};
pub use sample::time_band;
pub use tiling::{Resources, Tiling};
pub use tuning::TunedClass;
