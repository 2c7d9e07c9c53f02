//! How any long work is run, watched and stopped. None of this can change its result.

use crate::cancel::Stop;
use crate::machine::in_pool;
use crate::{Cancel, Notice, Progress, Result, Simd};
use parking_lot::Mutex;
use std::fmt;

#[derive(Debug, Default)]
pub(crate) struct Controls<'a> {
    pub(crate) threads: Option<usize>,
    pub(crate) simd: Simd,
    pub(crate) cancel: Cancel,
    pub(crate) on_progress: Callback<'a, Progress>,
    pub(crate) on_notice: Callback<'a, Notice>,
}

impl Controls<'_> {
    pub(crate) fn stop(&self) -> Stop {
        Stop::new(&self.cancel)
    }

    /// The threads that were chosen, or else as many as the current rayon pool has.
    pub(crate) fn threads(&self) -> Result<usize> {
        self.threads.map_or_else(|| in_pool(None, || Ok(rayon::current_num_threads())), Ok)
    }
}

/// Gives a builder some of the methods that set its field `controls`.
macro_rules! controls {
    ($($method:ident),*) => { $(crate::controls::controls!(@$method);)* };
    (@threads) => {
        /// Works on this many threads of its own. By default it uses as many as the current rayon pool has.
        pub fn threads(mut self, threads: usize) -> Self {
            self.controls.threads = Some(threads);
            self
        }
    };
    (@simd) => {
        /// Chooses the vector path.
        pub fn simd(mut self, simd: crate::Simd) -> Self {
            self.controls.simd = simd;
            self
        }
    };
    (@cancel_with) => {
        /// Lets `cancel` stop the work.
        pub fn cancel_with(mut self, cancel: &crate::Cancel) -> Self {
            self.controls.cancel = cancel.clone();
            self
        }
    };
    (@on_progress) => {
        /// Calls `callback` many times a second during the main work, perhaps from another thread.
        pub fn on_progress(mut self, callback: impl FnMut(crate::Progress) + Send + 'a) -> Self {
            self.controls.on_progress = crate::controls::Callback::new(callback);
            self
        }
    };
}
pub(crate) use controls;

/// A user's function, which any thread may call. By default there is none.
pub(crate) struct Callback<'a, T>(Option<Box<dyn Fn(T) + Send + Sync + 'a>>);

impl<'a, T> Callback<'a, T> {
    pub(crate) fn new(callback: impl FnMut(T) + Send + 'a) -> Self {
        let callback = Mutex::new(callback);
        Self(Some(Box::new(move |value| callback.lock()(value))))
    }

    pub(crate) fn is_set(&self) -> bool {
        self.0.is_some()
    }

    pub(crate) fn call(&self, value: T) {
        _ = self.0.as_ref().map(|callback| callback(value));
    }
}

impl<T> Default for Callback<'_, T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> fmt::Debug for Callback<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Callback").field(&self.is_set()).finish()
    }
}
