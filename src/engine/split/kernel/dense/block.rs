//! A *block* is as many lists as a vector has bits, sliced together.
//!
//! Lists of about the same length leave the fewest gaps, so each block takes the longest lists that
//! are waiting. Whatever it leaves of a list waits for a later block, as a shorter list.

use super::super::super::sum::Diagonals;
use super::super::placements::{BARE, Placer};
use super::super::planes::Planes;
use super::super::tile::Tile;
use super::cohort::{self, LONGEST_IN_DECK, Prices, WIDTH};
use super::counter::BitCounter;
use crate::simd::{Vector, enter};

pub struct Block<V> {
    /// For each cohort, the diagonals that all of its placements are on.
    pub(super) shared: Vec<Diagonals>,
    pub(super) planes: Planes<V>,
    /// Where the table row of each list starts, in the order of [`BitCounter::unslice`].
    pub(super) rows: Vec<u32>,
}

impl<V: Vector> Block<V> {
    /// Lists the placements of a tile, and deals them all into blocks.
    pub fn all(tile: &Tile) -> Vec<Self> {
        let (mut placer, mut diagonals, mut lengths) = (Placer::<BARE>::default(), Vec::new(), Vec::new());
        let layout = tile.layout();
        for some in tile.lists(usize::MAX) {
            placer.list_by_set::<V>(&tile.sides.sliced, some.rows, some.columns, |set, list| {
                lengths.push((list.len(), some.row(layout, set)));
                diagonals.extend(list.iter().map(|placement| placement.diagonals));
            });
        }
        let mut rest = &mut diagonals[..];
        let cut = |(length, row)| (rest.split_off_mut(..length).expect("the lengths add up"), row);
        let mut waiting: Vec<_> = lengths.into_iter().map(cut).collect();

        let (prices, mut blocks) = (Prices::new(&tile.sides.walked, tile.walked_list), Vec::new());
        loop {
            waiting.retain(|(list, _)| !list.is_empty());
            if waiting.is_empty() {
                return blocks;
            }
            waiting.sort_by_key(|(list, _)| list.len());
            let (mut lists, rows): (Vec<_>, Vec<_>) =
                waiting.drain(waiting.len().saturating_sub(V::BITS)..).unzip();
            blocks.push(Self::new(tile, &mut lists, &rows, waiting.is_empty(), &prices));
            waiting.extend(lists.into_iter().zip(rows));
        }
    }

    fn new(
        tile: &Tile,
        lists: &mut [&mut [Diagonals]],
        rows: &[u32],
        is_last: bool,
        prices: &Prices,
    ) -> Self {
        let cohorts = lists[0].len().min(LONGEST_IN_DECK).div_ceil(WIDTH) + 2;
        let (mut shared, mut planes) = (Vec::new(), Planes::new(tile.class.n, WIDTH, cohorts));
        enter!(V, || {
            cohort::deal::<V>(
                lists,
                is_last,
                prices,
                #[inline(always)]
                |diagonals, placements| {
                    shared.push(diagonals);
                    planes.push(placements);
                },
            )
        });
        let spare_row = tile.layout().spare_row();
        let row = |byte| *rows.get(BitCounter::<V>::bit_at(byte)).unwrap_or(&spare_row);
        Self { shared, planes, rows: (0..V::BITS).map(row).collect() }
    }
}
