//! Stopping a count from outside.

use crate::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// A handle that cancels a count from another thread. Its clones are the same handle.
///
/// ```
/// use nqueens::{Cancel, Counter, Error};
/// use std::{thread, time::Duration};
///
/// let cancel = Cancel::new();
/// let timer = cancel.clone();
/// thread::spawn(move || {
///     thread::sleep(Duration::from_millis(100));
///     timer.cancel();
/// });
/// // Left alone, this would take minutes.
/// assert!(matches!(Counter::new(22).cancel_with(&cancel).run(), Err(Error::Cancelled)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A handle that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes every count that holds this handle return [`Error::Cancelled`], within a second.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// What engines poll: the caller's handle, and one that a failing run sets for its own threads.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stop {
    caller: Cancel,
    run: Cancel,
    deadline: Option<Instant>,
}

/// Work was abandoned half-way, so it has no result.
#[derive(Debug, PartialEq)]
pub(crate) struct Stopped;

/// What work gives, unless it is [`Stopped`].
pub(crate) type Stoppable<T = ()> = Result<T, Stopped>;

impl Stop {
    pub(crate) fn new(caller: &Cancel) -> Self {
        Self { caller: caller.clone(), run: Cancel::new(), deadline: None }
    }

    /// One that also stops at a deadline.
    pub(crate) fn or_at(&self, deadline: Option<Instant>) -> Self {
        Self { deadline, ..self.clone() }
    }

    pub(crate) fn abort(&self) {
        self.run.cancel();
    }

    #[inline]
    pub(crate) fn poll(&self) -> Stoppable {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late || self.caller.is_cancelled() || self.run.is_cancelled() { Err(Stopped) } else { Ok(()) }
    }
}

impl From<Stopped> for Error {
    fn from(_: Stopped) -> Self {
        Self::Cancelled
    }
}

/// A handle that is cancelled when the flag is set, as a signal handler can do.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}
