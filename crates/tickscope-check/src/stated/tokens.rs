//! An output as words and symbols. Spacing and quotes don't count, so `["a"]` is `[ 'a' ]`.

use std::ops::Range;

use super::spellings;

pub(crate) const ARROWS: [&str; 8] = ["-->", "->", "=>", "→", "⇒", "➔", "➜", "⟶"];
pub(super) const ELLIPSES: [&str; 3] = ["……", "…", "..."];
pub(crate) const QUOTES: &str = "'\"`‘’“”";
const OTHER_SYMBOLS: [&str; 2] = ["<-", "//"];
const KEYWORDS: [&str; 6] = ["true", "false", "null", "undefined", "NaN", "Infinity"];
const FULL_WIDTH: [(&str, &str); 7] =
    [("，", ","), ("：", ":"), ("；", ";"), ("（", "("), ("）", ")"), ("！", "!"), ("？", "?")];

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    /// Its bytes, with the quotes that touch it.
    pub(super) span: Range<usize>,
    /// Whether it is set off from the token before: by a space, a quote, or a change to or from Chinese.
    pub(super) is_apart: bool,
    /// Whether it is a whole string.
    pub(super) is_quoted: bool,
}

impl Token<'_> {
    pub(super) fn number(&self) -> Option<f64> {
        self.text.starts_with(|c: char| c.is_ascii_digit()).then(|| self.text.parse().ok())?
    }

    pub(super) fn is_keyword(&self) -> bool {
        KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(self.text))
    }

    /// A number, or a keyword such as `true`.
    pub(super) fn is_literal(&self) -> bool {
        self.number().is_some() || self.is_keyword()
    }

    pub(super) fn is_word(&self) -> bool {
        self.text.starts_with(char::is_alphabetic) && !self.is_keyword()
    }

    /// How many words it stands for. Chinese has no spaces, and about two characters to a word.
    pub(super) fn word_count(&self) -> usize {
        if self.text.starts_with(is_chinese) {
            self.text.chars().count().div_ceil(2)
        } else {
            self.is_word().into()
        }
    }

    /// The depth of brackets after this token.
    pub(super) fn nest(&self, depth: usize) -> usize {
        match self.text {
            "[" | "{" => depth + 1,
            "]" | "}" => depth.saturating_sub(1),
            _ => depth,
        }
    }
}

/// Japanese too, which also has no spaces.
pub(crate) fn is_chinese(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30fa}' | '\u{3400}'..='\u{9fff}')
}

/// The tokens of one line, which begins at the offset `start`.
pub(super) fn tokens(line: &str, start: usize) -> Vec<Token<'_>> {
    let is_quote = |c: char| QUOTES.contains(c);
    let is_string_quote = |c: char| is_quote(c) && c != '`';
    let mut tokens: Vec<Token> = Vec::new();
    let (mut end, mut end_of_quotes) = (0, 0);
    while let Some(gap) = line[end..].find(|c: char| !c.is_whitespace() && !is_quote(c)) {
        let (before, rest) = line.split_at(end + gap);
        let (written, after) = rest.split_at(length_of_token(rest));
        let text = FULL_WIDTH.iter().find(|(wide, _)| *wide == written).map_or(written, |(_, plain)| plain);
        let changes_script = before.ends_with(is_chinese) != written.starts_with(is_chinese);
        let first = before.trim_end_matches(is_quote).len().max(end_of_quotes);
        end = line.len() - after.len();
        end_of_quotes =
            line.len() - after.strip_prefix(is_quote).unwrap_or(after).trim_start_matches('`').len();
        tokens.push(Token {
            text,
            span: start + first..start + end_of_quotes,
            is_apart: tokens.is_empty() || gap > 0 || changes_script || written == "（",
            is_quoted: before.ends_with(is_string_quote) && after.starts_with(is_string_quote),
        });
    }
    spellings::unify(tokens)
}

fn length_of_token(text: &str) -> usize {
    let run = |text: &str, belongs: fn(char) -> bool| text.find(|c| !belongs(c)).unwrap_or(text.len());
    let digits = |text: &str| run(text, |c| c.is_ascii_digit());
    if let Some(symbol) =
        ARROWS.iter().chain(&ELLIPSES).chain(&OTHER_SYMBOLS).find(|it| text.starts_with(**it))
    {
        return symbol.len();
    }
    match text.chars().next() {
        Some('0'..='9') => {
            let whole = digits(text);
            let fraction = text[whole..].strip_prefix('.').map_or(0, digits);
            if fraction > 0 { whole + 1 + fraction } else { whole }
        }
        Some(first) if is_chinese(first) => run(text, is_chinese),
        Some(first) if first.is_alphanumeric() => run(text, |c| c.is_alphanumeric() && !is_chinese(c)),
        first => first.map_or(0, char::len_utf8),
    }
}

/// The depth of brackets after `line`, if it is `depth` before.
pub(crate) fn depth_after(line: &str, depth: usize) -> usize {
    tokens(line, 0).iter().fold(depth, |depth, token| token.nest(depth))
}

/// The words and numbers of `text`.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    tokens(text, 0).into_iter().map(|token| token.text).filter(|text| text.starts_with(char::is_alphanumeric))
}
