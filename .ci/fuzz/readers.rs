//! Feeds arbitrary bytes to the reader that the variable READER names.
#![no_main]

#[allow(dead_code)]
#[rustfmt::skip]
#[path = "../../src/bin/nqueens/lists.rs"]
mod lists;

use nqueens::table::{Columns, Sequence, Table};
use nqueens::{Board, Checkpoints, Engine, Listing, Shard, Simd, Solution};
use std::sync::LazyLock;

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("READER names a reader"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match READER.as_str() {
    "table" => table(bytes),
    "board" => board(bytes),
    "solutions" => solutions(bytes),
    "checkpoint" => checkpoint(bytes),
    "arguments" => arguments(&String::from_utf8_lossy(bytes)),
    other => panic!("{other} is not a reader"),
});

/// The length of an input picks its options, so that any saved file is a seed.
fn option<T: Copy>(bytes: &[u8], choices: &[T]) -> Option<T> {
    choices.get(bytes.len() % (3 * choices.len())).copied()
}

fn table(bytes: &[u8]) {
    let columns = option(bytes, &["1,2", "n,3:unique,2.2"]).map(|names| names.parse::<Columns>().unwrap());
    if let Ok(table) = Table::read(bytes, columns.as_ref(), &[7, 8, 9]) {
        assert!(!table.entries.is_empty());
        table.entries.iter().for_each(|entry| assert!(!entry.is_rounding_of(entry.claimed)));
    }
}

fn board(bytes: &[u8]) {
    let size = option(bytes, &[0, 4, 8, u32::MAX]);
    if let Ok(board) = Board::read(bytes, size) {
        assert_eq!(Board::read(board.to_string().as_bytes(), Some(board.size())).unwrap(), board);
    }
}

fn solutions(bytes: &[u8]) {
    let sequence = if bytes.len().is_multiple_of(5) { Sequence::Unique } else { Sequence::All };
    if let Ok(listing) = Listing::read(bytes, option(bytes, &[0, 4, 6, 40]), sequence) {
        assert!(listing.illegal + listing.distinct <= listing.solutions);
        assert!(listing.left_out.len() as u64 <= listing.lines_left_out);
        assert_eq!(listing.is_valid(), listing.faults.is_empty());
        assert!(listing.n > 32 || listing.complete != listing.first_missing.is_some());
    }
}

/// A fuzzer would never find a checksum, so two inputs in three get theirs put right.
fn checkpoint(bytes: &[u8]) {
    static FILE: LazyLock<tempfile::NamedTempFile> =
        LazyLock::new(|| tempfile::NamedTempFile::new().unwrap());
    let (mut sealed, mut header) = (String::new(), None);
    for line in String::from_utf8_lossy(bytes).lines() {
        let text = line.rsplit_once(' ').map_or(line, |(text, _)| text);
        let mut hasher = crc32fast::Hasher::new_with_initial(header.unwrap_or(0));
        hasher.update(text.as_bytes());
        let checksum = hasher.finalize();
        header.get_or_insert(checksum);
        sealed += &format!("{text} {checksum:08x}\n");
    }
    std::fs::write(FILE.path(), if bytes.len().is_multiple_of(3) { bytes } else { sealed.as_bytes() })
        .unwrap();
    if let Ok(checkpoints) = Checkpoints::read([FILE.path()]) {
        assert!(checkpoints.records() <= checkpoints.pieces());
    }
}

fn arguments(text: &str) {
    let _ = (text.parse::<lists::Sizes>(), lists::prefix(text), text.parse::<Columns>());
    let _ = (text.parse::<Shard>(), text.parse::<Engine>(), text.parse::<Simd>());
    for square in lists::squares(text).unwrap_or_default() {
        assert_eq!(square.to_string().parse().ok(), Some(square));
    }
    if let Ok(solution) = text.parse::<Solution>() {
        assert_eq!(Solution::from_columns(solution.columns().to_vec()).unwrap(), solution);
    }
}
