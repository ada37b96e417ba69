//! Errors and findings, with excerpts of the source.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use tickscope::{Error, Label, Trace};

use super::layout::TextOptions;
use crate::sentences::words::{escape, escape_lines};

const CALLS_SHOWN: usize = 6;

/// A label's line of source, with the word at its column marked.
fn excerpt(label: &Label, kind: AnnotationKind) -> Snippet<'_, annotate_snippets::Annotation<'_>> {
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

/// An error with excerpts of the source, its calls and its advice; with ANSI colours if `coloured`.
pub fn error_text(error: &Error, coloured: bool) -> String {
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
    renderer(coloured).render(&[group.elements(help)])
}

pub(crate) fn write_findings(trace: &Trace, options: TextOptions, mut out: impl Write) -> io::Result<()> {
    for finding in &trace.findings {
        let source =
            trace.files.iter().find(|file| file.name == finding.site.file).map_or("", |file| &file.text);
        let place = Label::new(finding.site.clone(), "", source);
        let title = Level::WARNING.primary_title(escape_lines(&finding.message)).id(&finding.rule);
        let group = Group::with_title(title)
            .element(excerpt(&place, AnnotationKind::Primary))
            .elements(finding.related.iter().map(|label| excerpt(label, AnnotationKind::Context)))
            .element(Level::HELP.message(escape_lines(&finding.help)));
        writeln!(out, "{}\n", renderer(options.coloured).render(&[group]))?;
    }
    Ok(())
}

fn renderer(coloured: bool) -> Renderer {
    if coloured { Renderer::styled() } else { Renderer::plain() }
}
