//! Code that is made from other code, as a test framework makes it.

use std::rc::Rc;

use super::{Code, File, Sources};
use crate::Error;

impl Code {
    /// A file with JSX, whatever its extension.
    pub(crate) fn of_jsx(file: Rc<File>, sources: &Sources) -> Result<Self, Error> {
        super::typescript::transpile("jsx", file, sources)
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// `pieces` are sorted offsets in `text`, each with the offset in this code that it comes from.
    pub(crate) fn rearranged(&self, text: String, pieces: &[(usize, usize)]) -> Self {
        let ends = pieces.iter().skip(1).map(|(start, _)| *start).chain([text.len()]);
        let anchors = pieces.iter().zip(ends).filter(|((start, _), end)| start < end).flat_map(
            |(&(start, from), end)| {
                let (before, after) =
                    self.anchors.split_at(self.anchors.partition_point(|(own, _)| *own <= from));
                let first = before.last().map_or(0, |(own, in_file)| in_file + (from - own));
                let inside = after.iter().map(move |(own, in_file)| (start + (own - from), *in_file));
                [(start, first)].into_iter().chain(inside.take_while(move |(own, _)| *own < end))
            },
        );
        Self { anchors: anchors.collect(), text: text.into(), file: self.file.clone() }
    }
}
