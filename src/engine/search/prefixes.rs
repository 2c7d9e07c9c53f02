//! The pieces of a search: the legal placements of the first few rows, halved by mirror symmetry.
//!
//! ```text
//! Q . . . .     . Q . . .     . . Q . .     A top queen on the left stands for its mirror image
//! . . ? ? ?     . . . ? ?     Q . . . .     too. One in the middle is its own image, so the
//!                                           second row is halved in its place.
//! ```
//!
//! They are numbered in lexicographic order, which is part of the checkpoint format.

use super::remainder::Remainder;
use crate::board::RowMasks;
use crate::cancel::Stoppable;
use crate::{Board, MAX_SIZE, bits};
use fastrand::Rng;
use std::time::Instant;

/// Queens on the first few rows. Bit `c` of each mask is column `c`, from the left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prefix {
    /// Columns without a queen.
    pub(super) free: u32,
    /// Squares of the next row on a diagonal that runs down to the right, and down to the left.
    falling: u32,
    rising: u32,
    /// The next row.
    pub(crate) row: u8,
    pub(super) top_column: u8,
    /// Whether it stands for its mirror image too.
    doubled: bool,
}

impl Prefix {
    pub(super) fn weight(self) -> u128 {
        1 + u128::from(self.doubled)
    }
}

/// A prefix that also knows where its queens stand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub(crate) prefix: Prefix,
    columns: [u8; MAX_SIZE as usize],
}

impl Node {
    pub(crate) fn root(rows: &Rows) -> Self {
        Self { prefix: rows.root(), columns: Default::default() }
    }

    /// The column of each queen, from the top.
    pub(crate) fn columns(&self) -> impl Iterator<Item = u32> {
        self.columns[..self.prefix.row.into()].iter().map(|&column| column.into())
    }

    /// All of them in order, with no use of symmetry.
    pub(crate) fn children(mut self, rows: &Rows) -> impl Iterator<Item = Self> {
        bits::members(rows.open(self.prefix)).map(move |column| {
            self.columns[usize::from(self.prefix.row)] = column as u8;
            Self { prefix: rows.place(self.prefix, column), ..self }
        })
    }
}

/// The squares of each row where a queen may stand.
#[derive(Clone, Debug)]
pub(crate) struct Rows {
    pub(crate) n: usize,
    pub(super) allowed: RowMasks,
    pub(crate) own_mirror_image: bool,
}

impl Rows {
    pub(crate) fn new(board: &Board) -> Self {
        let (n, allowed) = (board.size() as usize, board.allowed_squares());
        let own_mirror_image = allowed.iter().all(|&row| row == bits::reversed(row, n));
        Self { n, allowed, own_mirror_image }
    }

    /// The prefix with no queen.
    pub(crate) fn root(&self) -> Prefix {
        Prefix { free: bits::first(self.n), falling: 0, rising: 0, row: 0, top_column: 0, doubled: false }
    }

    pub(crate) fn left_after(&self, prefix: Prefix) -> usize {
        self.n - usize::from(prefix.row)
    }

    /// Where the next queen can go. There must be a row left.
    pub(crate) fn open(&self, prefix: Prefix) -> u32 {
        prefix.free & self.allowed[usize::from(prefix.row)] & !(prefix.falling | prefix.rising)
    }

    /// A prefix as it waits in a [buffer](super::buffers).
    pub(super) fn fields(&self, prefix: Prefix) -> [u32; 4] {
        [self.open(prefix), prefix.free, prefix.falling, prefix.rising]
    }

    pub(crate) fn place(&self, prefix: Prefix, column: usize) -> Prefix {
        let queen = 1 << column;
        Prefix {
            free: prefix.free ^ queen,
            falling: (prefix.falling | queen) << 1,
            rising: (prefix.rising | queen) >> 1,
            row: prefix.row + 1,
            top_column: if prefix.row == 0 { column as u8 } else { prefix.top_column },
            doubled: prefix.doubled || self.own_mirror_image && 2 * column + 1 != self.n,
        }
    }

    /// The open squares, less those whose mirror images stand for them.
    fn choices(&self, prefix: Prefix) -> u32 {
        let halved = self.own_mirror_image && !prefix.doubled;
        self.open(prefix) & if halved { bits::first(self.n.div_ceil(2)) } else { u32::MAX }
    }

    pub(super) fn children(&self, prefix: Prefix) -> impl Iterator<Item = Prefix> {
        bits::members(self.choices(prefix)).map(move |column| self.place(prefix, column))
    }

    /// The squares of a row that are at least `margin` from both sides.
    pub(super) fn inside(&self, margin: usize) -> u32 {
        bits::first(self.n.saturating_sub(margin)) & !bits::first(margin)
    }

    pub(crate) fn remainder(&self, prefix: Prefix) -> Remainder {
        let next = usize::from(prefix.row);
        Remainder::new(bits::first(self.n) & !bits::first(next), prefix.free, |row| {
            self.allowed[row] & !(prefix.falling << (row - next) | prefix.rising >> (row - next))
        })
    }
}

/// Every prefix of one depth. Only their parents are stored.
pub(crate) struct Prefixes {
    pub(super) rows: Rows,
    /// The rows that are really enumerated, which may be fewer than were asked for.
    pub(crate) depth: u32,
    parents: Vec<Prefix>,
    /// For each parent, how many prefixes come before its children; then the total.
    starts: Vec<u32>,
}

impl Prefixes {
    /// The depth stops above the last row, or before it takes more parents than this. That bounds
    /// the memory, and the pieces to 2²³.
    const MOST_PARENTS: u64 = 1 << 18;

    pub(crate) fn new(board: &Board, depth: u32) -> Self {
        Self::deepen_until(board, |prefixes| prefixes.depth >= depth)
    }

    /// The least depth with `pieces` pieces, as far as `deepest` allows.
    pub(super) fn shallowest(board: &Board, pieces: u64, deepest: u32) -> u32 {
        Self::deepen_until(board, |prefixes| prefixes.len() >= pieces || prefixes.depth >= deepest).depth
    }

    fn deepen_until(board: &Board, enough: impl Fn(&Self) -> bool) -> Self {
        let rows = Rows::new(board);
        let root = rows.root();
        if rows.n == 0 {
            return Self { rows, depth: 0, parents: vec![root], starts: vec![0, 1] };
        }
        let mut prefixes = Self::children_of(rows, 1, vec![root]);
        while prefixes.depth + 1 < board.size() && prefixes.len() <= Self::MOST_PARENTS && !enough(&prefixes)
        {
            let mut next = Vec::with_capacity(prefixes.len() as usize);
            next.extend(prefixes.parents.into_iter().flat_map(|parent| prefixes.rows.children(parent)));
            prefixes = Self::children_of(prefixes.rows, prefixes.depth + 1, next);
        }
        prefixes
    }

    fn children_of(rows: Rows, depth: u32, parents: Vec<Prefix>) -> Self {
        let mut starts = vec![0; parents.len() + 1];
        for (i, &parent) in parents.iter().enumerate() {
            starts[i + 1] = starts[i] + rows.choices(parent).count_ones();
        }
        Self { rows, depth, parents, starts }
    }

    pub(crate) fn len(&self) -> u64 {
        self.starts[self.parents.len()].into()
    }

    pub(super) fn get(&self, piece: u64) -> Prefix {
        if self.depth == 0 {
            return self.parents[0];
        }
        let parent = self.starts.partition_point(|&start| u64::from(start) <= piece) - 1;
        let child = piece as usize - self.starts[parent] as usize;
        self.rows.children(self.parents[parent]).nth(child).expect("`starts` counts the children")
    }

    /// The seconds that `count` should take over an average prefix. This is Knuth's estimate: follow
    /// one random path until the rest is quick to count, and multiply by the choices on the way.
    pub(super) fn time_one_path(
        &self,
        rng: &mut Rng,
        count: impl FnOnce(Prefix) -> Stoppable,
    ) -> Stoppable<f64> {
        const ROWS_TIMED: usize = 14;
        let Some(piece) = rng.choice(0..self.len() as usize) else { return Ok(0.0) };
        let (mut prefix, mut paths) = (self.get(piece as u64), 1.0);
        while self.rows.left_after(prefix) > ROWS_TIMED {
            let children: Vec<Prefix> = self.rows.children(prefix).collect();
            paths *= children.len() as f64;
            let Some(child) = rng.choice(children) else { return Ok(0.0) };
            prefix = child;
        }
        let start = Instant::now();
        count(prefix).map(|()| paths * start.elapsed().as_secs_f64())
    }

    /// Shares a piece's subtotal out by the column of the top queen.
    pub(super) fn by_column(&self, piece: u64, subtotal: u128) -> Vec<u128> {
        let prefix = self.get(piece);
        let is_own = |column| u128::from(column == usize::from(prefix.top_column));
        let images = |column| is_own(column) + u128::from(prefix.doubled) * is_own(self.rows.n - 1 - column);
        (0..self.rows.n).map(|column| images(column) * subtotal / prefix.weight()).collect()
    }
}
