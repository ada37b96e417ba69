//! What steps, entries, places and changes are called.

use std::borrow::Cow;

use tickscope::TaskSource;
use tickscope::trace::{Effect, Entry, Queue, Role, Site, Step, StepKind, Via, Wait};

use super::words::number;
use crate::run::{Run, package_of};

/// What a step from `queue` is called. Any source that has no word of its own goes by its name.
pub(crate) fn kind(queue: Queue) -> String {
    match queue {
        Queue::Script | Queue::Microtask | Queue::Task(TaskSource::Rendering) => queue.name().to_owned(),
        Queue::NextTick => "nextTick".to_owned(),
        Queue::Frame | Queue::Task(TaskSource::Idle) => format!("{} callback", queue.name()),
        Queue::Task(TaskSource::UserInteraction) => "input task".to_owned(),
        Queue::Task(TaskSource::DomManipulation) => "DOM task".to_owned(),
        Queue::Task(TaskSource::Io) => "I/O task".to_owned(),
        Queue::Other("task") => "task".to_owned(),
        _ => format!("{} task", queue.name()),
    }
}

/// A wait, by what is known of it before its promise settles.
pub(crate) fn wait_label(wait: &Wait) -> Cow<'static, str> {
    let role = match wait.via {
        Via::Await => Role::Resume,
        Via::Then => Role::ThenCallback,
        Via::Catch => Role::CatchCallback,
        Via::Finally if wait.began.running.is_empty() => Role::FinallyWaited,
        Via::Finally => Role::FinallyCallback,
        Via::Adopt => Role::PassAdopted,
        Via::Module => Role::ModuleLoading,
        Via::Generator => return "an async generator waits".into(),
        Via::All | Via::AllSettled | Via::Any | Via::Race => {
            return format!("Promise.{} waits", wait.via.name()).into();
        }
        _ => Role::BuiltIn,
    };
    role.english().into()
}

/// What an [`Effect::Change`] did: `p class: "a" → "b"`, `li "cow" inserted`.
pub(crate) fn change(effect: &Effect) -> Option<String> {
    const LONGEST: usize = 24;
    let Effect::Change { target, property, from, to, text, .. } = effect else { return None };
    let quoted = |text: &str| match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    };
    let value = |value: &Option<String>| value.as_deref().map_or("none".to_owned(), quoted);
    if property != Effect::PARENT {
        return Some(format!("{target} {property}: {} → {}", value(from), value(to)));
    }
    let words: Vec<_> = text.iter().flat_map(|text| text.split_whitespace()).take(LONGEST).collect();
    let content = if words.is_empty() { String::new() } else { format!(" {}", quoted(&words.join(" "))) };
    Some(format!("{target}{content} {}", if to.is_some() { "inserted" } else { "removed" }))
}

impl<'t> Run<'t> {
    /// `line 4` in the entry, `util.js:4` in another file, and only the name of a package.
    pub(crate) fn place(&self, site: &Site) -> String {
        match package_of(site) {
            Some(package) => package.to_owned(),
            None if self.is_in_entry(site) => format!("line {}", site.line),
            None => format!("{}:{}", site.file, site.line),
        }
    }

    /// A place as a sentence's subject.
    pub(crate) fn subject(&self, site: Option<&Site>) -> String {
        match site {
            Some(site) if self.is_in_entry(site) => format!("Line {}", site.line),
            Some(site) => self.place(site),
            None => "It".to_owned(),
        }
    }

    fn is_in_entry(&self, site: &Site) -> bool {
        self.trace.files.first().is_some_and(|entry| entry.name == site.file)
    }

    /// An entry's label, numbered if others from the same place share it.
    pub(crate) fn label(&self, entry: &Entry<'t>) -> Cow<'t, str> {
        self.ordinal(entry)
            .map_or(entry.label.into(), |nth| format!("{} #{}", entry.label, number(nth)).into())
    }

    /// As `label`. A listener's step has its own label, and not its task's.
    pub(crate) fn step_label(&self, step: &'t Step) -> Cow<'t, str> {
        let entry = self.entry_of(step).filter(|entry| entry.label == &*step.label);
        entry.map_or((*step.label).into(), |entry| self.label(entry))
    }

    /// A quoted label, and where it comes from.
    pub(crate) fn placed(&self, label: &str, site: Option<&Site>) -> String {
        site.map_or_else(|| format!("`{label}`"), |site| format!("`{label}` ({})", self.place(site)))
    }

    /// An entry as a sentence names it.
    pub(crate) fn name(&self, entry: &Entry<'t>) -> String {
        self.placed(&self.label(entry), entry.site)
    }

    /// A step as a sentence names it.
    pub(crate) fn step_name(&self, step: &'t Step) -> String {
        if step.kind == StepKind::Script {
            return "the script itself".to_owned();
        }
        let place = step.nearest_site().map(|site| self.place(site));
        let notes: Vec<_> = place.into_iter().chain(step.detail.as_deref().map(String::from)).collect();
        let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(": ")) };
        format!("the {} `{}`{notes}", kind(step.queue()), self.step_label(step))
    }
}
