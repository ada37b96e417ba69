//! Comments that silence a rule on one line.

use super::Finding;
use super::code::Code;

/// Each directive, and how many lines below its comment it acts.
const DIRECTIVES: [(&str, u32); 2] = [("tickscope-disable-line", 0), ("tickscope-disable-next-line", 1)];

pub(super) fn is_silenced(finding: &Finding, code: &Code<'_>) -> bool {
    let Some(file) = code.file_of(&finding.site) else { return false };
    file.nodes.program().comments.iter().any(|comment| {
        let text = comment.content_span().source_text(&file.source.text).trim();
        DIRECTIVES.iter().any(|(directive, lines_below)| {
            text.strip_prefix(directive).is_some_and(|rest| covers(rest, &finding.rule))
                && file.site_at(comment.span.end).line + lines_below == finding.site.line
        })
    })
}

/// A list of no rules covers all. A reason may follow `--`.
fn covers(list: &str, rule: &str) -> bool {
    let mut rules =
        list.split([' ', '\t', ',']).filter(|it| !it.is_empty()).take_while(|it| *it != "--").peekable();
    rules.peek().is_none() || rules.any(|it| it == rule)
}
