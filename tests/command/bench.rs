use crate::common::{Folder, run};

#[test]
fn a_report_is_saved_plotted_and_compared() {
    let folder = Folder::new();
    let text =
        folder.run("bench --size 11 -t 2,1 --runs 1 --simd portable --output a.json --plot a.svg").ok();
    assert!(
        text.contains("nqueens bench --engine search --size 11 --simd portable --threads 1,2 --runs 1\n")
    );
    assert!(folder.read("a.svg").contains("ideal"));
    let report: serde_json::Value = serde_json::from_str(&folder.read("a.json")).unwrap();
    let names = |object: &serde_json::Value| {
        object.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(names(&report["workload"]), "name version n engine signature");
    assert_eq!(names(&report["results"][1]), "threads seconds samples spread score speedup efficiency");
    assert_eq!(
        names(&report["machine"]),
        "cpu physical_cores logical_cores cpu_quota simd system compiler version"
    );

    folder.run("bench --size 12 --baseline a.json").refused("--size 11");
    folder.write("a.json", folder.read("a.json").replace("\"cpu\": \"", "\"cpu\": \"<img> \\u001b[2J|"));
    folder
        .run("bench --size 11 -t 1 --runs 1 --baseline a.json --format markdown")
        .says(0, r"baseline: &lt;img> \\u{1b}\[2J\|")
        .says(0, "% (noise unknown");
}

/// Every later release must read this report.
#[test]
fn a_report_of_format_1_is_a_baseline() {
    let folder = Folder::new();
    folder.write("1.json", include_str!("../fixtures/bench-format-1.json"));
    let csv = folder.run("bench --size 10 -t 1,3 --runs 1 --baseline 1.json --format csv").ok();
    let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap).collect();
    assert!(csv.starts_with("threads,seconds,samples,spread,score,speedup,efficiency,baseline_seconds,"));
    assert_eq!([rows[0][7].is_empty(), rows[1][7].is_empty()], [false, true]);
}

#[test]
fn trouble_is_found_before_the_benchmark_runs() {
    // This size would take days.
    for option in ["--output no/such/folder", "--plot no/such/folder", "--baseline no/such/folder"] {
        run(&format!("bench --size 26 {option}")).refused("no/such/folder");
    }
    run("bench --size 3").refused("no published solutions");
    run("stress --for 10").refused("with its unit");
}

#[test]
#[cfg(unix)]
fn an_interrupted_benchmark_reports_its_finished_rows() {
    use crate::common::{signal, wait_for};
    let folder = Folder::new();
    let mut child = folder
        .command("bench --size 10 -t 1,2,3,4,5,6 --runs 1 --progress always --output a.csv")
        .spawn()
        .unwrap();
    wait_for(&mut child, "1 thread:");
    signal(child, "INT").says(130, "Interrupted: these are the rows that finished");
    assert!((2..7).contains(&folder.read("a.csv").lines().count()));
}

#[test]
fn a_simulation_is_labelled() {
    run("bench --size 14 --simulate 64").says(0, "SIMULATED");
}

#[test]
fn stress_passes_on_a_sound_machine() {
    run("stress --for 1s -t 2").says(0, "on 2 threads, all right");
}
