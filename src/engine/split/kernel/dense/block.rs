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
        for lists in tile.lists(usize::MAX) {
            let rows = tile.table_rows(lists);
            placer.list_by_set::<V>(lists, |set, list| {
                lengths.push((list.len(), rows[set]));
                diagonals.extend(list.iter().map(|placement| placement.diagonals));
            });
        }
        let mut rest = &mut diagonals[..];
        let cut = |(length, row)| (rest.split_off_mut(..length).expect("the lengths add up"), row);
        let mut waiting: Vec<_> = lengths.into_iter().map(cut).collect();

        let (prices, mut blocks) = (Prices::new(&tile.sides.walked, tile.lengths.walked), Vec::new());
        loop {
            waiting.retain(|(list, _)| !list.is_empty());
            if waiting.is_empty() {
                return blocks;
            }
            blocks.push(Self::take(tile, &mut waiting, &prices));
        }
    }

    /// Deals the longest of the `waiting` lists, each of which comes with the start of its table row.
    fn take(tile: &Tile, waiting: &mut Vec<(&mut [Diagonals], u32)>, prices: &Prices) -> Self {
        waiting.sort_by_key(|(list, _)| list.len());
        let longest = waiting.drain(waiting.len().saturating_sub(V::BITS)..);
        let (mut lists, rows): (Vec<_>, Vec<_>) = longest.unzip();
        let cohorts = lists[0].len().min(LONGEST_IN_DECK).div_ceil(WIDTH) + 2;
        let (mut shared, mut planes) = (Vec::new(), Planes::new(tile.class.n, WIDTH, cohorts));
        enter!(V, || cohort::deal::<V>(&mut lists, waiting.is_empty(), prices, |diagonals, placements| {
            shared.push(diagonals);
            planes.push(placements);
        }));
        waiting.extend(lists.into_iter().zip(rows.iter().copied()));
        let spare_row = tile.layout().spare_row();
        let row = |byte| *rows.get(BitCounter::<V>::bit_at(byte)).unwrap_or(&spare_row);
        Self { shared, planes, rows: (0..V::BITS).map(row).collect() }
    }
}
