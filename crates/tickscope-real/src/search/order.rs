//! One order in a browser.
//!
//! The page's responses and timers are held. Each becomes a task of a [`World`], whose virtual clock and scheduler
//! say which goes next, just as in the simulator. So no latency is waited for, and events get causal names.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::json;
use tickscope::explore::{Observation, Racer};
use tickscope::scenario::{Cue, DelayRange, Gesture, PATIENCE};
use tickscope::trace::Redactor;
use tickscope::{Error, ErrorKind, Host, Stream};
use tickscope_core::{EventId, Namer, Next, Scheduler, TaskId, TaskSource, TaskSpec, World};
use url::{Position, Url};

use super::BrowserEngine;
use crate::browser::{HeldResponse, Refusal};
use crate::input::{Aim, failed_gesture, step_failure};
use crate::page::{Mode, Page};
use crate::probe::Timer;
use crate::site::{Findings, Sequencer, Timing};
use crate::source_maps::SourceMaps;
use crate::{Output, monitor};

/// Without `--until`, timers go on for this long after the last input, and for at most so many events.
const AFTERMATH: (Duration, usize) = (Duration::from_secs(10), 100);
/// Nobody can use an element before it has been painted, which takes up to a frame.
const TIME_TO_SEE: Duration = Duration::from_millis(17);
/// Real time for what isn't held, such as a worker or a transition: before the clock leaps, and before a failure.
const SHORT_WAIT: Duration = Duration::from_millis(600);
const LONG_WAIT: Duration = Duration::from_secs(5);
const LEAP: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(30);
/// How often a worker or a socket may bring more work to a run that had none left.
const MOST_REVIVALS: usize = 20;
const MOST_SCREENSHOTS: usize = 40;
const MOST_CHARACTERS_SHOWN: usize = 1000;

/// How much a run is to tell.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Detail {
    Outcome,
    /// Also the line that began each event.
    Sources,
    Screenshots,
}

/// One order, as a browser took it.
pub struct RealRun {
    /// As they happened.
    pub events: Vec<RealEvent>,
    /// What it came to.
    pub output: Output,
    /// The page at the end, as a JPEG in base64, if screenshots were asked for.
    pub screenshot: Option<String>,
    /// The page didn't offer all the choices of the order that it was to take.
    pub has_left_its_order: bool,
    pub observation: Observation,
    pub(super) findings: Findings,
    pub(super) has_cut_timers: bool,
    pub redactor: Option<Redactor>,
}

/// A response, a timer or an input.
pub struct RealEvent {
    /// What it is, and the line that began it.
    pub racer: Racer,
    /// When it was begun, and when it happened, on the virtual clock.
    pub times: [Duration; 2],
    /// The page just after it.
    pub screenshot: Option<String>,
}

impl RealRun {
    pub(super) fn into_observation(mut self) -> Observation {
        if let Some(redactor) = &self.redactor {
            self.observation.find_private_words(redactor);
        }
        self.observation
    }
}

enum Work<'p> {
    Response(HeldResponse),
    Timer(String),
    /// The first of these cues.
    Cues(&'p [Cue], CueKind),
}

#[derive(Clone, Copy, PartialEq)]
enum CueKind {
    Step,
    Input,
}

/// A step that can't be made yet.
struct Waiting<'p> {
    cues: &'p [Cue],
    deadline: Duration,
    has_had_real_time: bool,
}

struct Order<'p> {
    page: &'p Page<'p>,
    world: World<Work<'p>>,
    detail: Detail,
    live_latency: DelayRange,
    maps: SourceMaps<'p>,
    /// The tasks of the responses and timers that are held, by their ids and keys.
    held: HashMap<String, TaskId>,
    waiting: Option<Waiting<'p>>,
    /// The step of each wait that has ended.
    waits: Vec<EventId>,
    /// How many lists of cues are unfinished. The steps are one.
    open_lists: usize,
    /// When the last cue came, and how many events there had been.
    last_cue: (Duration, usize),
    /// When the last event happened, in real time.
    last_event: Instant,
    tasks: Vec<(EventId, Racer)>,
    events: Vec<RealEvent>,
    failed_step: Option<Error>,
    has_other_threads: bool,
    is_animating: bool,
    has_cut_timers: bool,
}

pub(super) fn run(engine: &BrowserEngine, scheduler: Scheduler, detail: Detail) -> Result<RealRun> {
    let mode = Mode::Search { random: &engine.random, keeps_stacks: detail >= Detail::Sources };
    let page = Page::open(&engine.session, &engine.app, mode, Sequencer::new(&[], Timing::default()))?;
    let mut order = Order {
        page: &page,
        world: World::new(Host::Chromium, Vec::new(), Rc::default(), scheduler),
        detail,
        live_latency: engine.live_latency(),
        maps: SourceMaps::new(&page.site),
        held: HashMap::new(),
        waiting: None,
        waits: Vec::new(),
        open_lists: 0,
        last_cue: (Duration::ZERO, 0),
        last_event: Instant::now(),
        tasks: Vec::new(),
        events: Vec::new(),
        failed_step: None,
        has_other_threads: false,
        is_animating: false,
        has_cut_timers: false,
    };
    order.play()?;
    order.finish()
}

/// What ends a step's wait differs from order to order, so what the first of these steps begins is named after this.
fn step_id(steps_left: &[Cue]) -> EventId {
    EventId::default().began("step", steps_left.len())
}

impl<'p> Order<'p> {
    fn play(&mut self) -> Result<()> {
        let scenario = self.page.app().scenario.world();
        let inputs = scenario.inputs.iter().map(|cues| (cues, CueKind::Input));
        for (cues, kind) in inputs.chain([(&scenario.steps, CueKind::Step)]) {
            self.open_lists += 1;
            self.queue_after_pause(cues, kind);
        }
        self.take_stock()?;
        let until = self.page.app().settings.until;
        let mut revivals = 0;
        loop {
            if !self.wait_for_the_step()? {
                return Ok(());
            }
            if until.is_none() && self.open_lists == 0 {
                self.cut_late_timers();
            }
            if self.events.len() > self.last_cue.1 + 2 * AFTERMATH.1
                && self.open_lists == 0
                && until.is_none()
            {
                return Ok(());
            }
            let before = self.world.now().at;
            match self.world.next(until.unwrap_or(Duration::MAX), false).map_err(Error::from)? {
                Next::Run(turn) => {
                    let task = *turn.task;
                    self.catch_up(self.world.now().at - before)?;
                    self.perform(task.name, task.queued_at, task.work)?;
                }
                Next::Wait(_) => return self.end_at_until(),
                Next::Done if self.waiting.is_some() => {}
                Next::Done if revivals < MOST_REVIVALS && self.has_more_in_real_time()? => revivals += 1,
                Next::Done => return Ok(()),
            }
        }
    }

    fn perform(&mut self, name: EventId, began: Duration, work: Work<'p>) -> Result<()> {
        let has_happened = match work {
            Work::Response(response) => {
                self.held.remove(&response.id);
                self.page.tab.release(&response);
                true
            }
            Work::Timer(key) => {
                self.held.remove(&key);
                self.page.ask::<()>("fireTimer", [key])?;
                true
            }
            Work::Cues(cues, kind) => self.make(cues, kind)?,
        };
        let times = [began, self.world.now().at];
        self.take_stock()?;
        if let Some((_, racer)) = self.tasks.iter().rfind(|(own, _)| has_happened && *own == name) {
            let screenshot = if self.events.len() < MOST_SCREENSHOTS { self.screenshot()? } else { None };
            self.events.push(RealEvent { racer: racer.clone(), times, screenshot });
        }
        Ok(())
    }

    /// The page's clock must show that at least as much time has passed as on the virtual one.
    fn catch_up(&mut self, virtual_time: Duration) -> Result<()> {
        let lag = virtual_time.saturating_sub(self.last_event.elapsed());
        if !lag.is_zero() {
            self.page.skip(lag)?;
        }
        self.last_event = Instant::now();
        Ok(())
    }

    /// Lets the page settle, and then queues what it has begun and cancels what it has dropped.
    fn take_stock(&mut self) -> Result<()> {
        let idle = self.page.settle()?;
        self.has_other_threads |= idle.has_other_threads;
        self.is_animating = idle.is_animating;
        let responses = self.page.activity.lock().held.clone();
        // Only a `[[server]]` has state, so only there does it matter when a request arrives.
        let is_timeless = |it: &&HeldResponse| {
            it.is_outgoing && self.page.site.trip_to_back_end(&it.method, &it.url).is_none()
        };
        if responses.iter().filter(is_timeless).map(|it| self.page.tab.release(it)).count() > 0 {
            return self.take_stock();
        }
        let is_held = |key: &String| {
            responses.iter().any(|it| it.id == *key) || idle.timers.iter().any(|it| it.key == *key)
        };
        let mut dropped: Vec<_> =
            self.held.extract_if(|key, _| !is_held(key)).map(|(_, task)| task).collect();
        dropped.sort();
        dropped.into_iter().for_each(|task| _ = self.world.cancel(task));

        // Scripts load in any order, and so may their requests be made. Names go by URL, so that they stay the same.
        let mut new: Vec<_> =
            responses.into_iter().filter(|it| !self.held.contains_key(&it.id)).zip(0..).collect();
        new.sort_by(|(a, _), (b, _)| {
            (a.url.split('?').next(), &a.method).cmp(&(b.url.split('?').next(), &b.method))
        });
        new.into_iter().for_each(|(response, place)| self.queue_response(response, place));
        for timer in idle.timers {
            if !self.held.contains_key(&timer.key) {
                self.queue_timer(timer);
            }
        }
        if let Some(cues) = self.waiting.as_ref().map(|waiting| waiting.cues)
            && self.obstacle(&cues[0].gesture)?.is_none()
        {
            self.waiting = None;
            let time =
                if matches!(cues[0].gesture, Gesture::Expect { .. }) { Duration::ZERO } else { TIME_TO_SEE };
            let step = step_id(cues);
            let earlier = self.waits.iter().filter(|it| **it == step).count();
            self.waits.push(step);
            let outer = self.world.replace_namer(Namer::after(step.began("wait", earlier)));
            self.queue_cues(cues, CueKind::Step, DelayRange::new(time, time));
            self.world.replace_namer(outer);
        }
        Ok(())
    }

    /// `place` is its place among the requests of one task, which is its place among equals.
    fn queue_response(&mut self, response: HeldResponse, place: u64) {
        let (site, HeldResponse { method, url, .. }) = (&self.page.site, &response);
        let (range, usual) = match site.take_latency(method, url) {
            Some(latency) => latency.range_and_usual(self.page.app().settings.latency),
            None => {
                site.trip_to_back_end(method, url).unwrap_or((self.live_latency, self.live_latency.middle()))
            }
        };
        let due = self.world.free_moment(self.world.now() + Duration::from_micros(place), range, usual);
        let shown = match Url::parse(&response.url) {
            Ok(url) if url.origin() == self.page.app().start.origin() => {
                url[Position::BeforePath..Position::AfterQuery].to_owned()
            }
            _ => response.url.clone(),
        };
        let label = match response.is_outgoing {
            true => format!("request {method} {shown} reaches the server"),
            false => format!("response to {method} {shown}"),
        };
        let site = (self.detail >= Detail::Sources).then(|| self.maps.label(&response.stack)).flatten();
        let id = response.id.clone();
        self.world.scheduler().note_request(&response.url);
        let task = self.world.queue_at(TaskSpec::new(TaskSource::Network), due, Work::Response(response));
        self.held.insert(id, task);
        self.describe(task, Racer::new(label, site.map(|label| label.site)));
    }

    fn queue_timer(&mut self, Timer { key, delay_ms, repeats, stack }: Timer) {
        let delay = Duration::from_millis(delay_ms);
        let task = self.world.queue(TaskSpec::new(TaskSource::Timer), delay, Work::Timer(key.clone()));
        self.held.insert(key, task);
        let label = format!("{} of {delay_ms} ms", if repeats { "interval" } else { "timer" });
        let site = self.maps.label_of_stack(&stack).map(|label| label.site);
        self.describe(task, Racer::new(label, site));
    }

    fn queue_after_pause(&mut self, cues: &'p [Cue], kind: CueKind) {
        match cues.first() {
            Some(cue) => self.queue_cues(cues, kind, cue.pause),
            None => self.open_lists -= 1,
        }
    }

    fn queue_cues(&mut self, cues: &'p [Cue], kind: CueKind, pause: DelayRange) {
        let due = self.world.free_moment(self.world.now(), pause, pause.middle());
        let spec = TaskSpec { lane: None, ..TaskSpec::new(TaskSource::UserInteraction) };
        let task = self.world.queue_at(spec, due, Work::Cues(cues, kind));
        let site = self.page.app().scenario.label(cues[0].span.clone()).site;
        self.describe(task, Racer::new(cues[0].gesture.to_string(), Some(site)));
    }

    fn describe(&mut self, task: TaskId, racer: Racer) {
        self.tasks.extend(self.world.task(task).map(|task| (task.name, racer)));
    }

    /// Why a step can't be made now. It waits for its element to stop moving, as Playwright does.
    fn obstacle(&self, gesture: &Gesture) -> Result<Option<String>> {
        let deadline = Instant::now() + LONG_WAIT;
        loop {
            return Ok(match self.page.look(gesture) {
                Ok(Aim::Point { is_moving: true, .. }) if Instant::now() < deadline => {
                    monitor::sleep(POLL);
                    continue;
                }
                Ok(Aim::Point { covered_by: Some(cover), .. }) => {
                    Some(format!("a <{cover}> lies on top of it"))
                }
                Ok(Aim::Blocked { problem, why }) if problem == "invalid" => {
                    return Err(Error::new(ErrorKind::Scenario, why).into());
                }
                Ok(Aim::Blocked { why, .. }) => Some(why),
                Ok(_) => None,
                Err(fault) if fault.is::<Refusal>() => Some("the page is being left".to_owned()),
                Err(fault) => return Err(fault),
            });
        }
    }

    /// Gives whether the first of `cues` was made.
    fn make(&mut self, cues: &'p [Cue], kind: CueKind) -> Result<bool> {
        let (gesture, is_step) = (&cues[0].gesture, kind == CueKind::Step);
        let is_blocked = is_step && self.obstacle(gesture)?.is_some();
        let aim = if is_blocked { None } else { Some(self.page.aim(gesture, is_step)?) };
        let is_made = match aim {
            Some(Aim::Blocked { why, .. }) if !is_step => {
                self.page.site.notice(format!("the scenario's input to {gesture} was dropped: {why}"));
                false
            }
            None | Some(Aim::Blocked { .. }) => {
                let deadline = self.world.now().at + PATIENCE;
                self.waiting = Some(Waiting { cues, deadline, has_had_real_time: false });
                return Ok(false);
            }
            Some(aim) => self.page.release(self.page.press(gesture, aim)?).map(|()| true)?,
        };
        if is_step {
            self.world.replace_namer(Namer::after(step_id(cues)));
        }
        self.last_cue = (self.world.now().at, self.events.len());
        self.queue_after_pause(&cues[1..], kind);
        Ok(is_made)
    }

    /// A step may be waiting for something that isn't held. Gives false if it has waited in vain.
    fn wait_for_the_step(&mut self) -> Result<bool> {
        let Some(waiting) = &mut self.waiting else { return Ok(true) };
        let (cue, deadline) = (&waiting.cues[0], waiting.deadline);
        let is_hopeless = |world: &World<_>| world.next_due().is_none_or(|due| due > deadline);
        if is_hopeless(&self.world) {
            self.watch(LONG_WAIT, |order| Ok(order.waiting.is_none() || !is_hopeless(&order.world)))?;
        } else if self.world.next_due() > Some(self.world.now().at + LEAP) && !waiting.has_had_real_time {
            waiting.has_had_real_time = true;
            self.watch(SHORT_WAIT, |order| Ok(order.waiting.is_none()))?;
        }
        if self.waiting.is_none() || !is_hopeless(&self.world) {
            return Ok(true);
        }
        let Some(why) = self.obstacle(&cue.gesture)? else { return self.take_stock().map(|()| true) };
        self.fail_step(cue, &why).map(|()| false)
    }

    fn fail_step(&mut self, cue: &Cue, why: &str) -> Result<()> {
        let text = self.page.snapshot()?.ending.text;
        let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let help = match lines.join("\n").chars().take(MOST_CHARACTERS_SHOWN).collect::<String>() {
            text if text.is_empty() => "the page has no text".to_owned(),
            text => format!("the page's text begins:\n{text}"),
        };
        let label = self.page.app().scenario.label(cue.span.clone());
        self.failed_step = Some(step_failure(&cue.gesture, why).with_label(label).with_help(help));
        Ok(())
    }

    /// A step that was never made must not count as passed.
    fn end_at_until(&mut self) -> Result<()> {
        let queued = self.world.pending().find_map(|task| match task.work {
            Work::Cues(cues, CueKind::Step) => Some(cues),
            _ => None,
        });
        match self.waiting.as_ref().map(|waiting| waiting.cues).or(queued) {
            Some(cues) => {
                let message = format!("--until ended the run before the step to {}", cues[0].gesture);
                let label = self.page.app().scenario.label(cues[0].span.clone());
                Err(Error::new(ErrorKind::Settings, message)
                    .with_label(label)
                    .with_help("raise --until")
                    .into())
            }
            None => Ok(()),
        }
    }

    /// A page that polls or ticks would go on for ever. Its last responses still come.
    fn cut_late_timers(&mut self) {
        let (time, count) = self.last_cue;
        let is_late = self.world.next_due().is_some_and(|due| due > time + AFTERMATH.0);
        if is_late || self.events.len() > count + AFTERMATH.1 {
            let timers = self.world.pending().filter(|task| matches!(task.work, Work::Timer(_)));
            for task in timers.map(|task| task.id).collect::<Vec<_>>() {
                self.has_cut_timers = true;
                self.world.cancel(task);
            }
        }
    }

    /// Nothing is held. Gives whether something that isn't, such as a worker or a socket, leads to more.
    fn has_more_in_real_time(&mut self) -> Result<bool> {
        let has_tasks = |order: &Self| order.world.next_due().is_some();
        let (site, deadline) = (&self.page.site, Instant::now() + LONG_WAIT);
        self.watch(LONG_WAIT, |order| Ok(has_tasks(order) || !site.sequencer.is_busy()))?;
        self.watch(LEAP, |order| Ok(has_tasks(order) || !order.is_animating))?;
        while (self.has_other_threads || site.findings().has_socket) && Instant::now() < deadline {
            let before = self.page.snapshot()?;
            self.watch(SHORT_WAIT, |order| Ok(has_tasks(order) || order.page.snapshot()? != before))?;
            if has_tasks(self) || self.page.snapshot()? == before {
                break;
            }
        }
        self.watch(SHORT_WAIT, |order| Ok(has_tasks(order) || order.page.false_assertions()?.is_empty()))?;
        Ok(has_tasks(self))
    }

    /// Lets real time pass until `is_done`, at most `time`.
    fn watch(&mut self, time: Duration, is_done: impl Fn(&Self) -> Result<bool>) -> Result<()> {
        let deadline = Instant::now() + time;
        while !is_done(self)? && Instant::now() < deadline {
            monitor::sleep(POLL);
            self.take_stock()?;
        }
        Ok(())
    }

    fn screenshot(&self) -> Result<Option<String>> {
        if self.detail < Detail::Screenshots {
            return Ok(None);
        }
        let answer =
            self.page.tab.devtools("Page.captureScreenshot", json!({ "format": "jpeg", "quality": 60 }))?;
        Ok(answer["data"].as_str().map(String::from))
    }

    fn finish(mut self) -> Result<RealRun> {
        let mut output = self.page.output(self.failed_step.take(), &mut self.maps)?;
        // A framework catches the error that kept the element from showing, and only prints it.
        if let Some(print) = output.prints.iter().rfind(|print| print.stream == Stream::Stderr)
            && let Some(step) = output.failures.iter_mut().find(|it| failed_gesture(&it.message).is_some())
        {
            let line: String =
                print.text.chars().take_while(|it| *it != '\n').take(MOST_CHARACTERS_SHOWN).collect();
            step.help = step.help.take().map(|help| format!("its last line on stderr is: {line}\n{help}"));
        }
        for failure in
            output.failures.iter_mut().filter(|it| self.has_cut_timers && it.kind == ErrorKind::Assertion)
        {
            failure
                .help
                .get_or_insert_with(|| "the run ended with timers pending; --until sets a later end".into());
        }
        let screenshot = self.screenshot()?;
        let mut observation =
            Observation::from_log(self.world.scheduler().take_log().context("the run has no log")?);
        let printed =
            |stream| output.prints.iter().filter(|it| it.stream == stream).map(|it| &*it.text).collect();
        (observation.output, observation.error_output) = (printed(Stream::Stdout), printed(Stream::Stderr));
        observation.failure = output.failures.first().cloned();
        (observation.page, observation.ending) = (Some(output.body.clone()), Some(output.ending.clone()));
        observation.tasks = self.tasks;

        let (app, findings) = (self.page.app(), self.page.site.findings());
        let scenario = app.scenario.content();
        let public = self.maps.texts().chain([&*scenario, app.start.as_str()]).chain(observation.shown());
        let redactor = Redactor::new(&findings.private, public);
        let (events, has_cut_timers) = (self.events, self.has_cut_timers);
        Ok(RealRun {
            events,
            output,
            screenshot,
            has_left_its_order: false,
            observation,
            findings,
            has_cut_timers,
            redactor,
        })
    }
}
