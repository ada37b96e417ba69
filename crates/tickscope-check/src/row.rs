//! Pieces of a file's lines that remember where they are.

use std::ops::Range;

/// Part of one line of the file.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row<'a> {
    pub(super) text: &'a str,
    /// The byte offset of `text` in the file.
    pub(super) start: usize,
    /// Counted from 1.
    pub(super) line: u32,
}

impl<'a> Row<'a> {
    /// Every line of a file, without its line ending.
    pub(super) fn all_in(file: &'a str) -> Vec<Self> {
        let mut start = 0;
        let rows = file.split_inclusive('\n').zip(1..).map(|(text, line)| {
            let row = Self { text: text.trim_end_matches(['\r', '\n']), start, line };
            start += text.len();
            row
        });
        rows.collect()
    }

    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub(super) fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub(super) fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start().len()
    }

    pub(super) fn slice(self, range: Range<usize>) -> Self {
        Self { start: self.start + range.start, text: &self.text[range], ..self }
    }

    pub(super) fn skip(self, bytes: usize) -> Self {
        self.slice(bytes..self.text.len())
    }

    pub(super) fn trim(self) -> Self {
        self.trim_matches(char::is_whitespace)
    }

    pub(super) fn trim_matches(self, is_trimmed: impl Fn(char) -> bool + Copy) -> Self {
        let start = self.text.len() - self.text.trim_start_matches(is_trimmed).len();
        self.slice(start..start + self.text.trim_matches(is_trimmed).len())
    }
}
