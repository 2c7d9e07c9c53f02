//! What is said on standard error while work goes on: its progress, and the library's notices.

use super::note;
use super::units::{percent, plural, time};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use nqueens::{Notice, Progress, Stage};
use parking_lot::{Mutex, MutexGuard};
use std::io::IsTerminal;
use std::path::Path;
use std::sync::Once;
use std::time::{Duration, Instant};

const SILENCE: Duration = Duration::from_millis(500);

/// What the terminal shows. There is only one, so whatever prints a line can clear it first.
struct Screen {
    bar: Option<ProgressBar>,
    silent_until: Option<Instant>,
}

fn screen() -> MutexGuard<'static, Screen> {
    static SCREEN: Mutex<Screen> = Mutex::new(Screen { bar: None, silent_until: None });
    SCREEN.lock()
}

/// Clears any bar for a while, so that other lines can be printed.
pub(crate) fn make_way() {
    let mut screen = screen();
    if screen.bar.take().is_some() {
        screen.silent_until = Some(Instant::now() + SILENCE);
    }
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum When {
    Auto,
    Always,
    Never,
}

/// Shows a share that is done: as a bar on a terminal, or as plain lines for a log. It keeps silent
/// until the work has taken a while.
pub(crate) struct Gauge {
    when: When,
    start: Instant,
    /// What a user could do in place of a long wait.
    advice: String,
    long: Once,
}

impl Gauge {
    pub(crate) fn new(when: When, advice: &str) -> Self {
        screen().silent_until = Some(Instant::now() + SILENCE);
        Self { when, start: Instant::now(), advice: advice.to_owned(), long: Once::new() }
    }

    pub(crate) fn draws_a_bar(&self) -> bool {
        self.when == When::Auto && std::io::stderr().is_terminal()
    }

    /// `status` is given the time so far.
    pub(crate) fn show(&self, title: String, fraction: f64, status: impl FnOnce(String) -> String) {
        const STEPS: u64 = 1000;
        let (mut screen, now) = (screen(), Instant::now());
        if Some(now) < screen.silent_until {
            return;
        }
        let running = now - self.start;
        let status = status(time(running.as_secs_f64()));
        if self.when == When::Always {
            screen.silent_until = Some(now + (running / 10).clamp(2 * SILENCE, Duration::from_secs(300)));
            drop(screen);
            note(format_args!("{title}: {status}"));
        } else if self.draws_a_bar() {
            let bar = screen.bar.get_or_insert_with(|| {
                let style = ProgressStyle::with_template("{prefix} {wide_bar} {msg}").expect("it is sound");
                ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear)
            });
            bar.set_prefix(title);
            bar.set_message(status);
            bar.set_position((fraction * STEPS as f64) as u64);
        }
    }

    /// Shows the progress of a count. If its pace shows that it is long, that is said too.
    pub(crate) fn count(&self, n: u32, Progress { stage, fraction, elapsed, remaining, .. }: Progress) {
        /// The pace of the first moments can be far off.
        const SETTLED: Duration = Duration::from_secs(10);
        if let Some(long) = remaining.filter(|&time| time > Notice::LONG && elapsed > SETTLED) {
            self.say_long(n, format!("another {}", time(long.as_secs_f64())));
        }
        let stage = match stage {
            Stage::CrossCheck => ", cross-check",
            Stage::HalfTurn => ", half turns",
            Stage::QuarterTurn => ", quarter turns",
            Stage::Nodes => ", nodes",
            Stage::Branches => ", parts",
            _ => "",
        };
        let remaining = remaining.map_or("unknown".to_owned(), |left| time(left.as_secs_f64()));
        let status = format!("{} after {}, ETA {remaining}", percent(fraction), time(elapsed.as_secs_f64()));
        self.show(format!("N = {n}{stage}"), fraction, |_| status);
    }

    /// Tells of a notice from a count, which may have a checkpoint.
    pub(crate) fn notice(&self, n: u32, checkpoint: Option<&Path>, notice: Notice) {
        let path = checkpoint.unwrap_or(Path::new("")).display();
        note(match notice {
            Notice::Long { time: long, threads, .. } => {
                let threads = plural(threads, "thread");
                return self.say_long(n, format!("{} on {threads}", time(long.as_secs_f64())));
            }
            Notice::Resuming { pieces, .. } => {
                format!("resuming {path}, which has {}", plural(pieces, "piece"))
            }
            Notice::Damaged(it) => format!("warning: {it}: any work that is missing will be counted again"),
            Notice::Unlocked => {
                format!(
                    "warning: {path}: this file system cannot lock files, so let no other process use this one"
                )
            }
            Notice::Rewritten => format!("warning: {path} was removed, so all of it has been written again"),
            other => format!("note: {other:?}"),
        });
    }

    fn say_long(&self, n: u32, long: String) {
        let line = format!("note: N = {n} will take an estimated {long}; carrying on (Ctrl-C stops it)");
        self.long.call_once(|| note(line + &self.advice));
    }
}
