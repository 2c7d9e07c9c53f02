use super::*;
use crate::engine::testing::{oracle, subtotals};
use crate::simd::{Portable, WithVector, on_every_vector};

#[derive(Clone, Copy)]
struct EveryPiece;

impl WithVector for EveryPiece {
    type Output = ();
    /// A piece is the solutions that start with its prefix, weighed by both mirrors.
    fn run<V: Vector>(self) {
        for (n, depth, by_column) in
            [(9, 1, false), (9, 3, false), (10, 2, false), (11, 2, true), (11, 3, false), (6, 5, false)]
        {
            let (board, solutions) = (Board::new(n as u32).unwrap(), oracle::solutions(n));
            let margin = |column: usize| column.min(n - 1 - column);
            let weight = |queens: &[usize]| {
                let sideways = if queens[..depth].iter().all(|&column| 2 * column + 1 == n) { 1 } else { 2 };
                let upside_down = if by_column {
                    1
                } else {
                    (margin(queens[n - 1]).cmp(&margin(queens[0])) as i32 + 1) as u128
                };
                sideways * upside_down
            };
            let mut prefixes = vec![Vec::new()];
            for row in 0..depth {
                let extend = |prefix: Vec<usize>| (0..n).map(move |column| [&prefix[..], &[column]].concat());
                let is_peaceful = |p: &Vec<usize>| {
                    (0..row).all(|above| p[above] != p[row] && p[above].abs_diff(p[row]) != row - above)
                };
                prefixes = prefixes.into_iter().flat_map(extend).filter(is_peaceful).collect();
            }
            prefixes.retain(|prefix| *prefix <= prefix.iter().map(|column| n - 1 - column).collect());
            let expected: Vec<u128> = prefixes
                .iter()
                .map(|prefix| {
                    solutions
                        .iter()
                        .filter(|queens| queens.starts_with(prefix))
                        .map(|queens| weight(queens))
                        .sum()
                })
                .collect();
            for route in [Route::Fastest, Route::Other] {
                assert_eq!(
                    subtotals(&Search::<V>::new(&board, depth as u32, by_column, route)),
                    expected,
                    "N = {n}, depth {depth}"
                );
            }
        }
    }
}

#[test]
fn each_piece_matches_the_oracle() {
    on_every_vector(EveryPiece);
}

#[derive(Clone, Copy)]
struct WideBoards;

impl WithVector for WideBoards {
    type Output = ();
    /// Boards as wide as a lane, with enough of a solution kept to make them quick.
    fn run<V: Vector>(self) {
        for n in [31, 32] {
            let known = Board::new(n as u32).unwrap().solve().unwrap();
            let is_kept = |row: usize| row % 5 < 3;
            let allowed = |row: usize, column: usize| {
                let kept = (0..n)
                    .filter(|&other| is_kept(other))
                    .map(|other| (other, known.columns()[other] as usize));
                kept.into_iter().all(|(r, c)| {
                    (r, c) == (row, column)
                        || r != row && c != column && r.abs_diff(row) != c.abs_diff(column)
                })
            };
            let expected = oracle::solutions_where(n, &allowed).len() as u128;
            assert!(expected > 0);
            let board = Board::with_blocked(n, |row, column| !allowed(row, column));
            for route in [Route::Fastest, Route::Other] {
                assert_eq!(
                    subtotals(&Search::<V>::new(&board, 2, false, route)).iter().sum::<u128>(),
                    expected
                );
            }
        }
    }
}

#[test]
fn the_outermost_bits_of_a_lane_work() {
    on_every_vector(WideBoards);
}

#[test]
fn depths_follow_the_threads_and_stay_bounded() {
    let board = |n| Board::new(n).unwrap();
    assert_eq!([1, 2, 256].map(|threads| depth_for_threads(&board(18), threads)), [3, 3, 5]);
    assert_eq!(
        [0, 1, 12, 15, 17, 21, 22, 28, 32].map(|n| fixed_depth(&board(n))),
        [0, 1, 1, 3, 4, 4, 5, 5, 4]
    );
    for n in [14, 20, 32] {
        assert!(Search::<Portable<4>>::new(&board(n), u32::MAX, false, Route::Fastest).pieces() <= 1 << 23);
    }
}

#[test]
fn the_other_route_really_is_a_mirror_image() {
    let prefixes = Prefixes::new(&Board::with_blocked(8, |row, column| (row, column) == (5, 1)), 1);
    let (rows, prefix) = prefixes.rows().mirror_image(prefixes.get(2));
    assert_eq!(
        [rows.allowed[5], prefix.free, prefix.falling, prefix.rising],
        [0b1011_1111, 0b1101_1111, 0b0100_0000, 0b0001_0000]
    );
    let empty = Prefixes::new(&Board::new(8).unwrap(), 1);
    assert!(!empty.rows().restricted && empty.rows().mirror_image(prefix).0.restricted);
}
