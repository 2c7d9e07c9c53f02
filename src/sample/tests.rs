use super::*;
use crate::Cancel;
use crate::Counter;
use crate::simd::{Portable, Vector, WithVector, on_every_vector};
use std::collections::HashMap;

/// A board with about so many squares in a hundred blocked.
fn blocked(n: usize, percent: u32, seed: u64) -> Board {
    Board::with_blocked(n, |row, column| {
        Rng::with_seed(seed << 10 | (32 * row + column) as u64).fork().u32(..100) < percent
    })
}

fn count(board: &Board) -> u128 {
    Counter::new(board.size()).board(board.clone()).run().unwrap().solutions
}

/// One whose replicas gave these estimates.
fn mean_of(estimates: impl IntoIterator<Item = f64>) -> Approximation {
    let mut tally = Tally::default();
    estimates.into_iter().for_each(|estimate| tally.add((estimate > 0.0).then(|| estimate.ln())));
    let (replicas, allows_a_verdict) = (tally.replicas, tally.allows_a_verdict());
    let other = Approximator::new(1).run().unwrap();
    Approximation { log10: tally.log10(), error: tally.error(), replicas, allows_a_verdict, ..other }
}

#[test]
fn the_tail_counts_exactly_on_every_vector() {
    #[derive(Clone, Copy)]
    struct Test;
    impl WithVector for Test {
        type Output = ();
        fn run<V: Vector>(self) {
            for (n, percent) in [(1, 0), (3, 0), (10, 0), (14, 30), (32, 86), (32, 100)] {
                let board = blocked(n, percent, 1);
                let (empty, rows) = ([[V::zeroed(); 3]; 3], &board.allowed_squares()[..n]);
                let counts = tail::completions::<V>(&empty, rows, &mut || Ok(())).unwrap();
                assert_eq!(counts, vec![count(&board) as u32; 3 * V::LANES], "{board}");
            }
        }
    }
    on_every_vector(Test);
}

#[test]
fn a_replica_is_the_same_on_every_vector() {
    #[derive(Clone, Copy)]
    struct Test;
    impl WithVector for Test {
        type Output = ();
        fn run<V: Vector>(self) {
            for (n, tail_rows) in [(9, 0), (32, 10), (33, 0), (64, 0), (150, 0)] {
                let (guide, stop) = (Approximator::new(n).guide(tail_rows, 1000).unwrap(), Stop::default());
                let replica = || Replica { guide: &guide, random: Rng::with_seed(1), stop: &stop };
                let found = replica().run::<V>();
                assert!(matches!(found, Ok(Some(_))) && found == replica().run::<Portable<4>>(), "{n}");
            }
        }
    }
    on_every_vector(Test);
}

/// A bias of 1% would be ten standard errors.
#[test]
fn close_estimates_agree_with_the_counts() {
    for n in [9, 13, 20] {
        let approximation = Approximator::new(n).error(0.001).seed(1).run().unwrap();
        assert_eq!(approximation.is_consistent(), Some(true), "{approximation:?}");
    }
}

/// Only the empty board can be wider than a word, and its count is unknown. So this keeps most of a solution.
#[test]
fn boards_of_several_words_agree_with_a_count() {
    let solution = Approximator::new(70).seed(1).random_solution().unwrap().unwrap();
    let given: Vec<usize> = solution.columns().iter().map(|&column| column as usize).collect();
    let is_free = |row: usize| row % 4 == 3;
    let is_attacked = |row: usize, column: usize| {
        let attacks = |by: usize| [0, by.abs_diff(row)].contains(&given[by].abs_diff(column));
        (0..70).any(|by| !is_free(by) && attacks(by))
    };
    let is_allowed = |row: usize, column: usize| {
        if is_free(row) { !is_attacked(row, column) } else { column == given[row] }
    };
    let count = crate::engine::testing::oracle::solutions_where(70, &is_allowed).len();

    let word = |row, first| {
        (first..70.min(first + 32)).map(|at| u32::from(is_allowed(row, at)) << (at - first)).sum()
    };
    let allowed = (0..70).map(|row| [0, 32, 64].map(|first| word(row, first)).to_vec()).collect();
    let guide = Guide::new(allowed, 0, 16384, &Stop::default()).unwrap();
    let replicas = (0..4).flat_map(|seed| Approximator::new(70).seed(seed).pilot(&guide).unwrap());
    let mean = mean_of(replicas.map(f64::exp));
    assert!(count > 10 && mean.replicas == 128 && mean.error < Some(0.02), "{count} {mean:?}");
    assert_eq!(mean.agrees_with(count as u128), Some(true), "{count} {mean:?}");
}

/// The quick part of scripts/check_approximations.py, with limits for its fewer runs.
#[test]
fn error_bars_are_as_wide_as_the_errors() {
    let deviation = |seed: u64| {
        let (n, percent) = [(12, 0), (14, 10), (16, 35), (18, 50)][seed as usize % 4];
        let board = blocked(n, percent, seed);
        let approximation = Approximator::of(board.clone()).error(1.0).seed(seed).run().unwrap();
        approximation.excess_of(count(&board)).unwrap() / approximation.error.unwrap()
    };
    let deviations: Vec<f64> = (0..64).map(deviation).collect();
    let mean = deviations.iter().sum::<f64>() / 64.0;
    let spread = (deviations.iter().map(|deviation| (deviation - mean).powi(2)).sum::<f64>() / 63.0).sqrt();
    assert!(mean.abs() < 0.4 && (0.75..1.25).contains(&spread), "{mean} {spread}");
}

#[test]
fn a_tight_board_is_searched_in_full() {
    let mut solvable = 0;
    for seed in 0..20 {
        let board = blocked(24, 71, seed);
        let (count, approximation) =
            (count(&board), Approximator::of(board).error(1.0).seed(1).run().unwrap());
        assert_eq!(
            [count, count + 1].map(|count| approximation.agrees_with(count) == Some(true)),
            [true, false]
        );
        solvable += u32::from(count > 0);
    }
    assert!((5..20).contains(&solvable));
}

#[test]
fn few_replicas_give_no_error_bar_and_no_verdict() {
    let of = |replicas| mean_of([1980.0, 2020.0].into_iter().cycle().take(replicas));
    assert_eq!(of(9).to_string(), "2e3, with no error bar");
    assert_eq!(of(10).to_string(), "2.000e3 ± 0.33%");
    assert_eq!(of(99).agrees_with(5), None);
    // The standard error is just over 2.
    assert_eq!(
        [1989, 1990, 2010, 2011].map(|count| of(100).agrees_with(count)),
        [false, true, true, false].map(Some)
    );

    let nothing = mean_of([0.0; 100]);
    assert_eq!(nothing.to_string(), "no solution was seen");
    assert_eq!([0, 1].map(|count| nothing.agrees_with(count)), [Some(true), None]);
    assert_eq!(mean_of([0.0, 0.0, 0.0, 80.0]).to_string(), "2e1, with no error bar");
}

#[test]
fn only_the_digits_that_the_error_supports_are_shown_and_one_more() {
    let shown =
        |log10, error| Approximation { log10: Some(log10), error: Some(error), ..mean_of([]) }.to_string();
    assert_eq!(shown(2.890_46e19_f64.log10(), 0.000_27), "2.8905e19 ± 0.027%");
    assert_eq!(shown(2158.0 + 1.034_f64.log10(), 0.07), "1.03e2158 ± 7.0%");
    assert_eq!(shown(9.9996_f64.log10(), 0.000_999_9), "1.0000e1 ± 0.10%");
    assert_eq!(shown(0.42_f64.log10(), 0.31), "4e-1 ± 31%");
}

/// A board as small as this is listed, so the test calls the way that larger ones take.
#[test]
fn replicas_draw_every_solution_about_equally_often() {
    for (n, solutions) in [(10, 724.0), (11, 2680.0_f64)] {
        let sampler = Approximator::new(n).seed(1);
        let guide = sampler.guide(0, 256).unwrap();
        let highest = sampler.pilot(&guide).unwrap().into_iter().fold(0.0, f64::max);
        let (mut times, mut draws) = (HashMap::<_, f64>::new(), 0.0);
        let take = |drawn: &[crate::Solution]| {
            drawn.iter().for_each(|solution| *times.entry(solution.columns().to_vec()).or_default() += 1.0);
            draws += drawn.len() as f64;
            Ok::<_, Error>(if draws < 20_000.0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        };
        sampler.seed(2).draw(&guide, highest, Rng::with_seed(3), take).unwrap();
        let chi_squared = times.values().map(|times| times * times).sum::<f64>() * solutions / draws - draws;
        assert!((chi_squared - solutions).abs() < 3.5 * (2.0 * solutions).sqrt(), "{n}: {chi_squared}");
    }
}

#[test]
fn what_is_out_of_range_or_cancelled_is_an_error() {
    assert!(matches!(Approximator::new(1001).run(), Err(Error::SizeTooLarge { .. })));
    assert!(matches!(Approximator::new(u32::MAX).random_solution(), Err(Error::SizeTooLarge { .. })));
    for error in [0.0, -1.0, 2.0, f64::NAN] {
        assert!(matches!(Approximator::new(8).error(error).run(), Err(Error::Invalid(_))));
    }
    let cancel = Cancel::new();
    cancel.cancel();
    assert!(matches!(Approximator::new(8).cancel_with(&cancel).run(), Err(Error::Cancelled)));
    assert!(matches!(Approximator::new(8).cancel_with(&cancel).random_solution(), Err(Error::Cancelled)));
}
