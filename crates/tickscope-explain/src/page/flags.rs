//! What the reader should not miss: errors, a stop, notices, findings and a race, each at its moment.

use std::collections::HashSet;

use tickscope::trace::{Effect, Site};
use tickscope::{Error, Finding, Label};

use super::data::{At, Flag, Sort};
use super::replay::Replay;
use crate::ending::Ending;
use crate::sentences::order;

const MOST_TROUBLES: usize = 50;
const MOST_CALLS: usize = 12;

/// Two entries that another order has the other way round.
#[derive(Debug)]
pub(crate) struct Race {
    pub(crate) entries: [usize; 2],
    pub(crate) other_passes: bool,
}

fn plain(sort: Sort, at: At, message: &str, help: &str) -> Flag {
    let (site, title, related, stack, card) = Default::default();
    Flag { sort, at, site, title, message: message.to_owned(), help: help.to_owned(), related, stack, card }
}

impl<'t> Replay<'_, 't> {
    pub(super) fn flags(&mut self, race: Option<&Race>) -> Vec<Flag> {
        let trace = self.tables.run.trace;
        let mut flags = Vec::new();
        let mut told = HashSet::new();
        for (at, act) in std::mem::take(&mut self.troubles) {
            match &act.action.effect {
                _ if flags.len() == MOST_TROUBLES => break,
                Effect::Fail { error, .. } if told.insert((&error.message, error.site())) => {
                    flags.push(self.error(Sort::Error, at, error));
                }
                Effect::Notice { text, .. } => {
                    let (message, help) = text.split_once('\n').unwrap_or((text, ""));
                    flags.push(Flag { site: self.site_at(at), ..plain(Sort::Notice, at, message, help) });
                }
                _ => {}
            }
        }
        let end = self.tables.data.moments.len() - 1;
        flags.extend(Ending::of(trace).error().map(|error| self.error(Sort::Stop, end, error)));
        flags.extend(trace.findings.iter().map(|finding| self.finding(finding)));
        flags.extend(race.and_then(|race| self.race(race)).into_iter().flatten());
        flags
    }

    fn related(&mut self, labels: &'t [Label]) -> Vec<(usize, String)> {
        labels.iter().map(|label| (self.tables.site(&label.site), label.text.clone())).collect()
    }

    fn error(&mut self, sort: Sort, at: At, error: &'t Error) -> Flag {
        Flag {
            site: error.site().map(|site| self.tables.site(site)),
            related: self.related(error.labels.get(1..).unwrap_or_default()),
            stack: self.tables.calls(&error.stack[..error.stack.len().min(MOST_CALLS)]),
            ..plain(sort, at, &error.message, error.help.as_deref().unwrap_or_default())
        }
    }

    fn finding(&mut self, finding: &'t Finding) -> Flag {
        Flag {
            site: Some(self.tables.site(&finding.site)),
            title: finding.rule.clone(),
            related: self.related(&finding.related),
            ..plain(
                Sort::Finding,
                self.moment_of(&finding.site, finding.step),
                &finding.message,
                &finding.help,
            )
        }
    }

    fn race(&mut self, race: &Race) -> Option<[Flag; 2]> {
        let run = self.tables.run;
        let entries = [run.entry(race.entries[0])?, run.entry(race.entries[1])?];
        let sentences = order::race(run, entries, race.other_passes);
        Some([0, 1].map(|side| {
            let entry = entries[side];
            let data = &self.tables.data;
            let at = entry.ran.and_then(|step| data.steps.iter().find(|row| row.number == step.id));
            let at = at.map_or(data.moments.len() - 1, |row| row.first);
            Flag {
                site: entry.site.map(|site| self.tables.site(site)),
                title: run.label(entry),
                card: self.of_entry.get(&entry.number).copied(),
                ..plain(Sort::Race, at, &sentences[side], &sentences[2])
            }
        }))
    }

    /// The places of the program's that are running at a moment, innermost first.
    fn sites_at(&self, at: At) -> impl Iterator<Item = usize> {
        let (data, moment) = (&self.tables.data, &self.tables.data.moments[at]);
        let calls = moment.stack.and_then(|stack| data.stacks.get(stack)).into_iter().flatten();
        moment.site.into_iter().chain(calls.filter_map(|call| call.site))
    }

    fn site_at(&self, at: At) -> Option<usize> {
        self.sites_at(at).next()
    }

    /// A moment at which the line of `site` is running: in `step` if there is one, or else the nearest before it.
    fn moment_of(&mut self, site: &'t Site, step: Option<usize>) -> At {
        let wanted = self.tables.site(site);
        let data = &self.tables.data;
        let is_there = |other: usize| {
            (data.sites[other].file, data.sites[other].line)
                == (data.sites[wanted].file, data.sites[wanted].line)
        };
        let end = data.moments.len() - 1;
        let step = step.and_then(|id| self.step_rows.get(&id).copied());
        let row = step.and_then(|id| data.steps.get(id));
        let first = row.map_or(0, |row| row.first + 1).min(end);
        let after = step.and_then(|id| data.steps.get(id + 1)).map_or(end + 1, |next| next.first);
        let on_top = |at: &At| self.site_at(*at).is_some_and(is_there);
        let on_stack = |at: &At| self.sites_at(*at).any(is_there);
        (first..after)
            .find(on_top)
            .or_else(|| row.filter(|row| row.site.is_some_and(is_there)).map(|_| first))
            .or_else(|| (first..after).find(on_stack))
            .or_else(|| (0..first).rfind(on_top))
            .unwrap_or(if row.is_some() { first } else { end })
    }
}
