//! The `tickscope` command. Programs run in a worker process, and everything that is printed is printed here.

mod arguments;
mod check;
mod compare;
mod confirm;
mod diagnostics;
mod diff;
mod explain;
mod explore;
mod interrupt;
mod job;
mod lint;
mod observe;
mod play;
mod run;
mod stage;
mod status;
mod supervisor;
mod target;
mod terminal;
mod test;
mod view;
mod worker;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use arguments::{Arguments, Command};
use status::Status;

fn main() -> ExitCode {
    match std::env::args_os().nth(1) {
        Some(first) if first == worker::FLAG => worker::serve(),
        Some(first) if first == test::worker::FLAG => test::worker::serve(),
        Some(first) if std::path::Path::new(&first).is_file() => supervisor::spawn_early(),
        _ => {}
    }
    let arguments = Arguments::parse();
    let status = dispatch(arguments.command.unwrap_or(Command::Run(arguments.run)));
    let status = status.unwrap_or_else(|error| diagnostics::give_up(&error));
    if interrupt::happened() { ExitCode::from(interrupt::STATUS) } else { status.into() }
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
