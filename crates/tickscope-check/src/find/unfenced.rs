//! Code in an article that has no fences, such as one saved from a web page as text.

use super::block::{Block, Info, Language};
use super::lexer::{Lexer, Line};
use crate::row::Row;
use crate::stated::is_chinese;

const OPENING_WORDS: [&str; 6] = ["const ", "let ", "var ", "function ", "async ", "class "];

pub(super) fn code_in<'a>(rows: &[Row<'a>]) -> Vec<Block<'a>> {
    let mut blocks = Vec::new();
    let mut rest = rows;
    while !rest.is_empty() {
        let body = leading_code(rest);
        rest = &rest[body.len().max(1)..];
        if let Some((first, last)) = body.first().zip(body.last()) {
            let info = Info { language: Language::Program("js"), ..Info::default() };
            blocks.push(Block { info, lines: first.line..=last.line, body, opening: None });
        }
    }
    blocks
}

fn leading_code<'a>(rows: &[Row<'a>]) -> Vec<Row<'a>> {
    let mut lexer = Lexer::default();
    let mut code = Vec::new();
    for (index, &row) in rows.iter().enumerate() {
        let is_inside = lexer.is_inside();
        if !is_inside && code.last().is_some_and(Row::is_blank) && starts_another_example(&rows[index..]) {
            break;
        }
        let line = lexer.line(row);
        if has_prose(&line) {
            // The paragraph may have been joined to the last line of code.
            let closers = row.text.find(|c| !")]}; \t".contains(c)).unwrap_or_default();
            code.extend(is_inside.then(|| row.slice(0..closers)));
            break;
        }
        if !(is_inside || looks_like_code(&line) || (row.is_blank() && !code.is_empty())) {
            break;
        }
        code.push(row);
    }
    code
}

/// With no fence between two examples, a comment over the second is all that parts them.
fn starts_another_example(rows: &[Row]) -> bool {
    let comments = rows.iter().take_while(|row| row.text.trim_start().starts_with("//")).count();
    comments > 0 && rows.get(comments).is_some_and(|row| looks_like_code(&Lexer::default().line(*row)))
}

fn has_prose(line: &Line) -> bool {
    line.code.contains(|c: char| is_chinese(c) || matches!(c, '\u{2190}'..='\u{27ff}' | '，' | '。' | '：'))
}

fn looks_like_code(Line { code, comments, .. }: &Line) -> bool {
    let is_a_call = code.ends_with(')') && code.split('(').next().is_some_and(|callee| !callee.contains(' '));
    let is_a_declaration =
        OPENING_WORDS.iter().any(|word| code.starts_with(word)) && code.contains(['=', '(', '{']);
    let is_only_a_comment = code.is_empty() && !comments.is_empty();
    is_only_a_comment
        || is_a_call
        || is_a_declaration
        || code.ends_with([';', '{', '}', '(', '['])
        || code.ends_with("=>")
}
