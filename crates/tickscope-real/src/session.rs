//! One browser, kept for many runs.

use std::path::Path;
use std::sync::{Arc, Weak};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tickscope::{Program, Scenario};
use url::Url;

use crate::browser::{self, Browser, BrowserKind};
use crate::http::{Request, Server};
use crate::monitor::{self, Monitor};
use crate::page::Mode;
use crate::replay::{Replay, Script};
use crate::site::{LARGEST_BODY, Site};
use crate::{App, Call, Output};

const LONGEST_RECORDING: Duration = Duration::from_secs(30);

/// A headless browser with a new profile. It ends when this is dropped, or after Ctrl-C.
pub struct BrowserSession {
    pub(crate) browser: Box<dyn Browser>,
    /// The site behind the browser's own proxy. Firefox has no other; Chromium gives each tab its own.
    shared_site: Option<Arc<Monitor<Weak<Site>>>>,
    _proxy: Server,
}

impl BrowserSession {
    /// Starts the Chromium or Chrome that is `named`, or else the first installed one that will start.
    pub fn chromium(named: Option<&Path>) -> Result<Self> {
        Self::start(BrowserKind::Chromium, named)
    }

    /// As [`chromium`](Self::chromium), for either browser.
    pub fn start(kind: BrowserKind, named: Option<&Path>) -> Result<Self> {
        let site = Arc::new(Monitor::new(Weak::<Site>::new()));
        let current = site.clone();
        let proxy = Server::start(0, LARGEST_BODY, move |request, stream| {
            let site = current.lock().upgrade();
            match site {
                Some(site) if is_from_a_page(&request, &site) => site.serve(request, stream),
                _ => Ok(()),
            }
        });
        let proxy = proxy.context("cannot serve the page on loopback")?;
        let browser = browser::launch(kind, named, proxy.address())?;
        Ok(Self { browser, shared_site: (kind == BrowserKind::Firefox).then_some(site), _proxy: proxy })
    }

    /// Such as `Chrome/156.0.8078.159`.
    pub fn version(&self) -> &str {
        self.browser.version()
    }

    /// Runs a program with no scenario, and its timers to the end. It reaches no network, and no file outside its
    /// root; a program from memory has no root.
    pub fn run(&self, program: &Program) -> Result<Output> {
        let app = App::new(program, &Scenario::default());
        let replay = Replay::start(self, &app, Mode::Replay { random: &[] }, Script::default())?;
        replay.await_stillness(Duration::from_millis(200))?;
        replay.run_remaining_timers()?;
        replay.output()
    }

    /// Plays the scenario in real time, with nothing in the page replaced but its console, until that has been
    /// silent for `quiet`.
    pub fn record(&self, app: &App, quiet: Duration) -> Result<Vec<Call>> {
        let replay = Replay::start(self, app, Mode::Passive, Script::default())?;
        let deadline = monitor::after(LONGEST_RECORDING);
        let mut printed = replay.page.snapshot()?.calls().count();
        while std::time::Instant::now() < deadline {
            monitor::sleep(quiet);
            let calls: Vec<_> = replay.page.snapshot()?.calls().cloned().collect();
            if std::mem::replace(&mut printed, calls.len()) == calls.len() {
                return Ok(calls);
            }
        }
        bail!("still printing after {} s: a fixture must end by itself", LONGEST_RECORDING.as_secs())
    }

    pub(crate) fn share(&self, site: &Arc<Site>) {
        if let Some(shared) = &self.shared_site {
            *shared.lock() = Arc::downgrade(site);
        }
    }
}

/// The browser's own requests, such as for updates, must not use up a route's replies.
fn is_from_a_page(request: &Request, site: &Site) -> bool {
    let is_own = Url::parse(&request.target).is_ok_and(|url| url.origin() == site.app.start.origin());
    is_own || request.method == "CONNECT" || request.header("origin").or(request.header("referer")).is_some()
}
