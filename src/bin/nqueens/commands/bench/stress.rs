//! `nqueens stress` keeps every thread counting pieces whose answers are known, until one comes back wrong.

use super::pinning::pin;
use crate::failure::{Failure, NO, Outcome};
use crate::options::{Hardware, duration};
use crate::output::units::{grouped, plural, time};
use crate::output::{note, print_line, progress::When};
use crate::signals;
use nqueens::{Cancel, Engine, Error, bench::KnownWork};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// How long to run, such as 90s, 10m or 8h [default: until stopped]
    #[arg(long = "for", value_name = "TIME", value_parser = duration)]
    duration: Option<Duration>,
    /// The engine to run; auto is both
    #[arg(short, long, default_value = "auto")]
    engine: Engine,
    #[command(flatten)]
    hardware: Hardware,
}

pub(crate) fn run(arguments: &Arguments) -> Outcome {
    let (hardware, cancel) = (&arguments.hardware, signals::catch());
    let pool = hardware.pool()?;
    let cpus = pin(&pool);
    // Each of these takes one thread about a tenth of a second, so the engines share the time.
    let is_chosen = |&(engine, _): &(Engine, u32)| [Engine::Auto, engine].contains(&arguments.engine);
    let sizes = [(Engine::Search, 15), (Engine::Split, 17)].into_iter().filter(is_chosen);
    let work = sizes.map(|(engine, n)| pool.install(|| KnownWork::new(n, engine, hardware.simd, cancel)));
    let work = work.collect::<Result<Vec<_>, _>>()?;

    let (start, mut next_status) = (Instant::now(), Duration::from_secs(2));
    let status = |right: u64| {
        let (time, threads) = (time(start.elapsed().as_secs_f64()), plural(cpus.len(), "thread"));
        format!("{} pieces in {time} on {threads}, all right", grouped(right))
    };
    let round = |stop: &Cancel, tell: &dyn Fn()| work.iter().try_for_each(|work| work.recount(stop, tell));
    let outcome = stress(&pool, &cpus, round, |right| {
        if start.elapsed() >= next_status && hardware.workers.progress != When::Never {
            note(status(right));
            next_status += next_status.min(Duration::from_secs(60));
        }
        !cancel.is_cancelled() && (right == 0 || arguments.duration.is_none_or(|it| start.elapsed() < it))
    });
    let right = outcome.map_err(|fault| Failure::new(NO, format!("FAIL: {fault}")))?;
    print_line(format_args!("PASS: {}", status(right)))?;
    Ok(signals::poll()?)
}

/// Repeats `round` on each thread of `pool`, and gives it a way to tell of each right answer. `cpus`
/// says where each thread is pinned. Meanwhile it calls `go_on` with the right answers so far, and
/// ends if that says no. Returns their number, or the first fault.
pub(super) fn stress(
    pool: &rayon::ThreadPool,
    cpus: &[Option<usize>],
    round: impl Fn(&Cancel, &dyn Fn()) -> Result<(), Error> + Sync,
    mut go_on: impl FnMut(u64) -> bool,
) -> Result<u64, String> {
    let (stop, right, fault) = (Cancel::new(), AtomicU64::new(0), OnceLock::new());
    pool.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, thread| {
            let mut rounds = std::iter::repeat_with(|| round(&stop, &|| _ = right.fetch_add(1, Relaxed)));
            if let Some(wrong @ Error::Mismatch { .. }) = rounds.find_map(Result::err) {
                let cpu = cpus[thread.index()].map_or("an unpinned CPU".into(), |cpu| format!("CPU {cpu}"));
                fault.get_or_init(|| format!("on {cpu} (thread {}): {wrong}", thread.index()));
            }
            stop.cancel();
        });
        while !stop.is_cancelled() && go_on(right.load(Relaxed)) {
            std::thread::sleep(Duration::from_millis(20));
        }
        stop.cancel();
    });
    fault.into_inner().map_or(Ok(right.into_inner()), Err)
}
