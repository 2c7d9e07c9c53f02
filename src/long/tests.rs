use super::format::Record;
use super::reader::Reader;
use super::*;
use crate::cancel::{Stop, Stoppable};
use crate::controls::Controls;
use crate::engine::split::Cut;
use crate::engine::{Detail, Group, Outcome, Pieces, Plan, Problem};
use crate::run::{Ledger, PieceState};
use crate::{Board, Counter, Engine, Error, Notice};
use proptest::prelude::*;
use std::path::{Path, PathBuf};
use std::time::Duration;

fn total(subtotal: u128) -> Outcome {
    Outcome { subtotal, eighths: Vec::new() }
}

fn header() -> Header {
    Header::new(Problem::split(crate::Board::new(9).unwrap()), Shard::WHOLE).unwrap()
}

/// Counts what the file lacks. Returns how many records it had, and whether any line was damaged.
fn resume(path: &Path) -> Result<(usize, bool), Error> {
    let mut found = (0, false);
    let counter = Counter::new(9).engine(Engine::Split).checkpoint(path).on_notice(|notice| match notice {
        Notice::Resuming { pieces } => found.0 = pieces as usize,
        Notice::Damaged(_) => found.1 = true,
        _ => {}
    });
    assert_eq!(counter.run()?.solutions, 352);
    Ok(found)
}

/// The header, the records and the damaged lines.
fn read(bytes: &[u8]) -> Result<(Header, Vec<Record>, Vec<usize>), Error> {
    let (mut reader, mut records) = (Reader::new(Path::new("f"), bytes)?, Vec::new());
    reader.records(&Stop::default(), |record| {
        records.push(record);
        Ok(())
    })?;
    Ok((reader.header, records, reader.damaged_lines))
}

/// A finished checkpoint: its folder, its path and its bytes.
fn finished() -> (tempfile::TempDir, PathBuf, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("9.ckpt");
    assert_eq!(resume(&path).unwrap(), (0, false));
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1, "no draft is left behind");
    let bytes = std::fs::read(&path).unwrap();
    (folder, path, bytes)
}

#[test]
fn a_file_cut_at_any_byte_resumes_from_its_last_whole_record() {
    let (_folder, path, bytes) = finished();
    for cut in header().line().len() - 1..=bytes.len() {
        std::fs::write(&path, &bytes[..cut]).unwrap();
        let whole_lines = bytes[..bytes.len().min(cut + 1)].iter().filter(|&&byte| byte == b'\n').count();
        let torn = bytes[cut - 1] != b'\n' && bytes[cut] != b'\n';
        assert_eq!(resume(&path).unwrap(), (whole_lines - 1, torn), "cut at {cut}");
        assert_eq!(resume(&path).unwrap(), (header().pieces as usize, false));
    }
}

#[test]
fn any_flipped_bit_is_caught() {
    let (_folder, path, bytes) = finished();
    for bit in 0..8 * bytes.len() {
        let mut damaged = bytes.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        std::fs::write(&path, &damaged).unwrap();
        if bit / 8 < header().line().len() {
            assert!(resume(&path).is_err(), "bit {bit}");
            assert_eq!(std::fs::read(&path).unwrap(), damaged);
        } else {
            let (records, reported) = resume(&path).unwrap();
            assert!(reported && (1..=2).contains(&(header().pieces as usize - records)), "bit {bit}");
        }
    }
}

#[test]
fn an_editor_does_no_harm() {
    let (_folder, path, bytes) = finished();
    let text = String::from_utf8(bytes).unwrap();
    for (start, end) in [("\u{feff}", "\r\n"), ("", "\r"), ("\n \n", " \n")] {
        let edited = format!("{start}{}{end}", text.lines().take(4).collect::<Vec<_>>().join(end));
        std::fs::write(&path, &edited).unwrap();
        assert_eq!(resume(&path).unwrap(), (3, false));
        assert_eq!(resume(&path).unwrap(), (header().pieces as usize, false));
        assert!(std::fs::read_to_string(&path).unwrap().starts_with(&edited));
    }
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let wide: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect();
        std::fs::write(&path, &wide).unwrap();
        assert_eq!(merge([&path]).unwrap().solutions, 352);
        assert!(resume(&path).unwrap_err().to_string().contains("in UTF-16"));
        assert_eq!(std::fs::read(&path).unwrap(), wide);
    }
}

#[test]
fn what_cannot_be_trusted_is_refused_and_left_alone() {
    let (_folder, path, bytes) = finished();
    let text = String::from_utf8(bytes).unwrap();
    let line = |piece, subtotal| {
        Record { piece, outcome: total(subtotal), elapsed: Duration::ZERO }.line(header().seal())
    };
    let sharded = Header { shard: Shard::new(1, 2).unwrap(), ..header() };
    let stray = Record { piece: 1, outcome: total(0), elapsed: Duration::ZERO }.line(sharded.seal());
    for (contents, cause) in [
        (String::new(), "not a checkpoint"),
        (text.replacen(" 2 ", " 3 ", 1), "newer"),
        (text.replacen("n=9", "n=8", 1), "header is damaged"),
        (text.repeat(2), "a second checkpoint starts here"),
        (format!("{text}\u{feff}{}", sharded.line()), "a second checkpoint starts here"),
        (format!("{text}3 12{}", sharded.line()), "a second checkpoint starts here"),
        (text.replace('n', "n\0"), "save the file as UTF-8"),
        (text.clone() + &line(0, 999), "piece 0 has two values"),
        (text.clone() + &line(header().pieces, 0), "is not one of shard"),
        (Header { pieces: 5, ..header() }.line(), "the header gives 5 pieces"),
        (
            Header::new(Problem::split(crate::Board::new(32).unwrap()), Shard::WHOLE).unwrap().line(),
            "n=32, not n=9",
        ),
        (header().line() + &"x\n".repeat(1 << 20) + "x", "too much"),
    ] {
        std::fs::write(&path, &contents).unwrap();
        let error = resume(&path).unwrap_err().to_string();
        assert!(error.contains(cause), "{cause}: {error}");
        assert!(std::fs::read_to_string(&path).unwrap() == contents);
    }
    std::fs::write(&path, sharded.line() + &stray).unwrap();
    assert!(merge([&path]).unwrap_err().to_string().contains("piece 1 is not one of shard 1/2"));
}

#[test]
#[cfg(unix)]
fn a_file_past_the_limit_is_refused_at_once() {
    let (_folder, path, _) = finished();
    let file = std::fs::File::create(&path).unwrap();
    for (bytes, cause) in [(64 << 30, "not a checkpoint"), ((64 << 30) + 1, "at most 64 GiB")] {
        file.set_len(bytes).unwrap();
        assert!(resume(&path).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn damage_is_reported_by_line() {
    let absurd = Record { piece: 0, outcome: total(1 << 96), elapsed: Duration::ZERO }.line(header().seal());
    let foreign = Record { piece: 0, outcome: total(1), elapsed: Duration::ZERO }
        .line(Header { pieces: 1, ..header() }.seal());
    let report = |body: String| {
        let lines = read((header().line() + &body).as_bytes()).unwrap().2;
        crate::Damage { path: "f".into(), lines }.to_string()
    };
    assert_eq!(report(format!("{absurd}\n{foreign}")), "f: damaged or cut-off record on line 2, 4");
    assert!(report("x\n".repeat(10)).ends_with("10, 11"));
    assert!(report("x\n".repeat(13)).ends_with("10, 11 and 3 more"));
}

#[test]
fn elapsed_time_carries_over() {
    let (_folder, path, _) = finished();
    let day = Duration::from_secs(86_400);
    std::fs::write(
        &path,
        header().line() + &Record { piece: 0, outcome: total(0), elapsed: day }.line(header().seal()),
    )
    .unwrap();
    assert!(Counter::new(9).checkpoint(&path).run().unwrap().elapsed > day);
    let records = read(&std::fs::read(&path).unwrap()).unwrap().1;
    assert!(records.len() > 1 && records.iter().all(|record| record.elapsed >= day));

    let twice = [path.clone(), path];
    assert!((day..2 * day).contains(&Recorded::gather(&twice).unwrap().earlier()));
}

#[test]
fn gathering_finds_gaps_repeats_and_conflicts() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, index, records: &[(u64, u128)]| {
        let header = Header { shard: Shard::new(index, 3).unwrap(), ..header() };
        let line = |&(piece, subtotal)| {
            Record { piece, outcome: total(subtotal), elapsed: Duration::from_secs(1) }.line(header.seal())
        };
        std::fs::write(
            folder.path().join(name),
            header.line() + &records.iter().map(line).collect::<String>(),
        )
        .unwrap();
        folder.path().join(name)
    };
    let first = file("first", 1, &[(0, 5), (3, 6), (6, 5), (9, 5), (12, 5)]);
    let paths = [first.clone(), file("second", 2, &[(1, 5)]), file("again", 1, &[(3, 6)])];
    let gathered = Recorded::gather(&paths).unwrap();
    assert_eq!((header().pieces - gathered.entries.len() as u64, gathered.earlier().as_secs()), (9, 2));
    assert_eq!([3, 4].map(|piece| gathered.state(piece)), [PieceState::Done(total(6)), PieceState::Wanted]);

    let error = Recorded::gather(&[first, file("wrong", 1, &[(3, 7)])]).err().unwrap().to_string();
    assert!(
        error.contains("piece 3 has two values: 6 in") && error.contains("first") && error.contains("wrong")
    );
}

#[test]
fn a_resume_removes_nothing_but_a_torn_record_at_the_end() {
    let (_folder, path, bytes) = finished();
    let text = String::from_utf8(bytes).unwrap().replacen('\n', "\ndamaged\r\n12 3\n", 1);
    let long = "x".repeat(4096) + "12";
    let torn = ["1", "12 ", "12 345 6 0123abc"].map(|tail| (tail, String::new()));
    let others =
        ["my note", "12 345 6 0123abcd", "12  3", " 12", &long].map(|tail| (tail, format!("{tail}\n")));
    for (tail, left) in torn.into_iter().chain(others) {
        std::fs::write(&path, text.clone() + tail).unwrap();
        assert_eq!(resume(&path).unwrap(), (header().pieces as usize, true));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text.clone() + &left);
    }
}

/// Says that a board with 92 solutions has 93.
struct WrongCells;

impl Plan for WrongCells {
    fn pieces(&self) -> u64 {
        0
    }

    fn open(&self, _group: usize) -> Box<dyn Group + '_> {
        unreachable!("only its cells are used")
    }

    fn sample_board(&self, _: u64, _: &mut fastrand::Rng, _: &Stop) -> Stoppable<Option<(Board, u128)>> {
        Ok(Some((Board::new(8).unwrap(), 93)))
    }
}

#[test]
fn an_audit_notices_when_the_engines_disagree_on_a_cell() {
    let mut audit = Audit::default();
    audit.check_cells(&WrongCells, &[3, 5], &Controls::default(), &mut fastrand::Rng::with_seed(0)).unwrap();
    assert_eq!(audit.cells, 2);
    assert_eq!(audit.findings, [3, 5].map(|piece| Finding::WrongCell { piece, split: 93, search: 92 }));
}

proptest! {
    #![proptest_config(crate::seeded::config())]

    #[test]
    fn checkpoints_round_trip(n in 0..=32usize, mask: u64, depth: u32, kind in 0..6usize, piece: u32, count in 1..9u32, subtotal in 0..1u128 << 96, millis: u64) {
        let board = Board::with_blocked(n, |row, column| mask >> ((row * n + column) % 64) & 1 == 1);
        let detail = [Detail::Total, Detail::ByColumn, Detail::BySquare][kind % 3];
        let pieces = match kind {
            0 | 1 => Pieces::Prefixes { depth },
            2 => Pieces::Squares,
            _ => Pieces::Bands(Cut::NEWEST),
        };
        let mut header = Header { problem: Problem { board, detail, pieces }, shard: Shard::WHOLE, pieces: 1 << 32 };
        header.shard = Shard::at_turn(u64::from(piece) / header.stretch(count), count);
        let outcome = Outcome { subtotal, eighths: vec![subtotal; header.problem.eighths()] };
        let record = Record { piece: piece.into(), outcome, elapsed: Duration::from_millis(millis) };
        let text = header.line() + &record.line(header.seal());
        prop_assert_eq!(read(text.as_bytes()).unwrap(), (header, vec![record], vec![]));
    }

    /// The noise is of a record's own characters, so that only the checksum can tell.
    #[test]
    fn noise_is_never_taken_for_a_record(subtotal: u64, at: prop::sample::Index, removed in 0..3usize, noise in "[0-9]{1,3}|[0-9a-f ]{0,3}") {
        let record = Record { piece: 1, outcome: total(subtotal.into()), elapsed: Duration::from_secs(1234) };
        let line = record.line(header().seal());
        let (mut noisy, at) = (line.clone(), at.index(line.len() - 2));
        noisy.replace_range(at..at + removed, &noise);
        let (_, records, damaged) = read((header().line() + &noisy).as_bytes()).unwrap();
        let expected = if noisy == line { (vec![record], vec![]) } else { (vec![], vec![2]) };
        prop_assert_eq!((records, damaged), expected);
    }
}
