//! What lets the kernels skip pairs must lose no placement, and repeat none.

use super::super::cohort::{self, Prices, cohort_slots};
use super::super::colour::{Colour, Side};
use super::super::lattice::Diagonals;
use super::super::placements::{Placement, Placer, RowPairs};
use super::super::planes::PADDING;
use super::super::runs::Runs;
use super::super::sieve::{Candidates, Sieve};
use super::*;

/// Lists have lengths on and beside the ends of a word, and of two.
const LENGTHS: [usize; 14] = [0, 1, 31, 32, 33, 63, 64, 65, 0, 127, 128, 129, 2, 200];

/// White with seven queens on each lattice, and more than 32 diagonals.
fn colour() -> Colour {
    let whites = Class::all(24).flat_map(|class| Colour::both(&class).into_iter().next());
    whites.into_iter().find(|white| white.walked.queens() == 7).unwrap()
}

fn lists(side: &Side, lengths: impl Iterator<Item = usize>) -> Vec<Vec<Placement>> {
    let (mut placer, mut sets) = (Placer::default(), (0..side.columns.len()).rev().cycle());
    let mut of_length = |length| loop {
        if let Some(list) = side.place(&mut placer, side.rows.len() - 1, sets.next().unwrap()).get(..length) {
            return list.to_vec();
        }
    };
    lengths.map(&mut of_length).collect()
}

/// None, all, and some sets of a few.
fn sets_of_diagonals(side: &Side) -> Vec<Diagonals> {
    let (mut rng, diagonals) = (fastrand::Rng::with_seed(5), side.lattice.diagonals);
    let few = (0..24).map(|i| (0..=i % 5).fold(0, |set, _| set | 1 << rng.usize(..diagonals)));
    few.chain([0, (1 << diagonals) - 1]).collect()
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_unstable();
    items
}

#[derive(Clone, Copy)]
struct Dealing;

impl WithVector for Dealing {
    type Output = ();
    fn run<V: Vector>(self) {
        let colour = colour();
        let (prices, diagonals) = (Prices::new(&colour.walked), colour.sliced.lattice.diagonals);
        let pool: Vec<Diagonals> =
            lists(&colour.sliced, [200; 400].into_iter()).concat().iter().map(|p| p.diagonals).collect();
        for (lengths, bits) in [(&LENGTHS[..], V::BITS), (&[150], V::BITS - 1), (&[513, 512, 1100], 3)] {
            let lists: Vec<&[Diagonals]> =
                (0..bits).map(|bit| &pool[bit * 200 % 70_000..][..lengths[bit % lengths.len()]]).collect();
            let (mut dealt, mut price) = (vec![Vec::new(); bits], 0.0);
            cohort::deal::<V>(&lists, diagonals, &prices, |shared, slots| {
                for (i, &placement) in slots.iter().enumerate().filter(|&(_, &p)| p != PADDING) {
                    assert_eq!(placement & shared, shared);
                    dealt[i % V::BITS].push(placement);
                }
                price += prices.of(shared);
            });
            assert!(dealt.into_iter().map(sorted).eq(lists.iter().map(|list| sorted(list.to_vec()))));
            let cohorts = lengths.iter().max().unwrap().div_ceil(cohort_slots::<V>());
            let sharing_nothing = cohorts as f64 * prices.of(0);
            assert!(price < 0.6 * sharing_nothing, "{price} beside {sharing_nothing}");
        }
    }
}

#[test]
fn each_placement_is_dealt_once_to_a_cohort_whose_diagonals_it_is_on() {
    on_every_vector(Dealing);
}

#[test]
fn runs_select_exactly_the_steps_that_avoid_some_diagonals() {
    let walked = colour().walked;
    let (mut runs, mut chosen) = (Runs::default(), Vec::new());
    // The second filling is the shorter, so anything left of the first would show.
    for lists in [lists(&walked, LENGTHS.into_iter()), lists(&walked, [64, 0, 5].into_iter())] {
        runs.clear(&walked.lattice);
        (0..).zip(&lists).for_each(|(column, list)| runs.push_column(column, list));
        for diagonals in sets_of_diagonals(&walked) {
            runs.avoiding(diagonals, &mut chosen);
            for (column, list) in lists.iter().enumerate() {
                let expected = list.iter().filter(|p| p.diagonals & diagonals == 0).map(|p| p.row_pairs());
                let own = runs.of_first(column + 1).iter().zip(&chosen).skip(runs.of_first(column).len());
                let selected = own.flat_map(|(run, &chosen)| run.select::<4>(chosen)).flatten().copied();
                assert!(selected.filter(|&step| step != RowPairs::default()).eq(expected), "list {column}");
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Sifting;

impl WithVector for Sifting {
    type Output = ();
    fn run<V: Vector>(self) {
        let walked = colour().walked;
        let (mut sieve, mut candidates) = (Sieve::<V>::new(), Candidates::<V>::new());
        let long = lists(&walked, LENGTHS.into_iter().cycle().take(1400));
        let short = [V::BITS + 1, V::BITS, V::BITS - 1, 0].map(|steps| lists(&walked, (0..steps).map(|_| 1)));
        for lists in [long].iter().chain(&short) {
            (0..).zip(lists).for_each(|(column, list)| sieve.push_column(column, list));
            sieve.finish(&walked.lattice);
            for (diagonals, columns) in
                sets_of_diagonals(&walked).into_iter().zip([lists.len(), lists.len() / 2].into_iter().cycle())
            {
                let expected = (0..).zip(&lists[..columns]).flat_map(|(column, list)| {
                    list.iter().filter(|p| p.diagonals & diagonals == 0).map(move |p| (column, p.row_pairs()))
                });
                let mut found = Vec::new();
                for slots in candidates.start(&sieve, columns) {
                    let steps =
                        candidates.find(&sieve, slots, diagonals).iter().map(|&i| sieve.steps[i as usize]);
                    found.extend(steps.map(|step| (step.column, step.queens)));
                }
                found.retain(|&(_, queens)| queens != RowPairs::default());
                assert!(sorted(found) == sorted(expected), "{diagonals:x}, {columns} of {}", lists.len());
            }
        }
    }
}

#[test]
fn the_sieve_finds_exactly_the_wanted_steps_that_avoid_some_diagonals() {
    on_every_vector(Sifting);
}
