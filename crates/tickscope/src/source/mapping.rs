//! From places in a built file to places in its sources.

use std::rc::Rc;
use std::sync::Arc;

use oxc_sourcemap::SourceMap;

use super::File;
use crate::boa::Spans;
use crate::report::Site;

pub(super) struct Mapping {
    /// By offset in the built file.
    segments: Vec<Segment>,
    /// In the map's order. A source that is no file of the user's or of a package is absent.
    sources: Vec<Option<Rc<File>>>,
    /// The name for what the bundler wrote itself, which counts as a package's.
    bundler: Arc<str>,
}

struct Segment {
    offset: u32,
    /// The source's index, and the line and UTF-16 column there, from 0.
    origin: Option<(u32, u32, u32)>,
}

impl Mapping {
    pub(super) fn new(
        map: &SourceMap<'_>,
        built: &str,
        sources: Vec<Option<Rc<File>>>,
        bundler: Arc<str>,
    ) -> Self {
        let mut tokens = Vec::from_iter(map.get_tokens());
        tokens.sort_by_key(|token| (token.get_dst_line(), token.get_dst_col()));
        let mut tokens = tokens.into_iter().peekable();
        let (mut segments, mut line_start) = (Vec::new(), 0);
        for (number, line) in (0..).zip(built.split_inclusive(['\n', '\u{2028}', '\u{2029}'])) {
            // What a line has before its first segment is mapped to nothing.
            segments.push(Segment { offset: line_start, origin: None });
            let (mut rest, mut column) = (line, 0);
            while let Some(token) = tokens.next_if(|token| token.get_dst_line() == number) {
                rest = skip_utf16(rest, token.get_dst_col() - column);
                column = token.get_dst_col();
                let origin =
                    token.get_source_id().map(|source| (source, token.get_src_line(), token.get_src_col()));
                segments.push(Segment { offset: line_start + (line.len() - rest.len()) as u32, origin });
            }
            line_start += line.len() as u32;
        }
        Self { segments, sources, bundler }
    }

    fn source_of(&self, segment: &Segment) -> Option<(&File, u32, u32)> {
        let (source, line, column) = segment.origin?;
        Some((self.sources.get(source as usize)?.as_deref()?, line, column))
    }

    /// `built` is the place of `offset` in the built file.
    pub(super) fn site(&self, offset: usize, built: &Site) -> Site {
        let before =
            &self.segments[..self.segments.partition_point(|segment| segment.offset as usize <= offset)];
        let Some((file, line, column)) = before.last().and_then(|segment| self.source_of(segment)) else {
            return Site { file: self.bundler.clone(), ..built.clone() };
        };
        let line_start = Site::new(file.name.clone(), line.saturating_add(1), 1);
        let text = &file.text[file.offset(&line_start)..];
        let characters = text[..text.len() - skip_utf16(text, column).len()].chars().count();
        Site {
            column: if text.is_empty() { column } else { characters as u32 }.saturating_add(1),
            ..line_start
        }
    }

    pub(super) fn own_parts(&self) -> Spans {
        let is_own =
            Vec::from_iter(self.sources.iter().map(|it| it.as_ref().is_some_and(|it| !it.is_package())));
        let mut bounds = Vec::new();
        for segment in &self.segments {
            let inside =
                segment.origin.is_some_and(|(source, ..)| is_own.get(source as usize) == Some(&true));
            if inside != (bounds.len() % 2 == 1) {
                bounds.push(segment.offset);
            }
        }
        Spans::Bounds(bounds.into())
    }
}

fn skip_utf16(text: &str, units: u32) -> &str {
    if let Some((_, rest)) = text.split_at_checked(units as usize).filter(|(skipped, _)| skipped.is_ascii()) {
        return rest;
    }
    let (mut rest, mut skipped) = (text.chars(), 0);
    while skipped < units
        && let Some(character) = rest.next()
    {
        skipped += character.len_utf16() as u32;
    }
    rest.as_str()
}
