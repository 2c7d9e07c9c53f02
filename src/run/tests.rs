use super::progress::Meter;
use super::schedule::Footprint;
use super::*;
use crate::engine::{Outcome, Problem, Route};
use crate::{Cancel, Counter, Engine, Error, Simd};
use std::sync::Mutex;
use std::time::Duration;

#[test]
fn each_kind_of_wrong_count_is_a_mismatch() {
    let good = Counter::new(12).unique(true).cross_check(true).run().unwrap();
    let unique = good.unique.unwrap();
    let with = |unique| Report { unique: Some(unique), ..good.clone() };
    let unpublished =
        |solutions| Report { n: 33, solutions, published: None, cross_check: None, ..good.clone() };
    for (report, message) in [
        (Report { solutions: 14_201, ..good.clone() }, "counted 14201, but OEIS A000170 has 14200"),
        (
            Report { cross_check: Some(CrossCheck { engine: Engine::Split, solutions: 7 }), ..good.clone() },
            "the split engine has 7",
        ),
        (with(Unique { half_turn: 81, ..unique }), "A032522 has 80"),
        (with(Unique { quarter_turn: 9, ..unique }), "A033148 has 8"),
        (with(Unique { solutions: 1, ..unique }), "A002562 has 1787"),
        (unpublished(14_204), "symmetry allows has 14200"),
    ] {
        let error = report.check().unwrap_err();
        assert!(matches!(error, Error::Mismatch { .. }) && error.to_string().contains(message), "{error}");
    }
    unpublished(14_200).check().unwrap();
}

#[test]
fn a_resumed_meter_adds_earlier_time_but_keeps_its_own_pace() {
    let meter = Meter::start((Duration::from_secs(1000), 60.0), 40.0);
    let progress = meter.at(Stage::Count, Duration::from_secs(10), 0.25);
    assert!((progress.fraction - 0.7).abs() < 1e-9);
    assert_eq!((progress.elapsed.as_secs(), progress.remaining), (1010, Some(Duration::from_secs(30))));
    assert_eq!(meter.now(Stage::Count).remaining, None);
    meter.add(20.0);
    assert!((meter.now(Stage::Count).fraction - 0.8).abs() < 1e-9);
}

#[test]
fn the_estimate_is_the_first_eta_and_gives_way_to_the_pace() {
    let mut meter = Meter::start((Duration::ZERO, 0.0), 1.0);
    meter.expected = Some(Duration::from_secs(1000));
    let eta = |seconds, done| {
        meter.at(Stage::Count, Duration::from_secs(seconds), done).remaining.unwrap().as_secs_f64()
    };
    assert!((eta(0, 0.0) - 1000.0).abs() < 1.0 && (eta(1000, 0.5) - 1000.0).abs() < 10.0);
}

#[test]
fn a_count_that_cannot_fit_says_how_many_threads_would() {
    let plan = Problem::split(crate::Board::new(24).unwrap()).plan(Simd::Auto, Route::Fastest).unwrap();
    let footprint = Footprint { plan: &*plan, groups: plan.groups().len(), pieces: plan.pieces() };
    let fitting = |room| match footprint.check(64, room) {
        Err(Error::OutOfMemory { threads_that_fit, .. }) => threads_that_fit,
        other => other.map(|()| 64).unwrap(),
    };
    let of = |memory| crate::machine::Room { memory, address_space: u64::MAX };
    let [one, nine, all] = [1, 9, 64].map(|threads| footprint.bytes(threads));
    assert_eq!([1000, one, nine, all, u64::MAX].map(of).map(fitting), [0, 1, 9, 64, 64]);

    // Each of the 55 threads fewer would leave the address space of its stack, and 12 MiB are kept spare.
    let limited = |address_space| crate::machine::Room { address_space, ..of(all) };
    let just_enough = nine - ((55 - 12) << 20);
    assert_eq!([just_enough - 1, just_enough].map(limited).map(fitting), [8, 9]);
}

#[test]
fn set_up_always_comes_before_its_pieces() {
    for (groups, threads) in [(0, 1), (1, 64), (5, 1), (5, 3), (5, 256)] {
        let order: Vec<_> = phases(groups, threads).collect();
        let place = |task| order.iter().position(|&other| other == task).unwrap();
        assert_eq!(order.len(), 2 * groups);
        assert!((0..groups).all(|group| place((Phase::Prepare, group)) < place((Phase::Count, group))));
    }
}

/// Wants a third of the pieces, has a third done, and fails on request.
struct Thirds {
    recorded: Mutex<Vec<(u64, u128)>>,
    fails: bool,
}

impl Ledger for Thirds {
    fn state(&self, piece: u64) -> PieceState {
        match piece % 3 {
            0 => PieceState::Wanted,
            1 => PieceState::Done(Outcome::of(1 << 70)),
            _ => PieceState::Elsewhere,
        }
    }

    fn record(&self, piece: u64, &Outcome { subtotal, .. }: &Outcome) -> Result<(), Error> {
        self.recorded.lock().unwrap().push((piece, subtotal));
        if self.fails { Err(Error::Invalid("full".to_owned())) } else { Ok(()) }
    }
}

#[test]
fn the_driver_counts_each_wanted_piece_once_and_sums_past_64_bits() {
    let plan = Problem::split(crate::Board::new(15).unwrap()).plan(Simd::Auto, Route::Fastest).unwrap();
    let subtotals = crate::engine::testing::subtotals(&*plan);
    let wanted: Vec<(u64, u128)> = (0..).zip(subtotals.iter().copied()).step_by(3).collect();
    let done = (subtotals.len() as u128 + 1) / 3;
    for threads in [1, 5, 64] {
        let run = |ledger: &Thirds| {
            crate::machine::thread_pool(threads)
                .unwrap()
                .install(|| Driver::new(&*plan, ledger, &Cancel::new())?.sum())
        };
        let ledger = Thirds { recorded: Mutex::default(), fails: false };
        assert_eq!(
            run(&ledger).unwrap().subtotal,
            (done << 70) + wanted.iter().map(|(_, subtotal)| subtotal).sum::<u128>()
        );
        let mut recorded = ledger.recorded.into_inner().unwrap();
        recorded.sort_unstable();
        assert_eq!(recorded, wanted);
        assert_eq!(run(&Thirds { recorded: Mutex::default(), fails: true }).unwrap_err().to_string(), "full");
    }
}
