//! The text that Boa gets, and the way back from it to the code as written.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use oxc::span::Span;

use super::edits::Edit;
use super::{Goal, Spans};
use crate::boa::Lines;

const COMMONJS_HEAD: &str = "(function (exports, require, module, __filename, __dirname) {";
const COMMONJS_TAIL: &str = "\n})";

pub(crate) struct Rewritten {
    pub(crate) original: Arc<str>,
    pub(crate) goal: Goal,
    pub(crate) text: String,
    /// The parts of the original in which every call has a position.
    pub(in crate::boa) guarded: Spans,
    changes: Vec<Change>,
    lines: OnceCell<Lines>,
}

struct Change {
    new: Range<usize>,
    old: Span,
    means: u32,
}

impl Rewritten {
    pub(super) fn new(original: Arc<str>, goal: Goal, mut edits: Vec<Edit>, guarded: Spans) -> Self {
        if goal == Goal::CommonJs {
            let (end, last) = (original.len() as u32, original.trim_end().len() as u32);
            edits.insert(0, Edit { span: Span::empty(0), text: COMMONJS_HEAD.into(), means: 0 });
            edits.push(Edit { span: Span::empty(end), text: COMMONJS_TAIL.into(), means: last });
        }
        let (mut text, mut copied) = (String::with_capacity(original.len()), 0);
        let changes = Vec::from_iter(edits.into_iter().map(|edit| {
            text += &original[copied..edit.span.start as usize];
            copied = edit.span.end as usize;
            let start = text.len();
            text += &edit.text;
            Change { new: start..text.len(), old: edit.span, means: edit.means }
        }));
        text += &original[copied..];
        Self { original, goal, text, guarded, changes, lines: OnceCell::new() }
    }

    /// The offset in the original for a position of Boa's.
    pub(crate) fn offset(&self, line: u32, column: u32) -> usize {
        let offset = self.lines.get_or_init(|| Lines::of_code(&self.text)).offset(&self.text, line, column);
        self.original_offset(offset, |change| change.means)
    }

    /// A function's text as it was written, if this code has that function.
    pub(in crate::boa) fn as_written(&self, function: &str) -> Option<&str> {
        let start = self.text.find(function)?;
        let first = self.original_offset(start, |change| change.old.start);
        let last =
            self.original_offset(start + function.len() - 1, |change| change.old.end.saturating_sub(1));
        self.original.get(first..=last)
    }

    fn original_offset(&self, offset: usize, inside: impl FnOnce(&Change) -> u32) -> usize {
        match self.changes[..self.changes.partition_point(|change| change.new.start <= offset)].last() {
            None => offset,
            Some(change) if change.new.contains(&offset) => inside(change) as usize,
            Some(change) => change.old.end as usize + (offset - change.new.end),
        }
    }
}
