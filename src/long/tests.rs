use super::format::Record;
use super::reader::Contents;
use super::*;
use crate::cancel::{Stop, Stopped};
use crate::engine::{Group, Plan, Problem};
use crate::run::{Ledger, PieceState};
use crate::{Board, Cancel, Counter, Error, Simd};
use proptest::prelude::*;
use std::path::{Path, PathBuf};
use std::time::Duration;

fn header() -> Header {
    Header::new(Problem::Split { n: 9 }, Shard::WHOLE).unwrap()
}

fn open(path: &Path) -> Result<Checkpoint, Error> {
    Checkpoint::open(path, &header(), |_| Ok(header()))
}

/// Counts what the file lacks. Returns how many records it had, and whether any line was damaged.
fn resume(path: &Path) -> Result<(usize, bool), Error> {
    let checkpoint = open(path)?;
    assert_eq!(Counter::new(9).count(&header().problem, &checkpoint)?.solutions, 352);
    checkpoint.tick()?;
    Ok((checkpoint.recorded.pieces(), checkpoint.damage.is_some()))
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
            assert!(open(&path).is_err(), "bit {bit}");
            assert_eq!(std::fs::read(&path).unwrap(), damaged);
        } else {
            let (records, reported) = resume(&path).unwrap();
            assert!(reported && (1..=2).contains(&(header().pieces as usize - records)), "bit {bit}");
        }
    }
}

#[test]
fn a_windows_editor_does_no_harm() {
    let (_folder, path, bytes) = finished();
    let text = String::from_utf8(bytes).unwrap();
    std::fs::write(&path, format!("\u{feff}{}\r\n", text.lines().take(4).collect::<Vec<_>>().join("\r\n")))
        .unwrap();
    assert_eq!(resume(&path).unwrap(), (3, false));
    assert_eq!(resume(&path).unwrap(), (header().pieces as usize, false));
}

#[test]
fn what_cannot_be_trusted_is_refused_and_left_alone() {
    let (_folder, path, bytes) = finished();
    let text = String::from_utf8(bytes).unwrap();
    let line = |piece, subtotal| Record { piece, subtotal, elapsed: Duration::ZERO }.line(header().seal());
    let sharded = Header { shard: Shard::new(1, 2).unwrap(), ..header() };
    let stray = Record { piece: 1, subtotal: 0, elapsed: Duration::ZERO }.line(sharded.seal());
    for (contents, cause) in [
        (String::new(), "not a checkpoint"),
        (text.replacen(" 1 ", " 2 ", 1), "newer"),
        (text.replacen("n=9", "n=8", 1), "header is damaged"),
        (text.repeat(2), "a second checkpoint starts here"),
        (text.clone() + &line(0, 999), "piece 0 has two values"),
        (text.clone() + &line(header().pieces, 0), "is not one of shard"),
        (sharded.line() + &stray, "piece 1 is not one of shard 1/2"),
        (Header { pieces: 5, ..header() }.line(), "the header gives 5 pieces"),
        (Header::new(Problem::Split { n: 32 }, Shard::WHOLE).unwrap().line(), "n=32, not n=9"),
        (header().line() + &"x\n".repeat(1 << 20) + "x", "too much"),
    ] {
        std::fs::write(&path, &contents).unwrap();
        let error = open(&path).err().unwrap().to_string();
        assert!(error.contains(cause), "{cause}: {error}");
        assert!(std::fs::read_to_string(&path).unwrap() == contents);
    }
}

#[test]
#[cfg(unix)]
fn a_file_past_the_limit_is_refused_at_once() {
    let (_folder, path, _) = finished();
    let file = std::fs::File::create(&path).unwrap();
    for (bytes, cause) in [(64 << 30, "not a checkpoint"), ((64 << 30) + 1, "at most 64 GiB")] {
        file.set_len(bytes).unwrap();
        assert!(open(&path).err().unwrap().to_string().contains(cause));
    }
}

#[test]
fn damage_is_reported_by_line() {
    let absurd = Record { piece: 0, subtotal: 1 << 96, elapsed: Duration::ZERO }.line(header().seal());
    let foreign = Record { piece: 0, subtotal: 1, elapsed: Duration::ZERO }
        .line(Header { pieces: 1, ..header() }.seal());
    let report = |body: String| {
        Contents::read(Path::new("f"), (header().line() + &body).as_bytes())
            .unwrap()
            .damage(Path::new("f"))
            .unwrap()
            .to_string()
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
        header().line() + &Record { piece: 0, subtotal: 0, elapsed: day }.line(header().seal()),
    )
    .unwrap();
    let checkpoint = open(&path).unwrap();
    assert!(Counter::new(9).count(&header().problem, &checkpoint).unwrap().elapsed > day);
    checkpoint.sync().unwrap();
    let records = Contents::read(&path, std::fs::File::open(&path).unwrap()).unwrap().records;
    assert!(records.len() > 1 && records.iter().all(|record| record.elapsed >= day));

    let twice = [path.clone(), path];
    assert!((day..2 * day).contains(&Gathered::read(&twice).unwrap().earlier()));
}

#[test]
fn gathering_finds_gaps_repeats_and_conflicts() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, index, records: &[(u64, u128)]| {
        let header = Header { shard: Shard::new(index, 3).unwrap(), ..header() };
        let line = |&(piece, subtotal)| {
            Record { piece, subtotal, elapsed: Duration::from_secs(1) }.line(header.seal())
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
    let gathered = Gathered::read(&paths).unwrap();
    assert_eq!((gathered.missing_pieces(), gathered.earlier().as_secs()), (9, 2));
    assert_eq!(gathered.missing_shards(), [2, 3].map(|index| Shard::new(index, 3).unwrap()));
    assert_eq!([3, 4].map(|piece| gathered.state(piece)), [PieceState::Done(6), PieceState::Elsewhere]);

    let error = Gathered::read(&[first, file("wrong", 1, &[(3, 7)])]).err().unwrap().to_string();
    assert!(
        error.contains("piece 3 has two values: 6 in") && error.contains("first") && error.contains("wrong")
    );
}

#[test]
fn a_damaged_line_is_blanked_and_nothing_else_changes() {
    let (_folder, path, bytes) = finished();
    let text = String::from_utf8(bytes).unwrap();
    std::fs::write(&path, text.replacen('\n', "\ndamaged\r\n", 1) + "cut").unwrap();
    assert_eq!(resume(&path).unwrap(), (header().pieces as usize, true));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), text.replacen('\n', "\n       \r\n", 1) + "   \n");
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

    fn sample_board(
        &self,
        _: u64,
        _: &mut fastrand::Rng,
        _: &Stop,
    ) -> Result<Option<(Board, u128)>, Stopped> {
        Ok(Some((Board::new(8).unwrap(), 93)))
    }
}

#[test]
fn an_audit_notices_when_the_engines_disagree_on_a_cell() {
    let (_folder, path, _) = finished();
    let paths = [path];
    let gathered = Gathered::read(&paths).unwrap();
    let audit = Audit::new(&gathered, Some(2), 0);
    assert_eq!(audit.check_cells(&WrongCells, Simd::Auto, &Cancel::new()).unwrap(), 2);
    assert!(matches!(audit.into_findings()[..], [Finding::WrongCell { split: 93, search: 92, .. }, _]));
}

proptest! {
    #![proptest_config(crate::seeded::config())]

    #[test]
    fn checkpoints_round_trip(n in 0..=32usize, mask: u64, depth: u32, by_column: bool, piece: u32, count in 1..9u32, subtotal in 0..1u128 << 96, millis: u64) {
        let board = Box::new(Board::with_blocked(n, |row, column| mask >> ((row * n + column) % 64) & 1 == 1));
        let header = Header { problem: Problem::Search { board, depth, by_column }, shard: Shard::owning(piece.into(), count), pieces: 1 << 32 };
        let record = Record { piece: piece.into(), subtotal, elapsed: Duration::from_millis(millis) };
        let contents = Contents::read(Path::new(""), (header.line() + &record.line(header.seal())).as_bytes()).unwrap();
        prop_assert_eq!((contents.header, contents.records), (header, vec![record]));
    }

    #[test]
    fn noise_is_never_taken_for_a_record(noise: Vec<u8>) {
        prop_assert!(Contents::read(Path::new(""), &noise[..]).is_err());
        let contents = Contents::read(Path::new(""), &[header().line().as_bytes(), &noise].concat()[..]).unwrap();
        prop_assert!(contents.records.is_empty());
    }
}
