//! The readers' entry for `.ci/fuzz`, which cannot reach them from outside.

use super::{Sizes, Squares, file, parse_table};
use crate::Board;
use crate::bench::Baseline;

/// Reads `bytes` with one reader, and uses the result. Only a panic matters.
pub fn fuzz(reader: &str, bytes: &[u8]) {
    let text = file::decode(bytes);
    match reader {
        "sizes" => drop(text.parse::<Sizes>()),
        "squares" => drop(
            text.parse::<Squares>()
                .map(|squares| squares.0.iter().map(ToString::to_string).collect::<String>()),
        ),
        "board" => {
            if let Ok(board) = text.parse::<Board>() {
                assert_eq!(board.to_string().parse::<Board>().ok(), Some(board));
            }
        }
        "table" => drop(
            parse_table(&text)
                .map(|entries| entries.iter().filter(|entry| entry.claim.is_rounding_of(1 << 70)).count()),
        ),
        "baseline" => drop(Baseline::parse(&text)),
        "checkpoint" => crate::long::fuzz(bytes),
        _ => panic!("no reader is called {reader}"),
    }
}
