//! Squares, named as in chess.

use crate::quoted::quoted;
use crate::{Error, MAX_SIZE, Result};
use std::fmt;
use std::str::FromStr;

/// A square of a board. `a1` is at the bottom left, and the files go on `z`, `aa`, `ab`.
///
/// ```
/// let square: nqueens::Square = "b4".parse()?;
/// assert_eq!(square, nqueens::Square::new(1, 3));
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square {
    file: u32,
    rank: u32,
}

impl Square {
    /// The square in `file` from the left and `rank` from the bottom, both counted from 0.
    pub const fn new(file: u32, rank: u32) -> Self {
        Self { file, rank }
    }

    /// Its file, from 0 at the left.
    pub const fn file(self) -> u32 {
        self.file
    }

    /// Its rank, from 0 at the bottom.
    pub const fn rank(self) -> u32 {
        self.rank
    }

    pub(crate) fn attacks(self, other: Self) -> bool {
        let (across, up) = (self.file.abs_diff(other.file), self.rank.abs_diff(other.rank));
        across == 0 || up == 0 || across == up
    }
}

/// The letters of a file: `a` to `z`, then `aa`.
pub fn file_name(file: u32) -> String {
    let last = char::from(b'a' + (file % 26) as u8);
    if file < 26 { last.into() } else { format!("{}{last}", file_name(file / 26 - 1)) }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", file_name(self.file), u64::from(self.rank) + 1))
    }
}

impl FromStr for Square {
    type Err = Error;

    /// Takes up to 6 letters, of either case, and then the rank.
    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim();
        let (letters, digits) = name.split_at(name.bytes().take_while(u8::is_ascii_alphabetic).count());
        let rank = digits.parse::<u32>().ok().filter(|_| !digits.starts_with('+'));
        let (1..=6, ..=9, Some(rank @ 1..)) = (letters.len(), digits.len(), rank) else {
            let (text, last) = (quoted(text), Self::new(MAX_SIZE - 1, MAX_SIZE - 1));
            bail!(Invalid, "{text} is not a square: give a file and a rank, such as b4, from a1 to {last}");
        };
        let digits = letters.bytes().map(|letter| u32::from(letter.to_ascii_lowercase() - b'a') + 1);
        Ok(Self::new(digits.fold(0, |file, digit| 26 * file + digit) - 1, rank - 1))
    }
}
