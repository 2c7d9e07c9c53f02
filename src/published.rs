//! Published counts. They are only ever compared with a finished count: no engine reads them.
//!
//! The sequences are from the On-Line Encyclopedia of Integer Sequences, <https://oeis.org>, by the
//! OEIS Foundation and each entry's contributors.

use crate::{Error, Result};

/// A published sequence, by N.
pub(crate) struct Terms {
    name: &'static str,
    settled: bool,
    first: u32,
    terms: &'static [u128],
}

impl Terms {
    pub(crate) fn term(&self, n: u32) -> Option<Published> {
        let count = *self.terms.get(n.checked_sub(self.first)? as usize)?;
        Some(Published { count, source: self.name, settled: self.settled })
    }
}

/// A count that somebody has published.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Published {
    /// The count.
    pub count: u128,
    /// Where it is from, such as `OEIS A000170`.
    pub source: &'static str,
    /// Whether it is in the OEIS, and not just claimed by those who computed it.
    pub settled: bool,
}

/// What is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, strum::Display)]
pub enum Sequence {
    /// All solutions.
    #[strum(to_string = "counts of all solutions")]
    All,
    /// Solutions up to rotation and reflection.
    #[strum(to_string = "counts up to symmetry")]
    Unique,
}

impl Sequence {
    pub(crate) const BOTH: [Self; 2] = [Self::All, Self::Unique];

    /// Its published term for a size, with the source.
    pub fn term(self, n: u32) -> Option<Published> {
        if self == Self::All { solutions(n) } else { UNIQUE.term(n) }
    }

    /// Its published term for a size, as [`published`](crate::published()) gives for all solutions.
    pub fn published(self, n: u32) -> Option<u128> {
        self.term(n).map(|term| term.count)
    }
}

impl Published {
    pub(crate) fn check(self, n: u32, counted: u128) -> Result {
        Error::unless_equal(n, counted, self.count, self.source)
    }
}

/// The number of solutions, as published or as claimed.
pub(crate) fn solutions(n: u32) -> Option<Published> {
    SOLUTIONS.term(n).or_else(|| CLAIMS.term(n))
}

#[rustfmt::skip]
const SOLUTIONS: Terms = Terms { name: "OEIS A000170", settled: true, first: 0, terms: &[
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2_680, 14_200, 73_712, 365_596, 2_279_184, 14_772_512,
    95_815_104, 666_090_624, 4_968_057_848, 39_029_188_884, 314_666_222_712, 2_691_008_701_644,
    24_233_937_684_440, 227_514_171_973_736, 2_207_893_435_808_352, 22_317_699_616_364_044,
    234_907_967_154_122_528,
]};

/// Both from 2026. N = 28: Sergii Cherepanov and Peter Allen Webb, by separate programs with one
/// method. N = 29: Peter Allen Webb, by one computation.
#[rustfmt::skip]
const CLAIMS: Terms = Terms { name: "the 2026 claim", settled: false, first: 28, terms: &[
    2_564_269_152_506_723_832, 28_898_919_943_828_158_328,
]};

/// Solutions that differ under rotation and reflection.
#[rustfmt::skip]
pub(crate) const UNIQUE: Terms = Terms { name: "OEIS A002562", settled: true, first: 1, terms: &[
    1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1_787, 9_233, 45_752, 285_053, 1_846_955, 11_977_939, 83_263_591,
    621_012_754, 4_878_666_808, 39_333_324_973, 336_376_244_042, 3_029_242_658_210, 28_439_272_956_934,
    275_986_683_743_434, 2_789_712_466_510_289, 29_363_495_934_315_694,
]};

/// Solutions that a half turn leaves unchanged.
#[rustfmt::skip]
pub(crate) const HALF_TURN: Terms = Terms { name: "OEIS A032522", settled: true, first: 1, terms: &[
    1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1_240, 3_000, 8_152, 18_104, 44_184, 144_620, 375_664,
    1_250_692, 3_581_240, 11_675_080, 34_132_592, 115_718_268, 320_403_024, 1_250_901_440, 3_600_075_088,
    14_589_438_024, 43_266_334_696, 181_254_386_312,
]};

/// Solutions that a quarter turn leaves unchanged.
#[rustfmt::skip]
pub(crate) const QUARTER_TURN: Terms = Terms { name: "OEIS A033148", settled: true, first: 0, terms: &[
    1, 1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64, 128, 0, 0, 480, 704, 0, 0, 3_328, 3_264, 0, 0,
    32_896, 43_776, 0, 0, 406_784,
]};

#[cfg(test)]
mod tests;
