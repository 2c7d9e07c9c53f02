//! Does a stream of jobs on many threads, and hands their results over in the order of the jobs.

use crate::Error;
use crate::cancel::{Stop, Stoppable};
use crate::controls::Controls;
use crate::machine::thread_pool;
use parking_lot::Mutex;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

/// How many results each thread may be ahead of their taker. That bounds the memory if the taker is slow.
const AHEAD: usize = 4;

/// `next` gives the jobs, one thread at a time, and `work` does them. `take` gets each result on the
/// calling thread, and `None` whenever it has waited for a tenth of a second.
pub(crate) fn in_order<Job, R: Send, E: From<Error>>(
    controls: &Controls,
    next: impl FnMut(&Stop) -> Stoppable<Option<Job>> + Send,
    work: impl Fn(Job, &Stop) -> Stoppable<R> + Sync,
    mut take: impl FnMut(Option<R>) -> Result<ControlFlow<()>, E>,
) -> Result<(), E> {
    // The pool comes first, to refuse so many threads that their queue would not fit in memory.
    let pool = thread_pool(controls.threads()?)?;
    // Each job has a channel for its result, and those channels queue up in the order of the jobs.
    let (queue, results) = mpsc::sync_channel::<Receiver<R>>(AHEAD * pool.current_num_threads());
    let (source, stop) = (Mutex::new(Some((next, queue))), controls.stop());
    let claim = || {
        let mut source = source.lock();
        let ((mut next, queue), (sender, receiver)) = (source.take()?, mpsc::sync_channel(1));
        let job = next(&stop).ok()??;
        queue.send(receiver).ok()?;
        *source = Some((next, queue));
        Some((job, sender))
    };
    pool.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, _| {
            while let Some((job, sender)) = claim() {
                _ = work(job, &stop).map(|result| sender.send(result));
            }
        });
        // However the taking ends, no thread may be left waiting for room in the queue.
        let (results, _abort) = (results, scopeguard::guard(&stop, Stop::abort));
        let mut pending: Option<Receiver<R>> = None;
        loop {
            const TICK: Duration = Duration::from_millis(100);
            stop.poll().map_err(Error::from)?;
            let result = match pending.take().map_or_else(|| results.recv_timeout(TICK), Ok) {
                Err(RecvTimeoutError::Disconnected) => return Ok(stop.poll().map_err(Error::from)?),
                Err(RecvTimeoutError::Timeout) => None,
                Ok(receiver) => match receiver.recv_timeout(TICK) {
                    Err(RecvTimeoutError::Disconnected) => return Err(Error::Cancelled.into()),
                    result => {
                        pending = result.is_err().then_some(receiver);
                        result.ok()
                    }
                },
            };
            if take(result)?.is_break() {
                return Ok(());
            }
        }
    })
}
