//! Writing for people. `anstream` drops the colours where there is no terminal, or `NO_COLOR` is set.

use std::borrow::Cow;
use std::io::{BufWriter, Write};

pub(crate) fn stdout() -> impl Write {
    BufWriter::with_capacity(1 << 16, anstream::stdout().lock())
}

/// Users' text with its control characters made visible, so that it can't steer the terminal.
pub(crate) fn escape(text: &str) -> Cow<'_, str> {
    let is_hidden =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_hidden) {
        return text.into();
    }
    text.chars().map(|c| if is_hidden(c) { c.escape_debug().to_string() } else { c.to_string() }).collect()
}

/// As `escape`, for text that may have several lines.
pub(crate) fn escape_lines(text: &str) -> String {
    text.split('\n').map(escape).collect::<Vec<_>>().join("\n")
}
