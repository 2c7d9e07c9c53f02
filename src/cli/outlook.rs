//! What a user should hear before a long count starts.

use super::output::{note, units};
use crate::engine::Problem;
use crate::run::Ledger;
use crate::{Counter, Engine, Error};
use std::time::Duration;

/// Fails if a count will not fit in memory, and says how long it will take if that is over ten minutes.
pub(super) fn warn_if_long(counter: &Counter, problem: &Problem, ledger: &dyn Ledger) -> Result<(), Error> {
    let searches = problem.engine() == Engine::Search || counter.cross_checks();
    let first_worth_sampling = if searches { 20 } else { 23 };
    if problem.n() < first_worth_sampling {
        return Ok(());
    }
    counter.check_memory(problem, ledger)?;
    let seconds = counter.foresee(problem, ledger, Duration::from_millis(500))?.time.as_secs_f64();
    if seconds > 600.0 {
        let (n, time, threads) =
            (problem.n(), units::time(seconds), units::plural(rayon::current_num_threads(), "thread"));
        note(format_args!(
            "note: N = {n} will take an estimated {time} on {threads}; carrying on (Ctrl-C stops it)"
        ));
    }
    Ok(())
}
