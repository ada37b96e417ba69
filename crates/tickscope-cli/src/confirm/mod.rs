//! `tickscope confirm`: one order, in tickscope and in a real Chromium.

mod text;

use std::io::Write;

use anyhow::{Context, Result};
use tickscope_real::App;
use tickscope_real::confirm::Prediction;

use crate::browser::BrowserOptions;
use crate::status::Status;
use crate::target::Target;
use crate::{diagnostics, terminal};

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// How often to run the browser before calling it a disagreement
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    tries: u16,

    /// With --test: make the runner wait for a debugger
    #[arg(long, requires = "test")]
    inspect: bool,

    #[command(flatten)]
    target: Target,

    #[command(flatten)]
    browser: BrowserOptions,
}

pub(crate) fn confirm(options: &Options) -> Result<Status> {
    if !options.target.test.test.is_empty() {
        return crate::test::confirm::confirm(&options.target, options.tries.into(), options.inspect);
    }
    if options.target.settings.host.is_node() {
        return crate::real_node::confirm(&options.target);
    }
    let job = options.target.job_unless_address()?;
    if let Some(app) = options.browser.app_to_replay(&options.target, job.as_ref())? {
        return replay(options, app);
    }
    let job = job.context("an address is always replayed")?;
    let app = options.browser.app(&options.target, Some(&job))?;
    let prediction = Prediction::of(&job, app, diagnostics::note)?;
    let browser = options.browser.start()?;
    let verdict = browser.confirm(&prediction, options.tries.into())?;
    let mut out = terminal::stdout();
    text::write(&mut out, browser.version(), &verdict, !job.scenario.world().costs.is_empty())?;
    out.flush()?;
    Ok(if verdict.differences.is_empty() { Status::Fine } else { Status::Failed })
}

/// An order that a search in the browser found has no prediction. It is taken again, and told as it went.
fn replay(options: &Options, app: App) -> Result<Status> {
    let (engine, schedule) = (options.browser.engine(app)?, options.target.settings.schedule.as_ref());
    let mut run = engine.replay(schedule, false)?;
    for _ in 1..options.tries {
        if !run.has_left_its_order {
            break;
        }
        run = engine.replay(schedule, false)?;
    }
    engine.notices().iter().for_each(|notice| diagnostics::note(notice));
    let mut out = terminal::stdout();
    text::write_replay(&mut out, engine.version(), &run)?;
    out.flush()?;
    Ok(if run.has_left_its_order { Status::Failed } else { Status::Fine })
}
