//! The callbacks that the program set up, and that never ran.

use std::collections::HashMap;

use tickscope::trace::{Act, Entry, Role, Site, Via, Wait};

use crate::run::Run;

#[derive(Clone, Copy)]
pub(crate) enum Absence<'r, 't> {
    /// Its promise was still pending at the end.
    Pending(&'r Wait<'t>),
    /// Its promise settled the other way, and this job passed that on.
    Skipped(&'r Wait<'t>, &'r Entry<'t>),
    /// It was queued, but the run ended first.
    LeftOver(&'r Entry<'t>),
    Cancelled(&'r Entry<'t>, Act<'t>),
}

impl<'t> Absence<'_, 't> {
    /// The program's line that set it up.
    pub(crate) fn site(self) -> Option<&'t Site> {
        match self {
            Self::Pending(wait) | Self::Skipped(wait, _) => {
                wait.began.frames.first().map(|frame| &frame.site)
            }
            Self::LeftOver(entry) | Self::Cancelled(entry, _) => entry.site,
        }
        .filter(|site| !site.in_package())
    }

    /// A `.catch` with nothing to catch, and a cancellation, are what the program meant.
    pub(crate) fn is_surprising(self) -> bool {
        match self {
            Self::Pending(wait) => wait.via != Via::Catch,
            Self::Skipped(wait, _) => wait.via == Via::Then,
            Self::LeftOver(entry) => entry.role.is_none_or(Role::runs_the_program),
            Self::Cancelled(..) => false,
        }
    }
}

pub(crate) fn of_wait<'r, 't>(run: &'r Run<'t>, wait: &'r Wait<'t>) -> Option<Absence<'r, 't>> {
    let Some(entry) = wait.entry.and_then(|entry| run.entry(entry)) else {
        return Some(Absence::Pending(wait));
    };
    let passes_by = matches!(
        (wait.via, entry.role),
        (Via::Then, Some(Role::PassRejection)) | (Via::Catch, Some(Role::PassValue))
    );
    passes_by.then_some(Absence::Skipped(wait, entry))
}

/// The first of each sort at each place in the program's own files, and how many there are like it.
pub(crate) fn all<'r, 't>(run: &'r Run<'t>) -> Vec<(Absence<'r, 't>, usize)> {
    let is_programs = |wait: &&Wait| {
        matches!(wait.via, Via::Await | Via::Then | Via::Catch | Via::Finally)
            && !wait.began.running.is_empty()
    };
    let waits = run.waits().filter(is_programs).filter_map(|wait| of_wait(run, wait));
    let entries = run.entries().filter(|entry| entry.ran.is_none());
    let entries = entries
        .map(|entry| entry.cancelled.map_or(Absence::LeftOver(entry), |by| Absence::Cancelled(entry, by)));
    let mut found = Vec::new();
    let mut places = HashMap::new();
    for absence in waits.chain(entries).filter(|absence| absence.site().is_some()) {
        let place = *places.entry((absence.site(), std::mem::discriminant(&absence))).or_insert(found.len());
        if place == found.len() {
            found.push((absence, 0));
        }
        found[place].1 += 1;
    }
    found.sort_by_key(|(absence, _)| absence.site());
    found
}
