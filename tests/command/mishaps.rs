//! What can happen to a long count from outside.

use crate::common::{Folder, signal, wait_for};
use std::fmt::Write;
use std::process::Child;

const COUNT: &str = "20 -e search -t 1 --progress always --checkpoint";

/// Starts a count, after an earlier run. Returns the pieces that it has by now.
fn resumed(folder: &Folder, name: &str) -> (Child, Vec<String>) {
    let start = || {
        let mut child =
            folder.command(&format!("{COUNT} {name}")).env("TMPDIR", folder.path("")).spawn().unwrap();
        while wait_for(&mut child, "ETA").contains("unknown") {}
        child
    };
    signal(start(), "TERM").says(143, "interrupted");
    (start(), pieces(folder, name))
}

/// The whole records, without their times.
fn pieces(folder: &Folder, name: &str) -> Vec<String> {
    let text = folder.read(name);
    let lines = text.split_inclusive('\n').skip(1).filter(|line| line.ends_with('\n'));
    lines.map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" ")).collect()
}

/// A line with `text` among the next ten, which come a second apart. Without one, the count is killed.
fn soon(child: &mut Child, text: &str) -> String {
    (0..10).map(|_| wait_for(child, "")).find(|line| line.contains(text)).unwrap_or_else(|| {
        child.kill().unwrap();
        panic!("it never said {text:?}")
    })
}

fn assert_holds(folder: &Folder, name: &str, before: &[String]) {
    let now = pieces(folder, name);
    assert!(before.len() > 1 && before.iter().all(|piece| now.contains(piece)), "{before:?} {now:?}");
    assert!(!folder.run(&format!("merge {name}")).says(3, "are missing").err.contains("damaged"));
}

#[test]
fn a_checkpoint_that_is_deleted_is_written_again() {
    let folder = Folder::new();
    let (mut child, before) = resumed(&folder, "c");
    std::fs::remove_file(folder.path("c")).unwrap();
    soon(&mut child, "c was removed, so all of it has been written again");
    let rewritten = pieces(&folder, "c").len();
    folder.run(&format!("{COUNT} c")).refused("another process is using");
    while pieces(&folder, "c").len() == rewritten {
        wait_for(&mut child, "ETA");
    }
    signal(child, "TERM").says(143, "interrupted");
    assert_holds(&folder, "c", &before);
}

#[test]
fn a_checkpoint_that_is_replaced_stops_the_count_and_its_work_is_saved() {
    // The third is a second writer, which a file system with local locks would let in.
    for (mishap, left) in [
        ("echo mine > x; mv x d/c", Some("mine\n")),
        ("echo mine > d/c", Some("mine\n")),
        ("echo >> d/c", None),
        ("mv d gone", None),
    ] {
        let folder = Folder::new();
        folder.shell("mkdir d").ok();
        let (mut child, before) = resumed(&folder, "d/c");
        folder.shell(mishap).ok();
        let error = soon(&mut child, "error: d/c: the checkpoint was changed or removed");
        assert_eq!(child.wait().unwrap().code(), Some(2));
        assert_holds(&folder, error.split("is now in ").nth(1).unwrap().split(',').next().unwrap(), &before);
        assert!(left.is_none_or(|left| folder.read("d/c") == left), "{mishap}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn millions_of_records_merge_in_little_memory_or_get_a_clear_error() {
    let folder = Folder::new();
    let mut child = folder.command("24 -e search -t 1 --progress always --checkpoint c").spawn().unwrap();
    wait_for(&mut child, "N = 24");
    signal(child, "TERM");
    let mut text = folder.read("c").lines().next().unwrap().to_owned();
    let header = text.rsplit_once(' ').unwrap().0.to_owned();
    let pieces: u64 = header.rsplit_once("pieces=").unwrap().1.parse().unwrap();
    let seal = crc32fast::hash(header.as_bytes());
    for piece in 0..3_000_000 {
        let (record, mut checksum) =
            (format!("{} 0 0", piece % pieces), crc32fast::Hasher::new_with_initial(seal));
        checksum.update(record.as_bytes());
        write!(text, "\n{record} {:08x}", checksum.finalize()).unwrap();
    }
    folder.write("c", text);
    let (status, verdict) = if pieces > 3_000_000 { (3, "are missing") } else { (1, "counted 0") };
    folder.shell("ulimit -v 200000; nqueens merge c -t 1").says(status, verdict);
    folder.shell("ulimit -v 50000; nqueens merge c -t 1").refused("out of memory after");
}

#[test]
#[cfg(target_os = "linux")]
fn under_a_limit_on_address_space_a_count_ends_well_or_is_refused() {
    let (folder, mut counted) = (Folder::new(), 0);
    for (kibibytes, threads) in [(100_000, 3), (100_000, 64), (300_000, 8), (1_000_000, 32), (2_000_000, 64)]
    {
        for _ in 0..4 {
            let ran = folder.shell(&format!("ulimit -v {kibibytes}; nqueens 17 -q -t {threads}"));
            counted += usize::from(ran.out == "95815104\n");
            assert!(
                ran.out == "95815104\n" || ran.status == Some(2) && ran.err.contains("would fit"),
                "{ran:?}"
            );
        }
    }
    assert!(counted >= 12, "{counted}");
    let solved =
        "nqueens solve 24 >board; ulimit -v 100000; nqueens --board board --by-square -t 3 --checkpoint c -q";
    assert_eq!(folder.shell(solved).ok(), "1\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_reader_that_runs_out_of_memory_gives_an_error() {
    let folder = Folder::new();
    folder.shell("nqueens solve 5000000 >large").ok();
    for backtrace in [0, 1] {
        folder
            .shell(&format!("ulimit -v 150000; RUST_BACKTRACE={backtrace} nqueens check large"))
            .says(2, "out of memory");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_threads_that_a_refusal_offers_do_fit() {
    for (kibibytes, count) in [(400_000, "24 -t 16"), (150_000, "24 -t 8")] {
        let folder = Folder::new();
        let ran = folder.shell(&format!("ulimit -v {kibibytes}; timeout 60 nqueens {count}"));
        let offer = ran.says(2, "would fit").err;
        let threads: u32 = offer.split(' ').rev().nth(3).unwrap().parse().expect(&offer);
        let count = count.rsplit_once(' ').unwrap().0;
        let script = format!("ulimit -v {kibibytes}; exec $0 {count} {threads} --progress always");
        let mut shell = folder.start_here(std::process::Command::new("sh"));
        let mut child = shell.args(["-c", &script, crate::common::PROGRAM]).spawn().unwrap();
        wait_for(&mut child, "ETA");
        signal(child, "TERM").says(143, "interrupted");
    }
}
