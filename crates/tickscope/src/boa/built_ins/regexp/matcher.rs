//! One compiled pattern.

use boa_engine::{JsResult, js_error};
use regress::{Flags, Match, Regex};

use super::translation::translate;

pub(super) struct Matcher {
    regex: Regex,
    is_unicode: bool,
    /// regress can only search. So `pattern` is compiled as `(?:pattern)|()`, which matches where the search begins.
    is_anchored: bool,
    pub(super) uses_last_index: bool,
    pub(super) has_indices: bool,
}

impl Matcher {
    pub(super) fn new(pattern: &[u16], letters: &str) -> JsResult<Self> {
        let mut flags = Flags::from(letters);
        flags.unicode |= flags.unicode_sets;
        let translation = translate(pattern, flags);
        let is_anchored = letters.contains('y') || (translation.begins_at_start && !flags.multiline);
        let [before, after] =
            if is_anchored { ["(?:", ")|()"] } else { ["", ""] }.map(|it| it.chars().map(u32::from));
        let regex = Regex::from_unicode(before.chain(translation.pattern).chain(after), flags)
            .map_err(|error| js_error!(SyntaxError: "Invalid regular expression: {}", error))?;
        Ok(Self {
            regex,
            is_unicode: flags.unicode,
            is_anchored,
            uses_last_index: letters.contains(['g', 'y']),
            has_indices: letters.contains('d'),
        })
    }

    pub(super) fn find(&self, text: &[u16], start: usize) -> Option<Match> {
        if start > text.len() {
            return None;
        }
        let mut found = if self.is_unicode {
            self.regex.find_from_utf16(text, start).next()?
        } else {
            self.regex.find_from_ucs2(text, start).next()?
        };
        if self.is_anchored && found.captures.last()?.is_some() {
            return None;
        }
        found.captures.truncate(found.captures.len() - usize::from(self.is_anchored));
        Some(found)
    }
}
