//! The mathematics: which cells there are, what each weighs, and what is counted in it.
//!
//! It imports nothing from the other folders, and knows no vectors. The order of the sets and the
//! weights decide every subtotal, so they are part of the checkpoint formats.

/// Lets an enum with two variants index an array of two.
macro_rules! index_of_pairs {
    ($name:ty) => {
        impl<T> std::ops::Index<$name> for [T; 2] {
            type Output = T;
            fn index(&self, which: $name) -> &T {
                &self[which as usize]
            }
        }

        impl<T> std::ops::IndexMut<$name> for [T; 2] {
            fn index_mut(&mut self, which: $name) -> &mut T {
                &mut self[which as usize]
            }
        }
    };
}

mod cell;
mod class;
mod colour;
mod lattice;
mod spread;

pub use cell::{ByRank, Cell, Cells, Columns, Rank, Rows, Span};
pub use class::Class;
pub use colour::{Colour, Side, Sides};
pub use lattice::{Diagonals, Lattice, LineSet, MAX_LINES, Parity};
