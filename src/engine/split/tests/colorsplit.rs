//! Other people's numbers, for boards that we cannot count whole.
//!
//! Sergii Cherepanov's ColorSplit (SergeyChere/colorsplit-nqueens) publishes each of Q(25) to Q(28) in
//! 4,096 parts, by the colours of the queens in the last twelve rows. Let R and C be the rows and the
//! columns whose queens are on white. A part sums over each R that is the least of its images under
//! the flips, times their number. A solution counts 2, 1 or 0 times, as C's [`invariant`] is above,
//! equal to or below R's.

use super::super::kernel::{Kernel, Workspace};
use super::super::schedule::TunedClass;
use super::super::sum::Parity::{self, Even, Odd};
use super::super::sum::{Cell, Cells, Class, Colour, Span};
use crate::cancel::Stop;
use crate::engine::Detail;
use crate::engine::Route;
use crate::simd::{Vector, WithVector};
use crate::{Board, Simd, bits};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::Mutex;

/// For N from 25: parts and their sums, from that project's `results/colorsplit_n*.ckpt`.
const PUBLISHED: [&[(u32, u128)]; 4] = [
    &[
        (4086, 48),
        (4079, 72),
        (4080, 88),
        (4088, 208),
        (4063, 384),
        (4082, 384),
        (4084, 416),
        (4053, 552),
        (4077, 648),
        (4078, 1_328),
        (4074, 1_720),
        (4061, 2_112),
        (4071, 2_488),
        (4075, 2_712),
        (4055, 3_784),
        (4070, 55_992),
        (4076, 62_960),
        (4081, 0),
    ],
    &[
        (2037, 10_432),
        (2046, 19_384),
        (2044, 201_488),
        (2043, 533_672),
        (2042, 1_544_840),
        (2039, 2_320_600),
        (2041, 2_639_248),
        (2040, 10_449_180),
        (2038, 18_854_736),
        (2045, 0),
    ],
    &[
        (4087, 296),
        (4083, 86_504),
        (4086, 125_800),
        (4088, 134_992),
        (4079, 154_624),
        (4084, 460_728),
        (4081, 588_256),
        (4082, 1_027_880),
        (4077, 1_265_648),
        (4080, 1_664_520),
        (4085, 0),
    ],
    &[(2047, 1_968), (2046, 1_822_660), (2045, 4_866_336), (2044, 51_709_116), (2043, 55_134_884), (2048, 0)],
];

/// What the flips leave unchanged.
fn invariant(n: usize, lines: u32) -> [u32; 2] {
    let odd_places = 0xaaaa_aaaa & bits::first(n);
    let (odd, even) = (lines & odd_places, lines & !odd_places);
    if n % 2 == 1 {
        return [odd, even].min([odd, even].map(|lines| bits::reversed(lines, n)));
    }
    let [a, b] = [odd, bits::reversed(even, n)].map(|lines| lines.min(lines ^ odd_places));
    [a.min(b), a.max(b)]
}

/// The queens on the walked and the sliced lattice, and the kernel, of each colour that had solutions.
type Reached = BTreeSet<(usize, usize, &'static str)>;

struct Part<'a>(usize, u32, &'a Mutex<Reached>);

impl WithVector for Part<'_> {
    type Output = u128;
    fn run<V: Vector>(self) -> u128 {
        let Self(n, part, reached) = self;
        let of_rows = |rows: u32| {
            let mut images = BTreeSet::from([rows, bits::reversed(rows, n)]);
            if n % 2 == 0 {
                images.extend(images.clone().iter().map(|image| image ^ bits::first(n)));
            }
            if images.first() != Some(&rows) {
                return 0;
            }
            let board = Board::with_blocked(n, |row, column| {
                (rows >> row & 1 == 1) != (row + column).is_multiple_of(2)
            });
            let classes =
                Class::all(&board).map(|class| TunedClass::new(class, Route::Fastest, Detail::Total));
            images.len() as u128
                * classes.map(|tuned| over_columns::<V>(&tuned, invariant(n, rows), reached)).sum::<u128>()
        };
        (part << (n - 12)..(part + 1) << (n - 12)).into_par_iter().with_max_len(1).map(of_rows).sum()
    }
}

/// The class has one Re and one Ro.
fn over_columns<V: Vector>(tuned: &TunedClass, of_rows: [u32; 2], reached: &Mutex<Reached>) -> u128 {
    const CHUNK: usize = 1024;
    let (class, stop, mut workspace, mut sum) = (&tuned.class, Stop::default(), Workspace::<V>::new(), 0);
    let chunks: [Vec<_>; 2] = class.cells().columns.map(|all| all.split(CHUNK).collect());
    let slices = Colour::BOTH.map(|colour| -> Vec<_> {
        let widest = class.cells().with_columns(colour.walks(), Span::new(0..CHUNK));
        let tiles = chunks[colour.slices()].iter().map(|&chunk| widest.with_columns(colour.slices(), chunk));
        tiles.map(|cells| tuned.slices::<V>(colour, cells)).collect()
    });
    let lines = Parity::BOTH.map(|parity| -> Vec<u32> {
        class.columns[parity]
            .iter()
            .map(|set| set.lines().map(|line| 1 << parity.position(line)).sum())
            .collect()
    });
    for (e, o) in (0..chunks[Even].len()).flat_map(|e| (0..chunks[Odd].len()).map(move |o| (e, o))) {
        let patch = tuned.patch(Cells { columns: [chunks[Even][e], chunks[Odd][o]], ..class.cells() });
        for colour in Colour::BOTH {
            workspace.walk(&tuned.colours[colour], tuned.kernels[colour], patch.cells);
        }
        if workspace.count(patch, [&slices[0][o], &slices[1][e]], &stop).unwrap() == 0 {
            continue;
        }
        let weighed = |cell: Cell| {
            let columns = lines[Even][cell.columns[Even].0] | lines[Odd][cell.columns[Odd].0];
            let [white, black] = workspace.counts(patch, cell);
            (1 + invariant(class.n, columns).cmp(&of_rows) as i8) as u128 * u128::from(white * black)
        };
        let found: u128 = patch.cells.by_columns().map(weighed).sum();
        for (sides, kernel) in tuned.colours.iter().zip(tuned.kernels).filter(|_| found > 0) {
            let kernel = if kernel == Kernel::Dense { "dense" } else { "sparse" };
            reached.lock().unwrap().insert((sides.walked.queens(), sides.sliced.queens(), kernel));
        }
        sum += found;
    }
    sum
}

fn check(n: usize, (part, published): (u32, u128)) {
    let (reached, start) = (Mutex::default(), std::time::Instant::now());
    let sum = Simd::Auto.dispatch(Part(n, part, &reached)).unwrap();
    eprintln!("N = {n}, part {part}: {sum} in {:.1?}, from {:?}", start.elapsed(), reached.lock().unwrap());
    assert_eq!(sum, published, "N = {n}, part {part}");
}

#[test]
fn the_cheapest_published_parts_agree() {
    check(25, PUBLISHED[0][0]);
    check(27, PUBLISHED[2][0]);
}

#[test]
#[ignore = "takes half an hour"]
fn published_parts_agree() {
    // The smallest of each N first.
    for place in 0..PUBLISHED[0].len() {
        (25..)
            .zip(PUBLISHED)
            .for_each(|(n, parts)| parts.get(place).into_iter().for_each(|&part| check(n, part)));
    }
}
