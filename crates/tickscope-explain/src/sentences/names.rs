//! What steps, entries, places and changes are called.

use std::fmt::{Debug, Display};

use tickscope::trace::{Effect, Entry, Queue, Role, Site, Step, StepKind, Via, Wait};
use tickscope::{Rule, TaskSource, say};

use super::phrases;
use super::words::{capitalised, number};
use crate::run::{Run, package_of};

impl<'t> Run<'t> {
    /// What a step from `queue` is called. Any source that has no word of its own goes by its name.
    pub(crate) fn kind(&self, queue: Queue) -> String {
        match queue {
            Queue::Script => say!(self, "kind-script"),
            Queue::Microtask => say!(self, "kind-microtask"),
            Queue::NextTick => "nextTick".to_owned(),
            Queue::Frame => say!(self, "kind-frame"),
            Queue::Task(TaskSource::Rendering) => say!(self, "kind-rendering"),
            Queue::Task(TaskSource::Idle) => say!(self, "kind-idle"),
            Queue::Task(TaskSource::UserInteraction) => say!(self, "kind-input"),
            Queue::Task(TaskSource::Timer) => say!(self, "kind-timer"),
            Queue::Task(TaskSource::Network) => say!(self, "kind-network"),
            Queue::Task(TaskSource::Message) => say!(self, "kind-message"),
            Queue::Task(TaskSource::DomManipulation) => say!(self, "kind-task-of", source = "DOM"),
            Queue::Task(TaskSource::Io) => say!(self, "kind-task-of", source = "I/O"),
            Queue::Other("task") => say!(self, "kind-task"),
            _ => say!(self, "kind-task-of", source = queue.name()),
        }
    }

    /// A wait, by what is known of it before its promise settles.
    pub(crate) fn wait_label(&self, wait: &Wait) -> String {
        let role = match wait.via {
            Via::Await => Role::Resume,
            Via::Then => Role::ThenCallback,
            Via::Catch => Role::CatchCallback,
            Via::Finally if wait.began.running.is_empty() => Role::FinallyWaited,
            Via::Finally => Role::FinallyCallback,
            Via::Adopt => Role::PassAdopted,
            Via::Module => Role::ModuleLoading,
            Via::Generator => return say!(self, "wait-of-generator"),
            Via::All | Via::AllSettled | Via::Any | Via::Race => {
                return say!(self, "wait-of-combinator", method = wait.via.method().unwrap_or_default());
            }
            _ => Role::BuiltIn,
        };
        self.translate("role", Some(role), role.english())
    }

    /// What a trace has in `english`, by its `meaning` if that is known. The names of calls and events have none.
    fn translate(&self, message: &str, meaning: Option<impl Debug>, english: impl Display) -> String {
        match meaning {
            Some(meaning) => say!(self, message, variant = format!("{meaning:?}"), english),
            None => phrases::label(self.language, &english.to_string()),
        }
    }

    pub(crate) fn rule(&self, rule: Rule) -> String {
        self.translate("rule", Some(rule), rule)
    }

    pub(crate) fn detail(&self, step: &Step) -> Option<String> {
        step.remark.map(|remark| self.translate("remark", Some(remark), remark.english()))
    }

    pub(crate) fn sentence(&self, clause: &str) -> String {
        say!(self, "sentence", clause = capitalised(clause))
    }

    /// What an [`Effect::Change`] did: `p class: "a" → "b"`, `li "cow" inserted`.
    pub(crate) fn change(&self, effect: &Effect) -> Option<String> {
        const LONGEST: usize = 24;
        let Effect::Change { target, property, from, to, text, .. } = effect else { return None };
        let quoted = |text: &str| match text.char_indices().nth(LONGEST) {
            Some((end, _)) => format!("\"{}…\"", &text[..end]),
            None => format!("\"{text}\""),
        };
        let value = |value: &Option<String>| value.as_deref().map_or_else(|| say!(self, "no-value"), quoted);
        if property != Effect::PARENT {
            return Some(format!("{target} {property}: {} → {}", value(from), value(to)));
        }
        let words: Vec<_> = text.iter().flat_map(|text| text.split_whitespace()).take(LONGEST).collect();
        let content = if words.is_empty() { String::new() } else { format!(" {}", quoted(&words.join(" "))) };
        let node = format!("{target}{content}");
        Some(say!(self, if to.is_some() { "node-inserted" } else { "node-removed" }, node))
    }

    /// `line 4` in the entry, `util.js:4` in another file, and only the name of a package.
    pub(crate) fn place(&self, site: &Site) -> String {
        match (package_of(site), self.plain_line(site)) {
            (Some(package), _) => package.to_owned(),
            (None, Some(line)) => say!(self, "line", line),
            (None, None) if self.is_in_entry(site) => say!(self, "line-of-html", line = site.line),
            (None, None) => format!("{}:{}", site.file, site.line),
        }
    }

    /// ` at line 4`, or nothing.
    pub(crate) fn at_place(&self, site: Option<&Site>) -> String {
        site.map(|site| say!(self, "at-place", place = self.place(site))).unwrap_or_default()
    }

    /// A place as a sentence's subject.
    pub(crate) fn subject(&self, site: Option<&Site>) -> String {
        match site.map(|site| (site, self.plain_line(site))) {
            Some((_, Some(line))) => say!(self, "line-as-subject", line),
            Some((site, None)) => say!(self, "place-as-subject", place = self.place(site)),
            None => say!(self, "unplaced-subject"),
        }
    }

    /// The line of `site`, if it is in the file that needs no name.
    fn plain_line(&self, site: &Site) -> Option<u32> {
        match self.script {
            Some(_) => self.line_in_script(site),
            None => self.is_in_entry(site).then_some(site.line),
        }
    }

    /// An entry's label, numbered if others from the same place share it.
    pub(crate) fn label(&self, entry: &Entry) -> String {
        let label = self.translate("role", entry.role, entry.label);
        self.ordinal(entry).map(|nth| format!("{label} #{}", number(nth))).unwrap_or(label)
    }

    pub(crate) fn input_label(&self, input: &Entry) -> String {
        phrases::label(self.language, input.label)
    }

    pub(crate) fn unnumbered_label(&self, step: &Step) -> String {
        self.translate("role", step.role(), &step.label)
    }

    /// As `label`. A listener's step has its own label, and not its task's.
    pub(crate) fn step_label(&self, step: &Step) -> String {
        let entry = self.entry_of(step).filter(|entry| entry.label == &*step.label);
        entry.map_or_else(|| self.unnumbered_label(step), |entry| self.label(entry))
    }

    /// A quoted label, and where it comes from.
    pub(crate) fn placed(&self, label: &str, site: Option<&Site>) -> String {
        self.noted(label, site.map(|site| self.place(site)))
    }

    fn noted(&self, label: &str, note: Option<String>) -> String {
        note.map_or_else(|| format!("`{label}`"), |place| say!(self, "placed", label, place))
    }

    /// A place and a detail, of which either may be missing.
    pub(crate) fn with_detail(&self, place: Option<String>, detail: Option<String>) -> Option<String> {
        match (place, detail) {
            (Some(place), Some(detail)) => Some(say!(self, "with-detail", place, detail)),
            (place, detail) => place.or(detail),
        }
    }

    /// An entry as a sentence names it.
    pub(crate) fn name(&self, entry: &Entry) -> String {
        self.placed(&self.label(entry), entry.site)
    }

    /// A step as a sentence names it.
    pub(crate) fn step_name(&self, step: &'t Step) -> String {
        if step.kind == StepKind::Script {
            return say!(self, "the-script");
        }
        let note = self.with_detail(step.nearest_site().map(|site| self.place(site)), self.detail(step));
        say!(
            self,
            "the-step",
            kind = self.kind(step.queue()),
            name = self.noted(&self.step_label(step), note)
        )
    }
}
