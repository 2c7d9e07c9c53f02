//! Whole counts and single kernels, on one thread, for each vector path that this CPU has.

use criterion::Criterion;
use nqueens::{Board, Counter, Engine, Simd};
use std::time::Duration;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut criterion =
        Criterion::default().sample_size(10).measurement_time(Duration::from_secs(8)).configure_from_args();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let mut given = Board::new(17)?;
    given.place("h3".parse()?)?;

    let cases = [
        ("search/empty-15", Engine::Search, Board::new(15)?),
        ("search/given-queen-17", Engine::Search, given),
        ("split/mostly-dense-18", Engine::Split, Board::new(18)?),
        ("split/mostly-sparse-17", Engine::Split, Board::new(17)?),
    ];
    for (name, engine, board) in cases {
        for simd in Simd::available() {
            let count =
                || Counter::new(board.size()).board(board.clone()).engine(engine).simd(simd).run().unwrap();
            criterion
                .bench_function(&format!("{name}/{simd}"), |bencher| bencher.iter(|| pool.install(count)));
        }
    }
    criterion
        .bench_function("solve/all-12", |bencher| bencher.iter(|| nqueens::solutions(12).unwrap().count()));
    criterion.bench_function("solve/first-30", |bencher| bencher.iter(|| nqueens::solution(30).unwrap()));
    criterion.final_summary();
    Ok(())
}
