//! One run's tab, with the site that is its network and the probe that is inside it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use tickscope::{Error, ErrorKind, Limit};

use crate::browser::{Activity, Tab, TabSetup};
use crate::http::Server;
use crate::monitor::{self, Monitor};
use crate::output::{PageSnapshot, Record};
use crate::site::{BLANK_PATH, LARGEST_BODY, Sequencer, Site};
use crate::{App, BrowserSession, probe};

/// How much of the page's world is controlled.
#[derive(Clone, Copy)]
pub(crate) enum Mode<'a> {
    /// Only its network and its input.
    Passive,
    /// Also its date and its first random numbers.
    Replay { random: &'a [f64] },
    /// Also its timers and when it gets each response. With `keeps_stacks`, each knows the line that began it.
    Search { random: &'a [f64], keeps_stacks: bool },
}

/// It closes when dropped.
pub(crate) struct Page<'s> {
    pub(crate) tab: Box<dyn Tab + 's>,
    pub(crate) site: Arc<Site>,
    pub(crate) activity: Arc<Monitor<Activity>>,
    _proxy: Server,
}

impl<'s> Page<'s> {
    /// It has begun to load.
    pub(crate) fn open(
        session: &'s BrowserSession,
        app: &App,
        mode: Mode<'_>,
        sequencer: Sequencer,
    ) -> Result<Self> {
        let (random, is_searched, keeps_stacks) = match mode {
            Mode::Passive => (None, false, false),
            Mode::Replay { random } => (Some(random), false, false),
            Mode::Search { random, keeps_stacks } => (Some(random), true, keeps_stacks),
        };
        let site = Arc::new(Site::new(app, sequencer, is_searched)?);
        session.share(&site);
        let served = site.clone();
        let proxy = Server::start(0, LARGEST_BODY, move |request, stream| served.serve(request, stream))
            .context("cannot serve the page on loopback")?;
        let setup = TabSetup {
            proxy: proxy.address(),
            activity: Arc::default(),
            timeout: app.settings.timeout,
            is_passive: random.is_none(),
            holds_responses: is_searched,
            holds_requests: is_searched && !app.scenario.world().servers.is_empty(),
            has_async_stacks: keeps_stacks,
            tunnelled: app.secure_origins(),
        };
        let page = Self { tab: session.browser.open(&setup)?, site, activity: setup.activity, _proxy: proxy };
        let world = app.scenario.world();
        page.tab.resize(world.window_size())?;
        page.fill_storage()?;
        let date = app.date().map(|date| date.as_secs_f64() * 1000.0);
        let settings =
            random.map(|random| probe::Settings { date, random, holds_timers: is_searched, keeps_stacks });
        page.tab.preload(&probe::script(settings.as_ref())?)?;
        if let Some(init) = &world.init {
            // As a classic script of the page, and not of its workers.
            let text = serde_json::Value::from(init.text());
            page.tab.preload(&format!("if (globalThis.document) (0, eval)({text})"))?;
        }
        page.tab.navigate(app.start.as_str())?;
        Ok(page)
    }

    pub(crate) fn app(&self) -> &App {
        &self.site.app
    }

    /// The scenario's `storage_state`.
    fn fill_storage(&self) -> Result<()> {
        let (app, state) = (self.app(), &self.app().scenario.world().storage_state);
        let now = app.date().unwrap_or_else(|| std::time::UNIX_EPOCH.elapsed().unwrap_or_default());
        let values =
            state.cookies.iter().map(|it| &it.value).chain(state.local_storage.iter().map(|(_, it)| it));
        values.for_each(|value| self.site.mark_private(value.as_bytes()));
        for cookie in &state.cookies {
            // The jar goes by the real date, so one that is still good lasts for the session.
            if cookie.expires < 0.0 || cookie.expires > now.as_secs_f64() {
                let params = json!({
                    "name": cookie.name, "value": cookie.value, "url": app.start.as_str(), "path": cookie.path,
                    "httpOnly": cookie.http_only, "secure": cookie.secure,
                });
                self.tab.devtools("Network.setCookie", params)?;
            }
        }
        if state.local_storage.is_empty() {
            return Ok(());
        }
        self.tab.navigate(app.start.join(BLANK_PATH)?.as_str())?;
        if !self.loads_within(app.settings.timeout) {
            return Err(self.too_slow().into());
        }
        let items = serde_json::to_string(&state.local_storage)?;
        self.tab
            .evaluate(&format!("for (const [key, value] of {items}) localStorage.setItem(key, value)"))?
            .map_err(|thrown| anyhow!("cannot fill localStorage from `storage_state`: {thrown}"))?;
        self.activity.lock().loads = 0;
        Ok(())
    }

    /// Whether the page's `load` event comes in that time, or has come.
    pub(crate) fn loads_within(&self, time: Duration) -> bool {
        self.activity.wait(monitor::after(time), |activity| activity.loads > 0).loads > 0
    }

    pub(crate) fn too_slow(&self) -> Error {
        let time = humantime::format_duration(self.app().settings.timeout);
        Error::new(
            ErrorKind::Limit(Limit::Timeout),
            format!("the page was still loading in the browser after {time}"),
        )
        .with_help("look for an endless loop, or raise --timeout")
    }

    /// Calls one of the probe's functions. `arguments` is a tuple.
    pub(crate) fn ask<T: DeserializeOwned>(&self, function: &str, arguments: impl Serialize) -> Result<T> {
        let answer = self.tab.evaluate(&probe::call(function, arguments)?)?;
        Ok(serde_json::from_str(
            &answer.map_err(|thrown| anyhow!("cannot look into the browser's page: {thrown}"))?,
        )?)
    }

    /// Moves the page's clock ahead. Later documents and workers go on from there.
    pub(crate) fn skip(&self, time: Duration) -> Result<()> {
        let lead: f64 = self.ask("skip", [time.as_secs_f64() * 1000.0])?;
        self.tab.preload(&probe::call("resumeClock", [lead])?)
    }

    pub(crate) fn snapshot(&self) -> Result<PageSnapshot> {
        let ignore = &self.app().scenario.world().ignore;
        let probe::State { records, body, ending, is_recased } =
            self.ask("state", [ignore.selectors.join(", ")])?;
        let ending = ending.without(ignore);
        let mut activity = self.activity.lock();
        activity.reports.extend(records);
        let records = activity.reports.iter().map(|text| serde_json::from_str(text));
        let mut records: Vec<Record> = records.collect::<Result<_, _>>()?;
        // A worker's come on a channel of their own.
        records.sort_by(|a, b| a.at.total_cmp(&b.at));
        Ok(PageSnapshot { records, body, ending, is_recased })
    }

    /// Evaluates the scenario's assertions.
    pub(crate) fn false_assertions(&self) -> Result<Vec<Error>> {
        let mut failures = Vec::new();
        for (expression, span) in &self.app().scenario.world().assertions {
            let script = format!("`${{!!(0, eval)({})}}`", serde_json::Value::from(expression.as_str()));
            let verdict = match self.tab.evaluate(&script)? {
                Ok(value) if value == "true" => continue,
                Ok(_) => "is false".to_owned(),
                Err(thrown) => format!("threw: {}", thrown.lines().next().unwrap_or_default()),
            };
            let error =
                Error::new(ErrorKind::Assertion, format!("at the end of the run, `{expression}` {verdict}"));
            failures.push(error.with_label(self.app().scenario.label(span.clone())));
        }
        Ok(failures)
    }
}

impl Drop for Page<'_> {
    fn drop(&mut self) {
        self.site.sequencer.end();
    }
}
