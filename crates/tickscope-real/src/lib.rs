//! Puts a program and its scenario through a real browser, for `confirm` and for the recorder of fixtures.

pub mod browser;
mod conductor;
pub mod node;
mod player;
mod probe;
mod sighting;
mod site;

use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tickscope::Scenario;
use tickscope::scenario::{DelayRange, ExternalEvent, World};

use browser::{Browser, Kind, Tab, TabSetup};
use conductor::Conductor;
pub use conductor::Tempo;
use player::{Mishaps, Player};
pub use probe::ending_script;
pub use sighting::{Call, Ending, Failure, Sighting};
pub use site::Pages;
use site::{Proxy, Site};

const TIME_TO_LOAD: Duration = Duration::from_secs(60);

/// A browser, and the server that is all of its network.
pub struct Stage {
    browser: Box<dyn Browser>,
    proxy: Proxy,
}

/// One run, as it is asked for.
pub struct Play<'a> {
    pub pages: &'a Pages,
    pub scenario: &'a Scenario,
    /// `--latency`.
    pub latency: Option<DelayRange>,
    /// The order to keep to. Without one, each delay has its usual length.
    pub script: Option<&'a [ExternalEvent]>,
    pub tempo: Tempo,
    /// What `Math.random` gives first.
    pub chance: &'a [f64],
    /// It ends the run this long after the page has loaded.
    pub until: Option<Duration>,
}

/// A run whose gestures have all been made. The page goes on until this is dropped.
pub struct Performance<'a> {
    tab: Box<dyn Tab + 'a>,
    site: Arc<Site>,
    world: &'a World,
    mishaps: Mishaps,
    /// When the page had loaded.
    pub start: Instant,
}

impl Stage {
    pub fn open(kind: Kind, program: &Path) -> Result<Self> {
        let proxy = Proxy::start().context("cannot serve the page on loopback")?;
        Ok(Self { browser: browser::launch(kind, program, proxy.address)?, proxy })
    }

    pub fn version(&self) -> &str {
        self.browser.version()
    }

    pub fn perform<'a>(&'a self, play: &Play<'a>) -> Result<Performance<'a>> {
        let (site, world) = (Arc::new(Site::new(play)), play.scenario.world());
        self.proxy.show(&site);
        // With a cache, a browser holds a request back until an earlier one for the same URL is answered.
        let has_cache = play.script.is_none();
        let setup = TabSetup { preload: &probe::script(play.chance), has_cache };
        let tab = self.browser.open(&setup)?;
        tab.resize(world.window_size())?;
        let mut performance =
            Performance { tab, site, world, mishaps: Mishaps::default(), start: Instant::now() };
        performance.load(play.pages)?;
        performance.play(play)?;
        Ok(performance)
    }
}

impl Performance<'_> {
    pub fn conductor(&self) -> &Conductor {
        &self.site.conductor
    }

    pub fn count_calls(&self) -> Result<usize> {
        probe::ask(&*self.tab, "countCalls", ())
    }

    pub fn sighting(&self) -> Result<Sighting> {
        let mut sighting: Sighting = probe::ask(&*self.tab, "sighting", ())?;
        sighting
            .failures
            .extend(self.mishaps.failure.clone().map(|message| Failure { message, is_assertion: true }));
        Ok(sighting)
    }

    /// Evaluates the scenario's assertions.
    pub fn false_assertions(&self) -> Result<Vec<Failure>> {
        let mut failures = Vec::new();
        for (expression, _) in &self.world.assertions {
            let script = format!("`${{!!(0, eval)({})}}`", serde_json::Value::from(expression.as_str()));
            let verdict = match self.tab.evaluate(&script)? {
                Ok(value) if value == "true" => continue,
                Ok(_) => "is false".to_owned(),
                Err(thrown) => format!("threw: {}", thrown.lines().next().unwrap_or_default()),
            };
            let message = format!("at the end of the run, `{expression}` {verdict}");
            failures.push(Failure { message, is_assertion: true });
        }
        Ok(failures)
    }

    pub fn remarks(&self) -> &[String] {
        &self.mishaps.remarks
    }

    /// A file that the page tried to run, and that only a build tool can read.
    pub fn unbuilt(&self) -> Option<String> {
        self.site.unbuilt()
    }

    fn load(&mut self, pages: &Pages) -> Result<()> {
        self.tab.navigate(pages.start.as_str())?;
        while !self.tab.loads_within(Duration::from_millis(200)) && !self.conductor().needs_the_player() {
            if self.start.elapsed() > TIME_TO_LOAD {
                bail!("the page did not finish loading in the browser within {} s", TIME_TO_LOAD.as_secs());
            }
        }
        self.start = Instant::now();
        Ok(())
    }

    fn play(&mut self, play: &Play<'_>) -> Result<()> {
        let (conductor, start) = (&self.site.conductor, self.start);
        if let Some(until) = play.until {
            let site = self.site.clone();
            thread::spawn(move || site.conductor.sleep_until(start + until).then(|| site.conductor.end()));
        }
        let player = Player {
            tab: &*self.tab,
            conductor,
            world: self.world,
            is_scripted: play.script.is_some(),
            start,
        };
        // If one of the two breaks off, the other must not wait for its gestures.
        let end_on_error = |played: Result<Mishaps>| played.inspect_err(|_| conductor.end());
        let (inputs, steps) = thread::scope(|scope| {
            let inputs = scope.spawn(|| end_on_error(player.play_inputs()));
            let steps = end_on_error(player.play_steps());
            (inputs.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), steps)
        });
        self.mishaps = steps?;
        self.mishaps.remarks.extend(inputs?.remarks);
        Ok(())
    }
}

impl Drop for Performance<'_> {
    fn drop(&mut self) {
        self.conductor().end();
    }
}
