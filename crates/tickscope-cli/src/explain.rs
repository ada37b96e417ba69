//! `tickscope explain`: a run step by step, with its causes.

use std::io::Write;

use anyhow::Result;
use tickscope::Language;
use tickscope_process::Run;

use crate::status::Status;
use crate::target::Target;
use crate::terminal;

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// How to write the run
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: Format,

    /// Show only the causes behind TEXT, printed or put on the page; or what it still waits for
    #[arg(long, value_name = "TEXT", conflicts_with = "format", allow_hyphen_values = true)]
    pub(crate) why: Option<String>,

    /// With --why: show where its causes part from those of this TEXT
    #[arg(long, value_name = "TEXT", requires = "why", allow_hyphen_values = true)]
    before: Option<String>,

    /// Show every step, without folding repeats or packages
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    target: Target,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// For reading
    #[default]
    Text,
    /// The whole trace, for programs
    Json,
    /// Chrome trace events, for Perfetto and DevTools
    Perfetto,
}

pub(crate) fn explain(options: &Options) -> Result<Status> {
    let mut job = options.target.job()?;
    if options.format != Format::Text {
        job.settings.language = Language::English;
    }
    let run = Run::with_findings(&job)?;
    let written = write(&run, options, terminal::stdout());
    let status = crate::diagnostics::report_run(&run);
    // The process is about to end, which is quicker than freeing a long trace.
    std::mem::forget(run);
    written.map(|()| status)
}

fn write(run: &Run, options: &Options, mut out: impl Write) -> Result<()> {
    let explanation = || run.explanation().unfolded(options.all).coloured(true);
    match (options.format, &options.why) {
        (Format::Text, None) => explanation().write_text(&mut out)?,
        (Format::Text, Some(wanted)) => match &options.before {
            Some(later) => explanation().write_why_before(wanted, later, &mut out)?,
            None => explanation().write_why(wanted, &mut out)?,
        },
        (Format::Perfetto, _) => explanation().write_perfetto(&mut out)?,
        (Format::Json, _) => terminal::print_json(&run.trace)?,
    }
    Ok(out.flush()?)
}
