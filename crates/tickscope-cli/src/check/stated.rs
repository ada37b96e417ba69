//! Whether an output, as an author wrote it down, is what a program printed.
//!
//! `a b, c` could be one printed line or three, so the stated text is never split into items.
//! The printed lines are laid along it instead, and only separators and remarks may be left over.

use std::collections::BTreeSet;

const ARROWS: [&str; 8] = ["-->", "->", "=>", "→", "⇒", "➔", "➜", "⟶"];
const PUNCTUATION: [&str; 6] = [",", "，", "、", ";", "；", "|"];
const ELLIPSES: [&str; 3] = ["……", "…", "..."];
/// These begin a remark that runs to the end of its row.
pub(super) const REMARKS: [&str; 4] = ["←", "<-", "//", "# "];
const QUOTES: &str = "'\"`‘’“”";

/// A word or a symbol. Spacing and the style of quotes don't count, so `["a"]` is `[ 'a' ]`.
#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    after_space: bool,
    starts_row: bool,
}

fn tokens(row: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = row;
    while let Some(first) = rest.trim_start().chars().next() {
        let trimmed = rest.trim_start();
        let mut symbols = ARROWS.iter().chain(&ELLIPSES).chain(&REMARKS);
        let length = match symbols.find(|symbol| trimmed.starts_with(**symbol)) {
            Some(symbol) => symbol.trim_end().len(),
            None if first.is_alphanumeric() => {
                trimmed.find(|c: char| !c.is_alphanumeric()).unwrap_or(trimmed.len())
            }
            None => first.len_utf8(),
        };
        let starts_row = tokens.is_empty();
        let text = if QUOTES.contains(first) { "'" } else { &trimmed[..length] };
        tokens.push(Token { text, after_space: starts_row || trimmed.len() < rest.len(), starts_row });
        rest = &trimmed[length..];
    }
    tokens
}

/// A stated output.
pub(super) struct Stated<'a> {
    tokens: Vec<Token<'a>>,
    /// Whether the program failed, so that rows which quote an uncaught error are in order.
    failed: bool,
}

/// Indices of the tokens that the next printed line could start at.
type Places = BTreeSet<usize>;

impl<'a> Stated<'a> {
    pub(super) fn new(rows: impl IntoIterator<Item = &'a str>) -> Self {
        Self { tokens: rows.into_iter().flat_map(tokens).collect(), failed: false }
    }

    pub(super) fn of_failed_run(self, failed: bool) -> Self {
        Self { failed, ..self }
    }

    /// Whether it only holds the place of an answer, as `?` and `...` do.
    pub(super) fn is_placeholder(&self) -> bool {
        let is_blank =
            |token: &Token| matches!(token.text, "?" | "？" | "_") || ELLIPSES.contains(&token.text);
        !self.tokens.is_empty() && self.tokens.iter().all(is_blank)
    }

    pub(super) fn matches(&self, lines: &[impl AsRef<str>]) -> bool {
        self.first_difference(lines).is_none()
    }

    /// The index of the first line that isn't as stated; `lines.len()` if more was stated than printed.
    pub(super) fn first_difference(&self, lines: &[impl AsRef<str>]) -> Option<usize> {
        let mut places = self.past_gaps(Places::from([0]));
        for (index, line) in lines.iter().enumerate() {
            let line = tokens(line.as_ref());
            if line.is_empty() {
                continue;
            }
            places = self.past_gaps(places.iter().flat_map(|&at| self.ends_of(&line, at)).collect());
            if places.is_empty() {
                return Some(index);
            }
        }
        (!places.contains(&self.tokens.len())).then_some(lines.len())
    }

    /// The places where `line` could end, if it starts at `at`.
    fn ends_of(&self, line: &[Token], mut at: usize) -> Vec<usize> {
        let mut ends = Vec::new();
        let mut depth = 0_usize;
        for (index, printed) in line.iter().enumerate() {
            // Authors quote strings that the console prints bare, but inside brackets a quote is data.
            while depth == 0 && self.text(at) == "'" && printed.text != "'" {
                at += 1;
            }
            let Some(stated) = self.tokens.get(at) else { return ends };
            if stated.starts_row && index > 0 && depth == 0 {
                return ends;
            }
            if self.is_wildcard(at) {
                // In place of a whole line, it stays to stand for the next ones too.
                ends.push(if index == 0 { at } else { at + 1 });
            }
            if stated.text != printed.text {
                return ends;
            }
            match printed.text {
                "[" | "{" => depth += 1,
                "]" | "}" => depth = depth.saturating_sub(1),
                _ => {}
            }
            at += 1;
        }
        let after_quote = (self.text(at) == "'").then_some(at + 1);
        let is_boundary = |&end: &usize| {
            self.tokens.get(end).is_none_or(|next| next.after_space) || self.gap_end(end).is_some()
        };
        ends.extend([at].into_iter().chain(after_quote).filter(is_boundary));
        ends
    }

    fn past_gaps(&self, mut places: Places) -> Places {
        let mut from = 0;
        while let Some(&at) = places.range(from..).next() {
            places.extend(self.gap_end(at));
            from = at + 1;
        }
        places
    }

    /// Where the separator, list marker or remark at `at` ends, if there is one.
    fn gap_end(&self, at: usize) -> Option<usize> {
        let token = self.tokens.get(at)?;
        let text = token.text;
        let rest_of_row = || (at + 1..self.tokens.len()).take_while(|&next| !self.tokens[next].starts_row);
        let row_end = || Some(at + 1 + rest_of_row().count());
        let before_space = |at: usize| self.tokens.get(at + 1).is_some_and(|next| next.after_space);
        match text {
            _ if ARROWS.contains(&text) || PUNCTUATION.contains(&text) || self.is_wildcard(at) => {
                Some(at + 1)
            }
            "." | "。" if rest_of_row().next().is_none() => Some(at + 1),
            "-" | "*" | "•" | ">" if token.starts_row && before_space(at) => Some(at + 1),
            "←" => row_end(),
            "<-" | "//" if token.after_space => row_end(),
            "#" if token.after_space && before_space(at) => row_end(),
            "(" | "（" if token.after_space || text == "（" => {
                rest_of_row().find(|&next| matches!(self.text(next), ")" | "）")).map(|close| close + 1)
            }
            _ if self.failed && (text == "Uncaught" || text.ends_with("Error")) => row_end(),
            _ => {
                let is_numbered = token.starts_row
                    && text.bytes().all(|byte| byte.is_ascii_digit())
                    && matches!(self.text(at + 1), "." | ")")
                    && before_space(at + 1)
                    && rest_of_row().nth(1).is_some();
                is_numbered.then_some(at + 2)
            }
        }
    }

    fn is_wildcard(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.after_space && ELLIPSES.contains(&token.text))
    }

    fn text(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| token.text)
    }
}

/// What the author put between the items of a one-row output, with its spaces.
pub(super) fn separator(row: &str) -> Option<&str> {
    let (start, symbol) = ARROWS.iter().chain(&PUNCTUATION).find_map(|s| Some((row.find(s)?, s)))?;
    let end = row.len() - row[start + symbol.len()..].trim_start().len();
    Some(&row[row[..start].trim_end().len()..end])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn difference(stated: &str, printed: &str) -> Option<usize> {
        Stated::new(stated.lines()).first_difference(&printed.lines().collect::<Vec<_>>())
    }

    #[test]
    fn the_ways_people_write_an_output_match() {
        for (stated, printed) in [
            ("1 4 3 2", "1\n4\n3\n2"),
            ("1,4,3,2.", "1\n4\n3\n2"),
            ("1→4 -> 3 => 2", "1\n4\n3\n2"),
            ("开始、结束。", "开始\n结束"),
            ("script start, a, b script end", "script start\na, b\nscript end"),
            ("'one', \"two\" `it's`", "one\ntwo\nit's"),
            ("[1,2] {a: \"x\"}", "[ 1, 2 ]\n{ a: 'x' }"),
            ("{\n  a: 1\n}", "{ a: 1 }"),
            ("1. first\n2. second", "first\nsecond"),
            ("1. first\n- second", "1. first\nsecond"),
            ("a ← sync\n(a second later)\nb // timer\nc（微任务）", "a\nb\nc"),
            ("took … \ndone", "took 12 ms\ndone"),
            ("tick\n...\nend", "tick\ntick\ntick\nend"),
            ("a\nb", "a\n\nb"),
            ("(nothing)", ""),
        ] {
            assert_eq!(difference(stated, printed), None, "{stated:?}");
        }
    }

    #[test]
    fn a_real_difference_is_placed() {
        for (stated, printed, line) in [
            ("1 4 2 3", "1\n4\n3\n2", 2),
            ("1 4 3", "1\n4\n3\n2", 3),
            ("1 4 3 2", "1\n4\n3", 3),
            ("12", "1\n2", 0),
            ("1.5", "1\n5", 0),
            ("1.5", "5", 0),
            ("-1", "1", 0),
            ("a", "A", 0),
            ("a\nb", "a b", 0),
            ("['1']", "[ 1 ]", 0),
            ("item #1", "item", 1),
            ("f(x)", "f", 0),
            ("Loading...", "Loading failed", 0),
            ("a\nUncaught Error: b", "a", 1),
        ] {
            assert_eq!(difference(stated, printed), Some(line), "{stated:?}");
        }
    }

    #[test]
    fn a_failed_run_may_quote_its_error() {
        assert!(Stated::new(["a", "Uncaught (in promise) 7", "b"]).of_failed_run(true).matches(&["a", "b"]));
    }
}
