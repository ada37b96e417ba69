//! Fixing a stated output: only its wrong items, and in the style that its author used.

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::ops::Range;

use super::find::{Claim, Layout, examples};
use super::judge::Truth;
use super::stated::{Item, QUOTES, Stated};

/// A replacement for some bytes of a file.
#[derive(Debug)]
struct Edit {
    range: Range<usize>,
    text: String,
}

/// The edits that make one claim true.
pub struct Fix<'m> {
    claim: &'m Claim<'m>,
    truth: &'m Truth<'m>,
    edits: Vec<Edit>,
}

impl<'m> Fix<'m> {
    /// There is none for a block that nothing marks as an output, nor one that leaves nothing stated.
    pub fn new(file: &str, claim: &'m Claim<'m>, truth: &'m Truth<'m>) -> Option<Self> {
        let breaks_a_line = |c: char| (c.is_control() && c != '\t') || matches!(c, '\u{2028}' | '\u{2029}');
        let is_fenced = matches!(claim.layout, Layout::Fence { .. });
        let breaks_out = |line: &String| {
            line.contains(breaks_a_line) || (!is_fenced && line.to_lowercase().contains("</script"))
        };
        let edits = match &claim.layout {
            _ if truth.objection.is_some() => return None,
            Layout::Answer { letter, .. } => {
                vec![Edit { range: letter.start..letter.end(), text: truth.letter?.to_owned() }]
            }
            Layout::Fence { is_marked: false, .. } => return None,
            _ if truth.lines.is_empty() || truth.lines.iter().any(breaks_out) => return None,
            Layout::Fence { opening, .. } if claim.rows.is_empty() => {
                let before_marker = opening.text.chars().take_while(|c| !matches!(c, '`' | '~'));
                let margin: String =
                    before_marker.map(|c| if matches!(c, '>' | '\t') { c } else { ' ' }).collect();
                let newline = newline_after(file, opening.end());
                let text = truth.lines.iter().flat_map(|line| [newline, &margin, line]).collect();
                vec![Edit { range: opening.end()..opening.end(), text }]
            }
            _ => edits_of_items(file, claim, truth)?,
        };
        Some(Self { claim, truth, edits })
    }

    pub fn line(&self) -> u32 {
        self.claim.line
    }
}

/// The items keep their places, so that what stands between them stays as it is.
fn edits_of_items(file: &str, claim: &Claim, Truth { items, lines, .. }: &Truth) -> Option<Vec<Edit>> {
    let last = items.last()?;
    let written = |item: &Item| &file[item.value.start..item.end];
    let right: HashMap<_, _> = items.iter().filter_map(|item| Some((item.printed()?, item))).collect();
    let mut wrong = items.iter().filter(|item| item.printed().is_none());
    let mut texts = lines.iter().enumerate().map(|(index, line)| match right.get(&index) {
        Some(item) => written(item).to_owned(),
        None => match wrong.next() {
            Some(item) => in_style_of(item.value.text, line) + &file[item.value.end()..item.end],
            None => in_style_of(last.value.text, line),
        },
    });

    let mut edits = Vec::new();
    for (index, item) in items.iter().enumerate() {
        edits.push(match texts.next() {
            Some(text) => Edit { range: item.value.start..item.end, text },
            None if items[index - 1].value.line == item.value.line => {
                Edit { range: items[index - 1].end..item.end, text: String::new() }
            }
            None => Edit { range: end_of_line_before(file, item.value.start)..item.end, text: String::new() },
        });
    }
    let separator = separator(file, claim, items, lines);
    edits.push(Edit {
        range: last.end..last.end,
        text: texts.flat_map(|text| [separator.clone(), text]).collect(),
    });
    Some(edits)
}

fn in_style_of(model: &str, line: &str) -> String {
    let line = line.trim();
    let is_quote = |c: &char| QUOTES.contains(*c);
    let inner = model.trim_matches(|c| is_quote(&c));
    if let Some((open, close)) =
        model.split_once(inner).filter(|(open, close)| !open.is_empty() && !close.is_empty())
    {
        format!("{open}{line}{close}")
    } else if model.contains('"') && !model.contains('\'') && line.contains(['[', '{']) && !line.contains('"')
    {
        line.replace('\'', "\"")
    } else {
        line.to_owned()
    }
}

/// What goes before an item that is added at the end.
fn separator(file: &str, claim: &Claim, items: &[Item], lines: &[String]) -> String {
    match items {
        [.., before, last] if before.value.line == last.value.line => {
            file[before.end..last.value.start].to_owned()
        }
        [.., last] if !matches!(claim.layout, Layout::Inline) => {
            let line_start = file[..last.value.start].rfind('\n').map_or(0, |end| end + 1);
            format!(
                "{}{}",
                newline_after(file, line_start.saturating_sub(2)),
                &file[line_start..last.value.start]
            )
        }
        _ if lines.iter().any(|line| line.contains(' ')) => ", ".to_owned(),
        _ => " ".to_owned(),
    }
}

/// The first line ending from `offset` on.
fn newline_after(file: &str, offset: usize) -> &'static str {
    let ending = file.as_bytes()[offset..].iter().find(|byte| matches!(byte, b'\r' | b'\n'));
    if ending == Some(&b'\r') { "\r\n" } else { "\n" }
}

fn end_of_line_before(file: &str, offset: usize) -> usize {
    let before = file[..offset].rsplit_once('\n').map_or("", |(before, _)| before);
    before.strip_suffix('\r').unwrap_or(before).len()
}

/// The file with those of `fixes` made that are safe, which are all that stay in `fixes`.
pub fn apply(file: &str, extension: &str, fixes: &mut Vec<Fix>) -> String {
    if let Some(edited) = checked(file, extension, fixes) {
        return edited;
    }
    fixes.retain(|fix| checked(file, extension, std::slice::from_ref(fix)).is_some());
    checked(file, extension, fixes).unwrap_or_else(|| {
        fixes.clear();
        file.to_owned()
    })
}

/// The edited file, if it has the same code and claims, and each fixed claim now states its truth.
fn checked(file: &str, extension: &str, fixes: &[Fix]) -> Option<String> {
    let (mut edited, mut copied) = (String::new(), 0);
    for edit in fixes.iter().flat_map(|fix| &fix.edits) {
        edited.extend([file.get(copied..edit.range.start)?, &edit.text]);
        copied = edit.range.end;
    }
    edited += &file[copied..];

    let (before, after) = (examples(file, extension), examples(&edited, extension));
    let place = |claim: &Claim| (claim.line, claim.rows.first().map(|row| row.start));
    let truths: HashMap<_, _> = fixes.iter().map(|fix| (place(fix.claim), fix.truth)).collect();
    let is_as_meant = |(old, new): (&Claim, &Claim)| match truths.get(&place(old)) {
        Some(truth) => Stated::new(&new.rows, &truth.context).matches(&truth.lines),
        None => old.rows.iter().map(|row| row.text).eq(new.rows.iter().map(|row| row.text)),
    };
    let is_safe = before.len() == after.len()
        && before.iter().zip(&after).all(|(old, new)| {
            old.code.is_same_as(&new.code)
                && old.claims.len() == new.claims.len()
                && old.claims.iter().zip(&new.claims).all(is_as_meant)
        });
    is_safe.then_some(edited)
}
