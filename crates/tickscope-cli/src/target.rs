//! The arguments that commands share.

use std::path::PathBuf;

use anyhow::Result;
use tickscope::Schedule;
use tickscope_process::{Job, Settings, command_line};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum TextOrJson {
    /// For reading
    #[default]
    Text,
    /// For programs
    Json,
}

/// One program, and how to run it.
#[derive(Debug, clap::Args)]
pub(crate) struct Target {
    /// A .js, .mjs, .cjs, .ts, .jsx, .tsx or .html file, or - for stdin
    #[arg(required_unless_present = "code", value_hint = clap::ValueHint::FilePath)]
    pub(crate) file: Option<PathBuf>,

    /// Run CODE in place of a file
    #[arg(
        short = 'e',
        long = "eval",
        value_name = "CODE",
        conflicts_with = "file",
        allow_hyphen_values = true
    )]
    pub(crate) code: Option<String>,

    #[command(flatten)]
    pub(crate) settings: Settings,

    #[command(flatten)]
    pub(crate) test: tickscope_test::simulator::replay::Choice,
}

impl Target {
    /// What to type to run this program in the order of `schedule`.
    pub(crate) fn command_line(&self, command: &str, schedule: &Schedule) -> String {
        let mut words = vec!["tickscope".to_owned(), command.to_owned()];
        words.extend(self.file.iter().map(|file| file.display().to_string()));
        words.extend(self.code.iter().flat_map(|code| ["-e".to_owned(), code.clone()]));
        words.extend(self.test.as_options());
        words.extend(self.settings.as_options());
        let mut line = command_line(&words);
        if !schedule.is_default() || schedule.until().is_some() {
            line += &format!(" --schedule {schedule}");
        }
        if !self.settings.arguments.is_empty() {
            line += &format!(" -- {}", command_line(&self.settings.arguments));
        }
        line
    }

    /// A server's address, if that stands in place of a file.
    pub(crate) fn address(&self) -> Option<&str> {
        self.file.as_ref()?.to_str().filter(|it| it.starts_with("http://") || it.starts_with("https://"))
    }

    /// For a command that also takes an address, which has no job.
    pub(crate) fn job_unless_address(&self) -> Result<Option<Job>> {
        if self.address().is_some() { Ok(None) } else { self.job().map(Some) }
    }

    pub(crate) fn job(&self) -> Result<Job> {
        match &self.file {
            Some(file) => self
                .test
                .job(file, &self.settings, crate::diagnostics::note)?
                .map_or_else(|| self.settings.job_for_file(file), Ok),
            None => self.settings.job_for_code(self.code.as_deref().unwrap_or_default()),
        }
    }
}
