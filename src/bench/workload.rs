//! The benchmark's fixed work, and timing it.

use crate::engine::{Plan, Problem, Route};
use crate::run::{Cut, Driver, Ledger};
use crate::{Cancel, Counter, Engine, Error, Simd, Stage, published};
use serde::{Deserialize, Serialize};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Goes up whenever a pass does other work than before, so that scores are not compared across that.
const VERSION: u32 = 1;

/// Which work a report is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub(crate) name: String,
    pub(crate) version: u32,
    pub(crate) n: u32,
    pub(crate) engine: String,
    pub(crate) signature: String,
}

/// One *pass* is a whole count, cut in the same way on every machine.
pub(crate) struct Workload {
    problem: Problem,
    pub(super) plan: Box<dyn Plan>,
    expected: published::Published,
    /// Of the first pass.
    signature: Option<u64>,
}

/// A digest of every piece's subtotal, whatever order they finish in.
#[derive(Default)]
struct Signature(AtomicU64);

impl Ledger for Signature {
    fn record(&self, piece: u64, subtotal: u128) -> Result<(), Error> {
        let checksum = crc32fast::hash(format!("{piece} {subtotal}").as_bytes());
        // Squaring keeps errors in two pieces from cancelling, as they could in a linear checksum.
        self.0.fetch_add(u64::from(checksum).pow(2), Relaxed);
        Ok(())
    }
}

impl Workload {
    /// A pass takes one thread about two seconds.
    pub(crate) fn default_size(engine: Engine) -> u32 {
        if engine == Engine::Search { 17 } else { 19 }
    }

    pub(crate) fn new(n: u32, engine: Engine, simd: Simd) -> Result<Self, Error> {
        let Some(expected) = published::solutions(n).filter(|term| term.count > 0) else {
            return Err(Error::Invalid(format!(
                "N = {n} has no published solutions to check a benchmark against: use 4 to 29"
            )));
        };
        let problem = Counter::new(n).engine(engine).problem(Cut::SameEverywhere)?;
        Ok(Self { plan: problem.plan(simd, Route::Fastest)?, problem, expected, signature: None })
    }

    /// Its signature is empty until a pass has run.
    pub(crate) fn identity(&self) -> Identity {
        let (n, engine) = (self.problem.n(), self.problem.engine().to_string());
        let signature = self.signature.map(|signature| format!("{signature:016x}")).unwrap_or_default();
        Identity { name: format!("{engine}-{n}"), version: VERSION, n, engine, signature }
    }

    /// The work of one pass, in millions of solutions.
    pub(crate) fn work(&self) -> f64 {
        self.expected.count as f64 / 1e6
    }

    /// Repeats the pass in the current pool for at least `duration`, and returns the seconds of one.
    pub(crate) fn sample(&mut self, duration: Duration, cancel: &Cancel) -> Result<f64, Error> {
        let (start, mut passes) = (Instant::now(), 0);
        while passes == 0 || start.elapsed() < duration {
            self.pass(cancel)?;
            passes += 1;
        }
        Ok(start.elapsed().as_secs_f64() / f64::from(passes))
    }

    fn pass(&mut self, cancel: &Cancel) -> Result<(), Error> {
        let (n, ledger) = (self.problem.n(), Signature::default());
        let total = Driver::new(&*self.plan, &ledger, cancel)?.run(Stage::Count, None)?;
        self.expected.check(n, total)?;
        let signature = ledger.0.into_inner();
        Error::unless_equal(
            n,
            signature.into(),
            (*self.signature.get_or_insert(signature)).into(),
            "the first pass, as its signature,",
        )
    }
}
