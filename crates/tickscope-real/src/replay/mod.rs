//! Plays a scenario to a page in real time, in the order of a simulated run or else with its usual delays.

mod player;

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use tickscope::scenario::ExternalEvent;
use tickscope_process::interrupt;

use crate::page::{Mode, Page};
use crate::site::{Sequencer, Timing};
use crate::source_maps::SourceMaps;
use crate::{App, BrowserSession, Output, monitor};
use player::{Player, Problems};

const LONGEST_UNREST: Duration = Duration::from_secs(10);

/// The order to keep to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Script<'a> {
    /// With none, each delay has its usual length.
    pub(crate) events: Option<&'a [ExternalEvent]>,
    pub(crate) timing: Timing,
}

/// A run whose gestures have all been made. The page goes on until this is dropped.
pub(crate) struct Replay<'s> {
    pub(crate) page: Page<'s>,
    problems: Problems,
    /// When the page had loaded.
    pub(crate) loaded_at: Instant,
}

impl<'s> Replay<'s> {
    pub(crate) fn start(
        session: &'s BrowserSession,
        app: &App,
        mode: Mode<'_>,
        script: Script<'_>,
    ) -> Result<Self> {
        let sequencer = Sequencer::new(script.events.unwrap_or_default(), script.timing);
        let page = Page::open(session, app, mode, sequencer)?;
        let deadline = monitor::after(app.settings.timeout);
        while !page.loads_within(Duration::from_millis(200)) && !page.site.sequencer.needs_the_player() {
            if interrupt::happened() {
                bail!("the browser has closed");
            }
            if Instant::now() > deadline {
                return Err(page.too_slow().into());
            }
        }
        let mut replay = Self { page, problems: Problems::default(), loaded_at: Instant::now() };
        replay.play(script.events.is_some())?;
        Ok(replay)
    }

    pub(crate) fn sequencer(&self) -> &Sequencer {
        &self.page.site.sequencer
    }

    /// What may explain a difference from the simulator.
    pub(crate) fn remarks(&self) -> &[String] {
        &self.problems.remarks
    }

    pub(crate) fn output(&self) -> Result<Output> {
        self.page.output(self.problems.failure.clone(), &mut SourceMaps::new(&self.page.site))
    }

    /// Returns once the page has not changed for `time`, with no reply on its way.
    pub(crate) fn await_stillness(&self, time: Duration) -> Result<()> {
        let deadline = Instant::now() + LONGEST_UNREST;
        let mut last = self.page.snapshot()?;
        loop {
            let was_busy = self.sequencer().is_busy();
            monitor::sleep(time);
            let next = self.page.snapshot()?;
            if (next == last && !was_busy && !self.sequencer().is_busy()) || Instant::now() > deadline {
                return Ok(());
            }
            last = next;
        }
    }

    /// Fires the page's timers without waiting for them.
    pub(crate) fn run_remaining_timers(&self) -> Result<()> {
        // A timer's request may lead to more timers.
        for _ in 0..3 {
            if !self.page.ask::<bool>("runTimers", ())? {
                break;
            }
            self.await_stillness(Duration::from_millis(100))?;
        }
        Ok(())
    }

    fn play(&mut self, is_scripted: bool) -> Result<()> {
        let start = self.loaded_at;
        if let Some(until) = self.page.app().settings.until {
            let site = self.page.site.clone();
            thread::spawn(move || {
                site.sequencer.sleep_until(start + until);
                site.sequencer.end();
            });
        }
        let player = Player { page: &self.page, sequencer: self.sequencer(), is_scripted, start };
        // If one of the two breaks off, the other must not wait for its gestures.
        let end_on_error = |played: Result<Problems>| played.inspect_err(|_| player.sequencer.end());
        let (inputs, steps) = thread::scope(|scope| {
            let inputs = scope.spawn(|| end_on_error(player.play_inputs()));
            let steps = end_on_error(player.play_steps());
            (inputs.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), steps)
        });
        self.problems = steps?;
        self.problems.remarks.extend(inputs?.remarks);
        Ok(())
    }
}
