//! A program found in a file, and the outputs stated for it.

use std::ops::RangeInclusive;

use tickscope::Host;

use super::code::Code;
use crate::row::Row;

#[derive(Debug)]
pub struct Example<'a> {
    /// The extension that a file of this code would have.
    pub(crate) extension: &'a str,
    pub(crate) code: Code<'a>,
    pub(crate) claims: Vec<Claim<'a>>,
    /// Whether it was only taken for a program by its looks.
    pub(crate) is_guessed: bool,
    /// Why its fence can't be understood.
    pub(crate) mistake: Option<String>,
}

/// Text that may state an output.
#[derive(Debug)]
pub struct Claim<'a> {
    /// The line of its label, or of its opening fence.
    pub line: u32,
    pub(crate) rows: Vec<Row<'a>>,
    /// Its one row with what was taken for a label, since a program may print `result: 5` itself.
    pub(crate) verbatim: Option<Row<'a>>,
    pub(crate) layout: Layout<'a>,
    pub(crate) mark: Mark,
    pub(crate) host: Option<Host>,
    /// The lines of the statement that it stands after, on the same line.
    pub(crate) statement: Option<RangeInclusive<u32>>,
    /// What it may be about, the likeliest first.
    pub(crate) scopes: Vec<Scope>,
}

impl<'a> Claim<'a> {
    /// A claim about the whole program.
    pub(super) fn new(line: u32, rows: Vec<Row<'a>>, layout: Layout<'a>, mark: Mark) -> Self {
        Self {
            line,
            rows,
            verbatim: None,
            layout,
            mark,
            host: None,
            statement: None,
            scopes: vec![Scope::Whole],
        }
    }
}

/// How plainly a [`Claim`] is meant as an output. Any that matches is right, and any that has the printed lines in
/// another order is wrong; the mark decides what else is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    /// Most likely an ordinary comment, so it isn't even counted as skipped.
    Stray,
    /// It may be an output or something else.
    Hinted,
    /// It stands where outputs do, so it is wrong if it holds other values.
    Placed,
    /// The author calls it the output, so it is wrong unless it is prose.
    Labelled,
}

/// Which of the printed lines a [`Claim`] is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Whole,
    /// Those printed by a call on one of these lines.
    Calls(RangeInclusive<u32>),
    /// Those printed while one of these lines was running.
    Lines(RangeInclusive<u32>),
    /// Those printed by work that these lines of the script began.
    BegunBy(RangeInclusive<u32>),
}

impl Scope {
    pub(crate) fn lines(&self) -> Option<&RangeInclusive<u32>> {
        match self {
            Self::Whole => None,
            Self::Calls(lines) | Self::Lines(lines) | Self::BegunBy(lines) => Some(lines),
        }
    }
}

/// How a [`Claim`] is written.
#[derive(Clone, Debug)]
pub(crate) enum Layout<'a> {
    /// On one line, after code or a label.
    Inline,
    /// On lines of its own.
    List,
    Fence {
        /// The whole line that opens the fence.
        opening: Row<'a>,
        /// Whether its language or its caption says that it is an output.
        is_marked: bool,
    },
    /// As one of a question's choices.
    Answer {
        /// Where the answer names the choice.
        letter: Row<'a>,
        choices: Vec<Choice<'a>>,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice<'a> {
    pub(crate) letter: &'a str,
    pub(crate) text: Row<'a>,
}
