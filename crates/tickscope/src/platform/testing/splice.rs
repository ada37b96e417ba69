//! Builds a text from pieces of another, and keeps the way back to that.

use std::cmp::Reverse;

use oxc::span::Span;

pub(super) struct Spliced {
    pub(super) text: String,
    /// Offsets in `text` and in the original, sorted. Between two of them, both advance together.
    pub(super) anchors: Vec<(usize, usize)>,
}

pub(super) struct Splicer<'t> {
    original: &'t str,
    /// What replaces each span. Of two that overlap, the outer counts.
    edits: Vec<(Span, String)>,
    out: Spliced,
}

impl Spliced {
    fn push(&mut self, text: &str, means: u32) {
        self.anchors.push((self.text.len(), means as usize));
        self.text += text;
    }
}

impl<'t> Splicer<'t> {
    pub(super) fn new(original: &'t str, mut edits: Vec<(Span, String)>) -> Self {
        edits.sort_by_key(|(span, _)| (span.start, !span.is_empty(), Reverse(span.end)));
        Self { original, edits, out: Spliced { text: String::new(), anchors: Vec::new() } }
    }

    /// Adds new text, which stands for the offset `means`.
    pub(super) fn write(&mut self, text: &str, means: u32) {
        self.out.push(text, means);
    }

    /// Adds a part of the original, with its edits.
    pub(super) fn copy(&mut self, part: Span) {
        self.copy_where(part, |_| true);
    }

    /// As `copy`, for a part that an edit removes from its old place.
    pub(super) fn copy_moved(&mut self, part: Span) {
        self.copy_where(part, |span| span != part);
    }

    fn copy_where(&mut self, part: Span, applies: impl Fn(Span) -> bool) {
        let mut copied = part.start;
        for (span, text) in &self.edits {
            if span.start >= copied && span.end <= part.end && applies(*span) {
                self.out.push(Span::new(copied, span.start).source_text(self.original), copied);
                self.out.push(text, span.start);
                copied = span.end;
            }
        }
        self.out.push(Span::new(copied, part.end).source_text(self.original), copied);
    }

    pub(super) fn finish(self) -> Spliced {
        self.out
    }
}
