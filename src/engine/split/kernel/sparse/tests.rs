//! What lets the sparse kernel skip pairs must lose no placement, and repeat none.

use super::super::super::sum::{Rank, Span};
use super::super::placements::{BARE, FALLING, Placer, RISING, SET};
use super::super::records::Records;
use super::super::table::{Layout, Table};
use super::hits::WINDOW;
use super::*;
use crate::simd::{Portable, WithVector, on_every_vector};

/// Trees of sizes on and beside the end of a leaf and of a window, against a plain loop.
#[derive(Clone, Copy)]
struct Boundaries;

impl WithVector for Boundaries {
    type Output = ();
    fn run<V: Vector>(self) {
        let [white, _] = super::super::tests::Fixture::empty(20, 5).colours;
        let (mut pool, mut placer) = (Records::<BARE>::default(), Placer::default());
        for rows in white.sliced.rows.span().ranks().take(16) {
            placer.list::<V>(
                Lists { side: &white.sliced, rows, columns: white.sliced.columns.span() },
                |found| pool.extend(found),
            );
        }
        let (mut walk, mut sparse, mut placer) = (Walk::default(), Sparse::<V>::new(), Placer::default());
        let (rows, columns, mut walked) = (Rank::new(5), Span::new(0..9), Vec::new());
        let lists = Lists { side: &white.walked, rows, columns };
        walk.refill::<V>(&mut placer, lists);
        placer.list_by_set::<V>(Lists { columns: columns.below(8), ..lists }, |column, list| {
            walked.extend(list.iter().map(|placement| (placement.diagonals, column as u32)));
        });
        sparse.start(&walk, 8);

        for len in
            [LEAF, 2 * LEAF, WINDOW].into_iter().flat_map(|edge| [edge - 1, edge, edge + 1]).chain([0, 1])
        {
            let mut members = Records::<BARE>::default();
            members.extend(&pool);
            assert!(len <= pool.len());
            members.resize(len);
            (0..).zip(members.fields_mut()[SET].iter_mut()).for_each(|(number, payload)| *payload = number);
            let mut expected = Vec::new();
            for (number, (&rising, &falling)) in
                (0..).zip(members.fields()[RISING].iter().zip(members.fields()[FALLING]))
            {
                let fitting = walked
                    .iter()
                    .filter(|(diagonals, _)| diagonals & (u64::from(rising) | u64::from(falling) << 32) == 0);
                expected.extend(fitting.map(|&(_, column)| (number, column)));
            }
            let (tree, mut found) = (Tree::<V>::new(20, members, &[0.5; 64]), Vec::new());
            let mut take = |hits: Hits| {
                found.extend(hits.iter().map(|hit| (tree.rows()[hit.sliced], hit.tag.number() as u32)))
            };
            sparse.join(&tree, lists, &mut take, &Stop::default()).unwrap();
            found.sort_unstable();
            assert!(found == expected && (len < LEAF || !found.is_empty()), "{len} placements");
            assert!(
                len < WINDOW
                    || tree.nodes.iter().any(|node| matches!(node, Node::Leaf(Leaf { depth: 4.., .. })))
            );
        }
    }
}

#[test]
fn a_tree_gives_each_pair_that_fits_once() {
    on_every_vector(Boundaries);
}

#[test]
fn tallies_carry_from_digit_to_digit() {
    let (mut tally, mut table) = (Tally::default(), Table::<Portable<4>>::new());
    let hits = [0, 1, 127, 128, 256, 16_383, 16_384, 70_000];
    table.clear(Layout::new(1, 1, hits.len()));
    for (place, hits) in (0..).zip(hits) {
        tally.add_one_at(table.digit_mut(0), std::iter::repeat_n(place, hits));
    }
    tally.finish(&mut table);
    assert_eq!(std::array::from_fn(|place| table.count(place) as usize), hits);
}
