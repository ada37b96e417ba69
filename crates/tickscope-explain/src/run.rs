//! A trace as its explanations read it.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Deref;

use tickscope::trace::{Act, Entry, Index, Role, Site, Step, Trace};
use tickscope::{Language, TaskSource};

use crate::interleaving::{self, Slice};

#[derive(Debug)]
pub(crate) struct Run<'t> {
    index: Index<'t>,
    pub(crate) language: Language,
    pub(crate) script: Option<Script<'t>>,
    pub(crate) slices: Vec<Slice<'t>>,
    /// For the entries that share their label and place with another: which of those each is, from 1.
    ordinals: HashMap<usize, usize>,
}

/// A script that the playground has put at the end of the page. The reader wrote it apart, so it has its own lines.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Script<'t> {
    pub(crate) name: &'t str,
    pub(crate) tag_line: u32,
}

impl<'t> Deref for Run<'t> {
    type Target = Index<'t>;

    fn deref(&self) -> &Index<'t> {
        &self.index
    }
}

impl<'t> Run<'t> {
    pub(crate) fn new(trace: &'t Trace) -> Self {
        let index = Index::new(trace);
        let mut alike = HashMap::<_, Vec<usize>>::new();
        // What the engine does between a program's callbacks is not worth telling apart.
        let is_programs = |entry: &&Entry| entry.role.is_none_or(Role::runs_the_program);
        for entry in index.entries().filter(is_programs).filter(|entry| entry.site.is_some()) {
            alike.entry((entry.label, entry.site)).or_default().push(entry.number);
        }
        let shared = alike.into_values().filter(|numbers| numbers.len() > 1);
        let ordinals = shared.flat_map(|numbers| numbers.into_iter().zip(1..)).collect();
        Self {
            index,
            language: Language::default(),
            script: None,
            slices: interleaving::slices(trace),
            ordinals,
        }
    }

    pub(crate) fn in_language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// For what is written to be shared.
    pub(crate) fn with_redacted<T>(&self, write: impl FnOnce(&Run) -> T) -> T {
        match self.trace.redacted() {
            Cow::Borrowed(_) => write(self),
            Cow::Owned(trace) => {
                write(&Run { script: self.script, ..Run::new(&trace).in_language(self.language) })
            }
        }
    }

    pub(crate) fn acts_in(&self, slice: &Slice<'t>) -> impl Iterator<Item = Act<'t>> + use<'t> {
        self.acts_of(slice.step).take(slice.actions.end).skip(slice.actions.start)
    }

    /// Everything that any agent did, by time.
    pub(crate) fn interleaved_acts(&self) -> impl Iterator<Item = Act<'t>> {
        self.slices.iter().flat_map(|slice| self.acts_in(slice))
    }

    pub(crate) fn ordinal(&self, entry: &Entry) -> Option<usize> {
        self.ordinals.get(&entry.number).copied()
    }

    pub(crate) fn starts_turn(&self, step: &Step) -> bool {
        self.before(step).is_none_or(|before| before.turn != step.turn)
    }

    /// The click or key press that `step` is a listener of.
    pub(crate) fn input_of(&self, step: &'t Step) -> Option<&Entry<'t>> {
        let is_input = step.queue().is(TaskSource::UserInteraction);
        self.entry_of(self.start_of_turn(step)).filter(|_| is_input)
    }

    /// The earlier step that queued this one, or else the one that added it as a listener.
    pub(crate) fn cause(&self, step: &Step) -> Option<&'t Step> {
        self.trace.steps.get(step.queued_by.or(step.added_by).filter(|cause| *cause < step.id)?)
    }

    /// `step`, its cause, and so on back to the script.
    pub(crate) fn chain(&self, step: &'t Step) -> Vec<&'t Step> {
        std::iter::successors(Some(step), |step| self.cause(step)).collect()
    }

    pub(crate) fn is_in_entry(&self, site: &Site) -> bool {
        self.trace.files.first().is_some_and(|entry| entry.name == site.file)
    }

    /// The line of the playground's [`Script`] that `site` is on. Its tag counts as the first.
    pub(crate) fn line_in_script(&self, site: &Site) -> Option<u32> {
        let script = self.script.filter(|_| self.is_in_entry(site))?;
        Some(site.line.checked_sub(script.tag_line)?.max(1))
    }

    /// The line of source that `site` is on.
    pub(crate) fn source_line(&self, site: &Site) -> Option<&'t str> {
        let file = self.trace.files.iter().find(|file| file.name == site.file)?;
        file.text.lines().nth((site.line as usize).checked_sub(1)?)
    }
}

/// The package that a site is in: `p-limit`, or `@vue/shared`.
pub(crate) fn package_of(site: &Site) -> Option<&str> {
    const SEPARATORS: [char; 2] = ['/', '\\'];
    if !site.in_package() {
        return None;
    }
    let path = site.file.rsplit("node_modules").next()?.trim_start_matches(SEPARATORS);
    let name_end = path.match_indices(SEPARATORS).nth(usize::from(path.starts_with('@')));
    Some(name_end.map_or(path, |(end, _)| &path[..end]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_the_innermost_package() {
        let package = |file: &str| package_of(&Site::new(file, 1, 1)).map(str::to_owned);
        assert_eq!(package("node_modules/a/node_modules/@vue/shared/x.js").as_deref(), Some("@vue/shared"));
        assert_eq!(package(r"..\node_modules\p-limit\index.js").as_deref(), Some("p-limit"));
        assert_eq!(package("my_node_modules/a.js"), None);
    }
}
