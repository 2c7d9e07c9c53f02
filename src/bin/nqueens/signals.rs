//! Ctrl-C and SIGTERM: at first they end the program at once; during a count they cancel it.
//!
//! Either way the exit status is 128 + the signal, with one exception. A shell leaves its loop after
//! a terminal's Ctrl-C only if the program dies of the signal, so then it does.

use nqueens::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

pub(super) struct Signals {
    cancel: Cancel,
    exit_at_once: Arc<AtomicBool>,
    last: Arc<AtomicUsize>,
}

impl Signals {
    pub(super) fn install() -> Self {
        let cancelled = Arc::new(AtomicBool::new(false));
        let signals = Self {
            cancel: Cancel::from(cancelled.clone()),
            exit_at_once: Arc::new(AtomicBool::new(true)),
            last: Arc::default(),
        };
        for signal in [SIGINT, SIGTERM] {
            #[cfg(unix)]
            match signal {
                // A shell starts a background job in this way, to keep Ctrl-C from it.
                SIGINT if unix::is_ignored(signal) => continue,
                SIGINT => unix::watch_for_ctrl_c(signals.exit_at_once.clone()),
                _ => {}
            }
            // Without a handler the signal still ends the program, which a checkpoint survives.
            let _ = flag::register_conditional_shutdown(signal, 128 + signal, signals.exit_at_once.clone())
                .and_then(|_| flag::register_usize(signal, signals.last.clone(), signal as usize))
                .and_then(|_| flag::register(signal, cancelled.clone()));
        }
        // With this caught, a limit on file size is an error to report, like a full disk.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        #[cfg(unix)]
        unix::exit_when_out_of_memory();
        signals
    }

    /// From now on a signal only cancels this handle, so that finished work can be saved.
    pub(super) fn catch(&self) -> &Cancel {
        self.exit_at_once.store(false, SeqCst);
        &self.cancel
    }

    pub(super) fn exit_status(&self) -> u8 {
        128 + self.last.load(SeqCst) as u8
    }

    /// For when all is saved and printed. After a terminal's Ctrl-C, it does not return.
    pub(super) fn release(self) {
        self.exit_at_once.store(true, SeqCst);
        #[cfg(unix)]
        unix::die_if_ctrl_c_came();
    }
}

/// What `signal-hook` does not tell: how a signal was inherited, and who sent it.
#[cfg(unix)]
#[allow(unsafe_code)]
mod unix {
    use super::{Arc, AtomicBool, SIGINT, SeqCst};
    use std::ptr::{null, null_mut};

    static CTRL_C_CAME: AtomicBool = AtomicBool::new(false);

    pub(super) fn is_ignored(signal: i32) -> bool {
        // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
        }
    }

    pub(super) fn watch_for_ctrl_c(exit_at_once: Arc<AtomicBool>) {
        let note_sender = move |info: &libc::siginfo_t| {
            CTRL_C_CAME.fetch_or(is_from_a_terminal(info), SeqCst);
            if exit_at_once.load(SeqCst) {
                die_if_ctrl_c_came();
            }
        };
        // SAFETY: the handler uses only atomics and calls that are async-signal-safe.
        let _ = unsafe { signal_hook_registry::register_sigaction(SIGINT, note_sender) };
    }

    /// A count checks its memory before it starts, but a reader cannot know what it will need. When an
    /// allocation fails, Rust aborts, and this makes that an ordinary error.
    pub(super) fn exit_when_out_of_memory() {
        const MESSAGE: &str = "error: out of memory: use fewer threads, or allow more memory\n";
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
        // SAFETY: the call only fills `limit` in.
        unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut limit) };
        let exit = move || {
            // Printing a backtrace overwrites `errno`, so under `ulimit -v` that is not asked.
            let is_limited = limit.rlim_cur != libc::RLIM_INFINITY;
            if is_limited || std::io::Error::last_os_error().raw_os_error() == Some(libc::ENOMEM) {
                // SAFETY: the pointer and the length are those of one string.
                unsafe { libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len()) };
                signal_hook::low_level::exit(2);
            }
        };
        // SAFETY: the handler only reads `errno`, and makes calls that are async-signal-safe.
        let _ = unsafe { signal_hook_registry::register(libc::SIGABRT, exit) };
    }

    /// A process outside the container has no id either, so on Linux that would not tell.
    #[cfg(target_os = "linux")]
    fn is_from_a_terminal(info: &libc::siginfo_t) -> bool {
        info.si_code == libc::SI_KERNEL
    }

    #[cfg(not(target_os = "linux"))]
    fn is_from_a_terminal(info: &libc::siginfo_t) -> bool {
        // SAFETY: the information of SIGINT has this field.
        unsafe { info.si_pid() == 0 }
    }

    /// A container's first process cannot die so, and then this returns.
    pub(super) fn die_if_ctrl_c_came() {
        if CTRL_C_CAME.load(SeqCst) {
            // SAFETY: the set is initialised before it is read, and each call is async-signal-safe.
            unsafe {
                let mut set = std::mem::zeroed();
                libc::sigemptyset(&mut set);
                libc::sigaddset(&mut set, SIGINT);
                libc::signal(SIGINT, libc::SIG_DFL);
                libc::pthread_sigmask(libc::SIG_UNBLOCK, &set, null_mut());
                libc::raise(SIGINT);
            }
        }
    }
}
