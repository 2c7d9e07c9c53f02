//! How far some numbers agree with a published sequence. That may show them to be counts, but
//! disagreement shows nothing.

use super::{Cell, Grid, Sequence, number};

#[derive(Clone, Copy)]
pub(super) struct Agreement {
    pub(super) sequence: Sequence,
    pub(super) compared: usize,
    pub(super) agreeing: usize,
    /// The sum of the counts that agree, since small ones agree by chance.
    weight: u128,
}

impl Agreement {
    /// With the sequence that more of the claims agree with.
    pub(super) fn of<'a>(claims: impl Iterator<Item = (u32, &'a Cell)>) -> Self {
        let mut both = Sequence::BOTH.map(|sequence| Self { sequence, compared: 0, agreeing: 0, weight: 0 });
        for (n, claim) in claims.map(|(n, cell)| (n, number::count(&cell.text))) {
            for tally in &mut both {
                let Some(published) = tally.sequence.published(n) else { continue };
                tally.compared += 1;
                if claim.is_some_and(|claim| claim.value == published || claim.is_rounding_of(published)) {
                    (tally.agreeing, tally.weight) = (tally.agreeing + 1, tally.weight + published);
                }
            }
        }
        both[usize::from(both[1].agreeing > both[0].agreeing)]
    }

    pub(super) fn of_columns(grid: &Grid, sizes: usize, counts: usize) -> Self {
        let claims = grid.rows.iter().filter_map(|row| Some((row.get(sizes)?.size()?, row.get(counts)?)));
        Self::of(claims.filter(|(_, cell)| cell.is_number()))
    }

    pub(super) fn is_most(self) -> bool {
        2 * self.agreeing > self.compared
    }

    /// Whether any of it is unlikely to be chance. One wrong digit turns Q(8) = 92 into 12, its count up to
    /// symmetry, so 12 is not enough.
    pub(super) fn is_telling(self) -> bool {
        self.weight > 12
    }

    pub(super) fn is_firm(self) -> bool {
        self.is_most() && self.is_telling()
    }

    /// Whether it is enough to overrule a title, or to place a short list.
    pub(super) fn is_ample(self) -> bool {
        self.is_most() && self.weight > 100
    }
}
