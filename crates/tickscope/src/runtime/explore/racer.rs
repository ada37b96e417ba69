//! One event of a race, in the user's terms: what it is, and which line of their own waits for it.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use tickscope_core::{EventId, RunLog};

use crate::Runtime;
use crate::trace::{Frame, Note, Site};

const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
const LONGEST_CODE: usize = 100;
/// How many lines after an `await` are looked through for a listener.
const LINES_AFTER: usize = 8;

/// One of the events of a [`Race`](super::Race).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Racer {
    /// Such as `response to GET /api/cart`, or `second response to GET /api/cart` where there are several.
    pub label: String,
    /// The line that began it, or else the nearest of the user's own lines that led to it.
    pub site: Option<Site>,
    /// The package between that line and the event.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub package: Option<String>,
    /// The code on that line, where a package lies between, since the label then says little of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    /// The number of a line soon after that one, which adds a listener only when the event has been awaited.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub listener_line: Option<u32>,
}

impl Racer {
    /// An event with this label, which the line at `site` began.
    #[doc(hidden)]
    pub fn new(label: impl Into<String>, site: Option<Site>) -> Self {
        Self { label: label.into(), site, ..Self::default() }
    }

    fn scope(&self) -> Option<&str> {
        self.package.as_ref()?.split('/').next()
    }

    /// `task`, told apart from the other `tasks` of its run.
    pub(super) fn of(task: EventId, tasks: &[(EventId, Self)], log: &RunLog) -> Self {
        let find = |task| tasks.iter().find(|(id, _)| *id == task).map(|(_, racer)| racer);
        let Some(own) = find(task) else { return Self::new("a task of the host's", None) };
        let mut racer = own.clone();
        if own.site.is_none() {
            // A cancelled timer tells only of the work of its own package, or of a sibling such as `@scope/other`.
            let is_related = |id: &EventId| {
                log.order().any(|ran| ran == *id)
                    || find(*id).is_some_and(|lead| own.scope().is_some() && lead.scope() == own.scope())
            };
            let mut leads = log.leads_of(task).filter(is_related).filter_map(find);
            if let Some(lead) = leads.find(|lead| lead.site.is_some()) {
                let package = own.package.clone().or(lead.package.clone());
                racer = Self { label: racer.label, package, ..lead.clone() };
            }
        }
        if racer.package.is_none() {
            racer.code = None;
        }
        // A body, or a framework's message, is known by what it follows from.
        if let Some(cause) = log.prompt_cause_of(task) {
            return Self {
                label: format!("{}, after {}", own.label, Self::of(cause, tasks, log).label),
                ..racer
            };
        }
        let alike: Vec<_> = tasks.iter().filter(|(_, other)| other.label == own.label).collect();
        if alike.len() > 1 {
            let place = alike.iter().take_while(|(id, _)| *id != task).count();
            racer.label = match ORDINALS.get(place) {
                Some(ordinal) => format!("{ordinal} {}", own.label),
                None => format!("{}, number {}", own.label, place + 1),
            };
        }
        racer
    }
}

impl Runtime {
    /// The tasks that have been queued since the trial began to describe them.
    pub(super) fn racers(&self) -> Vec<(EventId, Racer)> {
        let run = &self.agent.run;
        let mut lines = HashMap::new();
        let mut describe = |note: Note| {
            let mut racer = Racer::new(&*note.label, None);
            let Some(origin) = note.origin else { return racer };
            racer.package = package_in(&run.stacks.frames(origin.stack()));
            racer.site = run.stacks.user_site(origin);
            if let Some(site) = &racer.site {
                let read = || run.sources.file(&site.file).map(|file| read_line(&file.text, site.line));
                let line = lines.entry((site.file.clone(), site.line)).or_insert_with(read);
                (racer.code, racer.listener_line) = line.clone().unwrap_or_default();
            }
            racer
        };
        run.tasks.take_descriptions().into_iter().map(|(id, note)| (id, describe(note))).collect()
    }
}

/// The package that the user's own code called; or with none of that on the stack, the outermost.
fn package_in(frames: &[Frame]) -> Option<String> {
    let file = &frames.iter().take_while(|frame| frame.site.in_package()).last()?.site.file;
    let mut parts = file.rsplit_once("node_modules")?.1.split(['/', '\\']).skip(1);
    let name = parts.next()?;
    Some(if name.starts_with('@') { format!("{name}/{}", parts.next()?) } else { name.to_owned() })
}

/// The code on line `number` unless it is long, and the [`Racer::listener_line`].
fn read_line(text: &str, number: u32) -> (Option<String>, Option<u32>) {
    let mut lines = text.lines().zip(1..).skip(number.saturating_sub(1) as usize);
    let Some((line, _)) = lines.next() else { return (None, None) };
    let code = (line.trim().len() <= LONGEST_CODE).then(|| line.trim().to_owned());
    if !line.contains("await ") {
        return (code, None);
    }
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut block =
        lines.take(LINES_AFTER).take_while(|(next, _)| next.is_empty() || indent(next) >= indent(line));
    let listens = |line: &str| {
        ["addEventListener(", ".on(", ".once(", ".onmessage ="].iter().any(|it| line.contains(it))
    };
    (code, block.find(|(line, _)| listens(line)).map(|(_, number)| number))
}
