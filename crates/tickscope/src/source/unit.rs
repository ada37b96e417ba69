//! The text that Boa gets, and the way back from it to the file as written.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::text::Lines;
use crate::boa::Insertion;
use crate::report::Site;

/// A file of the program.
pub(crate) struct File {
    pub(crate) name: Arc<str>,
    pub(crate) text: Arc<str>,
    pub(crate) path: Option<PathBuf>,
    lines: OnceCell<Lines>,
}

impl File {
    pub(super) fn new(name: Arc<str>, text: Arc<str>, path: Option<PathBuf>) -> Self {
        Self { name, text, path, lines: OnceCell::new() }
    }

    fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| Lines::of(&self.text))
    }

    pub(crate) fn site(&self, offset: usize) -> Site {
        self.lines().site(&self.name, &self.text, offset)
    }

    pub(super) fn offset(&self, site: &Site) -> usize {
        self.lines().offset(&self.text, site.line, site.column)
    }
}

/// Plain JavaScript, made from a file or a part of one.
#[derive(Clone)]
pub(crate) struct Code {
    pub(super) file: Rc<File>,
    pub(super) text: Arc<str>,
    /// Offsets in `text` and in the file, sorted. Between two of them, both advance together.
    pub(super) anchors: Rc<[(usize, usize)]>,
}

impl Code {
    pub(super) fn site(&self, offset: usize) -> Site {
        let before = &self.anchors[..self.anchors.partition_point(|(own, _)| *own <= offset)];
        self.file.site(before.last().map_or(0, |(own, in_file)| in_file + (offset - own)))
    }
}

/// One script or module as Boa has it.
pub(super) struct Unit {
    pub(super) code: Code,
    pub(super) text: String,
    /// Each insertion, with its offset in `text`.
    insertions: Vec<(usize, Insertion)>,
    lines: OnceCell<Lines>,
}

impl Unit {
    /// `insertions` come in the order in which they are to stand.
    pub(super) fn new(code: Code, insertions: Vec<Insertion>) -> Self {
        let mut text = String::with_capacity(code.text.len());
        let mut copied = 0;
        let mut placed = Vec::new();
        for insertion in insertions {
            text += &code.text[copied..insertion.at];
            copied = insertion.at;
            let start = text.len();
            text += &insertion.text;
            placed.push((start, insertion));
        }
        text += &code.text[copied..];
        Self { code, text, insertions: placed, lines: OnceCell::new() }
    }

    /// The place in the file for a position of Boa's.
    pub(super) fn site(&self, line: u32, column: u32) -> Site {
        self.code.site(self.offset_in_code(line, column))
    }

    /// As `site`. Boa places a call at its parenthesis, and people look for it at the function's name.
    pub(super) fn call_site(&self, line: u32, column: u32) -> Site {
        let offset = self.offset_in_code(line, column);
        let (before, rest) = self.code.text.split_at(offset);
        let name_start = before.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_' || c == '$').len();
        self.code.site(if rest.starts_with('(') { name_start } else { offset })
    }

    fn offset_in_code(&self, line: u32, column: u32) -> usize {
        let offset = self.lines.get_or_init(|| Lines::of_code(&self.text)).offset(&self.text, line, column);
        let earlier = &self.insertions[..self.insertions.partition_point(|(start, _)| *start <= offset)];
        let Some((start, insertion)) = earlier.last() else { return offset };
        (offset - start).checked_sub(insertion.text.len()).map_or(insertion.means, |past| insertion.at + past)
    }
}
