//! Changes to a text, and the way back from the result. Whatever edits code uses this.

use std::cmp::Reverse;
use std::ops::Range;

use oxc::span::Span;

/// Collects changes in any order. Each has an offset that it `means`: where a place inside its new text is reported.
#[derive(Default)]
pub(crate) struct Splicer(Vec<Edit>);

/// `text` takes the place of `span`, which is mostly empty.
struct Edit {
    span: Span,
    rank: Rank,
    text: String,
    means: u32,
}

/// The order of edits at one offset, such that wrappers nest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Closing { start: Reverse<u32>, asked: Reverse<usize> },
    Opening { end: Reverse<u32>, asked: usize },
    Replacement,
}

impl Splicer {
    /// Puts text ahead of all else that begins at `offset`.
    pub(crate) fn insert(&mut self, offset: u32, text: &str) {
        self.push(Rank::Opening { end: Reverse(u32::MAX), asked: self.0.len() }, offset, text, offset);
    }

    /// Of two wrappers around the same span, the one asked for first is the outer.
    pub(crate) fn wrap(&mut self, span: Span, before: &str, after: &str, means: u32) {
        let asked = self.0.len();
        self.push(Rank::Opening { end: Reverse(span.end), asked }, span.start, before, means);
        let closing = Rank::Closing { start: Reverse(span.start), asked: Reverse(asked) };
        self.push(closing, span.end, after, means);
    }

    /// Any other edit that lies inside `span` is dropped.
    pub(crate) fn replace(&mut self, span: Span, text: String, means: u32) {
        self.0.push(Edit { span, rank: Rank::Replacement, text, means });
    }

    fn push(&mut self, rank: Rank, offset: u32, text: &str, means: u32) {
        if !text.is_empty() {
            self.0.push(Edit { span: Span::empty(offset), rank, text: text.to_owned(), means });
        }
    }

    pub(crate) fn apply(mut self, original: &str) -> Spliced {
        self.0.sort_by(|one, other| {
            let order = one.span.start.cmp(&other.span.start).then_with(|| one.rank.cmp(&other.rank));
            order.then(other.span.end.cmp(&one.span.end))
        });
        let mut spliced = Spliced { text: String::with_capacity(original.len()), changes: Vec::new() };
        let mut copied = 0;
        for Edit { span, text, means, .. } in self.0 {
            if span.start < copied {
                continue;
            }
            spliced.text += Span::new(copied, span.start).source_text(original);
            copied = span.end;
            let start = spliced.text.len();
            spliced.text += &text;
            spliced.changes.push(Change { new: start..spliced.text.len(), old: span, means });
        }
        spliced.text += &original[copied as usize..];
        spliced
    }
}

pub(crate) struct Spliced {
    pub(crate) text: String,
    changes: Vec<Change>,
}

struct Change {
    new: Range<usize>,
    old: Span,
    means: u32,
}

impl Spliced {
    /// The offset in the original that one in `text` stands for.
    pub(crate) fn original_offset(&self, offset: usize) -> usize {
        self.map_back(offset, |change| change.means)
    }

    /// The part of the original that a part of `text`, which is not empty, was made from.
    pub(crate) fn original_range(&self, part: Range<usize>) -> Range<usize> {
        let last = self.map_back(part.end - 1, |change| change.old.end.saturating_sub(1));
        self.map_back(part.start, |change| change.old.start)..last + 1
    }

    fn map_back(&self, offset: usize, inside: impl FnOnce(&Change) -> u32) -> usize {
        match self.changes[..self.changes.partition_point(|change| change.new.start <= offset)].last() {
            None => offset,
            Some(change) if change.new.contains(&offset) => inside(change) as usize,
            Some(change) => change.old.end as usize + (offset - change.new.end),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrappers_nest_and_offsets_lead_back() {
        let mut splicer = Splicer::default();
        splicer.wrap(Span::new(0, 1), "<", ">", 0);
        splicer.wrap(Span::new(0, 5), "(", ")", 2);
        splicer.replace(Span::new(2, 5), "sum".into(), 2);
        splicer.wrap(Span::new(3, 4), "[", "]", 3);
        splicer.insert(0, "x;");
        let spliced = splicer.apply("a b+c d");
        assert_eq!(spliced.text, "x;(<a> sum) d");
        assert_eq!([4, 9, 12].map(|offset| spliced.original_offset(offset)), [0, 2, 6]);
        assert_eq!(spliced.original_range(4..10), 0..5);
    }
}
