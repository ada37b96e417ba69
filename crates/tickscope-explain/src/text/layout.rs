//! The columns of `explain`'s text: time, step number, what happened, and a note.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use tickscope::trace::{Queue, Step};
use tickscope::{Stream, TaskSource, say};
use unicode_width::UnicodeWidthStr;

use crate::run::Run;
use crate::sentences::words::{escape, ms};

pub(super) const FAINT: Style = Style::new().dimmed();
const BOLD: Style = Style::new().bold();

/// Where notes start, counted from the end of the margin.
const NOTE_COLUMN: usize = 44;
/// Sentences wrap to this, margin included. What the program printed never wraps.
const PAGE_WIDTH: usize = 108;

/// Text and how to show it. The text may be the program's: it is escaped on the way out.
pub(super) type Span<'a> = (Style, &'a str);

pub(super) fn colour(queue: Queue) -> Style {
    match queue {
        Queue::Script => AnsiColor::Blue,
        Queue::Microtask | Queue::NextTick => AnsiColor::Magenta,
        Queue::Task(TaskSource::Timer) => AnsiColor::Yellow,
        Queue::Frame | Queue::Task(TaskSource::Rendering) | Queue::Task(TaskSource::Immediate) => {
            AnsiColor::Green
        }
        _ => AnsiColor::Cyan,
    }
    .on_default()
}

/// How text is shown.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TextOptions {
    pub(crate) unfolded: bool,
    pub(crate) coloured: bool,
}

impl TextOptions {
    fn paint(self, style: Style) -> Style {
        if self.coloured { style } else { Style::new() }
    }
}

pub(super) struct Layout<W> {
    out: W,
    pub(super) options: TextOptions,
    time_width: usize,
    number_width: usize,
}

impl<W: Write> Layout<W> {
    /// Starts a table with room for the times and numbers of `steps`.
    pub(super) fn new<'t>(
        run: &Run,
        out: W,
        options: TextOptions,
        steps: impl Iterator<Item = &'t Step>,
    ) -> io::Result<Self> {
        let (time, number) = (say!(run, "time-column"), say!(run, "step-column"));
        let mut layout = Self { out, options, time_width: time.width(), number_width: number.width() };
        for step in steps {
            layout.time_width = layout.time_width.max(ms(step.time_ms).len());
            layout.number_width = layout.number_width.max(step.id.to_string().len());
        }
        // `format!` pads by letters, and some are wider than others.
        let (first_gap, second_gap) =
            (layout.time_width - time.width(), layout.number_width - number.width());
        let faint = options.paint(FAINT);
        writeln!(layout.out, "{faint}{:first_gap$}{time}  {:second_gap$}{number}{faint:#}", "", "")?;
        Ok(layout)
    }

    pub(super) fn blank(&mut self) -> io::Result<()> {
        writeln!(self.out)
    }

    /// `margin` is the time and the step's number.
    pub(super) fn row(&mut self, margin: [&str; 2], spans: &[Span], note: &str) -> io::Result<()> {
        let (time_width, number_width) = (self.time_width, self.number_width);
        let [time, number] = margin;
        let faint = self.options.paint(FAINT);
        write!(self.out, "{time:>time_width$}  {faint}{number:>number_width$}{faint:#}  ")?;
        for (style, text) in spans {
            let style = self.options.paint(*style);
            write!(self.out, "{style}{}{style:#}", escape(text))?;
        }
        if !note.is_empty() {
            let gap = note_column(spans) - width(spans);
            write!(self.out, "{:gap$}{faint}{}{faint:#}", "", escape(note))?;
        }
        writeln!(self.out)
    }

    pub(super) fn fits(&self, spans: &[Span], note: &str) -> bool {
        note_column(spans) + note.width() <= self.room()
    }

    /// A row that belongs to the step above it.
    pub(super) fn below(&mut self, rail: &str, text: &str, note: &str) -> io::Result<()> {
        self.row(["", ""], &[(FAINT, rail), (Style::new(), text)], note)
    }

    pub(super) fn sentence(&mut self, rail: &str, sentence: &str) -> io::Result<()> {
        let sentence = escape(sentence);
        let lines = wrap(&sentence, self.room().saturating_sub(rail.width()));
        lines.into_iter().try_for_each(|line| self.row(["", ""], &[(FAINT, rail), (FAINT, line)], ""))
    }

    /// One line of the program's output: `>` for stdout, `!` for stderr.
    pub(super) fn printed(&mut self, rail: &str, stream: Stream, line: &str, place: &str) -> io::Result<()> {
        let (mark, style) = match stream {
            Stream::Stdout => ("> ", BOLD),
            _ => ("! ", AnsiColor::Red.on_default().bold()),
        };
        self.row(["", ""], &[(FAINT, rail), (style, mark), (style, line)], place)
    }

    fn room(&self) -> usize {
        PAGE_WIDTH.saturating_sub(self.time_width + self.number_width + 4)
    }
}

/// A sentence outside the table, wrapped, with each line after `indent`.
pub(super) fn paragraph(mut out: impl Write, indent: &str, sentence: &str) -> io::Result<()> {
    let sentence = escape(sentence);
    let lines = wrap(&sentence, PAGE_WIDTH - 2 * indent.len());
    let hanging = std::iter::once("").chain(std::iter::repeat(indent));
    lines.into_iter().zip(hanging).try_for_each(|(line, hang)| writeln!(out, "{indent}{hang}{line}"))
}

fn width(spans: &[Span]) -> usize {
    spans.iter().map(|(_, text)| escape(text).width()).sum()
}

fn note_column(spans: &[Span]) -> usize {
    NOTE_COLUMN.max(width(spans) + 2)
}

/// Breaks text at spaces and after Chinese punctuation, but not inside backticks or brackets.
fn wrap(text: &str, width: usize) -> Vec<&str> {
    let (mut quoted, mut bracketed) = (false, false);
    let words = text.split_inclusive(|letter| {
        quoted ^= letter == '`';
        bracketed = matches!(letter, '(' | '（') || bracketed && !matches!(letter, ')' | '）');
        matches!(letter, ' ' | '，' | '。' | '；' | '：') && !quoted && !bracketed
    });
    let mut lines = Vec::new();
    let (mut start, mut end) = (0, 0);
    for word in words {
        if end > start && text[start..end].width() + word.trim_end().width() > width {
            lines.push(text[start..end].trim_end());
            start = end;
        }
        end += word.len();
    }
    lines.push(&text[start..]);
    lines
}
