//! Ctrl-C and SIGTERM: at first they end the program at once; during a count they cancel it.
//!
//! Either way the exit status is 128 + the signal, with one exception. A shell leaves its loop after
//! a terminal's Ctrl-C only if the program dies of the signal, so then it does.
#![allow(unsafe_code)]

use nqueens::{Cancel, Error};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::SeqCst};

static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::new);
static IS_CAUGHT: AtomicBool = AtomicBool::new(false);
static LAST: AtomicU8 = AtomicU8::new(0);

pub(super) fn install() {
    let cancel: &Cancel = &CANCEL;
    #[cfg(unix)]
    let is_ignored = unix::install();
    #[cfg(not(unix))]
    let is_ignored = false;
    for signal in [SIGINT, SIGTERM].into_iter().skip(is_ignored.into()) {
        let on_signal = move || {
            LAST.store(signal as u8, SeqCst);
            cancel.cancel();
            if !IS_CAUGHT.load(SeqCst) {
                release();
                low_level::exit(128 + signal);
            }
        };
        // SAFETY: the handler uses only atomics and calls that are async-signal-safe. If it cannot be
        // installed, the signal still ends the program, which a checkpoint survives.
        let _ = unsafe { low_level::register(signal, on_signal) };
    }
}

/// From now on a signal only cancels this handle, so that finished work can be saved.
pub(super) fn catch() -> &'static Cancel {
    IS_CAUGHT.store(true, SeqCst);
    &CANCEL
}

/// Fails if a signal has come.
pub(super) fn poll() -> Result<(), Error> {
    if CANCEL.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
}

pub(super) fn exit_status() -> u8 {
    128 + LAST.load(SeqCst)
}

/// For when all is saved and printed. After a terminal's Ctrl-C, it does not return.
pub(super) fn release() {
    IS_CAUGHT.store(false, SeqCst);
    #[cfg(unix)]
    unix::die_if_ctrl_c_came();
}

/// What `signal-hook` does not tell: how a signal was inherited, and who sent it.
#[cfg(unix)]
mod unix {
    use super::{AtomicBool, SIGINT, SeqCst, low_level};
    use std::ptr::{null, null_mut};

    static CTRL_C_CAME: AtomicBool = AtomicBool::new(false);

    /// Returns whether SIGINT is ignored, which is how a shell keeps Ctrl-C from a background job.
    pub(super) fn install() -> bool {
        let note_sender = |info: &libc::siginfo_t| _ = CTRL_C_CAME.fetch_or(is_from_a_terminal(info), SeqCst);
        // SAFETY: zeros are a valid `sigaction` and `rlimit`, which the calls only fill in. The handlers use
        // only atomics, `errno` and calls that are async-signal-safe.
        unsafe {
            let (mut action, mut limit): (libc::sigaction, libc::rlimit) = std::mem::zeroed();
            // A limit on file size is then an error to report, like a full disk.
            libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
            let is_limited =
                libc::getrlimit(libc::RLIMIT_AS, &mut limit) == 0 && limit.rlim_cur != libc::RLIM_INFINITY;
            let _ = low_level::register(libc::SIGABRT, move || exit_if_out_of_memory(is_limited));
            let is_ignored =
                libc::sigaction(SIGINT, null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN;
            let _ = (!is_ignored).then(|| signal_hook_registry::register_sigaction(SIGINT, note_sender));
            is_ignored
        }
    }

    /// A count checks its memory before it starts, but a reader cannot know what it will need. When an
    /// allocation fails, Rust aborts, and this makes that an ordinary error.
    fn exit_if_out_of_memory(is_limited: bool) {
        const MESSAGE: &str = "error: out of memory: use fewer threads, or allow more memory\n";
        // Printing a backtrace overwrites `errno`, so under `ulimit -v` that is not asked.
        if is_limited || std::io::Error::last_os_error().raw_os_error() == Some(libc::ENOMEM) {
            // SAFETY: the pointer and the length are those of one string.
            unsafe { libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len()) };
            low_level::exit(2);
        }
    }

    fn is_from_a_terminal(info: &libc::siginfo_t) -> bool {
        // A process outside the container has no id either, so on Linux that would not tell.
        #[cfg(target_os = "linux")]
        return info.si_code == libc::SI_KERNEL;
        #[cfg(not(target_os = "linux"))]
        // SAFETY: the information of SIGINT has this field.
        return unsafe { info.si_pid() == 0 };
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
