//! A class, with the kernel for each of its colours and what they should cost.

use super::super::kernel::Kernel::{self, Dense, Sparse};
use super::super::kernel::{Lengths, Patch, Slices, Tile};
use super::super::sum::{Cells, Class, Colour, Sides};
use super::cost::{Cost, crowding, cycles_per_cell, typical_list};
use crate::engine::{Detail, Route};
use crate::simd::Vector;

/// Each array of two is indexed by colour.
pub struct TunedClass {
    pub class: Class,
    pub colours: [Sides; 2],
    pub kernels: [Kernel; 2],
    pub(super) detail: Detail,
    pub(super) with_squares: bool,
    pub(super) route: Route,
    pub(super) lists: [Lengths; 2],
    pub(super) costs: [Cost; 2],
}

impl TunedClass {
    pub fn new(class: Class, route: Route, detail: Detail) -> Self {
        let colours = Colour::BOTH.map(|colour| Sides::new(&class, colour));
        let lists = colours.each_ref().map(|Sides { walked, sliced, .. }| Lengths {
            walked: typical_list(walked),
            sliced: typical_list(sliced),
        });
        let is_sparse = |sides| few_fit(sides) == (route == Route::Fastest);
        let kernels = colours.each_ref().map(|sides| if is_sparse(sides) { Sparse } else { Dense });
        let with_squares = detail != Detail::Total;
        let costs = Colour::BOTH.map(|colour| {
            let cycles = |kernel| cycles_per_cell(&colours[colour], kernel, lists[colour]);
            // A count by square runs the sparse kernel again, and does more for each hit.
            let (more, slowest) = if with_squares { (2.7, Sparse) } else { (0.0, kernels[colour]) };
            Cost::new(&colours[colour], slowest, cycles(kernels[colour]) + more * cycles(Sparse))
        });
        Self { class, colours, kernels, detail, with_squares, route, lists, costs }
    }

    /// The heavy colour is the one with more queens, or white if they have as many.
    pub fn heavy(&self) -> Colour {
        Colour::BOTH[usize::from(self.colours[1].queens() > self.colours[0].queens())]
    }

    /// About how many cycles the visited cells of a box take.
    pub fn cycles(&self, cells: Cells) -> f64 {
        self.costs.iter().map(|cost| cost.of(&self.class, cells)).sum()
    }

    pub fn patch(&self, cells: Cells) -> Patch<'_> {
        Patch { class: &self.class, cells }
    }

    /// The slices of a tile, not yet made. [`Tile::cells`] says what `cells` must be.
    pub fn slices<V: Vector>(&self, colour: Colour, cells: Cells) -> Slices<'_, V> {
        let (class, sides, lengths) = (&self.class, &self.colours[colour], self.lists[colour]);
        Slices::new(Tile { class, sides, cells, lengths }, self.kernels[colour], self.with_squares)
    }
}

/// Whether so few pairs fit that the sparse kernel is the faster. More queens make longer lists and
/// so better cohorts, which moves the line in the dense kernel's favour. To fit the constants again,
/// time each class of N = 19 to 28 with both kernels.
fn few_fit(sides: &Sides) -> bool {
    crowding(sides) > 1.65 + 0.16 * sides.queens().min(13) as f64
}
