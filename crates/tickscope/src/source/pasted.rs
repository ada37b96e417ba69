//! Help for what comes along when code is copied from a web page or a terminal.

use crate::{Error, ErrorKind};

pub(crate) fn pasted_help(error: &Error) -> Option<String> {
    stray_label(error).or_else(|| unseen_character(error))
}

fn unseen_character(error: &Error) -> Option<String> {
    let label =
        error.labels.first().filter(|_| matches!(error.kind, ErrorKind::Syntax | ErrorKind::Scenario))?;
    let help = match label.source_line.chars().nth(label.site.column as usize - 1)? {
        '\u{1b}' => "a terminal's colour codes were copied along with the code; delete them",
        '\u{a0}' | '\u{3000}' => "that is a non-breaking or full-width space; type a plain one",
        '\u{200b}' => "there is a zero-width space here; delete it",
        _ => return None,
    };
    Some(help.to_owned())
}

/// Code that was copied from a web page often starts with the label of its box, or with its copy button.
fn stray_label(error: &Error) -> Option<String> {
    let line = error.labels.first()?.source_line.trim();
    let names = ["javascript", "typescript", "jsx", "tsx", "js", "ts", "html", "toml", ""];
    let lower = line.to_ascii_lowercase();
    let after_name = names.iter().find_map(|name| lower.trim_start_matches('`').strip_prefix(name))?;
    let rest = ["复制代码", "复制", "copy code", "copy"]
        .iter()
        .find_map(|button| after_name.trim_start().strip_prefix(button));
    let is_first = error.site()?.line <= 2;
    let rest = match rest {
        Some(rest) if rest.is_empty() || !lower.starts_with("copy") => rest,
        _ if after_name.is_empty()
            || (is_first && after_name.starts_with(' ') && !after_name.contains('=')) =>
        {
            after_name
        }
        _ => return None,
    };
    let label = &line[..line.len() - rest.len()];
    (!label.is_empty())
        .then(|| format!("`{label}` looks like a label that was copied along with the code; delete it"))
}
