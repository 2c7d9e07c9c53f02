//! Keeps every thread counting pieces whose answers are known, until one comes back wrong.

use crate::cancel::Stop;
use crate::engine::{Plan, Route};
use crate::run::{Cut, Driver, Ledger};
use crate::{Cancel, Counter, Engine, Error, Simd, Stage, published};
use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A plan, with the right subtotal for each piece.
pub(crate) struct KnownWork {
    name: String,
    pub(super) plan: Box<dyn Plan>,
    answers: Answers,
}

struct Answers(Vec<OnceLock<u128>>);

impl Ledger for Answers {
    fn record(&self, piece: u64, subtotal: u128) -> Result<(), Error> {
        self.0[piece as usize].get_or_init(|| subtotal);
        Ok(())
    }
}

impl KnownWork {
    /// Works the answers out in the current pool, by the audit's route, and checks their sum.
    pub(crate) fn new(engine: Engine, n: u32, simd: Simd, cancel: &Cancel) -> Result<Self, Error> {
        let problem = Counter::new(n).engine(engine).problem(Cut::SameEverywhere)?;
        let reference = problem.plan(simd, Route::Other)?;
        let answers = Answers((0..reference.pieces()).map(|_| OnceLock::new()).collect());
        let total = Driver::new(&*reference, &answers, cancel)?.run(Stage::Count, None)?;
        published::solutions(n).map_or(Ok(()), |term| term.check(n, total))?;
        Ok(Self { name: format!("{engine} at N = {n}"), plan: problem.plan(simd, Route::Fastest)?, answers })
    }
}

/// A wrong answer.
#[derive(Debug)]
pub(crate) struct Fault {
    work: String,
    piece: u64,
    counted: u128,
    expected: Option<u128>,
    thread: usize,
    cpu: Option<usize>,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { work, piece, counted, thread, .. } = self;
        let cpu = self.cpu.map_or("an unpinned CPU".to_owned(), |cpu| format!("CPU {cpu}"));
        write!(
            f,
            "piece {piece} of {work} came back as {counted}, not {}, on {cpu} (thread {thread})",
            self.expected.unwrap_or(0)
        )
    }
}

pub(crate) struct Stress<'a> {
    work: &'a [KnownWork],
    stop: Stop,
    right_answers: AtomicU64,
    fault: OnceLock<Fault>,
}

impl<'a> Stress<'a> {
    pub(crate) fn new(work: &'a [KnownWork], cancel: &Cancel) -> Self {
        Self { work, stop: Stop::new(cancel), right_answers: AtomicU64::new(0), fault: OnceLock::new() }
    }

    /// Counts every piece, over and over, on each thread of `pool`. `cpus` says where each is
    /// pinned. Meanwhile it calls `go_on` with the right answers so far, and ends if that says no.
    pub(crate) fn run(
        &self,
        pool: &rayon::ThreadPool,
        cpus: &[Option<usize>],
        mut go_on: impl FnMut(u64) -> bool,
    ) -> Result<u64, &Fault> {
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(
                |_, thread| while self.round(thread.index(), cpus[thread.index()]).is_some() {},
            );
            while self.stop.poll().is_ok() && go_on(self.right_answers.load(Relaxed)) {
                std::thread::sleep(std::time::Duration::from_millis(20));
            }
            self.stop.abort();
        });
        self.fault.get().map_or(Ok(self.right_answers.load(Relaxed)), Err)
    }

    /// Every piece once, with set-up of this thread's own. `None` when it is time to stop.
    fn round(&self, thread: usize, cpu: Option<usize>) -> Option<()> {
        for work in self.work {
            for (group, pieces) in work.plan.groups().into_iter().enumerate() {
                let group = work.plan.open(group);
                for piece in pieces {
                    let counted = self.stop.poll().and_then(|()| group.count(piece, &self.stop)).ok()?;
                    let expected = work.answers.0[piece as usize].get().copied();
                    if Some(counted) != expected {
                        self.fault.get_or_init(|| Fault {
                            work: work.name.clone(),
                            piece,
                            counted,
                            expected,
                            thread,
                            cpu,
                        });
                        self.stop.abort();
                        return None;
                    }
                    self.right_answers.fetch_add(1, Relaxed);
                }
            }
        }
        Some(())
    }
}
