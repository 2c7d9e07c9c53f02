//! Foresees the work of [`scarcest_first`], from a narrow random slice of its tree.
//!
//! A few boards stand for each level. All their children are made, and a few of those are kept to
//! stand for the next. This is Knuth's estimate with several paths at once, so that dead ends do not
//! leave a sample with nothing.

use super::prefixes::Rows;
use super::remainder::Remainder;
use super::scarcest_first::{self, VECTOR_ROWS};
use crate::Board;
use crate::cancel::{Stop, Stoppable};
use crate::simd::Vector;
use fastrand::Rng;
use std::time::Instant;

/// Some boards with equally many queens left, each of which stands for `weight` boards.
struct Level {
    boards: Vec<Remainder>,
    weight: f64,
}

impl Level {
    fn queens_left(&self) -> usize {
        self.boards.first().map_or(0, Remainder::queens_left)
    }

    fn children(&self) -> Self {
        let mut boards = Vec::with_capacity(4 * self.boards.len());
        for board in &self.boards {
            boards.extend(board.scarcest_line().squares().map(|(row, column)| board.with_queen(row, column)));
        }
        Self { boards, weight: self.weight }
    }

    fn thinned(mut self, most: usize, rng: &mut Rng) -> Self {
        if self.boards.len() > most {
            self.weight *= self.boards.len() as f64 / most as f64;
            for kept in 0..most {
                let chosen = rng.usize(kept..self.boards.len());
                self.boards.swap(kept, chosen);
            }
            self.boards.truncate(most);
        }
        self
    }
}

/// The seconds that one thread takes over a `random_board`, on average. A `None` takes no time.
pub(super) fn time_average<V: Vector>(
    random_board: impl Fn(&mut Rng) -> Option<Remainder>,
    rng: &mut Rng,
    stop: &Stop,
) -> Stoppable<f64> {
    const PATHS: usize = 32;
    const BOARDS_COUNTED: usize = 4;
    let boards: Vec<_> = (0..PATHS).filter_map(|_| random_board(rng)).collect();
    let (width, mut level, mut seconds) = (boards.len(), Level { boards, weight: 1.0 / PATHS as f64 }, 0.0);
    while level.queens_left() > VECTOR_ROWS {
        let (start, children) = (Instant::now(), level.children());
        seconds += level.weight * start.elapsed().as_secs_f64();
        level = children.thinned(width, rng);
    }
    let (last, start) = (level.thinned(BOARDS_COUNTED, rng), Instant::now());
    last.boards.iter().try_for_each(|board| scarcest_first::completions::<V>(board, stop).map(drop))?;
    Ok(seconds + last.weight * start.elapsed().as_secs_f64())
}

/// Roughly the seconds that `search` takes over a given board, on a Zen 4 core with AVX-512. It takes
/// a few milliseconds, times nothing, and gives the same figure on every machine.
pub(crate) fn core_seconds(board: &Board) -> f64 {
    const WIDTH: usize = 200;
    const SECONDS_BY_RECURSION: f64 = 1e-7;
    const SECONDS_TO_START_VECTORS: f64 = 2e-6;
    const SECONDS_IN_VECTORS: f64 = 6e-9;
    if board.is_hopeless() {
        return 0.0;
    }
    let mut rng = Rng::with_seed(0);
    let (mut level, mut seconds) = (Level { boards: vec![Remainder::of(board)], weight: 1.0 }, 0.0);
    while level.queens_left() > 0 {
        let for_each = match level.queens_left() {
            ..VECTOR_ROWS => SECONDS_IN_VECTORS,
            VECTOR_ROWS => SECONDS_TO_START_VECTORS,
            _ => SECONDS_BY_RECURSION,
        };
        seconds += for_each * level.weight * level.boards.len() as f64;
        level = level.children().thinned(WIDTH, &mut rng);
    }
    if Rows::new(board).own_mirror_image { seconds / 2.0 } else { seconds }
}
