use crate::common::{Folder, Ran, cases, run};
use serde_json::json;

#[test]
fn sizes_and_ranges_print_in_every_format() {
    assert_eq!(run("8 4..6 9-10,1 -q").ok(), "92\n2\n10\n4\n352\n724\n1\n");
    let text = run("count 15..16 -t 2");
    assert_eq!(text.err, "", "a log gets no progress");
    let text = text.ok();
    let words = |line: usize| text.lines().nth(line).unwrap().split_whitespace().take(5).collect::<Vec<_>>();
    assert_eq!(
        [words(0), words(2)],
        [["N", "solutions", "OEIS", "engine", "threads"], ["16", "14,772,512", "match", "split", "2"]]
    );
    assert!(run("8 --format csv").ok().starts_with(
        "n,solutions,published,source,check,engine,simd,threads,seconds\n8,92,92,oeis,match,search,"
    ));
    assert!(run("8 --format markdown").ok().contains("|\n|---:|----------:|----------|"));
}

#[test]
fn json_has_the_documented_fields() {
    let mut result =
        run("8 -t 3 --simd portable --unique --by-column --cross-check --format json").json()["results"][0]
            .take();
    assert!(result["seconds"].take().as_f64().unwrap() > 0.0);
    let expected = json!({
        "n": 8, "solutions": "92", "published": "92", "source": "oeis", "check": "match", "engine": "search",
        "simd": "portable", "threads": 3, "seconds": null, "unique": "12", "half_turn": "4", "quarter_turn": "0",
        "cross_check": {"engine": "split", "solutions": "92"}, "by_column": ["4", "8", "16", "18", "18", "16", "8", "4"],
    });
    assert_eq!(result, expected);

    let given = &run("8 --queens b4,d5 --format json").json()["results"][0];
    assert_eq!(
        [&given["solutions"], &given["check"], &given["published"], &given["source"]],
        [&json!("2"), &json!("unpublished"), &json!(null), &json!(null)]
    );
}

#[test]
fn an_estimate_counts_nothing_and_grows_with_n() {
    for engine in ["search", "split"] {
        let results =
            run(&format!("0 2 12 17 -e {engine} --estimate --format json")).json()["results"].take();
        assert!(results[3]["estimated_seconds"].as_f64() > results[2]["estimated_seconds"].as_f64());
        assert!(results[3]["estimated_bytes"].as_u64() > Some(0) && results[3]["solutions"].is_null());
    }
}

#[test]
fn bad_input_gets_one_line_and_exit_2() {
    let lacking = if cfg!(target_arch = "aarch64") { "8 --simd avx2" } else { "8 --simd neon" };
    for (arguments, cause) in [
        ("33", "N runs from 0 to 32"),
        ("-1", "not a size"),
        ("8.5", "not a size"),
        ("18..4", "write 4..18"),
        ("", "not a size"),
        ("123456789012345678901234567890", "too large"),
        ("\u{1b}[2J", "not a size"),
        ("count", "SIZES"),
        ("8 -t 0", "from 1 to 4096"),
        ("8 -t 1000000", "from 1 to 4096"),
        (lacking, "this CPU has no"),
        ("8 --thread 2", "--threads"),
        ("8 --zap", "'--zap' found; 'nqueens count --help' lists the options\n"),
        ("solve 8 --zap", "'--zap' found; 'nqueens solve --help' lists the options\n"),
        ("--threads 2 solve 8", "'solve' is a command, so it comes first"),
        ("8 -e split --depth 2", "needs the search engine"),
        ("8 --unique --queens a1", "needs an empty board"),
        ("8 --queens i9", "i9 is off the board"),
        ("8 --queens 44", "not a square"),
        ("8 --queens a1 --blocked a1", "a1 is blocked and has a queen"),
        ("--board missing.txt", "missing.txt"),
        ("--board .", if cfg!(unix) { "error: .: Is a directory" } else { "error: .: " }),
        ("8 9 --board b", "one size"),
        ("8 -q --format json", "cannot be used with"),
    ] {
        run(arguments).refused(cause);
    }
}

#[test]
fn threads_follow_the_environment_and_may_be_refused() {
    let with = |name, value, arguments| {
        Ran::from(Folder::new().command(arguments).env(name, value).output().unwrap())
    };
    assert_eq!(with("RAYON_NUM_THREADS", "3", "8 --format json").json()["results"][0]["threads"], 3);
    with("RAYON_NUM_THREADS", "3", "info").says(0, "3 (RAYON_NUM_THREADS says so)");
    with("RAYON_NUM_THREADS", "1000000", "8").refused("RAYON_NUM_THREADS");
    // No system has room for such a stack.
    with("RUST_MIN_STACK", "1000000000000000000", "8 -t 2").refused("refused to start 2 thread");
}

#[test]
#[cfg(target_os = "linux")]
fn affinity_and_memory_limits_are_respected() {
    let one_cpu = "cpu=$(sed -n 's/^Cpus_allowed_list:\\s*\\([0-9]*\\).*/\\1/p' /proc/self/status); taskset -c $cpu nqueens info";
    let info = Folder::new().shell(one_cpu).says(0, "threads       1 (");
    assert!(info.out.contains("CPU affinity allows 1") || info.out.contains(" 1 logical"));
    Folder::new().shell("ulimit -v 900000; MALLOC_ARENA_MAX=1 nqueens 24 -t 32").refused("would fit");
}

#[test]
#[cfg(unix)]
fn arguments_have_a_limit() {
    run(&"1,".repeat(40_000)).refused("the limit is 65536 bytes");
    run(&format!("8 --queens {}", "a1,".repeat(40_000))).refused("the limit is 65536 bytes");
}

#[test]
fn what_quiet_leaves_out_gets_a_note() {
    for option in ["--unique", "--by-column"] {
        assert_eq!(run(&format!("8 -q {option}")).says(0, "note: -q prints only").out, "92\n");
    }
}

#[test]
fn attacking_queens_count_zero_with_a_note() {
    let ran = run("8 --queens a1,h8 -q").says(0, "h8 and a1 attack each other");
    assert_eq!(ran.out, "0\n");
}

#[test]
#[cfg(unix)]
fn a_long_count_says_so_carries_on_and_stops_at_a_signal() {
    use crate::common::{signal, wait_for};
    for (arguments, name, status) in [("4 26 -q", "INT", 130), ("4 26 -q -e search", "TERM", 143)] {
        let mut child = Folder::new()
            .command(&format!("{arguments} -t 2 --progress always"))
            .current_dir(".")
            .spawn()
            .unwrap();
        assert!(wait_for(&mut child, "N = 26 will take an estimated").contains("carrying on"));
        assert!(!wait_for(&mut child, "ETA").contains('\u{1b}'));
        assert_eq!(signal(child, name).says(status, "interrupted").out, "2\n");
    }
}

#[test]
#[cfg(unix)]
fn verify_says_so_too() {
    let folder = Folder::new();
    let mut child = folder.command("verify 26 -t 1").spawn().unwrap();
    let note = crate::common::wait_for(&mut child, "N = 26 will take an estimated");
    crate::common::signal(child, "TERM").says(143, "interrupted");
    assert!(note.contains("`-e split` is far faster") && note.contains("`nqueens approx`"), "{note}");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for (arguments, status) in [
        ("4..12", 0),
        ("solve 14 --all", 0),
        ("info", 0),
        ("completions bash", 0),
        ("man", 0),
        ("--help", 0),
        ("verify 8", 141),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let ran = Ran::from(Folder::new().command(arguments).stdout(closed).output().unwrap());
        assert_eq!((ran.status, &*ran.err), (Some(status), ""), "{arguments}");
    }
}

#[test]
fn completions_and_man_pages_come_from_the_arguments() {
    run("completions zsh").says(0, "--cross-check");
    run("man").says(0, r"\-\-checkpoint");
    let folder = Folder::new();
    folder.run("man .").ok();
    assert!(folder.read("nqueens-bench.1").contains(r"\-\-baseline"));
}

#[test]
fn boards_as_people_keep_them_get_the_right_count() {
    for [file, _, count] in
        cases(include_str!("../cases/boards.tsv")).filter(|[_, command, _]| *command == "count")
    {
        assert_eq!(
            Folder::with_case(&format!("boards/{file}")).run("-q --board case").ok().trim(),
            count,
            "{file}"
        );
    }
}
