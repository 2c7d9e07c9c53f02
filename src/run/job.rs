//! The stages of a count, in order, for a problem that is settled.

use super::driver::Driver;
use super::estimate::{Estimate, estimate};
use super::ledger::Ledger;
use super::progress::{Stage, duration_of};
use super::report::{CrossCheck, Report, Unique};
use crate::controls::Controls;
use crate::engine::{Detail, Pieces, Problem, Route, search};
use crate::{Board, Engine, Error, Notice, Result, published};
use std::time::{Duration, Instant};

/// A count that is ready to be run, or estimated, in the current pool.
pub(crate) struct Job<'a> {
    pub(crate) problem: &'a Problem,
    /// Says which of the problem's pieces are wanted.
    pub(crate) ledger: &'a dyn Ledger,
    pub(crate) controls: &'a Controls<'a>,
    pub(crate) unique: bool,
    pub(crate) cross_check: bool,
    pub(crate) nodes: bool,
}

/// A search that is cut for the current pool.
pub(crate) fn search_here(board: Board, detail: Detail) -> Problem {
    let depth = search::depth_for_threads(&board, rayon::current_num_threads());
    Problem { board, detail, pieces: Pieces::Prefixes { depth } }
}

/// One of the counts that a job makes of its board.
struct Part<'a> {
    stage: Stage,
    problem: Problem,
    ledger: &'a dyn Ledger,
}

impl Part<'_> {
    /// Whether even one slow core needs less than [`Notice::LONG`] for it, so that no estimate is needed.
    fn is_surely_short(&self) -> bool {
        let Problem { board, detail, pieces } = &self.problem;
        board.size()
            <= match pieces {
                Pieces::Bands(_) if *detail == Detail::Total && board.is_empty() => 21,
                Pieces::Bands(_) => 19,
                Pieces::Prefixes { .. } => 18,
                Pieces::Squares => 16,
            }
    }
}

impl Job<'_> {
    /// The count itself, and then any others that were asked for.
    fn parts(&self) -> Vec<Part<'_>> {
        let board = || self.problem.board.clone();
        let cross_check = self.cross_check.then(|| match (self.problem.engine(), self.problem.detail) {
            (Engine::Split, Detail::Total) => search_here(board(), Detail::Total),
            // The top row is a check on the other squares, at an N-th of their cost.
            (Engine::Split, _) => search_here(board(), Detail::ByColumn),
            (_, detail) => Problem { detail, ..Problem::split(board()) },
        });
        let nodes = self.nodes.then(|| search_here(board(), Detail::ByDepth));
        let mut parts =
            vec![Part { stage: Stage::Count, problem: self.problem.clone(), ledger: self.ledger }];
        parts.extend(cross_check.map(|problem| Part { stage: Stage::CrossCheck, problem, ledger: &() }));
        parts.extend(nodes.map(|problem| Part { stage: Stage::Nodes, problem, ledger: &() }));
        parts
    }

    /// Estimates every part.
    pub(crate) fn foresee(&self, patience: Duration) -> Result<Estimate> {
        let parts = self.parts();
        let of = |part: &Part| estimate(&part.problem, part.ledger, patience, self.controls);
        parts[1..].iter().try_fold(of(&parts[0])?, |sum, part| Ok(sum.followed_by(of(part)?)))
    }

    /// Fails if a large count will not fit in memory, and gives notice if it will be long. Returns
    /// the rough time of each part that might be, if anybody would hear of it.
    pub(crate) fn look_ahead(&self) -> Result<Vec<Option<Duration>>> {
        let of = |part: &Part| if part.is_surely_short() { Ok(None) } else { self.rough_time(part) };
        let times = self.parts().iter().map(of).collect::<Result<Vec<_>, _>>()?;
        let time = times.iter().flatten().copied().fold(Duration::ZERO, Duration::saturating_add);
        if time > Notice::LONG {
            self.controls.on_notice.call(Notice::Long { time, threads: rayon::current_num_threads() });
        }
        Ok(times)
    }

    /// Checks the memory, and takes a moment to estimate the time if anybody would hear of it.
    fn rough_time(&self, part: &Part) -> Result<Option<Duration>> {
        const MOMENT: Duration = Duration::from_millis(200);
        let Controls { simd, cancel, on_progress, on_notice, .. } = self.controls;
        let cost = |problem: &Problem, ledger| {
            let plan = problem.plan(*simd, Route::Fastest)?;
            let driver = Driver::new(&*plan, ledger, cancel)?;
            driver.footprint().check_now().map(|()| driver.meter.cost_to_do)
        };
        let time = |problem, ledger| estimate(problem, ledger, MOMENT, self.controls).map(|found| found.time);
        let wanted = cost(&part.problem, part.ledger)?;
        match part.problem.engine() {
            _ if wanted == 0.0 || !on_progress.is_set() && !on_notice.is_set() => Ok(None),
            // One sample of a large board takes seconds, so the model of cost scales a small board up.
            Engine::Split => {
                let small = Problem::split(Board::new(19)?);
                Ok(Some(duration_of(time(&small, &())?.as_secs_f64() * wanted / cost(&small, &())?)))
            }
            _ => time(&part.problem, part.ledger).map(Some),
        }
    }

    /// Runs every stage, and leaves the checking to the caller.
    pub(crate) fn run(&self) -> Result<Report> {
        let (Self { problem, controls, .. }, expected) = (self, self.look_ahead()?);
        let (n, start) = (problem.n(), Instant::now());
        let (mut solutions, mut squares, mut cross_check, mut nodes) = (0, Vec::new(), None, None);
        for (part, expected) in self.parts().iter().zip(expected) {
            let plan = part.problem.plan(controls.simd, Route::Fastest)?;
            let mut driver = Driver::new(&*plan, part.ledger, &controls.cancel)?;
            driver.meter.expected = expected;
            let sum = driver.run(part.stage, &controls.on_progress)?;
            let (total, details) = (sum.subtotal, part.problem.details(&sum));
            match part.stage {
                Stage::CrossCheck => {
                    // If the totals differ too, the report's check says so.
                    if total == solutions {
                        compare_squares(&squares, &details, &part.problem)?;
                    }
                    cross_check = Some(CrossCheck { engine: part.problem.engine(), solutions: total });
                }
                Stage::Nodes => nodes = Some(details),
                _ => (solutions, squares) = (total, details),
            }
        }
        let unique = self.unique.then(|| Unique::count(n, solutions, controls)).transpose()?;
        Ok(Report {
            n,
            solutions,
            published: published::solutions(n).filter(|_| problem.board.is_empty()).map(|term| term.count),
            engine: problem.engine(),
            simd: controls.simd.resolve()?,
            threads: rayon::current_num_threads(),
            elapsed: self.ledger.earlier().saturating_add(start.elapsed()),
            unique,
            by_square: (problem.detail == Detail::BySquare)
                .then(|| squares.chunks(n.max(1) as usize).map(<[_]>::to_vec).collect()),
            by_column: (problem.detail == Detail::ByColumn).then_some(squares),
            cross_check,
            nodes,
            branches: None,
        })
    }
}

/// Compares counts by square with those that the `other` problem gave, as far as it has them.
fn compare_squares(ours: &[u128], theirs: &[u128], other: &Problem) -> Result {
    let n = other.n() as usize;
    ours.iter().zip(theirs).enumerate().try_for_each(|(square, (&ours, &theirs))| {
        let square = other.board.square(square / n, square % n);
        let reference = format!("for a queen on {square}, the {} engine", other.engine());
        Error::unless_equal(other.n(), ours, theirs, &reference)
    })
}
