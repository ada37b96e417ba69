use std::process::ExitCode;

use tickscope::{ErrorKind, Stop};
use tickscope_process::Run;

/// How a command ends. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Fine,
    /// Nothing failed, but a search covered less than `--require` asks for.
    Undercovered,
    /// The program failed, or the command found a fault.
    Failed,
    /// A Node program chose its exit code.
    Chosen(u8),
    Limit,
    CouldNotStart,
}

impl Status {
    pub(crate) fn of_traced(run: &Run) -> Self {
        Self::of_run(run.trace.stop.as_ref().unwrap_or(&Stop::Finished), !run.failures.is_empty())
    }

    pub(crate) fn of_run(stop: &Stop, failed: bool) -> Self {
        match stop {
            Stop::Halted(error) if matches!(error.kind, ErrorKind::Limit(_) | ErrorKind::Engine) => {
                Self::Limit
            }
            Stop::Halted(_) => Self::CouldNotStart,
            Stop::Exited(code) if *code != 0 => Self::Chosen(*code as u8),
            _ if failed => Self::Failed,
            _ => Self::Fine,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Fine => 0,
            Status::Failed => 1,
            Status::CouldNotStart => 2,
            Status::Limit => 3,
            Status::Undercovered => 4,
            Status::Chosen(code) => code,
        })
    }
}
