//! Errors and remarks, on stderr.

use std::io::Write;

use annotate_snippets::{Group, Level, Renderer};
use tickscope::{Error, Stop};
use tickscope_process::Run;

use crate::status::Status;
use crate::terminal::escape_lines;
use crate::words::{reader, translated};

/// The text has colours, so write it through `anstream`.
pub(crate) fn render(error: &Error) -> String {
    tickscope_explain::error_text(&tickscope_explain::wording::error(reader().language, error), true)
}

pub(crate) fn report(error: &Error) {
    write_to_stderr(&render(error));
}

/// Writes a run's notices, its failures and the limit that stopped it.
pub(crate) fn report_run(run: &Run) -> Status {
    run.notices.iter().for_each(|text| note(text));
    run.failures.iter().for_each(report);
    if let Some(Stop::Halted(error)) = &run.trace.stop {
        report(error);
    }
    Status::of_traced(run)
}

/// One of tickscope's own remarks.
pub(crate) fn note(text: &str) {
    write_to_stderr(
        &Renderer::styled()
            .render(&[Group::with_title(Level::NOTE.primary_title(escape_lines(&translated(text))))]),
    );
}

fn write_to_stderr(text: &str) {
    let _nowhere_left_to_complain = writeln!(anstream::stderr(), "{text}");
}

pub(crate) fn as_error(error: &anyhow::Error) -> Error {
    let plain = || Error::new(tickscope::ErrorKind::Settings, format!("{error:#}"));
    error.downcast_ref().cloned().unwrap_or_else(plain)
}

/// Reports what kept a command from doing its work.
pub(crate) fn give_up(error: &anyhow::Error) -> Status {
    let error = as_error(error);
    report(&error);
    Status::of_run(&Stop::Halted(error), true)
}
