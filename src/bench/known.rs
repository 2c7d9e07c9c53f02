//! Pieces whose answers are known, for a stress test.

use crate::cancel::Stop;
use crate::counter::Purpose;
use crate::engine::{Outcome, Plan, Problem, Route};
use crate::machine::in_pool;
use crate::run::{Driver, Ledger};
use crate::{Cancel, Counter, Engine, Error, Result, Simd, published};
use std::sync::OnceLock;

/// A count's pieces with their right subtotals, which any number of threads may count again.
#[derive(Debug)]
pub struct KnownWork {
    problem: Problem,
    pub(super) plan: Box<dyn Plan>,
    answers: Vec<u128>,
}

/// Keeps each piece's subtotal.
impl Ledger for Vec<OnceLock<u128>> {
    fn record(&self, piece: u64, &Outcome { subtotal, .. }: &Outcome) -> Result {
        self[piece as usize].get_or_init(|| subtotal);
        Ok(())
    }
}

impl KnownWork {
    /// Works the answers out by an audit's route, and checks their sum.
    ///
    /// # Errors
    /// As for [`Counter::run`].
    pub fn new(n: u32, engine: Engine, simd: Simd, cancel: &Cancel) -> Result<Self> {
        let problem = Counter::new(n).engine(engine).problem(Purpose::EveryMachine)?;
        let reference = problem.plan(simd, Route::Other)?;
        let answers = vec![OnceLock::new(); reference.pieces() as usize];
        let total = in_pool(None, || Driver::new(&*reference, &answers, cancel)?.sum())?;
        published::solutions(n).map_or(Ok(()), |term| term.check(n, total.subtotal))?;
        let answers = answers.into_iter().filter_map(OnceLock::into_inner).collect();
        Ok(Self { plan: problem.plan(simd, Route::Fastest)?, problem, answers })
    }

    /// Counts every piece on the calling thread alone, and calls `on_right` after each.
    ///
    /// # Errors
    /// [`Error::Mismatch`] at the first piece that comes back wrong, or [`Error::Cancelled`].
    pub fn recount(&self, cancel: &Cancel, mut on_right: impl FnMut()) -> Result {
        let stop = Stop::new(cancel);
        for (group, pieces) in self.plan.groups().into_iter().enumerate() {
            let group = self.plan.open(group);
            for piece in pieces {
                let counted = stop.poll().and_then(|()| group.outcome(piece, &stop))?.subtotal;
                let source = format!("piece {piece} of {}", self.problem.engine());
                Error::unless_equal(self.problem.n(), counted, self.answers[piece as usize], &source)?;
                on_right();
            }
        }
        Ok(())
    }
}
