//! Tables of one colour's pair counts, and the sum of products of two of them.

use crate::simd::{MAX_LANES, Vector, prefetch, transpose_counts};

/// A count of this or more has lost its value, and its cell is counted again in 64 bits.
pub(super) const OVERFLOW: u16 = 1 << 15;

/// Where a table keeps the count for (leader in the tile, sliced column set, walked column set).
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// Rows for each leader, and the length of a row. Both leave room to transpose whole vectors.
    height: usize,
    stride: usize,
    leaders: usize,
}

impl Layout {
    pub(super) fn new(leaders: usize, sliced_sets: usize, walked_sets: usize) -> Self {
        // An odd number of cache lines keeps the rows of a column out of each other's cache sets.
        let stride = (walked_sets.div_ceil(2 * MAX_LANES) | 1) * 2 * MAX_LANES;
        Self { height: sliced_sets.next_multiple_of(8), stride, leaders }
    }

    /// Where a row starts.
    pub(super) fn row(self, leader: usize, sliced_set: usize) -> u32 {
        u32::try_from((leader * self.height + sliced_set) * self.stride).expect("chunks keep tables small")
    }

    /// A row for the idle bits of a vector to write to.
    pub(super) fn spare_row(self) -> u32 {
        self.row(self.leaders, 0)
    }

    pub(super) fn len(self) -> usize {
        self.spare_row() as usize + self.stride
    }
}

pub(super) struct Table {
    pub(super) counts: Vec<u16>,
    /// No count is above this.
    pub(super) ceiling: u16,
    layout: Layout,
}

impl Table {
    pub(super) fn new() -> Self {
        Self { counts: Vec::new(), ceiling: 0, layout: Layout::new(0, 0, 0) }
    }

    /// Leaves stale counts, for a kernel to overwrite or to clear.
    pub(super) fn reshape(&mut self, layout: Layout) {
        (self.layout, self.ceiling) = (layout, 0);
        self.counts.resize(self.counts.len().max(layout.len()), 0);
    }

    /// Zeroes some rows, by where they start.
    pub(super) fn clear_rows(&mut self, rows: &[u32]) {
        rows.iter().for_each(|&row| self.counts[row as usize..][..self.layout.stride].fill(0));
    }

    pub(super) fn clear(&mut self) {
        self.counts[..self.layout.len()].fill(0);
    }

    /// Adds one at each place. Counts stop at [`OVERFLOW`].
    #[inline(always)]
    pub(super) fn add_one_at(&mut self, places: &[u32]) {
        assert!(places.len() < OVERFLOW.into(), "so few that no count can wrap before it is clamped");
        let (counts, mut ceiling) = (&mut self.counts[..], self.ceiling);
        for &place in places {
            counts[place as usize] += 1;
            ceiling |= counts[place as usize];
        }
        if ceiling >= OVERFLOW {
            places.iter().for_each(|&place| counts[place as usize] = counts[place as usize].min(OVERFLOW));
        }
        self.ceiling = ceiling;
    }

    #[inline(always)]
    pub(super) fn row(&self, leader: usize, sliced_set: usize) -> &[u16] {
        &self.counts[self.layout.row(leader, sliced_set) as usize..][..self.layout.stride]
    }

    /// Becomes the transpose of the top left corner of one leader's part of `source`.
    #[inline(always)]
    pub(super) fn transpose<V: Vector>(&mut self, source: &Self, leader: usize, height: usize, width: usize) {
        self.reshape(Layout::new(1, width.next_multiple_of(2 * V::LANES), height));
        let (from, to) = (source.layout.stride, self.layout.stride);
        for top in (0..height).step_by(8) {
            let strip = &source.counts[source.layout.row(leader, top) as usize..];
            for left in (0..width).step_by(2 * V::LANES) {
                // As much of the next strip as is read of this one.
                prefetch(strip.get(8 * (from + left)..8 * (from + left + 2 * V::LANES)).unwrap_or_default());
                let corner = &strip[left..];
                let mut rows = [V::zeroed(); 8];
                for (i, row) in rows.iter_mut().enumerate() {
                    *row = V::load(&corner[i * from..]);
                }
                let corner = &mut self.counts[left * to + top..];
                transpose_counts(
                    rows,
                    #[inline(always)]
                    |column, counts| corner[column * to..][..8].copy_from_slice(&counts),
                );
            }
        }
    }
}

/// The sum of the products, for counts below [`OVERFLOW`] whose sum is known to fit. Signed
/// numbers let the compiler multiply and add pairs in one instruction.
#[inline(always)]
pub(super) fn small_dot_product(a: &[u16], b: &[u16]) -> u32 {
    a.iter().zip(b).map(|(&a, &b)| i32::from(a as i16) * i32::from(b as i16)).sum::<i32>() as u32
}
