//! Errors with excerpts of the source.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use tickscope::{Error, Label};

use crate::status::Status;
use crate::terminal::{escape, escape_lines};

const CALLS_SHOWN: usize = 6;

/// A label's line of source, with the word at its column marked.
pub(crate) fn excerpt(label: &Label, kind: AnnotationKind) -> Snippet<'_, annotate_snippets::Annotation<'_>> {
    let line = &label.source_line;
    let start = line
        .char_indices()
        .nth(label.site.column.saturating_sub(1) as usize)
        .map_or(line.len(), |(at, _)| at);
    let rest = line[start..].trim_start_matches(|c: char| c.is_alphanumeric() || c == '_' || c == '$');
    let mark = kind
        .span(start..line.len() - rest.len())
        .label(Some(escape(&label.text)).filter(|text| !text.is_empty()));
    Snippet::source(line).path(escape(&label.site.file)).line_start(label.site.line as usize).annotation(mark)
}

/// The text has colours, so write it through `anstream`.
pub(crate) fn render(error: &Error) -> String {
    let mut group = Group::with_title(Level::ERROR.primary_title(escape_lines(&error.message)));
    for (index, label) in error.labels.iter().enumerate() {
        group = group.element(excerpt(
            label,
            if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context },
        ));
    }
    let mut calls = error.stack.clone();
    calls.dedup();
    if calls.len() > 1 {
        let lines = calls.iter().take(CALLS_SHOWN).map(|call| match &*call.function {
            "" => format!("at {}", call.site),
            function => format!("at {function} ({})", call.site),
        });
        group =
            group.element(Level::NOTE.no_name().message(escape_lines(&lines.collect::<Vec<_>>().join("\n"))));
    }
    let help = error.help.iter().map(|help| Level::HELP.message(escape_lines(help)));
    Renderer::styled().render(&[group.elements(help)])
}

pub(crate) fn report(error: &Error) {
    write_to_stderr(&render(error));
}

/// One of tickscope's own remarks.
pub(crate) fn note(text: &str) {
    write_to_stderr(
        &Renderer::styled().render(&[Group::with_title(Level::NOTE.primary_title(escape_lines(text)))]),
    );
}

fn write_to_stderr(text: &str) {
    let _nowhere_left_to_complain = writeln!(anstream::stderr(), "{text}");
}

/// Reports what kept a command from doing its work.
pub(crate) fn give_up(error: &anyhow::Error) -> Status {
    let plain = || Error::new(tickscope::ErrorKind::Settings, format!("{error:#}"));
    let error = error.downcast_ref().cloned().unwrap_or_else(plain);
    report(&error);
    Status::of_run(&tickscope::Stop::Halted(error), true)
}
