//! A stated output that doesn't match, taken apart into its items: to tell what it is, to show it, and to fix it.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::tokens::{Token, tokens, words};
use super::{QUOTES, Stated};
use crate::row::Row;

/// Finding an item's line may take a pass over the printed lines, so only this many are searched.
const MOST_LINES_SEARCHED: usize = 2000;
/// Among more lines than this, an item is looked for only where its first word is printed as it is stated.
const MOST_LINES_TRIED: usize = 50;
const WORDS_OF_PROSE: [&str; 12] =
    ["or", "either", "the", "an", "of", "is", "are", "to", "with", "something", "same", "your"];

/// What stands for one printed line.
#[derive(Clone, Debug)]
pub(crate) struct Item<'a> {
    /// With its quotes.
    pub(crate) value: Row<'a>,
    /// The offset at which the remark that belongs to it ends.
    pub(crate) end: usize,
    pub(crate) kind: ItemKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ItemKind {
    /// It is the printed line with this index, and no other item is.
    Printed(usize),
    /// A number, a string, an array or the like; or words from the program's strings.
    Value,
    Other,
}

/// Where an item may end.
#[derive(Clone, Copy, PartialEq)]
enum Cut {
    Remark,
    Separator,
    Space,
}

struct Splitter<'s, 'a> {
    stated: &'s Stated<'s, 'a>,
    lines: Vec<Vec<Token<'s>>>,
    /// Indices of `lines`, by their first token.
    by_start: HashMap<&'s str, Vec<usize>>,
    taken: HashSet<usize>,
}

impl<'a> Stated<'_, 'a> {
    pub(crate) fn items(&self, printed: &[impl AsRef<str>]) -> Vec<Item<'a>> {
        let lines: Vec<_> =
            printed.iter().take(MOST_LINES_SEARCHED).map(|line| tokens(line.as_ref(), 0)).collect();
        let mut by_start: HashMap<_, Vec<_>> = HashMap::new();
        for (index, line) in lines.iter().enumerate() {
            by_start.entry(line.first().map_or("", |token| token.text)).or_default().push(index);
        }
        let mut splitter = Splitter { stated: self, lines, by_start, taken: HashSet::new() };
        let starts = (0..self.tokens.len()).filter(|&at| self.starts_row(at));
        starts.flat_map(|start| splitter.items_of_row(start..self.row_ends[start])).collect()
    }

    /// Whether `items` are mostly words that neither the program nor its output has.
    pub(crate) fn reads_as_prose(&self, items: &[Item], printed: &[String]) -> bool {
        let printed: HashSet<_> =
            printed.iter().take(MOST_LINES_SEARCHED).flat_map(|line| words(line)).collect();
        let is_known = |token: &Token| {
            !token.is_word() || printed.contains(token.text) || self.context.vocabulary.contains(token.text)
        };
        let tokens = items.iter().flat_map(|item| tokens(item.value.text, 0));
        let (known, own): (Vec<_>, Vec<_>) =
            tokens.filter(|token| token.is_word() || token.is_literal()).partition(is_known);
        let count: usize = own.iter().map(Token::word_count).sum();
        (count >= 3 && count > known.len()) || own.iter().any(|token| WORDS_OF_PROSE.contains(&token.text))
    }

    fn row_of(&self, tokens: Range<usize>) -> Row<'a> {
        let (start, end) = (self.tokens[tokens.start].span.start, self.tokens[tokens.end - 1].span.end);
        let row = self.rows[self.rows.partition_point(|row| row.start <= start) - 1];
        row.slice(start - row.start..end - row.start)
    }

    fn kind_of_unprinted(&self, range: Range<usize>) -> ItemKind {
        // As in `7.3 billions`.
        if range.end < self.row_ends[range.start]
            && self.tokens[range.end].is_word()
            && self.begins_a_remark(range.end)
        {
            return ItemKind::Other;
        }
        let (text, tokens) = (self.row_of(range.clone()).text, &self.tokens[range]);
        let is_quote = |c: char| QUOTES.contains(c) && c != '`';
        let is_string = text
            .strip_prefix(is_quote)
            .and_then(|rest| rest.strip_suffix(is_quote))
            .is_some_and(|inner| !inner.contains(is_quote));
        let mut depth = 0;
        let is_data = tokens.iter().all(|token| {
            depth = token.nest(depth);
            depth > 0
                || token.is_literal()
                || matches!(token.text, "]" | "}" | "," | "-")
                || self.context.vocabulary.contains(token.text)
        });
        let is_filled = tokens.iter().any(|token| token.is_word() || token.is_literal() || token.nest(0) > 0);
        if is_string || (is_data && is_filled) { ItemKind::Value } else { ItemKind::Other }
    }
}

impl<'a> Splitter<'_, 'a> {
    fn items_of_row(&mut self, row: Range<usize>) -> Vec<Item<'a>> {
        let stated = self.stated;
        let is_only_row = row.len() == stated.tokens.len();
        let mut items = self.split(row.clone(), Cut::Remark);
        let is_printed = |item: &Item| matches!(item.kind, ItemKind::Printed(_));
        if self.lines.len() != 1 && !items.iter().all(is_printed) {
            let has_separator = row.clone().any(|at| stated.separates(at));
            let by_spaces = self.split(row.clone(), Cut::Space);
            if by_spaces.iter().all(is_printed) || (is_only_row && !has_separator) {
                items = by_spaces;
            } else if is_only_row {
                items = self.split(row.clone(), Cut::Separator);
            }
        }
        if let [only] = &mut items[..] {
            only.end = stated.tokens[row.end - 1].span.end;
        }
        self.taken.extend(items.iter().filter_map(|item| item.printed()));
        items
    }

    fn split(&self, row: Range<usize>, cut: Cut) -> Vec<Item<'a>> {
        let stated = self.stated;
        let (mut items, mut taken) = (Vec::new(), HashSet::new());
        let mut at = row.start;
        while at < row.end {
            let printed = self.longest_line(at..row.end, cut, &taken);
            if let Some(end) = stated.gap_end(at).filter(|_| printed.is_none()) {
                at = end;
                continue;
            }
            let end = printed.map_or_else(|| self.end_of_unprinted(at..row.end, cut), |(end, _)| end);
            let kind = printed
                .map_or_else(|| stated.kind_of_unprinted(at..end), |(_, line)| ItemKind::Printed(line));
            taken.extend(printed.map(|(_, line)| line));
            let value = stated.row_of(at..end);
            at = stated.gap_end(end).filter(|_| end < row.end && stated.text(end) == "(").unwrap_or(end);
            items.push(Item { value, end: stated.tokens[at - 1].span.end, kind });
        }
        items
    }

    /// The end of the longest printed line that is still free and starts `rest`, and that line's index.
    fn longest_line(&self, rest: Range<usize>, cut: Cut, taken: &HashSet<usize>) -> Option<(usize, usize)> {
        let candidates: Vec<_> = match self.by_start.get(self.stated.text(rest.start)) {
            _ if self.stated.is_wildcard(rest.start) => return None,
            _ if self.lines.len() <= MOST_LINES_TRIED => (0..self.lines.len()).collect(),
            alike => alike?.clone(),
        };
        let ends = candidates.into_iter().flat_map(|index| {
            self.stated.ends_of(&self.lines[index], rest.start, 0).into_iter().map(move |end| (end, index))
        });
        ends.filter(|&(end, _)| end > rest.start && end <= rest.end && self.may_end(end, rest.end, cut))
            .filter(|(_, line)| !self.taken.contains(line) && !taken.contains(line))
            .min_by_key(|&(end, line)| (std::cmp::Reverse(end), line))
    }

    fn end_of_unprinted(&self, rest: Range<usize>, cut: Cut) -> usize {
        let stated = self.stated;
        let mut depth = 0;
        let is_end = |&end: &usize| {
            depth = stated.tokens[end - 1].nest(depth);
            // After a word, a comma and more words may as well be part of the item.
            let is_doubtful = cut == Cut::Remark
                && !stated.follows_a_value(end)
                && !matches!(stated.text(end), "(" | "←" | "<-" | "//" | "#");
            depth == 0 && !is_doubtful && self.may_end(end, rest.end, cut)
        };
        (rest.start + 1..rest.end).find(is_end).unwrap_or(rest.end)
    }

    fn may_end(&self, at: usize, row_end: usize, cut: Cut) -> bool {
        let stated = self.stated;
        let mut gaps = std::iter::successors(Some(at), |&at| stated.gap_end(at));
        match cut {
            Cut::Remark => gaps.any(|at| at == row_end),
            _ if at == row_end || stated.gap_end(at).is_some() => true,
            Cut::Separator => false,
            Cut::Space => stated.tokens[at].is_apart,
        }
    }
}

impl Item<'_> {
    /// The index of the printed line that it is.
    pub(crate) fn printed(&self) -> Option<usize> {
        match self.kind {
            ItemKind::Printed(line) => Some(line),
            _ => None,
        }
    }
}
