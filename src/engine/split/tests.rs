mod colorsplit;
mod definition;
mod manual;

use super::kernel::Kernel;
use super::sum::Parity::{self, Even, Odd};
use super::sum::{Cell, LineSet, Rank};
use super::*;
use crate::Simd;
use crate::engine::Problem;
use crate::engine::testing::{oracle, outcomes, random_board, subtotals};
use crate::simd::{Portable, WithVector, on_every_vector};

fn empty(n: u32) -> Board {
    Board::new(n).unwrap()
}

fn fastest(n: u32, route: Route) -> Box<dyn Plan> {
    Problem::split(empty(n)).plan(Simd::Auto, route).unwrap()
}

fn solutions(board: &Board) -> Vec<Vec<usize>> {
    let allowed = board.allowed_squares();
    oracle::solutions_where(board.size() as usize, &|row, column| allowed[row] >> column & 1 == 1)
}

/// The cell of a solution, if its sets are among the class's.
fn cell_of(class: &Class, queens: &[usize]) -> Option<Cell> {
    let white = || queens.iter().copied().enumerate().filter(|(row, column)| (row + column) % 2 == 0);
    let rank = |sets: &[LineSet], parity: Parity, line_of: fn((usize, usize)) -> usize| {
        let used = white().map(line_of).filter(|line| line % 2 == parity as usize);
        let set = LineSet(used.map(|line| 1 << (line / 2)).sum());
        sets.iter().position(|&other| other == set)
    };
    let rows = |parity: Parity| rank(&class.rows[parity], parity, |queen| queen.0).map(Rank::new);
    let columns = |parity: Parity| rank(&class.columns[parity], parity, |queen| queen.1).map(Rank::new);
    Some(Cell { rows: [rows(Even)?, rows(Odd)?], columns: [columns(Even)?, columns(Odd)?] })
}

/// Every piece's subtotal, by listing the solutions and weighing each.
fn weighed_solutions(board: &Board, cut: Cut) -> Vec<u128> {
    let (classes, solutions): (Vec<_>, _) = (Class::all(board).collect(), solutions(board));
    let bands = cut.bands(&classes);
    let mut expected = vec![0; bands.last().map_or(0, |band| band.pieces.end) as usize];
    for band in &bands {
        let class = &classes[band.class];
        for cell in solutions.iter().filter_map(|queens| cell_of(class, queens)) {
            let visited = class.visited(band.cells, cell.rows[Odd]);
            if band.cells.rows[Odd].ranks().any(|rank| rank == cell.rows[Odd])
                && cell.rows[Even].0 < visited.rows[Even].end
                && Parity::BOTH.iter().all(|&parity| cell.columns[parity].0 < visited.columns[parity].end)
            {
                expected[band.pieces.start as usize + cell.rows[Even].0] += u128::from(class.weight(cell));
            }
        }
    }
    assert_eq!(expected.iter().sum::<u128>(), solutions.len() as u128, "the weights of\n{board}");
    expected
}

/// Counts a board with each kernel, in tiles of several shapes.
#[derive(Clone, Copy)]
struct Pieces<'a>(&'a Board, Cut, &'a [u128]);

impl WithVector for Pieces<'_> {
    type Output = ();
    fn run<V: Vector>(self) {
        let Self(board, cut, expected) = self;
        assert_eq!(subtotals(&Split::<V>::new(board, cut, Detail::Total, Route::Other)), expected);
        let mut plan = Split::<V>::new(board, cut, Detail::Total, Route::Fastest);
        for kernel in [Kernel::Dense, Kernel::Sparse] {
            plan.classes.iter_mut().for_each(|tuned| tuned.kernels = [kernel; 2]);
            for (row_sets, column_sets, keeps_slices) in
                [(8, [64, 64], true), (3, [7, 33], true), (2, [16, 9], false)]
            {
                let tiling = Tiling { row_sets, column_sets, keeps_slices, vector_bits: V::BITS };
                for band in &plan.bands {
                    let group = OpenBand::new(&plan.classes[band.class], band, tiling, &plan.workspaces);
                    for piece in band.pieces.clone() {
                        let found = group.outcome(piece, &Stop::default()).map(|outcome| outcome.subtotal);
                        assert_eq!(found, Ok(expected[piece as usize]), "{kernel:?}, {tiling:?}\n{board}");
                    }
                }
            }
        }
    }
}

#[test]
fn each_piece_matches_the_oracle_whatever_the_kernel_and_the_tile() {
    for board in (0..=13).map(empty) {
        on_every_vector(Pieces(&board, Cut::Format1, &weighed_solutions(&board, Cut::Format1)));
    }
    let mut rng = fastrand::Rng::with_seed(6);
    for board in (0..=11).map(|n| random_board(n, &mut rng)) {
        on_every_vector(Pieces(&board, Cut::Format2, &weighed_solutions(&board, Cut::Format2)));
    }
}

#[derive(Clone, Copy)]
struct Squares<'a>(&'a Board, &'a [u128]);

impl WithVector for Squares<'_> {
    type Output = ();
    fn run<V: Vector>(self) {
        for route in [Route::Fastest, Route::Other] {
            let mut found = vec![0; self.1.len()];
            for outcome in outcomes(&Split::<V>::new(self.0, Cut::NEWEST, Detail::BySquare, route)) {
                found.iter_mut().zip(outcome.eighths).for_each(|(found, eighths)| *found += eighths);
            }
            assert_eq!(found, self.1, "{route:?}\n{}", self.0);
        }
    }
}

#[test]
fn counts_by_square_match_the_oracle() {
    let mut rng = fastrand::Rng::with_seed(7);
    for board in (0..=12).flat_map(|n| [empty(n), random_board(n, &mut rng)]) {
        let n = board.size() as usize;
        let mut eighths = vec![0; n * n];
        for queens in solutions(&board) {
            queens.iter().enumerate().for_each(|(row, column)| eighths[row * n + column] += 8);
        }
        on_every_vector(Squares(&board, &eighths));
    }
}

#[test]
fn dense_and_sparse_agree_on_each_piece_of_larger_boards() {
    for n in [15, 16] {
        assert_eq!(subtotals(&*fastest(n, Route::Fastest)), subtotals(&*fastest(n, Route::Other)));
    }
}

#[test]
fn the_other_route_exchanges_the_kernels() {
    let kernels = |route| -> Vec<_> {
        Class::all(&empty(20)).map(|class| TunedClass::new(class, route, Detail::Total).kernels).collect()
    };
    let (dense, sparse) = (Kernel::Dense, Kernel::Sparse);
    assert_eq!(kernels(Route::Fastest), [[dense, dense], [sparse, dense], [sparse, dense]]);
    assert_eq!(kernels(Route::Other), [[sparse, sparse], [dense, sparse], [dense, sparse]]);
}

fn with_memory(n: u32, threads: usize, memory_bytes: f64) -> Split<Portable<4>> {
    let resources = Resources { vector_bits: 128, cache_bytes: 1 << 20, threads, memory_bytes };
    Split { resources: resources.into(), ..Split::new(&empty(n), Cut::NEWEST, Detail::Total, Route::Fastest) }
}

#[test]
fn tiles_shrink_to_the_memory_that_there_is() {
    for (n, memory) in [(21, 2e8), (24, 2e8), (28, 2e8), (28, 3.8e9), (32, 3.8e9)] {
        let needed = with_memory(n, 2, memory).memory();
        assert!(2 * (needed.per_group + needed.per_thread) <= memory as u64, "N = {n}: {needed:?}");
    }
    let cells_in_patches = |plan: Split<Portable<4>>| {
        let tilings = plan.bands.iter().map(|band| plan.tiling(band));
        tilings.map(|tiling| tiling.row_sets * tiling.column_sets[0] * tiling.column_sets[1]).sum::<usize>()
    };
    assert!(cells_in_patches(with_memory(26, 2, 2e8)) < cells_in_patches(with_memory(26, 2, 3.8e9)));
}

/// A piece of a large board, made without kept slices and in many patches, as on the largest boards.
#[test]
fn slices_that_are_not_kept_give_the_same_subtotals() {
    let (roomy, cramped) = (with_memory(20, 1, 1e9), with_memory(20, 1, 1e3));
    let cheapest_of_class = |class| roomy.bands.iter().rposition(|band| band.class == class).unwrap();
    for group in (0..roomy.classes.len()).map(cheapest_of_class) {
        let band = &roomy.bands[group];
        assert!(roomy.tiling(band).keeps_slices && !cramped.tiling(band).keeps_slices);
        let tiling = Tiling { row_sets: 5, column_sets: [40, 17], ..cramped.tiling(band) };
        let unkept = OpenBand::new(&roomy.classes[band.class], band, tiling, &roomy.workspaces);
        let (piece, stop) = (band.pieces.start + band.cells.rows[Even].len() as u64 / 2, Stop::default());
        let expected = roomy.open(group).outcome(piece, &stop).unwrap();
        assert!(
            expected.subtotal > 0 && unkept.outcome(piece, &stop) == Ok(expected),
            "class {}",
            band.class
        );
    }
}

/// The figures are from a separate program, whose symmetry and weights are different.
fn check_classes(n: u32, expected: &[(usize, u128)]) {
    let classes: Vec<_> = Class::all(&empty(n)).collect();
    let subtotals = subtotals(&*fastest(n, Route::Fastest));
    let mut by_class: Vec<_> =
        classes.iter().map(|class| (class.rows[Even][Rank::new(0)].len(), 0)).collect();
    for band in Cut::NEWEST.bands(&classes) {
        by_class[band.class].1 += band.pieces.map(|piece| subtotals[piece as usize]).sum::<u128>();
    }
    by_class.retain(|&(_, count)| count > 0);
    assert_eq!(by_class, expected, "N = {n}");
}

#[test]
fn counts_by_class() {
    check_classes(17, &[(3, 43_736), (4, 22_895_000), (5, 70_637_480), (6, 2_238_800), (7, 88)]);
    check_classes(18, &[(5, 658_454_456), (6, 7_636_168)]);
}

#[test]
#[ignore = "takes a minute or two"]
fn counts_by_class_of_large_boards() {
    check_classes(
        19,
        &[(3, 26_296), (4, 156_210_840), (5, 3_508_201_080), (6, 1_298_380_976), (7, 5_238_656)],
    );
    check_classes(20, &[(5, 30_209_032_792), (6, 8_807_622_928), (7, 12_533_164)]);
    check_classes(
        21,
        &[
            (3, 6_064),
            (4, 597_006_408),
            (5, 85_542_529_840),
            (6, 215_525_092_752),
            (7, 12_995_430_208),
            (8, 6_157_440),
        ],
    );
}

#[test]
#[ignore = "takes ten minutes"]
fn counts_by_class_at_22() {
    check_classes(22, &[(6, 2_622_295_517_284), (7, 68_702_709_232), (8, 10_475_128)]);
}

/// Stored checkpoints depend on these.
#[test]
fn the_number_of_pieces_is_pinned() {
    let pieces = |cut: Cut| -> Vec<u64> {
        let last = |n| cut.bands(&Class::all(&empty(n)).collect::<Vec<_>>()).pop();
        (0..=32).map(|n| last(n).map_or(0, |band| band.pieces.end)).collect()
    };
    let (first, second) = (pieces(Cut::Format1), pieces(Cut::Format2));
    assert_eq!(first[..17], [1, 1, 0, 1, 2, 4, 3, 6, 10, 15, 10, 28, 35, 62, 56, 110, 154]);
    assert_eq!(first[17..27], [306, 328, 897, 1008, 3248, 4709, 18_890, 48_862, 212_294, 896_647]);
    assert_eq!(first[27..], [3_275_361, 8_557_484, 33_365_046, 38_678_146, 150_580_898, 150_125_222]);
    assert_eq!(second[..19], first[..19]);
    assert_eq!(
        second[19..],
        [
            897,
            1008,
            3163,
            3227,
            12_055,
            11_859,
            44_764,
            76_305,
            384_218,
            1_202_322,
            6_434_018,
            19_689_304,
            88_834_090,
            137_666_580
        ]
    );
}

/// A sampled cell may have solutions, or none, or be one that the spread bound rules out.
#[test]
fn sampled_cells_match_the_oracle() {
    let (mut rng, mut with_solutions, mut without) = (fastrand::Rng::with_seed(3), 0, 0);
    for board in [empty(1), empty(13), empty(14), random_board(12, &mut rng)] {
        let plan = Split::<Portable<4>>::new(&board, Cut::NEWEST, Detail::Total, Route::Fastest);
        for piece in 0..plan.pieces() {
            let (cell, count) = plan.sample_board(piece, &mut rng, &Stop::default()).unwrap().unwrap();
            assert_eq!(solutions(&cell).len() as u128, count);
            *(if count > 0 { &mut with_solutions } else { &mut without }) += 1;
        }
    }
    assert!(with_solutions > 50 && without > 50, "{with_solutions} and {without}");
}

/// A bound that is too strong would lose solutions in cells that nothing else looks at. So no list
/// that it rules out may be in any pair, and no class that it rules out may have a solution.
#[test]
fn the_spread_bound_rules_out_only_what_has_no_pair() {
    let mut ruled_out = 0;
    for n in 4..=13 {
        for class in Class::all(&empty(n)) {
            for sides in sum::Colour::BOTH.map(|colour| sum::Sides::new(&class, colour)) {
                let all = class.cells();
                for rows in
                    all.rows[Even].ranks().flat_map(|even| all.rows[Odd].ranks().map(move |odd| [even, odd]))
                {
                    for cell in all.by_columns().map(|cell| Cell { rows, ..cell }) {
                        if !sides.walked.may_pair(rows[Even], cell.columns[sides.colour.walks()])
                            || !sides.sliced.may_pair(rows[Odd], cell.columns[sides.colour.slices()])
                        {
                            assert_eq!(sides.pairs(cell), 0, "N = {n}, {cell:?}");
                            ruled_out += 1;
                        }
                    }
                }
            }
        }
    }
    assert!(ruled_out > 1000, "{ruled_out}");
}

/// Work is taken here as the pairs of placements in a piece, which is what the dense kernel tests.
#[test]
fn piece_costs_follow_their_work() {
    let plan = Split::<Portable<4>>::new(&empty(17), Cut::NEWEST, Detail::Total, Route::Fastest);
    let group = plan.bands.iter().position(|band| band.class == 2).unwrap();
    let (band, tuned) = (&plan.bands[group], &plan.classes[2]);
    let placements = |side: &sum::Side, rows, columns| kernel::count_placements(side, rows, columns) as f64;
    let mut ratios: Vec<f64> = Vec::new();
    for piece in band.pieces.clone() {
        let mut pairs = 0.0;
        for cells in band.cells.rows[Odd].ranks().map(|rank| tuned.class.visited(band.cells_of(piece), rank))
        {
            for sides in &tuned.colours {
                pairs +=
                    placements(&sides.walked, cells.rows[Even].first(), cells.columns[sides.colour.walks()])
                        * placements(
                            &sides.sliced,
                            cells.rows[Odd].first(),
                            cells.columns[sides.colour.slices()],
                        );
            }
        }
        ratios.push(plan.cost(group, piece) / pairs);
    }
    ratios.sort_by(f64::total_cmp);
    assert!(ratios[ratios.len() - 1] < 1.5 * ratios[0], "{ratios:?}");
}
