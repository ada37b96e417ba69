//! Plain JavaScript, and the way back from it to the file as written.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::File;
use crate::boa::Rewritten;
use crate::report::Site;

/// Made from a file, or from a part of one.
#[derive(Clone)]
pub(crate) struct Code {
    pub(super) file: Rc<File>,
    pub(super) text: Arc<str>,
    /// Offsets in `text` and in the file, sorted. Between two of them, both advance together.
    pub(super) anchors: Rc<[(usize, usize)]>,
}

impl Code {
    pub(super) fn of_part(file: Rc<File>, part: Range<usize>) -> Self {
        Self { anchors: [(0, part.start)].into(), text: file.text[part].into(), file }
    }

    pub(super) fn of_javascript(file: Rc<File>) -> Self {
        // A shebang is legal only at the very start, where our own text may go.
        let text =
            file.text.strip_prefix("#!").map_or_else(|| file.text.clone(), |rest| format!("//{rest}").into());
        Self { file, text, anchors: [(0, 0)].into() }
    }

    /// Code that a compiler has made of `file`, with the source map's `tokens` for that file.
    #[cfg(feature = "typescript")]
    pub(super) fn of_compiled(
        file: Rc<File>,
        text: &str,
        tokens: impl Iterator<Item = oxc_sourcemap::Token>,
    ) -> Self {
        let [own_lines, file_lines] = [text, &file.text].map(crate::boa::Lines::of_code);
        let mut anchors = Vec::from_iter(tokens.map(|token| {
            let own = own_lines.offset(text, token.get_dst_line() + 1, token.get_dst_col() + 1);
            (own, file_lines.offset(&file.text, token.get_src_line() + 1, token.get_src_col() + 1))
        }));
        anchors.sort_by_key(|(own, _)| *own);
        Self { anchors: anchors.into(), text: text.into(), file }
    }

    /// The same code between two texts that aren't the file's.
    #[cfg(feature = "typescript")]
    pub(super) fn between(self, head: &str, tail: &str) -> Self {
        Self {
            anchors: self.anchors.iter().map(|(own, in_file)| (head.len() + own, *in_file)).collect(),
            text: [head, &self.text, tail].concat().into(),
            file: self.file,
        }
    }

    pub(super) fn site(&self, offset: usize) -> Site {
        let before = &self.anchors[..self.anchors.partition_point(|(own, _)| *own <= offset)];
        self.file.site(before.last().map_or(0, |(own, in_file)| in_file + (offset - own)))
    }
}

/// One script or module as Boa has it.
pub(super) struct Unit {
    pub(super) code: Code,
    pub(super) rewritten: Rc<Rewritten>,
}

impl Unit {
    /// Boa places a call at its parenthesis, and people look for it at the function's name.
    pub(super) fn call_site(&self, line: u32, column: u32) -> Site {
        let offset = self.code.text.floor_char_boundary(self.rewritten.offset(line, column));
        let (before, rest) = self.code.text.split_at(offset);
        let name_start = before.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_' || c == '$').len();
        self.code.site(if rest.starts_with('(') { name_start } else { offset })
    }

    /// The use of a variable that failed at a position of Boa's.
    pub(super) fn site_of_name(&self, name: &str, line: u32, column: u32) -> Option<Site> {
        let offset = crate::boa::place_of_name(&self.rewritten, name, self.rewritten.offset(line, column))?;
        Some(self.code.site(offset))
    }
}
