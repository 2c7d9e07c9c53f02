//! Counts the legal placements of the top 0, 1, … N rows: the [`top_down`](super::top_down) search
//! with no look ahead, adding up the queens that each step places.

use super::buffers::{BATCH, Buffer, search};
use super::prefixes::{Prefix, Prefixes, Rows};
use super::top_down::{BUFFERS, Boards};
use crate::Board;
use crate::cancel::{Stop, Stoppable};
use crate::engine::{Group, Outcome, Plan};
use crate::simd::Vector;
use std::marker::PhantomData;

/// A piece is what lies below a prefix. One more piece has the rows of the prefixes themselves.
pub(crate) struct Nodes<V> {
    prefixes: Prefixes,
    vector: PhantomData<V>,
}

impl<V: Vector> Nodes<V> {
    pub(crate) fn new(board: &Board, depth: u32) -> Self {
        Self { prefixes: Prefixes::new(board, depth), vector: PhantomData }
    }
}

impl Rows {
    /// By depth, a prefix and the placements that continue it, as far as the depth `last`.
    pub(crate) fn nodes<V: Vector>(&self, prefix: Prefix, last: usize, stop: &Stop) -> Stoppable<Vec<u128>> {
        let (mut nodes, first) = (vec![0; self.n + 1], usize::from(prefix.row));
        nodes[first] = 1;
        // Every board in a buffer has a square to try, so a step places as many queens as it moves boards.
        let step = |here: &mut Buffer<4>, below: &mut [Buffer<4>]| {
            let depth = last - below.len();
            let Some(below) = below.first_mut() else {
                let open = &here.fields[0][..std::mem::take(&mut here.len)];
                return nodes[depth] += u128::from(open.iter().map(|open| open.count_ones()).sum::<u32>());
            };
            nodes[depth] += here.len.min(BATCH) as u128;
            let allowed = self.allowed[depth];
            here.step::<V, 4, 4>(
                below,
                #[inline(always)]
                move |parents, queen| {
                    let mut children = Boards::of(parents).with_queen(queen);
                    children.open = (children.safe(0) & V::splat(allowed)).without(queen.is_zero());
                    children.fields()
                },
            );
        };
        if first < last && self.open(prefix) != 0 {
            BUFFERS.with_borrow_mut(|all| search(all, last - first, self.fields(prefix), stop, step))?;
        }
        Ok(nodes)
    }
}

impl<V: Vector> Plan for Nodes<V> {
    fn pieces(&self) -> u64 {
        self.prefixes.len() + 1
    }

    fn open(&self, _group: usize) -> Box<dyn Group + '_> {
        let Self { prefixes, .. } = self;
        Box::new(|piece, stop: &Stop| {
            let (rows, is_top) = (&prefixes.rows, piece == prefixes.len());
            let prefix = if is_top { rows.root() } else { prefixes.get(piece) };
            let last = if is_top { prefixes.depth as usize } else { rows.n };
            let mut nodes = rows.nodes::<V>(prefix, last, stop)?;
            // The prefixes themselves belong to the top piece.
            nodes[usize::from(prefix.row)] = u128::from(is_top);
            let eighths = nodes.iter().map(|count| 8 * prefix.weight() * count).collect();
            Ok(Outcome { subtotal: prefix.weight() * nodes[rows.n], eighths })
        })
    }

    fn time_sample(&self, _group: usize, rng: &mut fastrand::Rng, stop: &Stop) -> Stoppable<f64> {
        let rows = &self.prefixes.rows;
        self.prefixes.time_one_path(rng, |prefix| rows.nodes::<V>(prefix, rows.n, stop).map(drop))
    }
}
