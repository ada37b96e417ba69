//! Each runner's command line.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use serde_json::{Map, Value};
use tickscope_real::node::{Amounts, Job, Preload};

use super::RealRunner;
use crate::project::Runner;
use crate::simulator::project::{absolute, existing};

fn option(name: &str, value: impl AsRef<Path>) -> OsString {
    let mut word = OsString::from(format!("--{name}="));
    word.push(value.as_ref());
    word
}

pub(super) fn escaped(text: &str) -> String {
    let backslash = |letter| "\\^$.*+?()[]{}|/".contains(letter).then_some('\\');
    text.chars().flat_map(|letter| backslash(letter).into_iter().chain([letter])).collect()
}

/// `-t` takes a part of a name or a regular expression. Most runners join a name's parts with a space, and we with ` > `.
pub(crate) fn name_pattern(text: &str) -> String {
    let either = |pattern: &str| pattern.replace(" > ", " (?:> )?");
    match regress::Regex::new(text) {
        Ok(_) => format!("{}|{}", either(&escaped(text)), either(text)),
        Err(_) => either(&escaped(text)),
    }
}

impl RealRunner<'_> {
    pub(super) fn job(&self, files: &[PathBuf], plan: Option<&BTreeMap<PathBuf, Amounts>>) -> Result<Job> {
        let own = |plan: &BTreeMap<_, Amounts>| {
            files.iter().filter_map(|file| Some((file.clone(), plan.get(file)?.clone()))).collect()
        };
        Ok(Job {
            package: self.project.package.clone(),
            files: files.to_vec(),
            include: self.include.to_vec(),
            setup_files: self
                .overrides
                .setup_file
                .iter()
                .map(|file| existing(file))
                .collect::<Result<_>>()?,
            aliases: self.overrides.alias.iter().map(|(name, to)| (name.clone(), absolute(to))).collect(),
            plan: plan.map(own),
            only_lists: false,
            pattern: self.pattern.clone(),
        })
    }

    pub(super) fn command(&self, job: &Job, preload: &Preload) -> Result<Command> {
        self.command_with(&[], job, preload)
    }

    /// `node_options` go before the runner's script.
    pub(super) fn command_with(
        &self,
        node_options: &[&str],
        job: &Job,
        preload: &Preload,
    ) -> Result<Command> {
        let mut command = self.project.node()?;
        command.args(node_options).args(match self.project.runner {
            Runner::Vitest => self.vitest(job, preload),
            Runner::Jest => self.jest(job, preload),
            Runner::Mocha => self.mocha(job, preload),
            Runner::Node => node_test(job, preload),
        });
        command.args(&self.loaded).args(job.files.iter().filter(|file| !self.loaded.contains(file)));
        Ok(command)
    }

    /// The runner's script, then the `test` script's options, then the configuration.
    pub(super) fn start(&self, script: &str, verb: &[&str]) -> Vec<OsString> {
        let mut words: Vec<OsString> = self.project.package.iter().map(|it| it.join(script).into()).collect();
        words.extend(verb.iter().map(Into::into).chain(self.project.arguments.iter().map(Into::into)));
        words.extend(self.project.config.iter().map(|file| option("config", file)));
        words
    }

    fn vitest(&self, job: &Job, preload: &Preload) -> Vec<OsString> {
        let mut words = self.start("vitest.mjs", &["run"]);
        words.extend(["--no-coverage.enabled", "--bail=0"].map(Into::into));
        words.push(option("reporter", preload.script(Preload::VITEST_REPORTER)));
        words.extend(job.pattern.iter().map(|pattern| option("testNamePattern", pattern)));
        words.extend(self.overrides.environment.iter().map(|name| option("environment", name)));
        words.extend(self.overrides.globals.then(|| "--globals=true".into()));
        words
    }

    /// What decides which files Jest has, and how it loads them. It ends with an option that takes no list.
    pub(super) fn jest_configured(&self, job: &Job) -> Vec<OsString> {
        let mut words = self.start("bin/jest.js", &[]);
        words.extend(job.include.iter().map(|glob| option("testMatch", format!("<rootDir>/{glob}"))));
        words.extend(job.setup_files.iter().map(|file| option("setupFilesAfterEnv", file)));
        words.extend(self.overrides.environment.iter().map(|name| option("env", name)));
        if !job.aliases.is_empty() {
            let mapped = |(name, to): &(String, String)| {
                (format!("^{}(/.*|)$", escaped(name)), Value::from(format!("{to}$1")))
            };
            let mapper = Value::Object(job.aliases.iter().map(mapped).collect::<Map<_, _>>());
            words.push(option("moduleNameMapper", mapper.to_string()));
        }
        words.push("--ci=true".into());
        words
    }

    fn jest(&self, job: &Job, preload: &Preload) -> Vec<OsString> {
        let hook = job.plan.iter().map(|_| option("require", preload.script("jest-hook.cjs")));
        let mut words: Vec<_> = hook.chain(self.jest_configured(job)).collect();
        words.push(option("reporters", preload.script("jest-reporter.cjs")));
        words.extend(job.pattern.iter().map(|pattern| option("testNamePattern", pattern)));
        words.extend(["--coverage=false", "--bail=0", "--runTestsByPath=true"].map(Into::into));
        words
    }

    /// Node adds the `.js` that Mocha's script has had since version 9.2.
    fn mocha(&self, job: &Job, preload: &Preload) -> Vec<OsString> {
        let mut words = self.start("bin/mocha", &[]);
        words.retain(|word| word != "--parallel" && word != "-p");
        // Ours load first, so that no compiler that the project requires gets to read them.
        let ours = ["mocha-reporter.cjs"].into_iter().chain(job.plan.iter().map(|_| "mocha-hooks.cjs"));
        words.splice(1..1, ours.map(|name| option("require", preload.script(name))));
        words.extend(job.setup_files.iter().map(|file| option("require", file)));
        words.extend(job.pattern.iter().map(|pattern| option("grep", format!("(?:{pattern})"))));
        words.extend(["--no-parallel", "--no-bail"].map(Into::into));
        words.push(option("reporter", preload.script("mocha-reporter.cjs")));
        words
    }
}

fn node_test(job: &Job, preload: &Preload) -> Vec<OsString> {
    let mut words: Vec<_> =
        job.plan.iter().map(|_| option("require", preload.script("node-hooks.cjs"))).collect();
    words.extend(job.setup_files.iter().map(|file| option("import", file)));
    words.extend(["--test".into(), option("test-reporter", preload.script("node-reporter.cjs"))]);
    words
}

#[cfg(test)]
mod tests {
    use super::name_pattern;

    #[test]
    fn a_filter_is_a_text_or_a_regular_expression() {
        let matches = |filter, name| regress::Regex::new(&name_pattern(filter)).unwrap().find(name).is_some();
        assert!(matches("cart > adds (one", "cart adds (one)") && matches("cart > adds", "cart > adds"));
        assert!(matches("1 + 1", "1 + 1") && matches("^a.c$", "abc") && !matches("^a.c$", "abcd"));
    }
}
