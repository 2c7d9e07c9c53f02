//! Every way for a command to end other than well, with its message and exit status.

use clap::error::{ContextKind, ErrorKind};
use itertools::Itertools;
use nqueens::Error;
use std::{fmt::Display, io};

#[derive(Debug)]
pub(super) struct Failure {
    pub(super) status: u8,
    /// Empty if all has been said.
    pub(super) message: String,
}

/// How a command, or a step of one, has ended.
pub(super) type Outcome<T = ()> = Result<T, Failure>;

pub(super) const NO: u8 = 1;
const BAD_INPUT: u8 = 2;
pub(super) const MISSING: u8 = 3;
pub(super) const CLOSED_PIPE: u8 = 128 + 13;

impl Failure {
    pub(super) fn new(status: u8, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }

    pub(super) fn usage(cause: impl Display) -> Self {
        Self::new(BAD_INPUT, format_args!("error: {cause}"))
    }

    /// The end of a command that has printed its verdict.
    pub(super) fn unless(passed: bool) -> Outcome {
        if passed { Ok(()) } else { Err(Self::new(NO, "")) }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Cancelled => Self::new(crate::signals::exit_status(), "interrupted"),
            Error::Mismatch { .. } => Self::new(NO, error),
            _ => Self::usage(error),
        }
    }
}

/// Errors on files are made into [`Error`]s that name them, so a bare one is from standard output.
impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::new(CLOSED_PIPE, ""),
            _ => Self::usage(format_args!("cannot write to standard output: {cause}")),
        }
    }
}

/// Prints the help or the version, or puts a usage error on one line.
pub(super) fn from_clap(mut error: clap::Error, program: &clap::Command) -> Outcome {
    let command = |word: &str| program.find_subcommand(word).map(clap::Command::get_name);
    let first = std::env::args_os().nth(1).and_then(|word| command(word.to_str()?));
    let misplaced = error.get(ContextKind::InvalidValue).and_then(|value| command(&value.to_string()));
    let is_size = error.get(ContextKind::InvalidArg).is_some_and(|name| name.to_string().contains("SIZES"));
    let mut advice = String::new();
    match (error.kind(), misplaced) {
        (ErrorKind::DisplayHelp | ErrorKind::DisplayVersion, _) => return Ok(error.print()?),
        (ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand, _) => {
            return Err(error.print().map_or_else(Failure::from, |()| Failure::new(BAD_INPUT, "")));
        }
        (_, Some(name)) if first.is_none() && is_size => {
            let help = format!("'nqueens {name} --help' lists its options");
            return Err(Failure::usage(format!("'{name}' is a command, so it comes first; {help}")));
        }
        (ErrorKind::UnknownArgument, _) if error.get(ContextKind::SuggestedArg).is_none() => {
            // It would be to pass the flag as a value.
            error.remove(ContextKind::Suggested);
            advice = format!("; 'nqueens {} --help' lists the options", first.unwrap_or("count"));
        }
        _ => {}
    }
    let text = error.to_string();
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let mut cause =
        lines.take_while(|it| !it.starts_with("Usage:") && !it.starts_with("For more information"));
    Err(Failure::new(BAD_INPUT, cause.join(" ").replace(" tip: ", "; ") + &advice))
}
