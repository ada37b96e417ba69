//! What a stated output may hold besides the printed lines: separators, list markers, remarks and uncaught errors.

use super::Stated;
use super::tokens::{ARROWS, ELLIPSES, Token};

const SEPARATORS: [&str; 4] = [",", "、", ";", "|"];
const CONNECTIVES: [&str; 8] = ["and", "then", "followed", "by", "和", "然后", "以及", "与"];
/// These may stand between a value and a remark in words.
const PAUSES: [&str; 7] = ["-", "—", "–", "!", ".", "。", ":"];
/// These speak of an uncaught error without naming its class.
const ANY_ERROR: [&str; 8] = ["Uncaught", "Error", "error", "throws", "Throws", "报错", "抛出", "抛出错误"];

impl Stated<'_, '_> {
    /// Where the gap that starts at `at` ends, if one does.
    pub(super) fn gap_end(&self, at: usize) -> Option<usize> {
        let token = self.tokens.get(at)?;
        let (text, row_end) = (token.text, self.row_ends[at]);
        let is_last = at + 1 == row_end;
        let is_before_space = |at: usize| at + 1 < row_end && self.tokens[at + 1].is_apart;
        let is_numbered =
            || token.number().is_some() && matches!(self.text(at + 1), "." | ")") && is_before_space(at + 1);
        match text {
            _ if self.separates(at) || self.is_wildcard(at) => Some(at + 1),
            "." | "。" if is_last => Some(row_end),
            "!" if is_last && self.follows_a_value(at) => Some(row_end),
            "-" | "*" | "•" | ">" if self.starts_row(at) && is_before_space(at) => Some(at + 1),
            "←" => Some(row_end),
            "<-" | "//" if token.is_apart => Some(row_end),
            "#" if token.is_apart && is_before_space(at) => Some(row_end),
            "(" if token.is_apart => self.end_of_parentheses(at),
            "at" if self.starts_row(at) && self.is_a_frame(at) => Some(row_end),
            _ if self.starts_row(at) && self.end_of_place(at).is_some() => self.end_of_place(at),
            _ if self.starts_row(at) && is_numbered() => Some(at + 2),
            _ if PAUSES.contains(&text) && !is_last && !self.starts_row(at) => {
                self.is_prose(at + 1).then_some(row_end)
            }
            _ => self.end_of_error(at).or_else(|| self.begins_a_remark(at).then_some(row_end)),
        }
    }

    pub(super) fn separates(&self, at: usize) -> bool {
        ARROWS.contains(&self.text(at)) || SEPARATORS.contains(&self.text(at)) || self.joins_items(at)
    }

    pub(super) fn joins_items(&self, at: usize) -> bool {
        let text = self.text(at);
        text == "," || (CONNECTIVES.contains(&text) && !self.context.vocabulary.contains(text))
    }

    pub(super) fn is_wildcard(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.is_apart && ELLIPSES.contains(&token.text))
    }

    /// Whether a literal, a string or a closing bracket stands just before `at`, on its row.
    pub(super) fn follows_a_value(&self, at: usize) -> bool {
        let is_value =
            |token: &Token| token.is_literal() || token.is_quoted || matches!(token.text, "]" | "}");
        !self.starts_row(at) && is_value(&self.tokens[at - 1])
    }

    fn end_of_parentheses(&self, open: usize) -> Option<usize> {
        let mut depth = 0;
        let closes = |&at: &usize| {
            depth += i32::from(self.text(at) == "(") - i32::from(self.text(at) == ")");
            depth == 0
        };
        (open..self.row_ends[open]).find(closes).map(|close| close + 1)
    }

    /// Whether the row that starts with the word `at` is a line of an error's stack.
    fn is_a_frame(&self, at: usize) -> bool {
        !self.context.vocabulary.contains("at")
            && (0..at).rev().any(|before| self.text(before).ends_with("Error"))
    }

    /// Text copied from DevTools has the place of each call before it, as in `app.js:12` or `VM40:3`.
    fn end_of_place(&self, at: usize) -> Option<usize> {
        let is_a_file = self.text(at + 1) == "." && matches!(self.text(at + 2), "js" | "html");
        let colon = if is_a_file { at + 3 } else { self.text(at).starts_with("VM").then_some(at + 1)? };
        (self.text(colon) == ":" && self.tokens.get(colon + 1)?.number().is_some()).then_some(colon + 2)
    }

    /// Engines word one error differently, so only its class must agree.
    fn end_of_error(&self, at: usize) -> Option<usize> {
        let (errors, row_end) = (&self.context.errors, self.row_ends[at]);
        let is_class = |text: &str| text.ends_with("Error") && text != "Error";
        let was_thrown = |class: &str| errors.iter().any(|message| message.contains(class));
        let text = self.text(at);
        if is_class(text) {
            was_thrown(text).then(|| if self.text(at + 1) == ":" { row_end } else { at + 1 })
        } else if ANY_ERROR.contains(&text) && !errors.is_empty() {
            (at..row_end)
                .map(|at| self.text(at))
                .filter(|text| is_class(text))
                .all(was_thrown)
                .then_some(row_end)
        } else {
            None
        }
    }

    pub(super) fn begins_a_remark(&self, at: usize) -> bool {
        let is_set_off = || self.joins_items(at - 1) || self.text(at - 1) == ";";
        let is_after_value = || self.follows_a_value(at) && self.tokens[at].is_apart;
        !self.starts_row(at) && (is_set_off() || is_after_value()) && self.is_prose(at)
    }

    /// Whether the row goes on from `at` with words of the author's own.
    fn is_prose(&self, at: usize) -> bool {
        let token = &self.tokens[at];
        // A word by itself may be one more item.
        let has_more_words = || {
            (at + 1..self.row_ends[at])
                .take_while(|&next| !self.separates(next))
                .any(|next| self.tokens[next].is_word())
        };
        token.is_word()
            && !token.is_quoted
            && !token.text.ends_with("Error")
            && !self.context.vocabulary.contains(token.text)
            && (token.text.starts_with(super::is_chinese) || has_more_words())
    }
}
