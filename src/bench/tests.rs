use super::*;
use crate::cancel::{Stop, Stoppable};
use crate::engine::{Group, Outcome, Plan};
use crate::{Cancel, Engine, Error, Simd};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// A search that, once it has counted `right_until` pieces, adds `errors[i]` to piece `i`.
struct Faulty {
    plan: Box<dyn Plan>,
    errors: Vec<i128>,
    right_until: usize,
    counted: AtomicUsize,
}

fn faulty(plan: Box<dyn Plan>, passes: usize, errors: &[i128]) -> Box<dyn Plan> {
    Box::new(Faulty {
        right_until: passes * plan.pieces() as usize,
        plan,
        errors: errors.to_vec(),
        counted: AtomicUsize::new(0),
    })
}

impl Plan for Faulty {
    fn pieces(&self) -> u64 {
        self.plan.pieces()
    }

    fn open(&self, _group: usize) -> Box<dyn Group + '_> {
        Box::new(self)
    }
}

impl Group for &Faulty {
    fn outcome(&self, piece: u64, stop: &Stop) -> Stoppable<Outcome> {
        let error =
            self.errors.get(piece as usize).filter(|_| self.counted.load(Relaxed) >= self.right_until);
        self.counted.fetch_add(1, Relaxed);
        let right = self.plan.open(0).outcome(piece, stop)?.subtotal;
        Ok(Outcome::of(right.wrapping_add_signed(error.copied().unwrap_or(0))))
    }
}

fn signature(n: u32, engine: Engine, simd: Simd) -> u64 {
    let mut workload = Workload::new(n, engine, simd).unwrap();
    workload.sample(Duration::ZERO, &Cancel::new()).unwrap();
    workload.signature().unwrap()
}

#[test]
fn the_signature_is_the_same_on_every_path_and_thread_count() {
    for threads in [1, 3, 64] {
        let pool = crate::machine::thread_pool(threads).unwrap();
        for simd in Simd::available() {
            let both = || [signature(13, Engine::Search, simd), signature(15, Engine::Split, simd)];
            assert_eq!(pool.install(both), [0x3057ccd68c37d565, 0x89bf4532e80bb0bf], "{simd}, {threads}");
        }
    }
}

#[test]
fn the_default_workloads_are_pinned() {
    let signatures = [signature(17, Engine::Search, Simd::Auto), signature(19, Engine::Split, Simd::Auto)];
    assert_eq!((Workload::VERSION, signatures), (1, [0x50e40e08b5bdf5a5, 0x8c7c99db966247ac]));
}

#[test]
fn a_wrong_piece_fails_the_benchmark_even_if_another_makes_up_for_it() {
    for (errors, cause) in [(&[0, 1][..], "OEIS A000170 has 14200"), (&[1, -1], "signature")] {
        let mut workload = Workload::new(12, Engine::Search, Simd::Auto).unwrap();
        workload.plan = faulty(workload.plan, 1, errors);
        workload.sample(Duration::ZERO, &Cancel::new()).unwrap();
        let error = workload.sample(Duration::ZERO, &Cancel::new()).unwrap_err();
        assert!(matches!(error, Error::Mismatch { .. }) && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_wrong_piece_of_known_work_is_named() {
    let (cancel, mut right) = (Cancel::new(), 0);
    let mut work = KnownWork::new(10, Engine::Search, Simd::Auto, &cancel).unwrap();
    work.plan = faulty(work.plan, 1, &[0, 0, 0, 1]);
    work.recount(&cancel, || ()).unwrap();
    let fault = work.recount(&cancel, || right += 1).unwrap_err().to_string();
    assert!(right == 3 && fault.contains("N = 10") && fault.contains("piece 3 of search"), "{fault}");
}

#[test]
fn the_simulation_makes_pieces_wait_for_their_set_up() {
    let seconds = |times: &[u64]| times.iter().map(|&time| Duration::from_secs(time)).collect();
    let recording = Recording {
        solutions: 0,
        engine: Engine::Split,
        serial: Duration::from_secs(1),
        tasks: vec![[seconds(&[4, 1]), seconds(&[3, 3, 2]), seconds(&[1])]],
    };
    assert_eq!([1, 2, 8].map(|threads| recording.replay(threads).as_secs()), [15, 11, 9]);
}

#[test]
fn the_end_of_one_simulated_pass_is_filled_by_the_start_of_the_next() {
    // Three pieces on two threads would leave one of them idle for half of each pass.
    let pieces = vec![Duration::from_millis(1); 3];
    let tasks = vec![[Vec::new(), pieces, Vec::new()]];
    let recording = Recording { solutions: 0, engine: Engine::Search, serial: Duration::ZERO, tasks };
    assert!((1500..1510).contains(&recording.replay(2).as_micros()), "{:?}", recording.replay(2));
}

#[test]
fn a_simulation_has_the_pieces_of_the_benchmark_on_any_number_of_threads() {
    for engine in [Engine::Search, Engine::Split] {
        let pieces = Workload::new(13, engine, Simd::Auto).unwrap().plan.pieces() as usize;
        let recorded =
            |threads| Recording::new(13, engine, Simd::Auto, threads, &Cancel::new()).unwrap().pieces();
        assert_eq!([1, 256].map(recorded), [pieces; 2]);
    }
}
