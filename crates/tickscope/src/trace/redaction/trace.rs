//! Redacts each field of a trace that the program's data can reach.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use super::{PrivateText, Redactor};
use crate::trace::{Effect, Frame, Site, SourceFile, Step, StepLabel, Trace};
use crate::{Error, Finding, Label, Stop};

impl Trace {
    /// The trace as it may be shared: without the text that came from a HAR file, a real server or the environment,
    /// unless the program printed it or the page showed it.
    pub fn redacted(&self) -> Cow<'_, Self> {
        if self.private.is_empty() {
            return Cow::Borrowed(self);
        }
        let (foreign, own): (Vec<_>, Vec<_>) = self.files.iter().partition(|file| self.is_foreign(file));
        let source = own.into_iter().flat_map(|file| [&*file.name, &*file.text]);
        let Some(words) = Redactor::new(&self.private, source.chain(self.steps.iter().flat_map(printed)))
        else {
            return Cow::Borrowed(self);
        };
        let fields = Fields { words, foreign: foreign.into_iter().map(|file| file.name.clone()).collect() };
        let mut trace = self.clone();
        trace.reveal();
        trace.steps.iter_mut().for_each(|step| fields.step(step));
        trace.stacks.iter_mut().flatten().for_each(|frame| fields.frame(frame));
        trace.files.iter_mut().for_each(|file| fields.file(file));
        trace.findings.iter_mut().for_each(|finding| fields.finding(finding));
        if let Some(Stop::Halted(error)) = &mut trace.stop {
            fields.error(error);
        }
        Cow::Owned(trace)
    }

    /// Has [`redacted`](Self::redacted) leave everything in, and so the JSON and the page too.
    pub fn reveal(&mut self) {
        self.private = PrivateText::default();
    }

    fn is_foreign(&self, file: &SourceFile) -> bool {
        file.name != self.files[0].name && self.private.is_foreign(&file.name, &file.text)
    }
}

/// What the program itself printed, and not the messages of its failures.
fn printed(step: &Step) -> impl Iterator<Item = &str> {
    step.actions.iter().enumerate().filter_map(|(index, action)| match &action.effect {
        Effect::Print { text, .. }
            if !step.actions.get(index + 1).is_some_and(|next| is_failure(&next.effect)) =>
        {
            Some(&**text)
        }
        _ => None,
    })
}

fn is_failure(effect: &Effect) -> bool {
    matches!(effect, Effect::Fail { .. })
}

struct Fields {
    words: Redactor,
    foreign: HashSet<Arc<str>>,
}

impl Fields {
    fn step(&self, step: &mut Step) {
        if let StepLabel::Text(text) = &mut step.label {
            *text = self.words.label(text).into();
        }
        step.agent = step.agent.as_deref().map(|agent| self.words.label(agent).into());
        step.site.iter_mut().chain(&mut step.user_site).for_each(|site| self.site(site));
        step.actions.iter_mut().for_each(|action| self.effect(&mut action.effect));
    }

    /// No `_` arm, so that a new effect has to be thought about.
    fn effect(&self, effect: &mut Effect) {
        let words = &self.words;
        match effect {
            Effect::Print { text, .. } => *text = words.message(text),
            Effect::Queue { label, .. } => *label = label.as_deref().map(|label| words.label(label).into()),
            Effect::Change { target, property, from, to, text, .. } => {
                (*target, *property) = (self.selector(target), words.label(property));
                [from, to, text].into_iter().flatten().for_each(|value| *value = words.value(value));
            }
            Effect::Unhandled { reason, thrown_at, .. } => {
                *reason = self.preview(reason);
                thrown_at.iter_mut().for_each(|site| self.site(site));
            }
            Effect::Promise { function, .. } => *function = words.message(function).into(),
            Effect::Settle { value, .. } => *value = self.preview(value),
            Effect::Fail { error } => self.error(error),
            Effect::Notice { text } => *text = words.label(text),
            Effect::LateUse { began_at } => began_at.iter_mut().for_each(|site| self.site(site)),
            Effect::Cancel { .. }
            | Effect::Subscribe { .. }
            | Effect::Reject { .. }
            | Effect::Handle { .. }
            | Effect::Exit { .. } => {}
        }
    }

    /// An error or a class begins with its name. Anything else is data.
    fn preview(&self, text: &str) -> String {
        if text.starts_with(char::is_uppercase) { self.words.message(text) } else { self.words.value(text) }
    }

    fn selector(&self, text: &str) -> String {
        let (tag, rest) = text.split_at(text.find(['#', '.']).unwrap_or(text.len()));
        tag.to_owned() + &self.words.value(rest)
    }

    fn site(&self, site: &mut Site) {
        if self.foreign.contains(&site.file) {
            site.file = self.words.label(&site.file).into();
        }
    }

    fn frame(&self, frame: &mut Frame) {
        if !frame.site.in_package() {
            frame.function = self.words.message(&frame.function).into();
        }
        self.site(&mut frame.site);
    }

    fn file(&self, file: &mut SourceFile) {
        if self.foreign.contains(&file.name) {
            (file.name, file.text) =
                (self.words.label(&file.name).into(), self.words.value(&file.text).into());
        }
    }

    fn label(&self, label: &mut Label) {
        if self.foreign.contains(&label.site.file) {
            label.source_line = self.words.value(&label.source_line);
        }
        self.site(&mut label.site);
    }

    fn error(&self, error: &mut Error) {
        self.words.error(error);
        error.labels.iter_mut().for_each(|label| self.label(label));
        error.stack.iter_mut().for_each(|frame| self.frame(frame));
    }

    /// A finding quotes the program's values between backticks, and they may have backticks of their own.
    fn finding(&self, finding: &mut Finding) {
        let text = &finding.message;
        let (start, end) = text.find('`').zip(text.rfind('`')).unwrap_or_default();
        let words = &self.words;
        finding.message =
            words.label(&text[..start]) + &words.message(&text[start..end]) + &words.label(&text[end..]);
        self.site(&mut finding.site);
        finding.related.iter_mut().for_each(|label| self.label(label));
    }
}
