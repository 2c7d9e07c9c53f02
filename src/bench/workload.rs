//! The benchmark's fixed work, and timing it.

use crate::counter::Purpose;
use crate::engine::{Outcome, Plan, Problem, Route};
use crate::machine::in_pool;
use crate::run::{Driver, Ledger};
use crate::{Cancel, Counter, Engine, Error, Result, Simd, published};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Work to time. One *pass* is a whole count, cut in the same way on every machine.
#[derive(Debug)]
pub struct Workload {
    problem: Problem,
    pub(super) plan: Box<dyn Plan>,
    pub(super) expected: published::Published,
    signature: Option<u64>,
    /// The threads of the last sample, and the time that it gave for a pass.
    last: (usize, Duration),
}

/// What some passes came to. Hundreds of threads may add to it at once, so it takes no lock.
struct Passes {
    pieces: u64,
    /// By pass, a digest of every piece's subtotal, whatever order they finish in.
    signatures: Vec<AtomicU64>,
}

impl Ledger for Passes {
    fn record(&self, number: u64, &Outcome { subtotal, .. }: &Outcome) -> Result {
        let (pass, piece) = (number / self.pieces, number % self.pieces);
        let checksum = crc32fast::hash(format!("{piece} {subtotal}").as_bytes());
        // Squaring keeps errors in two pieces from cancelling, as they could in a linear checksum.
        self.signatures[pass as usize].fetch_add(u64::from(checksum).pow(2), Relaxed);
        Ok(())
    }
}

/// How many passes to put in one queue, so that they just outlast `duration`.
pub(super) fn passes_for(duration: Duration, pass: Duration) -> u32 {
    const MOST: u32 = 4096;
    ((1.05 * duration.div_duration_f64(pass)).ceil() as u32).clamp(1, MOST)
}

impl Workload {
    /// Goes up whenever a pass does other work than before. Compare times only within one version.
    pub const VERSION: u32 = 1;

    /// How long `nqueens bench` makes each sample.
    pub const SAMPLE: Duration = Duration::from_secs(1);

    /// The count of an empty board.
    ///
    /// # Errors
    /// If the size has no published solutions to check against, or this CPU lacks the path.
    pub fn new(n: u32, engine: Engine, simd: Simd) -> Result<Self> {
        let Some(expected) = published::solutions(n).filter(|term| term.count > 0) else {
            bail!(Invalid, "N = {n} has no published solutions to check a benchmark against: use 4 to 29");
        };
        // The first cut stays, so that the pieces and the signature do.
        let problem = Counter::new(n).engine(engine).checkpoint_format(1).problem(Purpose::EveryMachine)?;
        let plan = problem.plan(simd, Route::Fastest)?;
        Ok(Self { plan, problem, expected, signature: None, last: Default::default() })
    }

    /// The size of the board.
    pub fn n(&self) -> u32 {
        self.problem.n()
    }

    /// The engine that counts; never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        self.problem.engine()
    }

    /// A digest of every piece's subtotal, once a pass has run. It is the same on every machine.
    pub fn signature(&self) -> Option<u64> {
        self.signature
    }

    /// Repeats the pass for at least `duration`, and returns the time of one. The passes share a queue,
    /// so threads that run out of work in one pass go on to the next, and do not wait.
    ///
    /// # Errors
    /// As for [`Counter::run`], and if a pass has another signature than the first.
    pub fn sample(&mut self, duration: Duration, cancel: &Cancel) -> Result<Duration> {
        in_pool(None, || {
            let (start, threads, mut passes) = (Instant::now(), rayon::current_num_threads(), 0);
            let mut pass = if self.last.0 == threads { self.last.1 } else { Duration::MAX };
            while passes == 0 || start.elapsed() < duration {
                let more = passes_for(duration.saturating_sub(start.elapsed()), pass);
                self.run(more, cancel)?;
                passes += more;
                pass = start.elapsed() / passes;
            }
            self.last = (threads, pass);
            Ok(pass)
        })
    }

    /// Passes with one signature have one total, so the right sum of them all shows that each is right.
    fn run(&mut self, passes: u32, cancel: &Cancel) -> Result {
        let (n, signatures) = (self.n(), (0..passes).map(|_| AtomicU64::new(0)).collect());
        let ledger = Passes { pieces: self.plan.pieces(), signatures };
        let sum = Driver::new(&*self.plan, &ledger, cancel)?.repeated(passes.into()).sum()?;
        self.expected.check(n, sum.subtotal / u128::from(passes))?;
        ledger.signatures.into_iter().map(AtomicU64::into_inner).try_for_each(|signature| {
            let first = *self.signature.get_or_insert(signature);
            Error::unless_equal(n, signature.into(), first.into(), "the first pass, as its signature,")
        })
    }
}
