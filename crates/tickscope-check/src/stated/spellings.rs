//! Consoles spell one value in several ways. Both sides of a comparison are brought to one of them.

use super::tokens::Token;

/// Tokens, and what they are read as. `#` is any number.
const SPELLINGS: [(&[&str], &[&str]); 21] = [
    (&["Array", "(", "#", ")", "["], &["["]),
    (&["(", "#", ")", "["], &["["]),
    (&["(", "#", ")", "{"], &["{"]),
    (&["Array", "["], &["["]),
    (&["Object", "{"], &["{"]),
    (&["[", "Object", ":", "null", "prototype", "]", "{"], &["{"]),
    (&["{", "<", "fulfilled", ">", ":"], &["{"]),
    (&["{", "<", "resolved", ">", ":"], &["{"]),
    (&["<", "rejected", ">", ":"], &["<", "rejected", ">"]),
    (&["<", "state", ">", ":", "pending"], &["<", "pending", ">"]),
    (&["{", "<", "state", ">", ":", "fulfilled", ",", "<", "value", ">", ":"], &["{"]),
    (&["<", "state", ">", ":", "rejected", ",", "<", "reason", ">", ":"], &["<", "rejected", ">"]),
    (&["<", "1", "empty", "item", ">"], &["empty"]),
    (&["<", "1", "empty", "slot", ">"], &["empty"]),
    (&["<", "#", "empty", "items", ">"], &["empty", "×", "#"]),
    (&["<", "#", "empty", "slots", ">"], &["empty", "×", "#"]),
    (&["empty", "x", "#"], &["empty", "×", "#"]),
    (&[",", "]"], &["]"]),
    (&[",", "}"], &["}"]),
    // Some sites highlight text with these.
    (&["*", "!", "*"], &[]),
    (&["*", "/", "!", "*"], &[]),
];

pub(super) fn unify(tokens: Vec<Token<'_>>) -> Vec<Token<'_>> {
    let mut unified = Vec::with_capacity(tokens.len());
    let mut rest = &tokens[..];
    while let Some(first) = rest.first() {
        let Some((written, read)) = SPELLINGS.iter().find(|(written, _)| starts_with(rest, written)) else {
            unified.push(first.clone());
            rest = &rest[1..];
            continue;
        };
        let found;
        (found, rest) = rest.split_at(written.len());
        let number = found.iter().find(|token| token.number().is_some()).map_or("", |token| token.text);
        unified.extend(read.iter().enumerate().map(|(index, &text)| Token {
            text: if text == "#" { number } else { text },
            span: first.span.start..found[found.len() - 1].span.end,
            is_apart: first.is_apart && index == 0,
            is_quoted: false,
        }));
    }
    unified
}

fn starts_with(tokens: &[Token], pattern: &[&str]) -> bool {
    let fits = |(token, &text): (&Token, &&str)| {
        if text == "#" { token.number().is_some() } else { token.text == text }
    };
    tokens.len() >= pattern.len() && tokens.iter().zip(pattern).all(fits)
}
