//! The command line.

use clap::{Parser, Subcommand};

use crate::target::Target;

const EXAMPLES: &str = "\
Examples:
  tickscope quiz.js                       Print what Chromium prints
  tickscope --host node -e 'setImmediate(() => console.log(1))'
  tickscope explain quiz.js --why end     Tell what led to a line
  tickscope explore search.js             Find an order that breaks it
  tickscope view quiz.js -o quiz.html     Step through it in a browser
  tickscope check README.md docs/         Compare stated outputs with real ones

Exit status: 0 fine, 1 the program failed or a fault was found, 2 could not start, 3 a limit stopped it,
4 less coverage than --require asks for, 130 interrupted";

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
    /// Serve the playground on this machine: edit a program, guess its order, and step through it
    Play(crate::play::Options),
    /// Print what is wrong with programs: unhandled rejections, starved frames, serial awaits and the like
    Lint(crate::lint::Options),
    /// Search the legal orders, and show each distinct outcome with a schedule that replays it
    Explore(crate::explore::Options),
    /// Join the JSON reports of a sharded search into one verdict
    Merge(crate::explore::merge::Options),
    /// Run one order in a real Chromium, and say whether it prints and ends as tickscope said
    Confirm(crate::confirm::Options),
    /// Run programs in a real browser alone, for the tools that record fixtures
    #[command(hide = true)]
    Observe(crate::observe::Options),
    /// Show what Chromium, Firefox and Node print, side by side
    Compare(crate::compare::Options),
    /// Compare the outputs that Markdown and script files state with what really happens
    Check(crate::check::Options),
    /// Run a project's Vitest, Jest and node:test files, each test in many orders, and show the flaky ones
    Test(crate::test::Options),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}
