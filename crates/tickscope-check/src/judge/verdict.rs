//! What `check` can say of a stated output.

use tickscope::{Error, Host};

use super::doubt::Doubt;
use crate::stated::{Context, Item};

pub struct Judgement<'a> {
    /// The host that it was run on, if the file named it or the code needed it.
    pub host: Option<Host>,
    pub verdict: Verdict<'a>,
}

pub enum Verdict<'a> {
    Right {
        is_certain: bool,
    },
    /// The difference is from the stated order to another.
    NotGuaranteed(Difference),
    /// The difference is from what is stated to the default order.
    Wrong {
        difference: Difference,
        is_certain: bool,
        truth: Truth<'a>,
    },
    CannotRun(Error),
    Skipped(Doubt),
}

pub struct Difference {
    pub old: Vec<String>,
    pub new: Vec<String>,
    pub why: Vec<String>,
}

/// What a wrong claim should state.
#[derive(Debug)]
pub struct Truth<'a> {
    pub(crate) lines: Vec<String>,
    /// What it states now.
    pub(crate) items: Vec<Item<'a>>,
    /// The letter of the only choice that is right, if it answers a question.
    pub(crate) letter: Option<&'a str>,
    pub(crate) context: Context,
    /// Why its values may not be written, though the simulator prints them.
    pub objection: Option<String>,
}

impl Truth<'_> {
    /// Whether the claim states just these lines, in another order.
    pub(crate) fn is_a_reordering(&self) -> bool {
        let mut stated: Vec<_> = self.items.iter().map(Item::printed).collect();
        stated.sort_unstable();
        stated.into_iter().eq((0..self.lines.len()).map(Some))
    }
}
