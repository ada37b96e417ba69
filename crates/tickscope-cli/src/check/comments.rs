//! Outputs stated in a program's comments.

use super::example::{Claim, Layout, Row};
use super::label::Label;

/// One line's worth of a comment, without its markers.
struct Comment<'a> {
    row: Row<'a>,
    /// Whether code stands before it on its line.
    trails_code: bool,
    /// Whether the comment, or run of `//` comments, began on an earlier line.
    continues: bool,
}

pub(super) fn claims<'a>(code: &[Row<'a>]) -> Vec<Claim<'a>> {
    let comments = comments(code);
    let mut claims = Vec::new();
    for (index, comment) in comments.iter().enumerate() {
        let Some(label) = Label::at_start_of(comment.row.text) else { continue };
        let below = comments[index + 1..]
            .iter()
            .take_while(|next| next.continues && Label::at_start_of(next.row.text).is_none())
            .map(|next| next.row);
        let is_blank = |row: &Row| row.text.trim().is_empty();

        let inline = comment.row.skip(label.length).trim();
        let rows: Vec<_> = if inline.text.is_empty() {
            below.skip_while(is_blank).take_while(|row| !is_blank(row)).map(Row::trim).collect()
        } else {
            // A line that is indented well past the label goes on with the output; any other is prose.
            let aligned = below.take_while(|row| !is_blank(row) && indent(row) >= indent(&comment.row) + 4);
            [inline].into_iter().chain(aligned.map(Row::trim)).collect()
        };
        if rows.is_empty() {
            continue;
        }
        let line = comment.row.line;
        let layout = if inline.text.is_empty() || rows.len() > 1 { Layout::List } else { Layout::Inline };
        let parts = if comment.trails_code { vec![line..=line] } else { Vec::new() };
        claims.push(Claim { line, rows, layout, host: label.host, parts });
    }
    share_out_the_code(&mut claims);
    claims
}

/// Where several outputs are stated for one host, each may be about only the code since the last.
fn share_out_the_code(claims: &mut [Claim]) {
    let places: Vec<_> = claims.iter().map(|claim| (claim.host, claim.line)).collect();
    for claim in claims {
        let peers = || places.iter().filter(|(host, _)| *host == claim.host).map(|(_, line)| *line);
        if peers().count() > 1 {
            let previous = peers().filter(|line| *line < claim.line).max().unwrap_or(0);
            claim.parts.push(previous + 1..=claim.line);
        }
    }
}

fn indent(row: &Row) -> usize {
    row.text.len() - row.text.trim_start().len()
}

/// What a line leaves open for the next.
#[derive(Clone, Copy)]
enum Open {
    Nothing,
    Template,
    Comment { closer: &'static str },
}

/// The comments of JavaScript or HTML. A full parser would refuse the broken examples that must be reported.
fn comments<'a>(code: &[Row<'a>]) -> Vec<Comment<'a>> {
    let mut comments = Vec::new();
    let mut open = Open::Nothing;
    let mut last_line_comment = None;
    for &row in code {
        let mut rest = row;
        loop {
            let starts_line = rest.start == row.start;
            let has_code_before = |rest: Row, marker: &str| {
                !row.text[..rest.start - row.start].trim_end_matches(marker).trim().is_empty()
            };
            match open {
                Open::Comment { closer } => {
                    let end = rest.text.find(closer);
                    let text = without_star(rest.slice(0..end.unwrap_or(rest.text.len())));
                    let trails_code = has_code_before(rest, if closer == "*/" { "/*" } else { "<!--" });
                    comments.push(Comment { row: text, trails_code, continues: starts_line });
                    let Some(end) = end else { break };
                    (rest, open) = (rest.skip(end + closer.len()), Open::Nothing);
                }
                Open::Template => {
                    let Some(end) = end_of_string(rest.text, '`') else { break };
                    (rest, open) = (rest.skip(end), Open::Nothing);
                }
                Open::Nothing if rest.text.starts_with("//") => {
                    let trails_code = has_code_before(rest, "//");
                    let continues = !trails_code && last_line_comment == Some(row.line - 1);
                    comments.push(Comment { row: rest.skip(2), trails_code, continues });
                    last_line_comment = Some(row.line);
                    break;
                }
                Open::Nothing => {
                    let Some((length, opened)) = next_piece_of_code(rest.text) else { break };
                    (rest, open) = (rest.skip(length), opened);
                }
            }
        }
    }
    comments
}

/// The length of the string, opening marker or character that `code` starts with, and what it opens.
fn next_piece_of_code(code: &str) -> Option<(usize, Open)> {
    let mut characters = code.chars();
    Some(match characters.next()? {
        '/' if code.starts_with("/*") => (2, Open::Comment { closer: "*/" }),
        '<' if code.starts_with("<!--") => (4, Open::Comment { closer: "-->" }),
        '`' => (1, Open::Template),
        // A quote that its line doesn't close is in a regular expression, or in a page's text.
        quote @ ('\'' | '"') => (1 + end_of_string(characters.as_str(), quote).unwrap_or(0), Open::Nothing),
        '\\' => (1 + characters.next().map_or(0, char::len_utf8), Open::Nothing),
        other => (other.len_utf8(), Open::Nothing),
    })
}

/// The offset just past the first `quote` that isn't escaped.
fn end_of_string(text: &str, quote: char) -> Option<usize> {
    let mut escaped = false;
    let end = text.find(|c| {
        let closes = c == quote && !escaped;
        escaped = c == '\\' && !escaped;
        closes
    });
    end.map(|end| end + 1)
}

/// A block comment's line without the ` *` that often begins it.
fn without_star(row: Row) -> Row {
    match row.text.trim_start().strip_prefix('*') {
        Some(after) if after.is_empty() || after.starts_with(' ') => row.skip(row.text.len() - after.len()),
        _ => row,
    }
}
