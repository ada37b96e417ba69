//! Programs found in a file, and the outputs stated for them.

use std::ops::{Range, RangeInclusive};

use tickscope::Host;

use super::stated::Stated;
use super::{comments, markdown};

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

    pub(super) fn slice(self, range: Range<usize>) -> Self {
        Self { start: self.start + range.start, text: &self.text[range], ..self }
    }

    pub(super) fn skip(self, bytes: usize) -> Self {
        self.slice(bytes..self.text.len())
    }

    pub(super) fn trim(self) -> Self {
        let indent = self.text.len() - self.text.trim_start().len();
        self.slice(indent..indent + self.text.trim().len())
    }
}

/// A program with at least one stated output.
#[derive(Debug)]
pub(super) struct Example<'a> {
    /// The extension that a file of this code would have.
    pub(super) extension: &'a str,
    pub(super) code: Vec<Row<'a>>,
    pub(super) claims: Vec<Claim<'a>>,
    /// Why its fence can't be understood.
    pub(super) mistake: Option<String>,
}

impl Example<'_> {
    /// The code, moved down to the lines that it has in the file, so that every message points there.
    pub(super) fn source(&self) -> String {
        let mut source = "\n".repeat(self.code.first().map_or(0, |row| row.line as usize - 1));
        for (index, row) in self.code.iter().enumerate() {
            let is_shebang = index == 0 && row.text.starts_with("#!");
            source.extend([if is_shebang { "" } else { row.text }, "\n"]);
        }
        source
    }
}

/// One stated output.
#[derive(Debug)]
pub(super) struct Claim<'a> {
    /// The line of its label, or of its opening fence.
    pub(super) line: u32,
    pub(super) rows: Vec<Row<'a>>,
    pub(super) layout: Layout<'a>,
    pub(super) host: Option<Host>,
    /// The stretches of code that it may be about, if it isn't plainly about the whole program.
    pub(super) parts: Vec<RangeInclusive<u32>>,
}

impl<'a> Claim<'a> {
    pub(super) fn stated(&self) -> Stated<'a> {
        Stated::new(self.rows.iter().map(|row| row.text))
    }
}

/// How a [`Claim`] is written.
#[derive(Clone, Copy, Debug)]
pub(super) enum Layout<'a> {
    /// After its label, on the same line.
    Inline,
    /// As comment lines under its label.
    List,
    /// In a fence of its own.
    Fence {
        /// The whole line that opens the fence.
        opening: Row<'a>,
        /// Whether its language or its caption says that it is an output.
        is_marked: bool,
    },
}

pub(super) const MARKDOWN_EXTENSIONS: [&str; 3] = ["md", "markdown", "mdx"];
pub(super) const SCRIPT_EXTENSIONS: [&str; 5] = ["js", "mjs", "cjs", "ts", "html"];

/// The examples in a file. Whatever isn't a script is read as Markdown.
pub(super) fn examples<'a>(file: &'a str, extension: &'a str) -> Vec<Example<'a>> {
    let mut examples = if SCRIPT_EXTENSIONS.contains(&extension) {
        let code = Row::all_in(file);
        vec![Example { extension, claims: comments::claims(&code), code, mistake: None }]
    } else {
        markdown::examples(file)
    };
    examples.retain_mut(|example| {
        example.claims.retain(|claim| !claim.stated().is_placeholder());
        !example.claims.is_empty()
    });
    examples
}
