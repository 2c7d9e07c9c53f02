mod kernels;
mod skipping;

use super::class::Cell;
use super::colour::Kernel;
use super::lattice::{LineSet, Parity};
use super::*;
use crate::Simd;
use crate::engine::Problem;
use crate::engine::testing::{oracle, subtotals};
use crate::simd::{Portable, WithVector, on_every_vector};

const HARDWARE: Hardware = Hardware { vector_bits: 256, cache_bytes: 1 << 20 };

fn tuned_classes(n: usize, adjust: impl Fn(&mut TunedClass)) -> Vec<TunedClass> {
    let mut classes: Vec<_> =
        Class::all(n).map(|class| TunedClass::new(class, HARDWARE, Route::Fastest)).collect();
    classes.iter_mut().for_each(adjust);
    classes
}

/// The cell of a solution, if it is in this class and its sets are among the class's.
fn cell_of(class: &Class, queens: &[usize]) -> Option<Cell> {
    let n = class.n;
    let white: Vec<(usize, usize)> =
        queens.iter().copied().enumerate().filter(|(row, column)| (row + column) % 2 == 0).collect();
    let rank = |parity: Parity, line_of: fn(&(usize, usize)) -> usize| {
        let used = (0..parity.lines(n))
            .filter(|&i| white.iter().any(|queen| line_of(queen) == parity.position(n, i)));
        let set = LineSet(used.map(|i| 1 << i).sum());
        class.sets(parity).iter().position(|&other| other == set)
    };
    Some(Cell {
        even_rows: rank(Parity::Even, |queen| queen.0)?,
        odd_rows: rank(Parity::Odd, |queen| queen.0)?,
        even_columns: rank(Parity::Even, |queen| queen.1)?,
        odd_columns: rank(Parity::Odd, |queen| queen.1)?,
    })
}

/// Every piece's subtotal, by listing the solutions and weighing each.
fn weighed_solutions(n: usize) -> Vec<u128> {
    let (classes, solutions) = (tuned_classes(n, |_| ()), oracle::solutions(n));
    let bands = band::bands(&classes);
    let mut expected = vec![0; bands.last().map_or(0, |band| band.pieces.end) as usize];
    for band in &bands {
        let TunedClass { class, leaders, .. } = &classes[band.class];
        for cell in solutions.iter().filter_map(|queens| cell_of(class, queens)) {
            let [even, odd] = [Parity::Even, Parity::Odd].map(|parity| class.reach(parity, cell.odd_rows));
            if leaders[band.leaders.clone()].contains(&cell.odd_rows)
                && cell.even_rows.max(cell.even_columns) < even
                && cell.odd_columns < odd
            {
                expected[band.pieces.start as usize + cell.even_rows] += u128::from(class.weight(cell));
            }
        }
    }
    assert_eq!(expected.iter().sum::<u128>(), solutions.len() as u128, "the weights at N = {n}");
    expected
}

#[derive(Clone, Copy)]
struct Pieces<'a>(usize, &'a [u128]);

impl WithVector for Pieces<'_> {
    type Output = ();
    fn run<V: Vector>(self) {
        let Self(n, expected) = self;
        assert_eq!(subtotals(&Split::<V>::new(n as u32, Route::Other)), expected);
        for kernel in [Kernel::Dense, Kernel::Sparse] {
            for (tile, chunk, keeps_slices) in [(8, 256, true), (3, 7, true), (1, 16, false)] {
                let classes = tuned_classes(n, |tuned| {
                    (tuned.tile, tuned.chunk, tuned.keeps_slices) = (tile, chunk, keeps_slices);
                    tuned.colours.iter_mut().for_each(|colour| colour.kernel = kernel);
                });
                assert_eq!(
                    subtotals(&Split::<V>::of_classes(classes)),
                    expected,
                    "N = {n}, {kernel:?}, tile {tile}, chunk {chunk}"
                );
            }
        }
    }
}

#[test]
fn each_piece_matches_the_oracle_whatever_the_kernel_and_the_tile() {
    for n in 0..=13 {
        on_every_vector(Pieces(n, &weighed_solutions(n)));
    }
}

#[test]
fn dense_and_sparse_agree_on_each_piece_of_larger_boards() {
    for n in [15, 16] {
        let [fastest, other] = [Route::Fastest, Route::Other]
            .map(|route| subtotals(&*Problem::Split { n }.plan(Simd::Auto, route).unwrap()));
        assert_eq!(fastest, other);
    }
}

#[test]
fn the_other_route_exchanges_the_kernels() {
    let kernels = |route| {
        Class::all(20)
            .map(|class| TunedClass::new(class, HARDWARE, route).colours.map(|colour| colour.kernel))
            .collect::<Vec<_>>()
    };
    let (dense, sparse) = (Kernel::Dense, Kernel::Sparse);
    assert_eq!(kernels(Route::Fastest), [[dense, dense], [sparse, dense], [sparse, dense]]);
    assert_eq!(kernels(Route::Other), [[sparse, sparse], [dense, sparse], [dense, sparse]]);
}

/// The figures are from a separate program, whose symmetry and weights are different.
fn check_classes(n: usize, expected: &[(usize, u128)]) {
    let classes = tuned_classes(n, |_| ());
    let subtotals = subtotals(&*Problem::Split { n: n as u32 }.plan(Simd::Auto, Route::Fastest).unwrap());
    let mut by_class: Vec<_> = classes.iter().map(|tuned| (tuned.colours[0].walked.queens(), 0)).collect();
    for band in band::bands(&classes) {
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
    let pieces: Vec<u64> = (0..=32).map(|n| Split::<Portable<4>>::new(n, Route::Fastest).pieces()).collect();
    assert_eq!(pieces[..17], [1, 1, 0, 1, 2, 4, 3, 6, 10, 15, 10, 28, 35, 62, 56, 110, 154]);
    assert_eq!(pieces[17..27], [306, 328, 897, 1008, 3248, 4709, 18_890, 48_862, 212_294, 896_647]);
    assert_eq!(pieces[27..], [3_275_361, 8_557_484, 33_365_046, 38_678_146, 150_580_898, 150_125_222]);
}

#[test]
fn every_class_fits_the_kernels() {
    for n in 2..=32 {
        for tuned in tuned_classes(n, |_| ()) {
            for colour in &tuned.colours {
                assert!((1..=2 * placements::MAX_ROW_PAIRS).contains(&colour.walked.queens()), "N = {n}");
                assert!(colour.sliced.queens() <= 2 * placements::MAX_ROW_PAIRS, "N = {n}");
            }
        }
    }
}

#[test]
fn sampled_cells_match_the_oracle() {
    let (mut rng, mut with_solutions) = (fastrand::Rng::with_seed(3), 0);
    for n in [13, 14] {
        let plan = Split::<Portable<4>>::new(n, Route::Fastest);
        for piece in 0..plan.pieces() {
            let (board, count) = plan.sample_board(piece, &mut rng, &Stop::default()).unwrap().unwrap();
            assert_eq!(
                oracle::solutions_where(n as usize, &|row, column| board.symbol(row, column) == '.').len()
                    as u128,
                count
            );
            with_solutions += usize::from(count > 0);
        }
    }
    assert!(with_solutions > 50);
}

/// Work is taken here as the pairs of placements in a piece, which is what the dense kernel tests.
#[test]
fn piece_costs_follow_their_work() {
    let plan = Split::<Portable<4>>::of_classes(tuned_classes(17, |_| ()).drain(2..3).collect());
    let (band, tuned, mut placer) = (&plan.bands[0], &plan.classes[0], placements::Placer::default());
    let mut placements = |side: &colour::Side, rows, leader| -> usize {
        (0..tuned.class.reach(side.column_parity, leader))
            .map(|columns| side.place(&mut placer, rows, columns).len())
            .sum()
    };
    let mut ratios: Vec<f64> = Vec::new();
    for (even_rows, piece) in band.pieces.clone().enumerate() {
        let mut pairs = 0;
        for (colour, &leader) in tuned
            .colours
            .iter()
            .flat_map(|colour| tuned.leaders[band.leaders.clone()].iter().map(move |leader| (colour, leader)))
        {
            pairs +=
                placements(&colour.walked, even_rows, leader) * placements(&colour.sliced, leader, leader);
        }
        ratios.push(plan.cost(0, piece) / pairs as f64);
    }
    ratios.sort_by(f64::total_cmp);
    assert!(ratios[ratios.len() - 1] < 1.5 * ratios[0], "{ratios:?}");
}

#[test]
fn spread_is_measured_from_the_centre() {
    // Lines 0 and 4 of 8, and lines 1 and 3 of 7.
    assert_eq!(spread::of(8, Parity::Even, LineSet(0b101)), 7 * 7 + 1);
    assert_eq!(spread::of(7, Parity::Odd, LineSet(0b11)), 4 * 4);
}
