//! The `tickscope` command. Programs run in a worker process, and everything that is printed is printed here.

mod arguments;
mod browser;
mod check;
mod compare;
mod confirm;
mod diagnostics;
mod diff;
mod explain;
mod explore;
mod lint;
mod observe;
mod play;
mod real_node;
mod run;
mod status;
mod target;
mod terminal;
mod test;
mod view;
mod words;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches};
use tickscope_process::interrupt;

use arguments::{Arguments, Command};
use status::Status;
use words::MESSAGES;

fn main() -> ExitCode {
    tickscope_process::serve_if_worker();
    #[cfg(unix)]
    if std::env::args_os().nth(1).is_some_and(|first| std::path::Path::new(&first).is_file()) {
        // SAFETY: no thread has been started yet.
        unsafe { tickscope_process::Worker::fork_early() };
    }
    let matches = Arguments::command().get_matches();
    words::choose_language(&matches);
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let status = dispatch(arguments.command.unwrap_or(Command::Run(arguments.run)));
    let status = status.unwrap_or_else(|error| diagnostics::give_up(&error));
    interrupt::exit_status().map_or(status.into(), ExitCode::from)
}

fn dispatch(command: Command) -> Result<Status> {
    interrupt::listen()?;
    match command {
        Command::Run(target) => run::run(&target.job()?),
        Command::Explain(options) => explain::explain(&options),
        Command::View(options) => view::view(&options),
        Command::Play(options) => play::play(&options),
        Command::Lint(options) => lint::lint(&options),
        Command::Explore(options) => explore::explore(&options),
        Command::Merge(options) => explore::merge::merge(&options),
        Command::Confirm(options) => confirm::confirm(&options),
        Command::Observe(options) => observe::observe(&options),
        Command::Compare(options) => compare::compare(&options),
        Command::Check(options) => check::check(&options),
        Command::Test(options) => test::test(&options),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "tickscope", &mut script);
            terminal::raw_stdout().write_all(&script)?;
            Ok(Status::Fine)
        }
    }
}
