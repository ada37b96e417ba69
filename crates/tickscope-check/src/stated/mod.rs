//! Whether an output, as an author wrote it down, is what a program printed.
//!
//! `a b, c` could be one printed line or three, so a match never splits the stated text into items.
//! The printed lines are laid along it instead, and only separators and remarks may be left over.

mod gaps;
mod items;
mod spellings;
#[cfg(test)]
mod tests;
mod tokens;

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

pub(super) use items::{Item, ItemKind};
pub(super) use tokens::{ARROWS, QUOTES, depth_after, is_chinese, words};
use tokens::{ELLIPSES, Token, tokens};

use super::row::Row;

/// What is known of the program, which decides how a stated output may be read.
#[derive(Clone, Debug, Default)]
pub(super) struct Context {
    /// The words in its strings. These could be printed, so they never begin a remark.
    pub(super) vocabulary: Rc<HashSet<String>>,
    /// Whether it subtracts readings of the clock, which on a real machine come a little late.
    pub(super) measures_time: bool,
    /// The messages of its uncaught errors, which a console shows among its output.
    pub(super) errors: Vec<String>,
}

/// A stated output.
pub(super) struct Stated<'s, 'a> {
    rows: &'s [Row<'a>],
    tokens: Vec<Token<'a>>,
    /// For each token, the index of the first one after its row.
    row_ends: Vec<usize>,
    context: &'s Context,
}

/// Indices of the tokens that the next printed line could start at.
type Places = BTreeSet<usize>;

impl<'s, 'a> Stated<'s, 'a> {
    pub(super) fn new(rows: &'s [Row<'a>], context: &'s Context) -> Self {
        let (mut all, mut row_ends) = (Vec::new(), Vec::new());
        for row in rows {
            all.extend(tokens(row.text, row.start));
            row_ends.resize(all.len(), all.len());
        }
        Self { rows, tokens: all, row_ends, context }
    }

    /// Whether it only holds the place of an answer, as `?` and `...` do.
    pub(super) fn is_placeholder(&self) -> bool {
        let is_blank = |token: &Token| matches!(token.text, "?" | "_") || ELLIPSES.contains(&token.text);
        !self.tokens.is_empty() && self.tokens.iter().all(is_blank)
    }

    /// Whether it is empty, or as good as empty, as `(nothing)` is.
    pub(super) fn says_nothing_is_printed(&self) -> bool {
        self.tokens
            .iter()
            .all(|token| matches!(token.text, "(" | ")" | "nothing" | "no" | "output" | "无" | "无输出"))
    }

    /// Whether a value in brackets goes on over several rows.
    pub(super) fn has_folded_values(&self) -> bool {
        let mut rows = self.rows.iter();
        rows.any(|row| depth_after(row.text, 0) > 0)
    }

    pub(super) fn matches(&self, lines: impl IntoIterator<Item: AsRef<str>>) -> bool {
        self.first_difference(lines).is_none()
    }

    /// The index of the first line that isn't as stated; the number of lines if more was stated than printed.
    pub(super) fn first_difference(&self, lines: impl IntoIterator<Item: AsRef<str>>) -> Option<usize> {
        let mut places = self.past_gaps(Places::from([0]));
        let (mut depth, mut count) = (0, 0);
        for line in lines {
            let line = tokens(line.as_ref(), 0);
            if !line.is_empty() {
                places =
                    self.past_gaps(places.iter().flat_map(|&at| self.ends_of(&line, at, depth)).collect());
            }
            if places.is_empty() {
                return Some(count);
            }
            depth = line.iter().fold(depth, |depth, token| token.nest(depth));
            count += 1;
        }
        (!places.contains(&self.tokens.len())).then_some(count)
    }

    /// The places where `line` could end, if it starts at `at`, inside `depth` brackets of the lines before.
    fn ends_of(&self, line: &[Token], mut at: usize, mut depth: usize) -> Vec<usize> {
        let (start, mut ends) = (at, Vec::new());
        for (index, printed) in line.iter().enumerate() {
            // Authors put a comma between the arguments of one call, where the console puts a space.
            while index > 0 && printed.is_apart && printed.text != self.text(at) && self.joins_items(at) {
                at += 1;
            }
            let Some(stated) = self.tokens.get(at) else { return ends };
            if self.starts_row(at) && at > start && depth == 0 {
                return ends;
            }
            if ELLIPSES.contains(&stated.text) && depth > 0 {
                ends.extend([at, self.row_ends[at]]);
            } else if self.is_wildcard(at) {
                // In place of a whole line, it stays to stand for the next ones too.
                ends.push(if index == 0 { at } else { at + 1 });
            }
            let next = line.get(index + 1).map_or("", |next| next.text);
            if matches!(next, "{" | "[")
                && stated.text == next
                && printed.text.starts_with(char::is_uppercase)
            {
                // The author left out the name of the class.
                continue;
            }
            // Authors quote strings that the console prints bare, but `['1']` is not `[1]`.
            let changes_type =
                depth > 0 && printed.is_literal() && next != ":" && printed.is_quoted != stated.is_quoted;
            if changes_type || !self.is_same(stated, printed) {
                return ends;
            }
            depth = printed.nest(depth);
            at += 1;
        }
        if depth > 0 || self.tokens.get(at).is_none_or(|next| next.is_apart) || self.gap_end(at).is_some() {
            ends.push(at);
        }
        ends
    }

    fn is_same(&self, stated: &Token, printed: &Token) -> bool {
        let is_a_little_late =
            |(stated, exact): (f64, f64)| (exact * 0.99..=exact * 1.05 + 20.0).contains(&stated);
        stated.text == printed.text
            || (printed.is_keyword() && stated.text.eq_ignore_ascii_case(printed.text))
            || (self.context.measures_time
                && stated.number().zip(printed.number()).is_some_and(is_a_little_late))
    }

    fn past_gaps(&self, mut places: Places) -> Places {
        let mut from = 0;
        while let Some(&at) = places.range(from..).next() {
            places.extend(self.gap_end(at));
            from = at + 1;
        }
        places
    }

    fn starts_row(&self, at: usize) -> bool {
        at == 0 || self.row_ends[at - 1] == at
    }

    fn text(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| token.text)
    }
}
