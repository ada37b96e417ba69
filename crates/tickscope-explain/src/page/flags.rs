//! What the reader should not miss: errors, a stop, notices, findings and a race, each at its moment.

use std::collections::{HashMap, HashSet};

use tickscope::trace::{Effect, Site};
use tickscope::{Error, Finding, Label};

use super::data::{At, Flag, Sort};
use super::replay::Replay;
use crate::ending::Ending;
use crate::sentences::order::{self, OtherOrder};
use crate::sentences::phrases;

const MOST_OF_A_SORT: usize = 50;
const MOST_CALLS: usize = 12;

/// Two entries that another order has the other way round.
#[derive(Debug)]
pub(crate) struct Race {
    pub(crate) entries: [usize; 2],
    pub(crate) other: OtherOrder,
}

fn plain(sort: Sort, at: At, message: &str, help: &str) -> Flag {
    let (site, title, related, stack, card, request) = Default::default();
    let (message, help) = (message.to_owned(), help.to_owned());
    Flag { sort, at, site, title, message, help, related, stack, card, request }
}

fn unrouted_request(notice: &str) -> Option<(String, String)> {
    let (request, _) = notice.strip_prefix("no route matches ")?.split_once(", so it fails")?;
    request.split_once(' ').map(|(method, url)| (method.to_owned(), url.to_owned()))
}

impl<'t> Replay<'_, 't> {
    pub(super) fn add_flags(&mut self) {
        let trace = self.tables.run.trace;
        let (mut flags, mut told, mut counts) = (Vec::new(), HashSet::new(), HashMap::<_, usize>::new());
        for (at, act) in std::mem::take(&mut self.troubles) {
            let (sort, text, error) = match &act.action.effect {
                Effect::Fail { error, .. } => (Sort::Error, &error.message, Some(error)),
                Effect::Notice { text, .. } => (Sort::Notice, text, None),
                _ => continue,
            };
            let listed = counts.entry(sort).or_default();
            if *listed == MOST_OF_A_SORT || !told.insert((text, error.and_then(|error| error.site()))) {
                self.tables.data.unlisted.push((sort, at));
                continue;
            }
            *listed += 1;
            flags.push(match error {
                Some(error) => self.error(sort, at, error),
                None => self.notice(at, text),
            });
        }
        let (end, options) = (self.tables.data.moments.len() - 1, self.options);
        flags.extend(Ending::of(trace).error().map(|error| self.error(Sort::Stop, end, error)));
        flags.extend(trace.findings.iter().map(|finding| self.finding(finding)));
        flags.extend(options.race.as_ref().and_then(|race| self.race(race)).into_iter().flatten());
        self.tables.data.flags = flags;
    }

    fn advice(&self, english: &str) -> String {
        match self.options.for_students {
            true => phrases::note(self.tables.run.language, &phrases::without_options(english)),
            false => phrases::note(self.tables.run.language, english),
        }
    }

    fn notice(&self, at: At, text: &str) -> Flag {
        let request = unrouted_request(text);
        let (message, help) = match text.split_once("; ") {
            // The playground has a form for it.
            Some((fact, _)) if request.is_some() && self.options.for_students => (fact, ""),
            _ => text.split_once('\n').unwrap_or((text, "")),
        };
        Flag { site: self.site_at(at), request, ..plain(Sort::Notice, at, &self.advice(message), help) }
    }

    fn related(&mut self, labels: &'t [Label]) -> Vec<(usize, String)> {
        labels.iter().map(|label| (self.tables.site(&label.site), label.text.clone())).collect()
    }

    fn error(&mut self, sort: Sort, at: At, error: &'t Error) -> Flag {
        let message = phrases::error(self.tables.run.language, error).message;
        let related = self.related(error.labels.get(1..).unwrap_or_default());
        Flag {
            site: error.site().map(|site| self.tables.site(site)),
            related: related.into_iter().map(|(site, text)| (site, self.advice(&text))).collect(),
            stack: self.tables.calls(&error.stack[..error.stack.len().min(MOST_CALLS)]),
            ..plain(sort, at, &message, &self.advice(error.help.as_deref().unwrap_or_default()))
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
        let sentences = order::race(run, entries, race.other);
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
