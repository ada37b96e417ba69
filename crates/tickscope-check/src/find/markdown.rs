//! The fenced blocks of Markdown.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use super::block::{Block, Info, Language};
use crate::row::Row;

pub(super) fn fences<'a>(file: &'a str, lines: &[Row<'a>]) -> Vec<Block<'a>> {
    let index_at = |offset: usize| lines.partition_point(|row| row.start <= offset) - 1;
    let mut fences = Vec::new();
    let mut open = None;
    for (event, range) in Parser::new(&without_asides(file, lines)).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) => {
                let (first, last) = (lines[index_at(range.start)], lines[index_at(range.end - 1)]);
                let (info, opening) = (Info::parse(&info), Some(first));
                open = Some(Block { info, body: Vec::new(), lines: first.line..=last.line, opening });
            }
            // Inside a list or a quotation, or with CRLF, the text comes in pieces that leave the margins out.
            (Event::Text(_), Some(fence)) if !range.is_empty() => {
                for row in &lines[index_at(range.start)..=index_at(range.end - 1)] {
                    if last_line_of_body(fence) < row.line {
                        fence.body.push(row.skip(range.start.clamp(row.start, row.end()) - row.start));
                    }
                }
            }
            (Event::End(TagEnd::CodeBlock), Some(fence)) => {
                fence.opening = fence.opening.filter(|_| is_closed(fence));
                fences.extend(open.take());
            }
            _ => {}
        }
    }
    fences
}

fn last_line_of_body(fence: &Block) -> u32 {
    fence.body.last().map_or(*fence.lines.start(), |row| row.line)
}

/// One that was left open holds the rest of the article, or the opening of the next fence.
fn is_closed(fence: &Block) -> bool {
    let is_marker = |row: &Row| ["```", "~~~"].iter().any(|marker| row.text.trim_start().starts_with(marker));
    *fence.lines.end() > last_line_of_body(fence) && !fence.body.iter().any(is_marker)
}

/// Some sites fence off an aside, with prose and examples in it. This blanks those markers, and keeps every offset.
fn without_asides(file: &str, lines: &[Row]) -> String {
    let mut text = file.to_owned();
    let mut blank = |row: &Row| text.replace_range(row.start..row.end(), &" ".repeat(row.text.len()));
    let mut closers = Vec::new();
    for row in lines {
        let info = row.text.trim().trim_start_matches('`');
        let marker = row.text.trim().len() - info.len();
        if info.is_empty() && closers.pop_if(|closer| *closer == marker).is_some() {
            blank(row);
        } else if marker >= 3 && is_an_aside(marker, info) {
            closers.push(marker);
            blank(row);
        }
    }
    text
}

fn is_an_aside(marker: usize, info: &str) -> bool {
    // Markdown takes a line with more backticks for prose, and the marker that closes it for an opening.
    let is_misread = info.contains('`') && !info.contains("```");
    let quotes_markdown = matches!(info.split_whitespace().next(), Some("md" | "markdown" | "mdx"));
    Info::parse(info).language == Language::Other && !quotes_markdown && (marker > 3 || is_misread)
}
