//! The kernels against a plain loop over pairs, on the largest boards.

use super::super::sum::Colour::{self, White};
use super::super::sum::Parity::{Even, Odd};
use super::super::sum::{Cell, Cells, Class, Columns, LineSet, Rank, Rows, Side, Sides, Span};
use super::placements::{BARE, Lists, MAX_ROW_PAIRS, Placer};
use super::table::{DIGIT_BITS, Table};
use super::*;
use crate::Board;
use crate::cancel::Stop;
use crate::simd::{Portable, Vector, WithVector, on_every_vector};

pub fn count_placements(side: &Side, rows: Rank<Rows>, columns: Span<Columns>) -> usize {
    let mut count = 0;
    Placer::<BARE>::default()
        .list::<Portable<4>>(Lists { side, rows, columns }, |found| count += found.len());
    count
}

/// A class with its colours.
pub(super) struct Fixture {
    pub class: Class,
    pub colours: [Sides; 2],
}

impl Fixture {
    pub fn new(class: Class) -> Self {
        Self { colours: Colour::BOTH.map(|colour| Sides::new(&class, colour)), class }
    }

    /// The class of an empty board that has `k` queens on EE.
    pub fn empty(n: u32, k: usize) -> Self {
        Self::new(
            Class::all(&Board::new(n).unwrap())
                .find(|class| class.rows[Even][Rank::new(0)].len() == k)
                .unwrap(),
        )
    }

    pub fn patch(&self, cells: Cells) -> Patch<'_> {
        Patch { class: &self.class, cells }
    }

    pub fn tile(&self, colour: Colour, cells: Cells) -> Tile<'_> {
        let (class, sides) = (&self.class, &self.colours[colour]);
        Tile { class, sides, cells, lengths: Lengths { walked: 30.0, sliced: 30.0 } }
    }

    /// Walks and slices a tile, and fills its table.
    fn fill<'a, V: Vector>(
        &self,
        workspace: &mut Workspace<V>,
        tile: Tile<'a>,
        kernel: Kernel,
    ) -> Slices<'a, V> {
        let slices = Slices::new(tile, kernel, true);
        for kernel in [Kernel::Dense, Kernel::Sparse] {
            workspace.walk(tile.sides, kernel, tile.cells);
        }
        workspace
            .fill_table(self.patch(tile.cells), &slices, 0..slices.sections(), &Stop::default())
            .unwrap();
        slices
    }

    /// The squares of every placement on one side of a cell, from the board alone.
    fn placements(&self, side: &Side, cell: Cell) -> Vec<(u128, Vec<usize>)> {
        let (n, [rows, columns]) = (self.class.n, side.lattice.parities);
        let mut found = vec![(0u128, Vec::new())];
        for row in side.rows[cell.rows[rows]].lines().map(|line| rows.position(line)) {
            let columns = side.columns[cell.columns[columns]].lines().map(|line| columns.position(line));
            let columns = columns.filter(|column| self.class.allowed[row] >> column & 1 == 1);
            let mut longer = Vec::new();
            for ((taken, squares), column) in
                found.iter().flat_map(|found| columns.clone().map(move |column| (found, column)))
            {
                let diagonals = 1 << (row + column) | 1 << (96 + row - column);
                if taken & diagonals == 0 && squares.iter().all(|square| square % n != column) {
                    longer.push((taken | diagonals, [&squares[..], &[row * n + column]].concat()));
                }
            }
            found = longer;
        }
        found
    }

    /// A colour's pairs in a cell, and how many of them have a queen on each square.
    fn plain_pairs(&self, colour: Colour, cell: Cell) -> (u64, Vec<u128>) {
        let [walked, sliced] = [&self.colours[colour].walked, &self.colours[colour].sliced]
            .map(|side| self.placements(side, cell));
        let (mut pairs, mut squares) = (0, vec![0; self.class.n.pow(2)]);
        for (a, b) in
            walked.iter().flat_map(|a| sliced.iter().map(move |b| (a, b))).filter(|(a, b)| a.0 & b.0 == 0)
        {
            pairs += 1;
            a.1.iter().chain(&b.1).for_each(|&square| squares[square] += 1);
        }
        (pairs, squares)
    }
}

/// Gives every cell of a table the same count.
fn fill_with<V: Vector>(table: &mut Table<V>, count: u64) {
    table.clear(table.layout);
    for (digit, shift) in (0..=count.ilog2()).step_by(DIGIT_BITS).enumerate() {
        table.digit_mut(digit).fill((count >> shift) as u8 % (1 << DIGIT_BITS));
    }
}

/// Counts one cell as a patch of its own, with each kernel.
#[derive(Clone, Copy)]
struct OneCell<'a>(&'a Fixture, Cell, [u64; 2]);

impl WithVector for OneCell<'_> {
    type Output = ();
    fn run<V: Vector>(self) {
        let Self(fixture, cell, expected) = self;
        for kernel in [Kernel::Dense, Kernel::Sparse] {
            let mut workspace = Workspace::<V>::new();
            for colour in Colour::BOTH {
                fixture.fill(&mut workspace, fixture.tile(colour, cell.into()), kernel);
            }
            assert_eq!(workspace.counts(fixture.patch(cell.into()), cell), expected, "{kernel:?}");
            let subtotal = u128::from(fixture.class.weight(cell)) * u128::from(expected[0] * expected[1]);
            assert_eq!(workspace.weigh(fixture.patch(cell.into())), subtotal, "{kernel:?}");
        }
    }
}

/// N, and the row and column sets with the longest list on EE that a search by hill climbing found.
const LONGEST_LISTS: [(u32, u32, u32, usize); 8] = [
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
        let fixture = Fixture::empty(n, LineSet(rows).len());
        let (class, rank) =
            (&fixture.class, |set| fixture.class.rows[Even].iter().position(|other| other.0 == set).unwrap());
        let (even_rows, even_columns) = (Rank::new(rank(rows)), Rank::new(rank(columns)));
        assert!(
            count_placements(&fixture.colours[White].walked, even_rows, Span::only(even_columns)) >= length
        );
        // The first cell has that list, and the second is whatever comes, pairs or none.
        let odd_columns = Rank::new(rng.usize(..class.columns[Odd].len()));
        let longest =
            Cell { rows: [even_rows, class.rows[Odd].span().last()], columns: [even_columns, odd_columns] };
        let visited = class.visited(class.cells(), Rank::new(rng.usize(..class.rows[Odd].len())));
        let any = Cell {
            rows: visited.rows.map(|span| Rank::new(rng.usize(span.start..span.end))),
            columns: visited.columns.map(|span| Rank::new(rng.usize(span.start..span.end))),
        };
        for cell in [longest, any] {
            on_every_vector(OneCell(
                &fixture,
                cell,
                Colour::BOTH.map(|colour| fixture.plain_pairs(colour, cell).0),
            ));
        }
    }
}

/// White's count in a cell, and its credit when black's count is taken to be 1.
#[derive(Clone, Copy)]
struct WhiteAlone<'a>(&'a Fixture, Cell, u64, &'a [u128]);

impl WithVector for WhiteAlone<'_> {
    type Output = ();
    fn run<V: Vector>(self) {
        let (Self(fixture, cell, pairs, squares), stop) = (self, Stop::default());
        for kernel in [Kernel::Dense, Kernel::Sparse] {
            let (mut workspace, patch) = (Workspace::<V>::new(), fixture.patch(cell.into()));
            workspace.accounts.squares = vec![0; 32 * 32];
            let slices = fixture.fill(&mut workspace, fixture.tile(White, cell.into()), kernel);
            assert_eq!(workspace.tables[White].count(0), pairs);
            workspace.tables[1].clear(fixture.tile(Colour::Black, cell.into()).layout());
            fill_with(&mut workspace.tables[1], 1);
            assert_eq!(workspace.weigh(patch), pairs.into(), "{kernel:?}");
            workspace.credit(patch, &slices, &stop).unwrap();
            assert_eq!(workspace.accounts.squares, squares, "{kernel:?}");
        }
    }
}

/// In the real classes with so many queens on a lattice hardly any pair fits, so a kernel could miss
/// them all unseen. So the colour's other lattice gets only three queens here. Then many pairs fit, and
/// some cells need three digits.
#[test]
fn lattices_with_up_to_twelve_queens_match_a_plain_pair_loop() {
    let mut rng = fastrand::Rng::with_seed(8);
    for (queens, open, more_than) in
        [(7, 1.0, 100), (9, 1.0, 100), (10, 1.0, 32_768), (11, 0.8, 100), (12, 0.7, 100)]
    {
        for white_queens in [[queens, 3], [3, queens]] {
            let allowed =
                std::array::from_fn(|_| (0..32).map(|column| u32::from(rng.f64() < open) << column).sum());
            let fixture = Fixture::new(Class::of_given_board(32, allowed, white_queens));
            let (cell, (pairs, squares)) = loop {
                let all = fixture.class.cells();
                let cell = Cell {
                    rows: all.rows.map(|span| Rank::new(rng.usize(..span.end))),
                    columns: all.columns.map(|span| Rank::new(rng.usize(..span.end))),
                };
                if fixture.colours[White].pairs(cell) > more_than {
                    break (cell, fixture.plain_pairs(White, cell));
                }
            };
            assert_eq!(fixture.colours[White].pairs(cell), pairs);
            on_every_vector(WhiteAlone(&fixture, cell, pairs, &squares));
        }
    }
}

#[test]
fn every_class_fits_the_kernels() {
    for class in (2..=32).flat_map(|n| Class::all(&Board::new(n).unwrap())) {
        for sides in Colour::BOTH.map(|colour| Sides::new(&class, colour)) {
            assert!((1..=2 * MAX_ROW_PAIRS).contains(&sides.walked.queens()), "N = {}", class.n);
            assert!(sides.sliced.queens() <= 2 * MAX_ROW_PAIRS, "N = {}", class.n);
        }
    }
}

#[derive(Clone, Copy)]
struct LargeCounts;

impl WithVector for LargeCounts {
    type Output = ();
    fn run<V: Vector>(self) {
        let (fixture, mut workspace) = (Fixture::empty(14, 4), Workspace::<V>::new());
        let cells = Cells {
            rows: [Span::new(9..10), Span::new(30..31)],
            columns: [Span::new(3..25), Span::new(2..20)],
        };
        let patch = fixture.patch(cells);
        Colour::BOTH
            .into_iter()
            .for_each(|colour| _ = fixture.fill(&mut workspace, fixture.tile(colour, cells), Kernel::Dense));
        // The counts rise and then fall, so a digit that was left over would show.
        let counts = [1, 127, 128, 16_383, 16_384, 0x1234_5678_9abc, 129, 2];
        for (white, black) in counts.into_iter().flat_map(|white| counts.map(|black| (white, black))) {
            fill_with(&mut workspace.tables[0], white);
            fill_with(&mut workspace.tables[1], black);
            assert_eq!(workspace.weigh(patch), 8 * 22 * 18 * u128::from(white) * u128::from(black));
        }
    }
}

#[test]
fn large_counts_are_weighed_exactly() {
    on_every_vector(LargeCounts);
}

/// Estimates scale up the time of some sections, so the sections must make up the whole. Long lists
/// make many trees, and many windows.
#[test]
fn sections_of_a_tile_add_up_to_the_whole() {
    let fixture = Fixture::empty(20, 6);
    let cells = Cells {
        rows: [Span::new(100..101), Span::new(200..210)],
        columns: [Span::new(0..20), Span::new(0..200)],
    };
    let totals = [(Kernel::Dense, 30.0), (Kernel::Sparse, 30.0), (Kernel::Sparse, 1e4)].map(
        |(kernel, sliced_list)| {
            let tile =
                Tile { lengths: Lengths { walked: 30.0, sliced: sliced_list }, ..fixture.tile(White, cells) };
            let slices = Slices::<Portable<4>>::new(tile, kernel, false);
            let pairs = |first: usize, step: usize| -> u64 {
                let (mut workspace, patch, stop) = (Workspace::new(), fixture.patch(cells), Stop::default());
                workspace.walk(tile.sides, kernel, cells);
                workspace
                    .fill_table(patch, &slices, (first..slices.sections()).step_by(step), &stop)
                    .unwrap();
                (0..tile.layout().spare_row() as usize)
                    .map(|place| workspace.tables[White].count(place))
                    .sum()
            };
            let thirds = [0, 1, 2].map(|first| pairs(first, 3));
            if kernel == Kernel::Dense || sliced_list > 30.0 {
                assert!(!thirds.contains(&0), "{kernel:?}: {thirds:?}");
            }
            assert_eq!(thirds.iter().sum::<u64>(), pairs(0, 1), "{kernel:?}");
            pairs(0, 1)
        },
    );
    assert_eq!(totals, [totals[0]; 3]);
}

/// Tiles with as many lists as a vector has bits, and one more and fewer, against the definition.
#[derive(Clone, Copy)]
struct Boundaries;

impl WithVector for Boundaries {
    type Output = ();
    fn run<V: Vector>(self) {
        let fixture =
            Fixture::new(Class::of_given_board(24, Board::new(24).unwrap().allowed_squares(), [2, 5]));
        let mut workspace = Workspace::<V>::new();
        for (lists, walked) in [(V::BITS + 1, 33), (V::BITS, 32), (V::BITS - 1, 9), (1, 1)] {
            let cells = Cells {
                rows: [Span::new(5..6), Span::new(700..701)],
                columns: [Span::new(0..walked), Span::new(0..lists)],
            };
            let expected: Vec<_> =
                cells.by_columns().map(|cell| fixture.colours[White].pairs(cell)).collect();
            for kernel in [Kernel::Dense, Kernel::Sparse] {
                fixture.fill(&mut workspace, fixture.tile(White, cells), kernel);
                let table = &workspace.tables[White];
                let found = cells.by_columns().map(|Cell { columns, .. }| {
                    table.count(table.layout.row(0, columns[Odd].0) as usize + columns[Even].0)
                });
                assert!(found.collect::<Vec<_>>() == expected, "{kernel:?}, {lists} lists");
            }
        }
    }
}

#[test]
fn tables_are_right_on_and_beside_each_boundary() {
    on_every_vector(Boundaries);
}
