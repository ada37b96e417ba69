//! The options of the commands that run a page in Chromium.

use std::path::PathBuf;

use anyhow::Result;
use tickscope::{Error, ErrorKind, Host, Scenario, Schedule};
use tickscope_process::{Job, Settings, command_line};
use tickscope_real::search::BrowserEngine;
use tickscope_real::{App, BrowserSession};

use crate::target::Target;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "In a browser")]
pub(crate) struct BrowserOptions {
    /// The Chromium or Chrome to start [default: one on the PATH, or in the usual places]
    #[arg(long, value_name = "PROGRAM", value_hint = clap::ValueHint::CommandName)]
    browser: Option<PathBuf>,

    /// Pass the page's requests to this origin on to its real server
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<String>,

    /// A shell command that resets the back end before each order
    #[arg(long, value_name = "COMMAND")]
    reset: Option<String>,
}

impl BrowserOptions {
    /// Whether they ask for a real server, which the simulator doesn't reach.
    pub(crate) fn need_a_browser(&self, target: &Target) -> bool {
        target.address().is_some() || !self.allow_origin.is_empty() || self.reset.is_some()
    }

    pub(crate) fn start(&self) -> Result<BrowserSession> {
        BrowserSession::chromium(self.browser.as_deref())
    }

    /// `job` is the target's, unless that is an address.
    pub(crate) fn app(&self, target: &Target, job: Option<&Job>) -> Result<App> {
        let settings = &target.settings;
        check_settings(settings, job.is_some_and(|job| job.test.is_some()))?;
        let app = match job {
            Some(job) => App::of(job),
            None => {
                let scenario = settings.scenario.as_ref().map(Scenario::from_file).transpose()?;
                App::at(target.address().unwrap_or_default(), &scenario.unwrap_or_default())?
                    .with_settings(settings)
            }
        };
        Ok(self.allow_origin.iter().try_fold(app, |app, origin| app.allow_origin(origin))?)
    }

    /// The app, if the target's order is one that only a browser can take.
    pub(crate) fn app_to_replay(&self, target: &Target, job: Option<&Job>) -> Result<Option<App>> {
        let has_navigation = job.is_some_and(|job| job.scenario.world().navigation().is_some());
        let is_needed = self.need_a_browser(target) || has_navigation;
        if !is_needed && target.settings.schedule.is_none() {
            return Ok(None);
        }
        let app = match self.app(target, job) {
            Err(_) if !is_needed => return Ok(None),
            app => app?,
        };
        match &target.settings.schedule {
            Some(schedule) if app.has_made(schedule) => Ok(Some(app)),
            Some(_) if is_needed => Err(Error::from(tickscope::ScheduleError::OtherProgram).into()),
            _ => Ok(is_needed.then_some(app)),
        }
    }

    pub(crate) fn engine(&self, app: App) -> Result<BrowserEngine> {
        BrowserEngine::new(self.start()?, app, self.reset.clone())
    }

    /// What to type to take the order of a browser's `schedule` again. Even the default order needs its token.
    pub(crate) fn command_line(&self, command: &str, target: &Target, schedule: &Schedule) -> String {
        let browser = self.browser.iter().map(|path| ("--browser", path.display().to_string()));
        let origins = self.allow_origin.iter().map(|origin| ("--allow-origin", origin.clone()));
        let options = browser.chain(origins).chain(self.reset.iter().map(|line| ("--reset", line.clone())));
        let options = options.chain([("--schedule", schedule.to_string())]);
        let words: Vec<_> = options.flat_map(|(flag, value)| [flag.to_owned(), value]).collect();
        format!("{} {}", target.command_line(command, &Schedule::default()), command_line(&words))
    }
}

fn check_settings(settings: &Settings, is_a_test: bool) -> Result<(), Error> {
    let (option, why) = match settings {
        _ if is_a_test => ("--test", "a test runs in its runner, under `tickscope test`"),
        _ if settings.host != Host::Chromium => ("--host", "the browser is Chromium"),
        _ if settings.allow_net => {
            ("--allow-net", "--allow-origin names each server that the page may reach")
        }
        _ if !settings.priority.is_empty() => ("--priority", "a browser keeps to its own rule"),
        _ => return Ok(()),
    };
    Err(Error::new(ErrorKind::Settings, format!("a run in a browser can't take {option}: {why}")))
}
