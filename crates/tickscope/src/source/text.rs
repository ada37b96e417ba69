//! Source text: reading it, and finding lines and columns in it.

use std::path::Path;
use std::sync::Arc;

use crate::report::Site;
use crate::{Error, ErrorKind};

/// Drops a byte order mark, and ends every line with `\n`.
pub(crate) fn normalize(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

pub(crate) fn decode(name: &str, bytes: &[u8]) -> Result<String, Error> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if !malformed {
        return Ok(text.into_owned());
    }
    let site = site_at(&name.into(), &text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default());
    Err(Error::new(ErrorKind::Load, format!("{site}: these bytes are not valid {}", encoding.name()))
        .with_help("save the file with the encoding UTF-8"))
}

pub(crate) fn read(name: &str, path: &Path) -> Result<String, Error> {
    let bytes = std::fs::read(path).map_err(|error| unreadable(name, &error))?;
    decode(name, &bytes)
}

pub(crate) fn unreadable(name: &str, error: &std::io::Error) -> Error {
    Error::new(ErrorKind::Load, format!("cannot read {name}: {error}"))
}

pub(crate) fn site_at(file: &Arc<str>, text: &str, offset: usize) -> Site {
    Lines::of(text).site(file, text, offset)
}

/// Where each line of a text starts.
pub(super) struct Lines(Vec<usize>);

impl Lines {
    /// As an editor counts them.
    pub(super) fn of(text: &str) -> Self {
        Self::ending_at(text, &['\n'])
    }

    /// As JavaScript counts them.
    pub(super) fn of_code(text: &str) -> Self {
        Self::ending_at(text, &['\n', '\u{2028}', '\u{2029}'])
    }

    fn ending_at(text: &str, endings: &[char]) -> Self {
        Self(
            [0].into_iter()
                .chain(text.match_indices(endings).map(|(at, ending)| at + ending.len()))
                .collect(),
        )
    }

    pub(super) fn site(&self, file: &Arc<str>, text: &str, offset: usize) -> Site {
        let offset = text.floor_char_boundary(offset);
        let line = self.0.partition_point(|start| *start <= offset);
        Site::new(file.clone(), line as u32, text[self.0[line - 1]..offset].chars().count() as u32 + 1)
    }

    /// `line` and `column` count from 1. A place past the end gives the end.
    pub(super) fn offset(&self, text: &str, line: u32, column: u32) -> usize {
        let Some(start) = self.0.get(line.saturating_sub(1) as usize) else { return text.len() };
        text[*start..]
            .char_indices()
            .nth(column.saturating_sub(1) as usize)
            .map_or(text.len(), |(at, _)| start + at)
    }
}
