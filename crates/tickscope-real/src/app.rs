//! What a browser is to run.

use std::collections::HashMap;
use std::time::Duration;

use tickscope::scenario::DelayRange;
use tickscope::{Error, ErrorKind, Program, Scenario, Schedule};
use tickscope_process::Job;
use url::{Origin, Url};

use crate::site::{Files, upstream};

/// The simulator's clock starts on 1 January 2025.
const SIMULATOR_EPOCH: Duration = Duration::from_secs(1_735_689_600);

/// A program or a running server, with its scenario.
#[derive(Clone)]
#[must_use]
pub struct App {
    pub(crate) start: Url,
    /// None if a real server has them.
    pub(crate) files: Option<Files>,
    pub(crate) scenario: Scenario,
    pub(crate) settings: Settings,
    /// The real servers that the page may reach.
    passed_on: Vec<Origin>,
}

/// The options of a run that a browser can follow.
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub(crate) latency: Option<DelayRange>,
    /// Counted from the page's load.
    pub(crate) until: Option<Duration>,
    /// How long the page may take to load, or keep the browser busy.
    pub(crate) timeout: Duration,
    pub(crate) seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { latency: None, until: None, timeout: Duration::from_secs(30), seed: 0 }
    }
}

impl App {
    /// The page gets the files under the program's root, and the scenario's replies.
    pub fn new(program: &Program, scenario: &Scenario) -> Self {
        Self::compiled(program, scenario, HashMap::new())
    }

    /// As [`new`](Self::new), with JavaScript in place of files that a browser can't run, by paths from the program.
    pub fn compiled(program: &Program, scenario: &Scenario, scripts: HashMap<String, String>) -> Self {
        Self {
            start: scenario.world().start_url(program.url()),
            files: Some(Files::new(program, scripts)),
            scenario: scenario.clone(),
            settings: Settings::default(),
            passed_on: Vec::new(),
        }
    }

    /// A page on a server of this machine, which gets the requests that no route matches.
    pub fn at(address: &str, scenario: &Scenario) -> Result<Self, Error> {
        let refuse = |why: String| Error::new(ErrorKind::Settings, format!("cannot open {address}: {why}"));
        let url = Url::parse(address).map_err(|fault| refuse(fault.to_string()))?;
        if url.scheme() != "http" || !upstream::is_loopback(&url) {
            return Err(refuse("only an http: server on this machine can be searched".to_owned())
                .with_help("start the app's dev server, and name it as in http://localhost:5173"));
        }
        upstream::connect(&url)
            .map_err(|fault| refuse(fault.to_string()).with_help("start the app's dev server first"))?;
        Ok(Self {
            passed_on: vec![url.origin()],
            start: scenario.world().start_url(url),
            files: None,
            scenario: scenario.clone(),
            settings: Settings::default(),
        })
    }

    /// A job's program and scenario, with its settings.
    pub fn of(job: &Job) -> Self {
        Self::new(&job.program, &job.scenario).with_settings(&job.settings)
    }

    /// Takes those of a run's options that a browser can follow.
    pub fn with_settings(self, settings: &tickscope_process::Settings) -> Self {
        let tickscope_process::Settings { latency, until, seed, .. } = *settings;
        Self { settings: Settings { latency, until, timeout: settings.timeout(), seed }, ..self }
    }

    /// Passes the requests for this origin on to its real server, unless a route matches.
    pub fn allow_origin(mut self, origin: &str) -> Result<Self, Error> {
        let url = Url::parse(origin).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or_else(|| {
            Error::new(ErrorKind::Settings, format!("`{origin}` is not an origin"))
                .with_help("write it as in http://localhost:8080 or https://api.example.com")
        })?;
        self.passed_on.push(url.origin());
        Ok(self)
    }

    /// Whether a search in the browser made this token for this app.
    pub fn has_made(&self, schedule: &Schedule) -> bool {
        schedule.is_for(self.digest())
    }

    /// FNV-1a of what decides a run, apart from a server's port. Stored tokens hold it, so it must never change.
    pub(crate) fn digest(&self) -> u32 {
        let Settings { latency, seed, .. } = self.settings;
        let program = self.files.as_ref().map_or("", |files| files.program.text());
        let latency = latency.map(|range| range.to_string()).unwrap_or_default();
        let text =
            format!("real {} {program} {} {latency} {seed}", self.start.path(), self.scenario.content());
        text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    }

    /// Whether the page reaches any real server.
    pub(crate) fn is_live(&self) -> bool {
        !self.passed_on.is_empty()
    }

    pub(crate) fn passes_on(&self, url: &Url) -> bool {
        self.passed_on.contains(&url.origin())
    }

    pub(crate) fn secure_origins(&self) -> Vec<String> {
        let origins = self.passed_on.iter().map(Origin::ascii_serialization);
        origins.filter(|origin| origin.starts_with("https:")).collect()
    }

    /// Whether the scenario gives the page another address than its own.
    pub(crate) fn starts_elsewhere(&self) -> bool {
        self.files.as_ref().is_some_and(|files| files.program.url().path() != self.start.path())
    }

    /// When the page's clock starts, unless it is the real one: a real server would refuse tokens of another year.
    pub(crate) fn date(&self) -> Option<Duration> {
        let usual = if self.is_live() { None } else { Some(SIMULATOR_EPOCH) };
        self.scenario.world().date.or(usual)
    }
}
