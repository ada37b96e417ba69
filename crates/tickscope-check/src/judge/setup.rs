//! Gives an example what it takes for granted: definitions from the examples before it, or Node.

use std::path::Path;

use anyhow::{Result, bail};
use tickscope::trace::Effect;
use tickscope::{Error, ErrorKind, Format, Host, Program};
use tickscope_process::{Job, Run, Settings};

use crate::find::{Definition, Example};

const MOST_BORROWED: usize = 8;
const NAMES_OF_NODE: [&str; 7] =
    ["process", "setImmediate", "require", "Buffer", "__dirname", "__filename", "global"];

/// An example, and what is around it.
#[derive(Clone, Copy)]
pub struct Subject<'e, 'a> {
    pub path: &'e Path,
    /// Whether the example is the whole file.
    pub is_script: bool,
    pub example: &'e Example<'a>,
    pub earlier: &'e [Example<'a>],
}

#[derive(Clone)]
pub(super) struct Setup<'e, 'a> {
    pub(super) subject: Subject<'e, 'a>,
    pub(super) settings: Settings,
    /// The host that the file named or the code needs.
    pub(super) host: Option<Host>,
    pub(super) borrowed: Vec<Definition<'a>>,
    pub(super) is_strict: bool,
}

impl<'e, 'a> Setup<'e, 'a> {
    pub(super) fn new(subject: Subject<'e, 'a>, settings: Settings, host: Option<Host>) -> Self {
        Self { subject, settings, host, borrowed: Vec::new(), is_strict: false }
    }

    /// Runs the default order, again with each thing that the example turns out to lack.
    pub(super) fn settle(&mut self) -> Result<Run> {
        loop {
            let run = self.run();
            let undefined = run.as_ref().ok().and_then(undefined_name).filter(|_| !self.expects_an_error());
            let needs_node =
                undefined.is_some_and(|name| NAMES_OF_NODE.contains(&name)) || self.imports_from_node();
            let definition = undefined.and_then(|name| self.definition_of(name));
            if needs_node && self.host.is_none() && self.settings.host == Host::default() {
                self.host = Some(Host::Node);
            } else if let Some(definition) = definition.filter(|_| self.borrowed.len() < MOST_BORROWED) {
                self.borrowed.push(definition);
            } else {
                return run;
            }
        }
    }

    pub(super) fn run(&self) -> Result<Run> {
        Run::new(&self.job()?)
    }

    pub(super) fn job(&self) -> Result<Job> {
        let Subject { path, example, is_script, .. } = self.subject;
        if let Some(mistake) = &example.mistake {
            bail!("{mistake}");
        }
        let settings = Settings { host: self.host.unwrap_or(self.settings.host), ..self.settings.clone() };
        if is_script {
            return settings.job_for_file(path);
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let directive = if self.is_strict { "'use strict';" } else { "" };
        // The extension gives the language.
        let name = format!("{}.{}", path.display(), example.extension);
        let program = Program::new(name, format!("{directive}{}", example.code.source(&self.borrowed)));
        let program = if example.extension == "html" { program.with_format(Format::Page) } else { program };
        settings.with_scenario_beside(path).job(program.in_folder(folder)?)
    }

    /// Other ways to run it that its author may have had in mind, each with its name.
    pub(super) fn variants(&self) -> Vec<(&'static str, Self)> {
        let Subject { example, is_script, .. } = self.subject;
        if is_script || example.extension != "js" {
            return Vec::new();
        }
        let mut variants = vec![("in strict mode", Self { is_strict: true, ..self.clone() })];
        if self.host.is_none() && self.settings.host == Host::default() && example.code.mentions(&["this"]) {
            variants.push(("on Node", Self { host: Some(Host::Node), ..self.clone() }));
        }
        variants
    }

    /// Whether it goes on from an earlier example, or fails on purpose, so that it is no fault if it can't run alone.
    pub(super) fn is_a_fragment(&self, error: &Error) -> bool {
        let is_from_earlier =
            |name| self.subject.earlier.iter().any(|earlier| earlier.code.mentions(&[name]));
        self.subject.example.is_guessed
            || !self.borrowed.is_empty()
            || self.expects_an_error()
            || name_in(&error.message).is_some_and(is_from_earlier)
    }

    fn definition_of(&self, name: &str) -> Option<Definition<'a>> {
        let Subject { example, earlier, .. } = self.subject;
        let is_script = |example: &&Example| example.extension != "html";
        let mut lenders = earlier.iter().rev().filter(is_script).filter(|_| is_script(&example));
        lenders.find_map(|lender| lender.code.definition_of(name))
    }

    fn imports_from_node(&self) -> bool {
        let code = &self.subject.example.code;
        code.mentions(&["import"]) && code.vocabulary().contains("node")
    }

    /// An example about scope may use an undefined name on purpose.
    fn expects_an_error(&self) -> bool {
        let mut rows = self.subject.example.claims.iter().flat_map(|claim| &claim.rows);
        rows.any(|row| ["ReferenceError", "not defined", "报错"].iter().any(|words| row.text.contains(words)))
    }

    /// Takes the extension that gave a fence its language off the places in an error.
    pub(super) fn placed(&self, mut error: Error) -> Error {
        let name = self.subject.path.display().to_string();
        let frames = error.stack.iter_mut().map(|frame| &mut frame.site);
        for site in error.labels.iter_mut().map(|label| &mut label.site).chain(frames) {
            if site.file.rsplit_once('.').is_some_and(|(stem, _)| stem == name) {
                site.file = name.as_str().into();
            }
        }
        error
    }
}

/// The name in the engine's `ReferenceError: x is not defined`.
fn name_in(text: &str) -> Option<&str> {
    text.split_once(" is not defined")?.0.rsplit(' ').next()
}

fn printed_texts(run: &Run) -> impl Iterator<Item = &str> {
    run.trace.steps.iter().flat_map(|step| &step.actions).filter_map(|action| match &action.effect {
        Effect::Print { text, .. } => Some(text.as_str()),
        _ => None,
    })
}

fn undefined_name(run: &Run) -> Option<&str> {
    run.failures.iter().map(|error| error.message.as_str()).chain(printed_texts(run)).find_map(name_in)
}

/// Something that the example lacks, such as a helper, an API or a server. Without it, a run proves nothing.
pub(super) fn what_is_missing(run: &Run) -> Option<Error> {
    // What the platform throws in place of an API that it doesn't have names tickscope.
    let is_a_lack = |text: &str| name_in(text).is_some() || text.contains("tickscope");
    let thrown = run.failures.iter().find(|error| is_a_lack(&error.message));
    // A notice tells of something that was left out, unless it is about the file itself.
    let is_about_the_run =
        |notice: &&str| run.trace.files.iter().all(|file| !notice.starts_with(&*file.name));
    let notice = run.notices.iter().map(String::as_str).find(is_about_the_run);
    let told = printed_texts(run).find(|text| is_a_lack(text)).or(notice);
    thrown.cloned().or_else(|| told.map(|text| Error::new(ErrorKind::Load, text)))
}
