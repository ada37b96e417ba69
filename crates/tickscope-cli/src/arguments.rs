//! The command line.

use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use tickscope::{Program, Schedule};

use crate::job::{Job, Settings};

const EXAMPLES: &str = "\
Examples:
  tickscope quiz.js                       Print what Chromium prints
  tickscope --host node -e 'setImmediate(() => console.log(1))'
  tickscope explain quiz.js --why end     Tell what led to a line
  tickscope explore search.js             Find an order that breaks it
  tickscope view quiz.js -o quiz.html     Step through it in a browser
  tickscope check README.md docs/         Hold stated outputs against the truth

Exit status: 0 fine, 1 the program failed or a fault was found, 2 could not start, 3 a limit stopped it,
130 interrupted";

/// Runs JavaScript in virtual time, and tells in what order things happen, why, and what other orders are legal
#[derive(Debug, Parser)]
#[command(name = "tickscope", version, after_help = EXAMPLES, max_term_width = 110)]
#[command(
    arg_required_else_help = true,
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true
)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,

    #[command(flatten)]
    pub(crate) run: Target,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Print the program's console output in the order it happens (the default)
    Run(Target),
    /// Tell the run step by step: what ran when, what queued it, and what had to wait
    Explain(crate::explain::Options),
    /// Write the run as one HTML page that steps through it
    View(crate::view::Options),
    /// Print what is wrong with programs: unhandled rejections, starved frames, serial awaits and the like
    Lint(crate::lint::Options),
    /// Try every legal order, and show each distinct outcome with a schedule that replays it
    Explore(crate::explore::Options),
    /// Show what Chromium, Firefox and Node print, side by side
    Compare(crate::compare::Options),
    /// Hold the outputs that Markdown and script files state against what really happens
    Check(crate::check::Options),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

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
}

impl Target {
    /// What to type to run this program in the order of `schedule`.
    pub(crate) fn command_line(&self, command: &str, schedule: &Schedule) -> String {
        let mut words = vec!["tickscope".to_owned(), command.to_owned()];
        words.extend(self.file.iter().map(|file| file.display().to_string()));
        words.extend(self.code.iter().flat_map(|code| ["-e".to_owned(), code.clone()]));
        words.extend(self.settings.as_options());
        let mut line = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_else(|_| words.join(" "));
        if !schedule.is_default() {
            line += &format!(" --schedule {schedule}");
        }
        match shlex::try_join(self.settings.arguments.iter().map(String::as_str)) {
            Ok(arguments) if !arguments.is_empty() => format!("{line} -- {arguments}"),
            _ => line,
        }
    }

    pub(crate) fn job(&self) -> Result<Job> {
        match &self.file {
            Some(file) => self.settings.job_for_file(file),
            None => self.settings.job_for_code(self.code.as_deref().unwrap_or_default()),
        }
    }
}

pub(crate) fn read_stdin() -> Result<Program> {
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).context("cannot read stdin")?;
    Ok(Program::from_bytes("<stdin>", &bytes)?.in_folder(".")?)
}
