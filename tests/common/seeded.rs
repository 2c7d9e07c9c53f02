//! Property tests that take the same cases on every run.

use proptest::test_runner::{Config, RngSeed};

pub fn config() -> Config {
    Config { rng_seed: RngSeed::Fixed(1850), failure_persistence: None, ..Config::default() }
}
