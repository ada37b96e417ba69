//! Source text: reading it, and finding lines and columns in it.

use std::path::Path;
use std::sync::Arc;

use crate::boa::Lines;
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
    let (line, column) = Lines::of(text).place(text, offset);
    Site::new(file.clone(), line, column)
}
