//! Keeps text from a HAR file, a real server or the environment out of a report that gets shared.
//!
//! Runs are compared with all their text. Each notes which of its words are private, and those go at the very end.

use serde_json::Value;

use super::{Observation, Outcome, Report};
use crate::Runtime;
use crate::platform::bindings;
use crate::trace::{PrivateWords, Redactor};

impl Runtime {
    /// At the end of a traced run: what the page shows and what the scenario says are no secrets.
    pub(in crate::runtime) fn mark_public_text(&mut self) {
        if self.agent.run.output.reporter.has_private_text() {
            let ending = self.ending().1.unwrap_or_default();
            let (reporter, scenario) = (&self.agent.run.output.reporter, &self.agent.run.settings.scenario);
            [&ending.text, &ending.title, &scenario.text].into_iter().for_each(|it| reporter.mark_shown(it));
        }
    }

    pub(super) fn find_private_words(&self, seen: &mut Observation) {
        let run = &self.agent.run;
        if !run.output.reporter.has_private_text() {
            return;
        }
        let (files, url) = (run.sources.own_files(), bindings::page_url(&self.agent));
        let source = files.iter().filter(|file| !run.output.reporter.is_foreign(&file.name, &file.text));
        let source = source.flat_map(|file| [&*file.name, &*file.text]);
        let public = source.chain([&*run.settings.scenario.text, url.as_str()]).chain(seen.shown());
        if let Some(redactor) = run.output.reporter.redactor(public) {
            seen.find_private_words(&redactor);
        }
    }
}

impl Observation {
    /// What the run printed on stdout, and what its page shows. It is public, as the source is.
    #[doc(hidden)]
    pub fn shown(&self) -> impl Iterator<Item = &str> {
        self.ending.iter().flat_map(|ending| [&*ending.text, &*ending.title]).chain([&*self.output])
    }

    /// Notes the words that [`Report::redacted`] must leave out. An engine calls it once all else is filled in.
    #[doc(hidden)]
    pub fn find_private_words(&mut self, redactor: &Redactor) {
        let mut private = PrivateWords::default();
        let mut ending = serde_json::json!(self.ending);
        rewrite_fields(&mut ending, &mut |text| private.note(text, redactor.value(text)));
        for (_, racer) in &self.tasks {
            private.note(&racer.label, redactor.label(&racer.label));
            racer.code.iter().for_each(|code| _ = private.note(code, redactor.message(code)));
        }
        if let Some(error) = &self.failure {
            let labels = error.labels.iter().map(|label| &label.text);
            let functions = error.stack.iter().map(|frame| &*frame.function);
            for text in labels.chain([&error.message]).chain(&error.help).map(String::as_str).chain(functions)
            {
                private.note(text, redactor.message(text));
            }
            private.note(&self.error_output, redactor.message(&self.error_output));
        }
        self.private = private;
    }
}

impl Report {
    /// The report as it may be shared: without the text that came from a HAR file, a real server or the environment,
    /// unless the program printed it or the page shows it.
    #[must_use]
    pub fn redacted(&self) -> Self {
        let mut report = self.clone();
        report.outcomes.iter_mut().for_each(Outcome::redact);
        let hides_an_ending = report.outcomes.iter().zip(&self.outcomes).any(|(a, b)| a.ending != b.ending);
        if self.shard.is_some() && hides_an_ending {
            report
                .assumes
                .push("endings that differ only in redacted text are the same (--reveal)".to_owned());
        }
        report
    }
}

impl Outcome {
    fn redact(&mut self) {
        if let Some(race) = &mut self.race {
            for racer in [&mut race.first, &mut race.second] {
                racer.label = race.private.hide(&racer.label);
                racer.code.iter_mut().for_each(|code| *code = race.private.hide(code));
            }
        }
        let private = std::mem::take(&mut self.private);
        let mut ending = serde_json::json!(self.ending);
        rewrite_fields(&mut ending, &mut |text| private.hide(text));
        self.ending = serde_json::from_value(ending).expect("only its strings have changed");
        self.error_lines.iter_mut().for_each(|line| *line = private.hide(line));
        if let Some(error) = &mut self.failure {
            let labels = error.labels.iter_mut().flat_map(|it| [&mut it.text, &mut it.source_line]);
            labels.chain([&mut error.message]).chain(&mut error.help).for_each(|it| *it = private.hide(it));
            error.stack.iter_mut().for_each(|frame| frame.function = private.hide(&frame.function).into());
        }
    }
}

/// Every string in the fields of an ending, and the keys of its maps, so that a new field can't be forgotten.
fn rewrite_fields(ending: &mut Value, rewrite: &mut dyn FnMut(&str) -> String) {
    fn visit(value: &mut Value, rewrite: &mut dyn FnMut(&str) -> String) {
        match value {
            Value::String(text) => *text = rewrite(text),
            Value::Array(items) => items.iter_mut().for_each(|item| visit(item, rewrite)),
            Value::Object(map) => {
                map.values_mut().for_each(|item| visit(item, rewrite));
                *map = std::mem::take(map).into_iter().map(|(key, item)| (rewrite(&key), item)).collect();
            }
            _ => {}
        }
    }
    ending.as_object_mut().into_iter().flatten().for_each(|(_, field)| visit(field, rewrite));
}
