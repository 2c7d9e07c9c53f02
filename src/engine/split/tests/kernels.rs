//! The kernels against a plain loop over pairs: on the largest boards, and at their boundaries.

use super::super::counter::BitCounter;
use super::super::dense::{self, Dense};
use super::super::patch::{Patch, Workspace};
use super::super::placements::Placer;
use super::super::slices::{List, Lists, Slices};
use super::super::sparse::{self, Sparse};
use super::super::table::{Layout, OVERFLOW, Table};
use super::super::walk::Walk;
use super::*;

/// The diagonals of every placement on some board rows and columns, by plain recursion.
fn placements(rows: &[usize], columns: &[usize], used: u128, found: &mut Vec<u128>) {
    let Some((&row, rows)) = rows.split_first() else { return found.push(used) };
    for &column in columns {
        let diagonals = 1 << (row + column) | 1 << (96 + row - column);
        if used & diagonals == 0 {
            let others: Vec<usize> = columns.iter().copied().filter(|&other| other != column).collect();
            placements(rows, &others, used | diagonals, found);
        }
    }
}

/// W and B, from the board alone, and the length of the cell's longest list.
fn plain_counts(class: &Class, cell: Cell) -> ([u128; 2], usize) {
    use Parity::{Even, Odd};
    let mut longest = 0;
    let mut on_lattice = |row_parity: Parity, column_parity: Parity| {
        let lines = |parity: Parity, sets: [usize; 2]| -> Vec<usize> {
            let white = class.sets(parity)[sets[parity as usize]];
            let own = (0..parity.lines(class.n))
                .filter(|i| (white.0 >> i & 1 == 1) == (row_parity == column_parity));
            own.map(|i| parity.position(class.n, i)).collect()
        };
        let mut found = Vec::new();
        placements(
            &lines(row_parity, [cell.even_rows, cell.odd_rows]),
            &lines(column_parity, [cell.even_columns, cell.odd_columns]),
            0,
            &mut found,
        );
        longest = longest.max(found.len());
        found
    };
    let pairs =
        |a: Vec<u128>, b: Vec<u128>| a.iter().map(|p| b.iter().filter(|&q| p & q == 0).count() as u128).sum();
    let counts = [
        pairs(on_lattice(Even, Even), on_lattice(Odd, Odd)),
        pairs(on_lattice(Even, Odd), on_lattice(Odd, Even)),
    ];
    (counts, longest)
}

/// Counts one cell as a patch of its own, with each kernel.
#[derive(Clone, Copy)]
struct OneCell {
    n: usize,
    class: usize,
    cell: Cell,
    expected: [u128; 2],
}

impl WithVector for OneCell {
    type Output = ();
    fn run<V: Vector>(self) {
        let class = Class::all(self.n).nth(self.class).unwrap();
        let (mut tuned, cell) = (TunedClass::new(class, HARDWARE, Route::Fastest), self.cell);
        let patch = Patch {
            tile: &[cell.odd_rows],
            even_rows: cell.even_rows,
            chunks: [cell.even_columns, cell.odd_columns].map(|set| set..set + 1),
        };
        for kernel in [Kernel::Dense, Kernel::Sparse] {
            tuned.colours.iter_mut().for_each(|colour| colour.kernel = kernel);
            let mut workspace = Workspace::<V>::new();
            let slices = [0, 1].map(|colour| {
                workspace.walk(&tuned, colour, cell.even_rows, patch.chunks[colour].clone());
                Slices::new(
                    &tuned.class,
                    &tuned.colours[colour],
                    patch.tile,
                    patch.chunks[1 - colour].clone(),
                    1,
                )
            });
            let subtotal = workspace.count(&tuned, &patch, slices.each_ref(), &Stop::default()).unwrap();
            assert_eq!(
                subtotal,
                u128::from(tuned.class.weight(cell)) * self.expected[0] * self.expected[1],
                "N = {}, {kernel:?}",
                self.n
            );
            for (table, expected) in workspace.tables.iter().zip(self.expected) {
                assert_eq!(u128::from(table.row(0, 0)[0].min(OVERFLOW)), expected.min(OVERFLOW.into()));
            }
        }
    }
}

/// N, and the row and column sets with the longest list on EE that a search by hill climbing found.
const LONGEST_LISTS: [(usize, u32, u32, usize); 8] = [
    (24, 0xe07, 0x969, 258),
    (24, 0xf0f, 0xcdb, 2220),
    (27, 0x380f, 0x2333, 1236),
    (27, 0x3c0f, 0x2ad5, 4996),
    (28, 0x3c07, 0x3331, 1236),
    (28, 0x3c0f, 0x2ad5, 4996),
    (32, 0xf00f, 0xc663, 8248),
    (32, 0xf80f, 0xc6d3, 29_948),
];

#[test]
fn cells_of_the_largest_boards_match_a_plain_pair_loop() {
    let mut rng = fastrand::Rng::with_seed(4);
    for (n, rows, columns, length) in LONGEST_LISTS {
        let (classes, queens) = (tuned_classes(n, |_| ()), LineSet(rows).len());
        let class = classes.iter().position(|tuned| tuned.colours[0].walked.queens() == queens).unwrap();
        let tuned = &classes[class];
        let rank = |set| tuned.class.sets(Parity::Even).iter().position(|other| other.0 == set).unwrap();
        let (even_rows, even_columns) = (rank(rows), rank(columns));
        let mut checked = 0;
        while checked < 2 {
            let odd_rows = tuned.leaders[rng.usize(tuned.leaders.len() * 7 / 8..tuned.leaders.len())];
            let mut any = |parity| rng.usize(..tuned.class.reach(parity, odd_rows));
            let random = Cell {
                even_rows: any(Parity::Even),
                odd_rows,
                even_columns: any(Parity::Even),
                odd_columns: any(Parity::Odd),
            };
            let last = tuned.leaders[tuned.leaders.len() - 1];
            let cell = if checked == 0 {
                Cell { even_rows, even_columns, odd_rows: last, ..random }
            } else {
                random
            };
            if tuned.colours.iter().rev().all(|colour| colour.count_plainly(cell) > 0) {
                let (expected, longest) = plain_counts(&tuned.class, cell);
                assert!(checked > 0 || longest >= length, "N = {n}, k = {queens}: {longest}");
                on_every_vector(OneCell { n, class, cell, expected });
                checked += 1;
            }
        }
    }
}

/// No cell is known to overflow, so the tables are given such counts by hand.
#[test]
fn large_counts_are_weighed_exactly_and_overflows_counted_again() {
    let (tuned, stop) = (&tuned_classes(14, |_| ())[0], Stop::default());
    let patch = Patch { tile: &[30], even_rows: 9, chunks: [3..25, 2..20] };
    let mut workspace = Workspace::<Portable<4>>::new();
    let slices = [0, 1].map(|colour| {
        workspace.walk(tuned, colour, patch.even_rows, patch.chunks[colour].clone());
        Slices::new(&tuned.class, &tuned.colours[colour], patch.tile, patch.chunks[1 - colour].clone(), 32)
    });
    let subtotal = workspace.count(tuned, &patch, slices.each_ref(), &stop).unwrap();
    assert!(subtotal > 0);
    let mut with_every_count = |colours: &[usize], count| {
        for &colour in colours {
            workspace.tables[colour].counts.fill(count);
            workspace.tables[colour].ceiling = count;
        }
        workspace.weigh(tuned, &patch, 0, &stop).unwrap()
    };
    assert_eq!(with_every_count(&[0], OVERFLOW), subtotal);
    assert_eq!(with_every_count(&[1], u16::MAX), subtotal);
    for count in [9_879, 9_880, OVERFLOW - 1] {
        assert_eq!(with_every_count(&[0, 1], count), 8 * 22 * 18 * u128::from(count).pow(2));
    }
}

#[derive(Clone, Copy)]
struct Boundaries;

impl WithVector for Boundaries {
    type Output = ();
    /// Lists of one placement each put that many bits in a dense block, and members in a sparse one.
    fn run<V: Vector>(self) {
        const COLUMNS: usize = 9;
        let mut colour = colour::Colour::both(&Class::all(16).next().unwrap()).into_iter().next().unwrap();
        let mut placer = Placer::default();
        let mut diagonals_of = |side: &colour::Side, rows, columns| -> Vec<u64> {
            side.place(&mut placer, rows, columns).iter().map(|p| p.diagonals).collect()
        };
        let pool: Vec<u64> = (0..70).flat_map(|set| diagonals_of(&colour.sliced, set, 69 - set)).collect();
        let walked: Vec<Vec<u64>> = (0..COLUMNS).map(|set| diagonals_of(&colour.walked, 5, set)).collect();

        let edges = [V::BITS, 2 * V::BITS, 512, 1024, 1 << 16]
            .into_iter()
            .flat_map(|edge| [edge - 1, edge, edge + 1]);
        for (bits, kernel) in
            edges.chain([0, 1, 31]).flat_map(|bits| [(bits, Kernel::Dense), (bits, Kernel::Sparse)])
        {
            colour.kernel = kernel;
            let (layout, diagonals) =
                (Layout::new(1, bits, COLUMNS), pool.iter().copied().cycle().take(bits).collect::<Vec<_>>());
            let lists =
                (0..bits).map(|bit| List { placements: bit..bit + 1, row: layout.row(0, bit) }).collect();
            let lists = Lists { diagonals: diagonals.clone(), lists, layout };
            let (mut walk, mut table, stop) = (Walk::<V>::new(), Table::new(), Stop::default());
            walk.refill(&colour, 5, 0..COLUMNS);
            table.reshape(layout);
            match kernel {
                Kernel::Dense => Dense::new().count(
                    &colour,
                    &dense::blocks(&colour, lists),
                    &walk,
                    COLUMNS,
                    &mut table,
                    &stop,
                ),
                Kernel::Sparse => Sparse::new().count(
                    &colour,
                    &sparse::blocks(&colour, lists),
                    &walk,
                    COLUMNS,
                    &mut table,
                    &stop,
                ),
            }
            .unwrap();
            for (bit, sliced) in diagonals.iter().enumerate() {
                let expected: Vec<u16> = walked
                    .iter()
                    .map(|list| list.iter().filter(|&p| p & sliced == 0).count() as u16)
                    .collect();
                assert_eq!(table.row(0, bit)[..COLUMNS], expected, "{kernel:?}, bit {bit} of {bits}");
                assert!(expected.iter().all(|&count| count <= table.ceiling));
            }
        }
    }
}

#[test]
fn blocks_are_right_on_and_beside_each_boundary() {
    on_every_vector(Boundaries);
}

#[derive(Clone, Copy)]
struct Counters;

impl WithVector for Counters {
    type Output = ();
    fn run<V: Vector>(self) {
        for count in [0, 1, 63, 64, 65, 255, 256, 32_767, 32_768, 65_535, 65_536, 70_000] {
            let mut counter = BitCounter::<V>::new();
            counter
                .add_eights((0..count).step_by(8), |first, i| V::splat(u32::from(first + i < count) << 17));
            let mut counts = [V::zeroed(); 16];
            counter.unslice(&mut counts);
            for (vector, counts) in counts.iter().enumerate() {
                for (place, &found) in bytemuck::cast_slice::<u32, u16>(counts.lanes()).iter().enumerate() {
                    let expected =
                        if BitCounter::<V>::bit_at(vector, place) / V::LANES == 17 { count } else { 0 };
                    assert_eq!(usize::from(found.min(OVERFLOW)), expected.min(OVERFLOW.into()));
                    assert!(found <= counter.ceiling());
                }
            }
        }
    }
}

#[test]
fn counters_stick_at_overflow_and_never_wrap() {
    on_every_vector(Counters);

    let mut table = Table::new();
    table.reshape(Layout::new(1, 1, 2));
    (0..70).for_each(|_| table.add_one_at(&[[0; 1000].as_slice(), &[1]].concat()));
    assert_eq!((&table.row(0, 0)[..2], table.ceiling >= OVERFLOW), (&[OVERFLOW, 70][..], true));
}

/// Estimates scale up the time of one share, so the shares must make up the whole.
#[test]
fn thinned_slices_add_up_to_the_whole() {
    let (mut tuned, stop) = (tuned_classes(18, |_| ()).remove(0), Stop::default());
    let tile = [tuned.leaders[tuned.leaders.len() - 1]];
    let patch = Patch { tile: &tile, even_rows: 100, chunks: [0..120, 0..120] };
    for kernel in [Kernel::Dense, Kernel::Sparse] {
        tuned.colours[0].kernel = kernel;
        let mut workspace = Workspace::<Portable<4>>::new();
        workspace.walk(&tuned, 0, patch.even_rows, 0..120);
        let mut pairs = |share: usize, shares: usize| -> u64 {
            let mut slices = Slices::new(&tuned.class, &tuned.colours[0], &tile, 0..120, 120);
            let mut turns = (0..shares).cycle();
            slices.thin(|| turns.next() == Some(share));
            workspace.fill_table(&tuned, 0, &patch, &slices, &stop).unwrap();
            let counts = (0..120).flat_map(|row| &workspace.tables[0].row(0, row)[..120]);
            counts.copied().map(u64::from).sum()
        };
        let shares = [0, 1, 2].map(|share| pairs(share, 3));
        assert!(!shares.contains(&0), "{kernel:?}: {shares:?}");
        assert_eq!(shares.iter().sum::<u64>(), pairs(0, 1), "{kernel:?}");
    }
}
