//! Why a command stopped, and the exit status that says so.

use super::terminal::Escaping;
use crate::content::{Problem, Problems};
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Bad content or a bad file: status 1.
    #[error("{0}")]
    Problems(#[from] Problems),
    /// Options that make no sense together: status 2.
    #[error("{0}")]
    Usage(String),
    /// What the parser has to say, which may be only the help or the version.
    #[error("{0}")]
    Arguments(clap::Error),
    #[error("standard output cannot be written: {0}")]
    Output(#[from] io::Error),
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Failure {
        Failure::Problems(problem.into())
    }
}

impl Failure {
    /// A failure with status 1 that is about no one file.
    pub fn because(message: impl Display) -> Failure {
        Problem::in_file("", message).into()
    }

    pub fn report(self) -> ExitCode {
        match &self {
            // The reader has had all that it wants, as `head` does.
            Failure::Output(error) if error.kind() == ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Failure::Arguments(error) => {
                return match error.print() {
                    _ if error.use_stderr() => ExitCode::from(2),
                    Ok(()) => ExitCode::SUCCESS,
                    Err(error) => Failure::Output(error).report(),
                };
            }
            Failure::Problems(problems) => problems.0.iter().for_each(|problem| tell("error", problem)),
            Failure::Usage(_) | Failure::Output(_) => tell("error", &self),
        }
        ExitCode::from(if matches!(self, Failure::Usage(_)) { 2 } else { 1 })
    }
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub fn tell(label: &str, message: impl Display) {
    writeln!(Escaping(io::stderr()), "{label}: {message}").ok();
}
