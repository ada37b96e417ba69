//! Rewriting a stated output in the style that its author used.

use std::io::Write;
use std::ops::Range;
use std::path::Path;
use std::{fs, iter};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::example::{Claim, Layout, Row, examples};
use super::stated::{REMARKS, Stated, separator};

/// A replacement for some bytes of a file.
#[derive(Debug)]
pub(super) struct Edit {
    range: Range<usize>,
    text: String,
}

/// The edit that makes `claim` state `lines`, unless they would break out of its comment or fence.
pub(super) fn edit(file: &str, extension: &str, claim: &Claim, lines: &[&str]) -> Option<Edit> {
    let breaks_a_line = |c: char| (c.is_control() && c != '\t') || matches!(c, '\u{2028}' | '\u{2029}');
    let in_comment = !matches!(claim.layout, Layout::Fence { .. });
    let ends_a_script = |line: &str| in_comment && line.to_lowercase().contains("</script");
    if lines.iter().any(|line| line.contains(breaks_a_line) || ends_a_script(line)) {
        return None;
    }

    let visible: Vec<_> = lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty()).collect();
    if visible.is_empty() {
        return None;
    }
    let edit = match claim.layout {
        Layout::Inline => inline(claim.rows[0], &visible),
        Layout::List => {
            let last = claim.rows.last()?;
            let line_start = file[..last.start].rfind('\n').map_or(0, |end| end + 1);
            rows(file, claim, &file[line_start..last.start], &visible)
        }
        Layout::Fence { is_marked: false, .. } => return None,
        Layout::Fence { opening, .. } => {
            let before_marker = opening.text.chars().take_while(|c| !matches!(c, '`' | '~'));
            let margin: String =
                before_marker.map(|c| if matches!(c, '>' | '\t') { c } else { ' ' }).collect();
            rows(file, claim, &margin, lines)
        }
    };
    reads_back(file, extension, claim, &edit, lines).then_some(edit)
}

fn inline(row: Row, lines: &[&str]) -> Edit {
    let is_printed = |marker: &str| lines.iter().any(|line| line.contains(marker.trim()));
    let remarks = REMARKS.iter().filter(|marker| !is_printed(marker));
    let remark = remarks.filter_map(|marker| row.text.find(&format!(" {marker}"))).min();
    let items = row.text[..remark.unwrap_or(row.text.len())].trim_end();
    let plain = if lines.iter().any(|line| line.contains(' ')) { ", " } else { " " };
    Edit { range: row.start..row.start + items.len(), text: lines.join(separator(items).unwrap_or(plain)) }
}

/// One row for each line, after `margin`. A row that was only in the wrong place keeps its remark.
fn rows(file: &str, claim: &Claim, margin: &str, lines: &[&str]) -> Edit {
    let anchor = match claim.layout {
        Layout::Fence { opening, .. } => opening,
        _ => claim.rows[0],
    };
    let newline = if file[anchor.end()..].starts_with("\r\n") { "\r\n" } else { "\n" };
    let mut old: Vec<_> = claim.rows.iter().map(|row| row.text).collect();
    let new = lines.iter().map(|line| {
        let is_same = |row: &&str| row.starts_with(line) && Stated::new([*row]).matches(&[line]);
        old.iter().position(is_same).map_or(*line, |index| old.remove(index))
    });
    let end = claim.rows.last().unwrap_or(&anchor).end();
    let (start, rows): (_, Vec<_>) = match claim.layout {
        Layout::Fence { .. } => (anchor.end(), iter::once("").chain(new).collect()),
        _ => (anchor.start, new.collect()),
    };
    Edit { range: start..end, text: rows.join(&format!("{newline}{margin}")) }
}

/// Whether the edited file has the same claims, and this one now holds all the new text and states `lines`.
fn reads_back(file: &str, extension: &str, claim: &Claim, edit: &Edit, lines: &[&str]) -> bool {
    let edited = apply(file, [edit]);
    let claims_of = |text| examples(text, extension).into_iter().flat_map(|example| example.claims);
    let end = edit.range.start + edit.text.trim_end().len();
    claims_of(file).count() == claims_of(&edited).count()
        && claims_of(&edited).any(|new| {
            new.line == claim.line
                && new.rows.last().is_some_and(|row| row.end() >= end)
                && new.stated().matches(lines)
        })
}

/// `file` with `edits`, which are in the file's order, made.
pub(super) fn apply<'a>(file: &str, edits: impl IntoIterator<Item = &'a Edit>) -> String {
    let mut edited = String::new();
    let mut copied = 0;
    for edit in edits {
        edited.extend([&file[copied..edit.range.start], &edit.text]);
        copied = edit.range.end;
    }
    edited + &file[copied..]
}

/// Replaces the text `old` of the file at `path` by `new`, all at once or not at all.
pub(super) fn save(path: &Path, old: &str, new: &str) -> Result<()> {
    // Write through a symbolic link, not over it.
    let path = fs::canonicalize(path)?;
    let permissions = fs::metadata(&path)?.permissions();
    ensure!(!permissions.readonly(), "it is read-only");
    let bytes = fs::read(&path)?;
    let byte_order_mark = bytes
        .strip_suffix(old.as_bytes())
        .filter(|before| matches!(*before, [] | [0xEF, 0xBB, 0xBF]))
        .context("it isn't UTF-8, or it changed while it was being checked")?;

    let mut replacement = NamedTempFile::new_in(path.parent().context("it is in no folder")?)?;
    replacement.write_all(&[byte_order_mark, new.as_bytes()].concat())?;
    replacement.as_file().set_permissions(permissions)?;
    replacement.as_file().sync_all()?;
    replacement.persist(&path)?;
    Ok(())
}
