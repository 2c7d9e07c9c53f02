//! What lets the dense kernel skip pairs must lose no placement, and repeat none.

use super::super::super::sum::{Diagonals, Side, Span};
use super::super::placements::{FULL, Placement, Placer, RowPairs};
use super::super::planes::PADDING;
use super::super::table::DIGIT_BITS;
use super::super::tests::Fixture;
use super::cohort::Prices;
use super::*;
use crate::simd::{Portable, WithVector, on_every_vector};

/// Lists have lengths on and beside the ends of a word, and of two.
const LENGTHS: [usize; 14] = [0, 1, 31, 32, 33, 63, 64, 65, 0, 127, 128, 129, 2, 200];

fn lists(side: &Side, lengths: impl Iterator<Item = usize>) -> Vec<Vec<Placement>> {
    let (mut placer, mut sets) = (Placer::<FULL>::default(), side.columns.span().ranks().rev().cycle());
    let mut of_length = |length| loop {
        let (mut found, columns) = (None, Span::only(sets.next().unwrap()));
        placer
            .list_by_set::<Portable<4>>(Lists { side, rows: side.rows.span().last(), columns }, |_, list| {
                found = list.get(..length).map(<[_]>::to_vec)
            });
        if let Some(list) = found {
            return list;
        }
    };
    lengths.map(&mut of_length).collect()
}

fn sorted(mut items: Vec<Diagonals>) -> Vec<Diagonals> {
    items.sort_unstable();
    items
}

#[derive(Clone, Copy)]
struct Dealing;

impl WithVector for Dealing {
    type Output = ();
    fn run<V: Vector>(self) {
        let [white, _] = Fixture::empty(24, 7).colours;
        let prices = Prices::new(&white.walked, 300.0);
        let pool: Vec<Diagonals> =
            lists(&white.sliced, [200; 400].into_iter()).concat().iter().map(|p| p.diagonals).collect();
        for (lengths, bits) in [(&LENGTHS[..], V::BITS), (&[150], V::BITS - 1), (&[513, 512, 1100], 3)] {
            let lists: Vec<&[Diagonals]> =
                (0..bits).map(|bit| &pool[bit * 200 % 70_000..][..lengths[bit % lengths.len()]]).collect();
            let (mut dealt, mut price) = (vec![Vec::new(); bits], 0.0);
            let mut copies: Vec<_> = lists.iter().map(|list| list.to_vec()).collect();
            let mut left: Vec<_> = copies.iter_mut().map(|list| &mut list[..]).collect();
            // The first block may stop early, and three more are enough for the longest list.
            for is_last in [false, true, true, true] {
                cohort::deal::<V>(&mut left, is_last, &prices, |shared, [rising, falling]| {
                    for i in (0..rising.len()).filter(|&i| rising[i] != PADDING) {
                        let placement = u64::from(rising[i]) | u64::from(falling[i]) << 32;
                        assert_eq!(placement & shared, shared);
                        dealt[i % V::BITS].push(placement);
                    }
                    price += prices.of(shared);
                });
                assert!(is_last || left.iter().any(|list| !list.is_empty()));
            }
            assert!(left.iter().all(|list| list.is_empty()));
            assert!(dealt.into_iter().map(sorted).eq(lists.iter().map(|list| sorted(list.to_vec()))));
            let sharing_nothing = lengths.iter().max().unwrap().div_ceil(WIDTH) as f64 * prices.of(0);
            assert!(price < 0.6 * sharing_nothing, "{price} beside {sharing_nothing}");
        }
    }
}

#[test]
fn each_placement_is_dealt_once_to_a_cohort_whose_diagonals_it_is_on() {
    on_every_vector(Dealing);
}

#[test]
fn a_walk_selects_exactly_the_placements_that_avoid_some_diagonals() {
    let ([white, _], mut rng) = (Fixture::empty(24, 7).colours, fastrand::Rng::with_seed(5));
    let few =
        (0..24).map(|i| (0..=i % 5).fold(0, |set, _| set | 1 << (rng.usize(..24) + 32 * rng.usize(..2))));
    let sets_of_diagonals: Vec<Diagonals> = few.chain([0, Diagonals::MAX]).collect();
    let (mut walk, mut chosen) = (Walk::default(), Vec::new());
    // The second filling is the shorter, so anything left of the first would show.
    for lists in [lists(&white.walked, LENGTHS.into_iter()), lists(&white.walked, [64, 0, 5].into_iter())] {
        walk.clear();
        (0..).zip(&lists).for_each(|(column, list)| walk.push_column(column, list));
        walk.finish::<Portable<4>>();
        for &diagonals in &sets_of_diagonals {
            walk.avoiding(diagonals, &mut chosen);
            for (column, list) in lists.iter().enumerate() {
                let expected = list.iter().filter(|p| p.diagonals & diagonals == 0).map(|p| p.queens);
                let own = walk.of_first(column + 1).iter().skip(walk.of_first(column).len());
                let selected = own.flat_map(|run| walk.select::<4>(run, &chosen)).flatten().copied();
                assert!(
                    selected.filter(|&queens| queens != RowPairs::default()).eq(expected),
                    "list {column}"
                );
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Counters;

impl WithVector for Counters {
    type Output = ();
    fn run<V: Vector>(self) {
        for count in [0, 1, 63, 64, 65, 127, 128, 255, 256, 16_383, 16_384, 70_000] {
            let mut counter = BitCounter::<V>::new();
            counter
                .add_eights((0..count).step_by(8), |first, i| V::splat(u32::from(first + i < count) << 17));
            let mut found = vec![0; V::BITS];
            for digit in 0..counter.digits() {
                for (vector, bytes) in counter.unslice(digit).iter().enumerate() {
                    for (place, &byte) in bytemuck::bytes_of(bytes).iter().enumerate() {
                        assert!(byte < 1 << DIGIT_BITS);
                        found[BitCounter::<V>::bit_at(vector * V::BYTES + place)] +=
                            usize::from(byte) << (digit * DIGIT_BITS);
                    }
                }
            }
            assert!(found.into_iter().eq((0..V::BITS).map(|bit| if bit / V::LANES == 17 {
                count
            } else {
                0
            })));
        }
    }
}

#[test]
fn counters_grow_and_never_wrap() {
    on_every_vector(Counters);
}
