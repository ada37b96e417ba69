//! Writing for people. `anstream` drops the colours where there is no terminal, or `NO_COLOR` is set.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};
pub(crate) use tickscope_explain::wording::{escape, escape_lines};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub(crate) const FAINT: Style = Style::new().dimmed();
pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const RED: Style = AnsiColor::Red.on_default();
pub(crate) const GREEN: Style = AnsiColor::Green.on_default();
pub(crate) const YELLOW: Style = AnsiColor::Yellow.on_default();

/// A stream whose reader may go away, as `head` does. That changes neither a command's work nor its status.
struct Forgiving<W>(W);

impl<W: Write> Write for Forgiving<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).or_else(|error| forgive(error).map(|()| bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().or_else(forgive)
    }
}

fn forgive(error: io::Error) -> io::Result<()> {
    if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
}

pub(crate) fn stdout() -> impl Write {
    BufWriter::with_capacity(1 << 16, Forgiving(anstream::stdout().lock()))
}

/// For bytes that must arrive as they are, such as a program's output.
pub(crate) fn raw_stdout() -> impl Write {
    Forgiving(io::stdout().lock())
}

pub(crate) fn raw_stderr() -> impl Write {
    Forgiving(io::stderr().lock())
}

/// JSON goes past `anstream`, which would take some of users' text for colours.
pub(crate) fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, raw_stdout());
    serde_json::to_writer(&mut out, value)?;
    writeln!(out)?;
    out.flush()
}

/// As much of `text` as fits in `width` columns.
pub(crate) fn clip(text: &str, width: usize) -> Cow<'_, str> {
    let mut used = 0;
    let mut ends = text.char_indices().map(|(index, letter)| {
        used += letter.width().unwrap_or(0);
        (index, used)
    });
    match ends.find(|(_, used)| *used >= width) {
        Some((cut, used)) if used > width || ends.next().is_some() => format!("{}…", &text[..cut]).into(),
        _ => text.into(),
    }
}

/// `text` at the right of a column. A Chinese character takes two cells.
pub(crate) fn right_aligned(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width())) + text
}
