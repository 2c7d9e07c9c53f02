//! The tree that a plain row-by-row search walks, for comparing another program with: its nodes at
//! each depth, and the solutions below each node of one depth.

use crate::cancel::{Stop, Stoppable};
use crate::engine::search::{Node, Rows};
use crate::engine::{Detail, Route};
use crate::machine::in_pool;
use crate::run::{Driver, search_here};
use crate::simd::{Vector, WithVector};
use crate::{Board, Cancel, Result, Simd};
use rayon::prelude::*;

/// The most nodes that are kept for one depth.
const MOST_NODES: usize = 1 << 20;
/// So few rows take about a millisecond, which is too little to set an engine up for.
const FEW_ROWS: usize = 12;
/// How many such short searches are made between two reports of progress.
const SEARCHES_AT_ONCE: usize = 1024;

/// The legal placements of a board's top rows. Each has a queen in every one of those rows, on a
/// square that no other queen attacks, the given ones included.
///
/// ```
/// use nqueens::{Board, Cancel, Counter, Tree};
///
/// let (tree, cancel) = (Tree::new(Board::new(4)?), Cancel::new());
/// assert_eq!(tree.nodes(&cancel)?, [1, 4, 6, 4, 2]);
///
/// let count = |board| Ok(Counter::new(4).board(board).run()?.solutions);
/// let branch = &tree.divide(2, &cancel, count)?[2];
/// assert_eq!((&branch.prefix[..], branch.solutions), (&[1, 3][..], 1));
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
    board: Board,
    rows: Rows,
}

/// A node of a [`Tree`], and how many solutions begin with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Branch {
    /// The column of each top row's queen, from 0.
    pub prefix: Vec<u32>,
    /// A plain count, with no weight for symmetry.
    pub solutions: u128,
}

/// Is told what share of some work is done.
type OnShare<'a> = dyn Fn(f64) + Sync + 'a;

impl Tree {
    /// The tree of a board.
    pub fn new(board: Board) -> Self {
        Self { rows: Rows::new(&board), board }
    }

    /// How many placements the top 0, 1, … N rows have, counted in the current rayon pool. For an
    /// empty board, that is a row of OEIS A319284. [`Counter::nodes`](crate::Counter::nodes) also has
    /// progress and estimates.
    ///
    /// # Errors
    /// If it is cancelled, or no thread can start.
    pub fn nodes(&self, cancel: &Cancel) -> Result<Vec<u128>> {
        in_pool(None, || {
            let problem = search_here(self.board.clone(), Detail::ByDepth);
            let plan = problem.plan(Simd::Auto, Route::Fastest)?;
            Ok(problem.details(&Driver::new(&*plan, &(), cancel)?.sum()?))
        })
    }

    /// Every placement of the top `rows` rows, in lexicographic order, with its solutions. `count`
    /// counts those of a board that is too large for a plain search.
    ///
    /// # Errors
    /// If the board has fewer rows, some depth has over 2²⁰ placements, or as for `count`.
    pub fn divide(
        &self,
        rows: u32,
        cancel: &Cancel,
        mut count: impl FnMut(Board) -> Result<u128>,
    ) -> Result<Vec<Branch>> {
        self.branches(rows, Simd::Auto, cancel, &|_| {}, |board, _| count(board))
    }

    /// [`divide`](Self::divide), with progress. `count` is given a way to report its own.
    pub(crate) fn branches(
        &self,
        rows: u32,
        simd: Simd,
        cancel: &Cancel,
        on_share: &OnShare,
        mut count: impl FnMut(Board, &OnShare) -> Result<u128>,
    ) -> Result<Vec<Branch>> {
        let (n, stop) = (self.rows.n, Stop::new(cancel));
        let Some(rows_left) = n.checked_sub(rows as usize) else {
            bail!(Conflict, "a board of size {n} cannot be divided at row {rows}");
        };
        let level = self.level(rows)?;
        // If the board is its own mirror image, the level read backwards is that of the images.
        let counted =
            &level[..if self.rows.own_mirror_image { level.len().div_ceil(2) } else { level.len() }];
        let mut subtotals = Vec::new();
        for nodes in counted.chunks(if rows_left <= FEW_ROWS { SEARCHES_AT_ONCE } else { 1 }) {
            let before = subtotals.len() as f64;
            let on_share = |share| on_share((before + share * nodes.len() as f64) / counted.len() as f64);
            if rows_left <= FEW_ROWS {
                subtotals.extend(in_pool(None, || simd.dispatch(Leaves(&self.rows, nodes, &stop)))??);
                on_share(1.0);
            } else {
                let mut board = self.board.clone();
                board.place_prefix(&nodes[0].columns().collect::<Vec<_>>())?;
                subtotals.push(count(board, &on_share)?);
            }
        }
        let solutions = |at: usize| *subtotals.get(at).unwrap_or_else(|| &subtotals[level.len() - 1 - at]);
        let prefixes = level.iter().map(|node| node.columns().collect());
        Ok(prefixes.enumerate().map(|(at, prefix)| Branch { prefix, solutions: solutions(at) }).collect())
    }

    /// The nodes of a depth, in order.
    fn level(&self, depth: u32) -> Result<Vec<Node>> {
        let mut level = vec![Node::root(&self.rows)];
        for row in 1..=depth {
            level = level.iter().flat_map(|node| node.children(&self.rows)).take(MOST_NODES + 1).collect();
            if level.len() > MOST_NODES {
                let advice = "which is the limit: divide by fewer rows";
                bail!(Conflict, "the top {row} rows have over {MOST_NODES} placements, {advice}");
            }
        }
        Ok(level)
    }
}

/// Counts the solutions below each of some nodes, by a plain search.
struct Leaves<'a>(&'a Rows, &'a [Node], &'a Stop);

impl WithVector for Leaves<'_> {
    type Output = Stoppable<Vec<u128>>;

    fn run<V: Vector>(self) -> Self::Output {
        let Self(rows, nodes, stop) = self;
        let leaves = |node: &Node| Ok(rows.nodes::<V>(node.prefix, rows.n, stop)?[rows.n]);
        nodes.par_iter().map(leaves).collect()
    }
}

#[cfg(test)]
mod tests;
