//! One replica: a population of partial boards goes down the rows, and is resampled before each leg.
//!
//! Each board has a *weight*: the number of placements that it stands for. Every step keeps the
//! expected sum of weight × completions the same, and at the start that sum is the count.

use super::boards::{self, Word};
use super::guide::{Guide, Leg};
use super::tail;
use crate::cancel::{Stop, Stoppable};
use crate::simd::{Vector, WithVector, enter};
use fastrand::Rng;

pub(super) struct Replica<'a> {
    pub(super) guide: &'a Guide,
    pub(super) random: Rng,
    pub(super) stop: &'a Stop,
}

/// What a replica found, if it reached any solution.
#[derive(Debug, PartialEq)]
pub(super) struct Found {
    /// The natural logarithm of an unbiased estimate of the count.
    pub(super) log_estimate: f64,
    /// One solution, drawn by its share of the estimate. It is empty if the guide has a tail.
    pub(super) columns: Vec<u32>,
}

impl WithVector for Replica<'_> {
    type Output = Stoppable<Option<Found>>;

    fn run<V: Vector>(self) -> Self::Output {
        let Self { guide, mut random, stop } = self;
        let (mut population, mut history) = (Population::<V>::of_the_empty_board(guide), Vec::new());
        for leg in &guide.legs {
            population.appraise(leg, &guide.allowed[leg.first_row..], stop)?;
            let Some((parents, log_step)) = population.choose(leg.boards, &mut random) else {
                return Ok(None);
            };
            population = population.copies_of(&parents, log_step);
            let queens = population.walk(leg, &mut random, stop)?;
            if guide.tail.is_empty() {
                history.push((leg, parents, queens));
            }
        }
        // At the end a worth is no guess. Without a tail, every board is a solution or has no weight.
        if !guide.tail.is_empty() {
            let completions = tail::completions(&population.words, &guide.tail, &mut || stop.poll())?;
            population.log_worths = completions.into_iter().map(|count| f64::from(count).ln()).collect();
        }
        let Some((chosen, log_estimate)) = population.choose(1, &mut random) else { return Ok(None) };

        let (mut board, mut columns) = (chosen[0], Vec::new());
        for (leg, parents, queens) in history.iter().rev() {
            let rows = &queens[board / V::LANES * leg.rows.len()..][..leg.rows.len()];
            columns.splice(..0, rows.iter().map(|row| row.lanes()[board % V::LANES]));
            board = parents[board];
        }
        Ok(Some(Found { log_estimate, columns }))
    }
}

struct Population<V> {
    /// The words that a board takes.
    width: usize,
    /// All the words of one vector of boards, then those of the next.
    words: Vec<Word<V>>,
    log_weights: Vec<f64>,
    log_worths: Vec<f64>,
}

impl<V: Vector> Population<V> {
    fn of_the_empty_board(guide: &Guide) -> Self {
        let width = guide.allowed.len().div_ceil(32);
        let words = vec![[V::zeroed(); 3]; width];
        Self { width, words, log_weights: vec![0.0], log_worths: vec![0.0; V::LANES] }
    }

    fn appraise(&mut self, leg: &Leg, rows: &[Vec<u32>], stop: &Stop) -> Stoppable {
        let (mut ahead, mut reached) = (vec![[V::zeroed(); 3]; self.width], vec![V::zeroed(); self.width]);
        for (boards, log_worths) in self.words.chunks(self.width).zip(self.log_worths.chunks_mut(V::LANES)) {
            stop.poll()?;
            enter!(V, || boards::appraise(boards, leg, rows, (&mut ahead, &mut reached), log_worths));
        }
        Ok(())
    }

    /// Systematic resampling: the boards lie along a line, each as long as its weight times its worth, and
    /// one is taken at every step. It returns them and the step's logarithm, unless all boards are dead.
    fn choose(&self, boards: usize, random: &mut Rng) -> Option<(Vec<usize>, f64)> {
        let logs = self.log_weights.iter().zip(&self.log_worths).map(|(weight, worth)| weight + worth);
        let last_alive = logs.clone().rposition(f64::is_finite)?;
        let longest = logs.clone().fold(f64::MIN, f64::max);
        let lengths: Vec<f64> = logs.map(|log| (log - longest).exp()).collect();
        let step = lengths.iter().sum::<f64>() / boards as f64;

        // The board that a step takes is the number of boards that end before it. Counting those has no
        // branch to mispredict.
        let (mut chosen, mut end) = (vec![0; boards + 1], random.f64());
        for length in &lengths[..last_alive] {
            end += length / step;
            chosen[boards.min(end as usize)] += 1;
        }
        chosen.pop();
        (1..boards).for_each(|at| chosen[at] += chosen[at - 1]);
        Some((chosen, longest + step.ln()))
    }

    /// Each copy stands for one step of the line, so the more it is worth, the less it weighs.
    fn copies_of(&self, parents: &[usize], log_step: f64) -> Self {
        let width = self.width;
        let mut words = vec![[V::zeroed(); 3]; parents.len() / V::LANES * width];
        let (from, to): (&[u32], &mut [u32]) =
            (bytemuck::cast_slice(&self.words), bytemuck::cast_slice_mut(&mut words));
        let lane_of = |board: usize, vector: usize| {
            (board / V::LANES * 3 * width + vector) * V::LANES + board % V::LANES
        };
        for (board, &parent) in parents.iter().enumerate() {
            (0..3 * width).for_each(|vector| to[lane_of(board, vector)] = from[lane_of(parent, vector)]);
        }
        let log_weights = parents.iter().map(|&parent| log_step - self.log_worths[parent]).collect();
        Self { width, words, log_weights, log_worths: vec![0.0; parents.len()] }
    }

    /// Takes every board down a leg. It returns the columns of the new queens, by vector and then by row.
    fn walk(&mut self, leg: &Leg, random: &mut Rng, stop: &Stop) -> Stoppable<Vec<V>> {
        let seeds: Vec<u32> = leg.rows.iter().map(|_| random.u32(..)).collect();
        let mut sums = vec![V::zeroed(); 32 * self.width];
        let mut queens = Vec::with_capacity(leg.boards / V::LANES * leg.rows.len());
        for (boards, first) in self.words.chunks_mut(self.width).zip((0..).step_by(V::LANES)) {
            stop.poll()?;
            let log_weights = &mut self.log_weights[first as usize..];
            enter!(V, || boards::walk(boards, first, leg, &seeds, &mut sums, log_weights, &mut queens));
        }
        Ok(queens)
    }
}
