//! The text that Boa gets, and the way back from it to the code as written.

use std::cell::OnceCell;
use std::sync::Arc;

use oxc::span::Span;

use super::{Goal, Spans, Spliced, Splicer};
use crate::boa::Lines;

const COMMONJS_HEAD: &str = "(function (exports, require, module, __filename, __dirname) {";
const COMMONJS_TAIL: &str = "\n})";

pub(crate) struct Rewritten {
    pub(crate) original: Arc<str>,
    pub(crate) goal: Goal,
    spliced: Spliced,
    /// The parts of the original in which every call has a position.
    pub(in crate::boa) guarded: Spans,
    lines: OnceCell<Lines>,
}

impl Rewritten {
    /// A splicer that has what `goal` puts around the code, and so outside all other edits.
    pub(super) fn splicer(original: &str, goal: Goal) -> Splicer {
        let mut splicer = Splicer::default();
        if goal == Goal::CommonJs {
            let end = Span::empty(original.len() as u32);
            splicer.insert(0, COMMONJS_HEAD);
            splicer.replace(end, COMMONJS_TAIL.into(), original.trim_end().len() as u32);
        }
        splicer
    }

    pub(super) fn new(original: Arc<str>, goal: Goal, splicer: Splicer, guarded: Spans) -> Self {
        Self { spliced: splicer.apply(&original), original, goal, guarded, lines: OnceCell::new() }
    }

    pub(crate) fn text(&self) -> &str {
        &self.spliced.text
    }

    /// The offset in the original for a position of Boa's.
    pub(crate) fn offset(&self, line: u32, column: u32) -> usize {
        let lines = self.lines.get_or_init(|| Lines::of_code(self.text()));
        self.spliced.original_offset(lines.offset(self.text(), line, column))
    }

    /// A function's text as it was written, if this code has that function.
    pub(in crate::boa) fn as_written(&self, function: &str) -> Option<&str> {
        let start = self.text().find(function)?;
        self.original.get(self.spliced.original_range(start..start + function.len()))
    }
}
