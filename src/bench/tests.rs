use super::*;
use crate::cancel::{Stop, Stopped};
use crate::engine::{Group, Plan};
use crate::{Cancel, Engine, Error, Simd};
use proptest::prelude::*;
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
    fn count(&self, piece: u64, stop: &Stop) -> Result<u128, Stopped> {
        let error =
            self.errors.get(piece as usize).filter(|_| self.counted.load(Relaxed) >= self.right_until);
        self.counted.fetch_add(1, Relaxed);
        Ok(self.plan.open(0).count(piece, stop)?.wrapping_add_signed(error.copied().unwrap_or(0)))
    }
}

#[test]
fn the_signature_is_the_same_on_every_path_and_thread_count() {
    for (engine, n, signature) in
        [(Engine::Search, 13, "3057ccd68c37d565"), (Engine::Split, 15, "89bf4532e80bb0bf")]
    {
        for (simd, threads) in Simd::available().zip([3, 1, 64]) {
            let mut workload = Workload::new(n, engine, simd).unwrap();
            crate::machine::thread_pool(threads)
                .unwrap()
                .install(|| workload.sample(Duration::ZERO, &Cancel::new()))
                .unwrap();
            assert_eq!(workload.identity().signature, signature);
        }
    }
}

#[test]
fn the_default_workloads_are_pinned() {
    for (engine, name, signature) in
        [(Engine::Search, "search-17", "50e40e08b5bdf5a5"), (Engine::Split, "split-19", "8c7c99db966247ac")]
    {
        let mut workload = Workload::new(Workload::default_size(engine), engine, Simd::Auto).unwrap();
        workload.sample(Duration::ZERO, &Cancel::new()).unwrap();
        let identity = workload.identity();
        assert_eq!((&*identity.name, identity.version, &*identity.signature), (name, 1, signature));
    }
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
fn a_wrong_piece_ends_the_stress_test_and_is_named_with_its_cpu() {
    let (cancel, pool) = (Cancel::new(), crate::machine::thread_pool(2).unwrap());
    let mut work = KnownWork::new(Engine::Search, 10, Simd::Auto, &cancel).unwrap();
    work.plan = faulty(work.plan, 3, &[0, 0, 0, 1]);
    let work = [work];
    let fault = Stress::new(&work, &cancel)
        .run(&pool, &[Some(7), Some(7)], |right| right < 100_000)
        .unwrap_err()
        .to_string();
    assert!(
        fault.starts_with("piece 3 of search at N = 10 came back as") && fault.contains("on CPU 7"),
        "{fault}"
    );
}

fn report(cpu: &str, rows: &[(usize, &[f64])]) -> BenchReport {
    let machine = Machine { cpu: cpu.to_owned(), ..Machine::describe(Simd::Portable) };
    let mut report = BenchReport::new(
        String::new(),
        machine,
        Workload::new(8, Engine::Search, Simd::Auto).unwrap().identity(),
    );
    for (threads, samples) in rows {
        report.add(*threads, samples.to_vec(), 12.0);
    }
    report
}

#[test]
fn statistics_follow_their_definitions() {
    let figures = |report: BenchReport| {
        report
            .results
            .iter()
            .map(|row| [row.seconds, row.spread, row.score, row.speedup, row.efficiency])
            .collect::<Vec<_>>()
    };
    assert_eq!(
        figures(report("", &[(1, &[7.0, 4.0, 6.0]), (8, &[1.0, 2.0, 1.25, 1.75])])),
        [[6.0, 0.5, 2.0, 1.0, 1.0], [1.5, 1.0 / 1.5, 8.0, 4.0, 0.5]]
    );
    assert_eq!(figures(report("", &[(4, &[3.0])])), [[3.0, 0.0, 4.0, 4.0, 1.0]]);
}

#[test]
fn a_baseline_tells_change_from_noise_and_refuses_other_work() {
    let earlier = report("", &[(1, &[1.0, 1.04, 1.02]), (2, &[0.5])]);
    let json = serde_json::to_string(&earlier).unwrap();
    let baseline = Baseline::parse(&json).unwrap();
    let verdict =
        |row| baseline.compare(&report("", &[row]).results[0]).map(|comparison| comparison.to_string());
    assert_eq!(verdict((1, &[1.0, 1.02])).unwrap(), "+1.0% (within noise)");
    assert_eq!(verdict((1, &[0.85, 0.85])).unwrap(), "+20.0% (faster, beyond noise)");
    assert_eq!(verdict((1, &[2.04, 2.04])).unwrap(), "-50.0% (slower, beyond noise)");
    assert!(verdict((2, &[0.1, 0.1])).unwrap().contains("noise unknown"));
    assert_eq!(verdict((3, &[1.0])), None);

    let ours = workload::Identity { signature: "00ff".to_owned(), ..earlier.workload };
    for (from, to, reason) in [
        ("\"version\":1", "\"version\":2", "workload version 2"),
        ("\"n\":8", "\"n\":9", "--size 9"),
        ("\"signature\":\"", "\"signature\":\"ab", "signature 'ab'"),
        ("\"format_version\":1", "\"format_version\":2", "format 2"),
        ("\"seconds\":0.5", "\"seconds\":0", "impossible time"),
    ] {
        let refusal = Baseline::parse(&json.replace(from, to))
            .and_then(|baseline| baseline.check_workload(&ours))
            .unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn a_cpu_name_stays_text_in_the_plot() {
    let svg = speedup_plot(&report("<script>&", &[(1, &[1.0]), (2, &[0.5])])).unwrap();
    assert!(svg.contains("&lt;script&gt;&amp;") && !svg.contains("<script>"));
}

#[test]
fn physical_cores_are_pinned_first() {
    assert_eq!(pinning::physical_first(0..6, |cpu| Some(cpu / 2)), [0, 2, 4, 1, 3, 5]);
    assert_eq!(pinning::physical_first([1, 2, 3].into_iter(), |cpu| Some(cpu / 2)), [1, 2, 3]);
    assert_eq!(pinning::physical_first(0..3, |_| None::<()>), [0, 1, 2]);
}

#[test]
fn the_simulation_makes_pieces_wait_for_their_set_up() {
    let seconds = |times: &[u64]| times.iter().map(|&time| Duration::from_secs(time)).collect();
    let recording = Recording {
        solutions: 0,
        serial: Duration::from_secs(1),
        tasks: vec![[seconds(&[4, 1]), seconds(&[3, 3, 2])]],
    };
    assert_eq!([1, 2, 8].map(|threads| recording.replay(threads).as_secs()), [14, 10, 8]);
}

proptest! {
    #![proptest_config(crate::seeded::config())]

    #[test]
    fn a_baseline_round_trips_and_survives_any_edit(samples in prop::collection::vec(1e-6..1e6, 1..9), at: prop::sample::Index, edit in "[-0-9e.\",:{}\\[\\]]{0,4}") {
        let report = report("", &[(1, &samples)]);
        let mut json = serde_json::to_string(&report).unwrap();
        prop_assert!(Baseline::parse(&json).unwrap().compare(&report.results[0]).unwrap().change.abs() < 1e-9);
        let at = at.index(json.len());
        json.replace_range(at..=at, &edit);
        if let Some(comparison) = Baseline::parse(&json).ok().and_then(|baseline| baseline.compare(&report.results[0])) {
            prop_assert!(comparison.change.is_finite());
        }
    }
}
