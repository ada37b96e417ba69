//! `[[step]]`: gestures in turn, each of which waits until it can be made.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use boa_engine::{Context, JsResult};
use tickscope_core::{Moment, Namer, TaskId, TaskSpec};

use super::{Obstacle, Problem, ask, hand, note_at, refuse, unordered};
use crate::agent::{Agent, Due, Work};
use crate::platform::arrival::Arrival;
use crate::platform::bindings;
use crate::platform::scheduling::frames;
use crate::scenario::{Cue, ExternalEvent, ExternalKind, Gesture, PATIENCE};
use crate::{Error, ErrorKind};

/// Nobody can use an element before it has been painted, which takes up to a frame.
const TIME_TO_SEE: Duration = Duration::from_millis(17);
const MOST_CHARACTERS_SHOWN: usize = 1000;

/// The step whose turn it is.
struct Step {
    cue: Cue,
    /// Its place among the steps, and among all of the scenario's cues.
    number: usize,
    index: usize,
    arrival: Arrival,
    /// While it waits: the task that gives up.
    deadline: Cell<Option<TaskId>>,
    /// It was made, or given up.
    is_over: Cell<bool>,
    /// How often it has begun or ceased to wait.
    turns: Cell<usize>,
}

pub(super) fn begin(agent: &Agent) {
    queue(agent, 0, Moment::default());
}

fn queue(agent: &Agent, number: usize, from: Moment) {
    let world = &agent.run.settings.scenario.world;
    let Some(cue) = world.steps.get(number).cloned() else { return };
    let index = world.index_of_step(number);
    let arrival = Arrival::plan(
        agent,
        (ExternalEvent::cue_id(index), ExternalKind::Input),
        from,
        (cue.pause, cue.pause.middle()),
    );
    let due = Due::At(arrival.due);
    let (deadline, is_over, turns) = Default::default();
    Rc::new(Step { cue, number, index, arrival, deadline, is_over, turns }).queue_attempt(agent, due);
}

impl Step {
    /// What ends a step's wait differs from order to order. What the step begins keeps its id in all of them.
    fn name_what_follows(&self, agent: &Agent, stage: &str, earlier: usize) {
        let mut world = agent.run.tasks.event_loop.borrow_mut();
        if !world.scheduler().has_causal_steps() {
            world.replace_namer(Namer::after(ExternalEvent::cue_id(self.index).began(stage, earlier)));
        }
    }

    fn take_a_turn(&self, agent: &Agent) {
        self.name_what_follows(agent, "wait", self.turns.replace(self.turns.get() + 1));
    }

    fn queue_attempt(self: Rc<Self>, agent: &Agent, due: Due) {
        let note = note_at(agent, &self.cue.gesture.to_string(), &self.cue.span);
        agent.run.tasks.queue_noted(
            unordered(),
            due,
            note,
            Work::native(|agent, context| self.attempt(agent, context)),
        );
    }

    fn attempt(self: Rc<Self>, agent: &Agent, context: &mut Context) -> JsResult<()> {
        if self.is_over.get() {
            return Ok(());
        }
        // To look at the page, the user needn't let go of a key.
        let only_looks = matches!(self.cue.gesture, Gesture::Expect { .. });
        if !only_looks {
            hand::let_go(agent, context)?;
        }
        match self.obstacle(context)? {
            Some(Obstacle { problem: Problem::Invalid, why }) => refuse(agent, why, &self.cue),
            Some(_) => {
                self.take_a_turn(agent);
                self.wait(agent);
            }
            None => {
                self.name_what_follows(agent, "gesture", 0);
                self.deadline.take().into_iter().for_each(|task| agent.run.tasks.cancel(task, context));
                self.is_over.set(true);
                self.arrival.happen(agent);
                let began = agent.run.tasks.event_loop.borrow().now();
                if !only_looks {
                    hand::make(agent, &self.cue, Some(self.index), true, context)?;
                }
                let released = hand::free_at(agent).filter(|_| self.cue.ends_on_release());
                queue(agent, self.number + 1, released.unwrap_or(began));
            }
        }
        Ok(())
    }

    fn obstacle(&self, context: &mut Context) -> JsResult<Option<Obstacle>> {
        ask("examine", &self.cue.gesture, true, context)
    }

    /// Looks again after each task that changes the page. The looks are no part of the run's order.
    fn wait(self: Rc<Self>, agent: &Agent) {
        if self.deadline.get().is_none() {
            let note = note_at(agent, &format!("stop waiting to {}", self.cue.gesture), &self.cue.span);
            let step = self.clone();
            let give_up = Work::native(move |agent, context| step.give_up(agent, context));
            self.deadline.set(Some(agent.run.tasks.queue_noted(
                unordered(),
                Due::After(PATIENCE),
                note,
                give_up,
            )));
        }
        frames::on_next_change(agent, move |agent| {
            let note =
                note_at(agent, &format!("see whether it is time to {}", self.cue.gesture), &self.cue.span);
            let look = Work::native(|agent, context| self.look_again(agent, context));
            agent.run.tasks.queue_noted(TaskSpec { silent: true, ..unordered() }, Due::NOW, note, look);
        });
    }

    fn look_again(self: Rc<Self>, agent: &Agent, context: &mut Context) -> JsResult<()> {
        match (self.obstacle(context)?, &self.cue.gesture) {
            _ if self.is_over.get() => {}
            (Some(_), _) => self.wait(agent),
            (None, gesture) => {
                let only_looks = matches!(gesture, Gesture::Expect { .. });
                self.take_a_turn(agent);
                self.queue_attempt(agent, if only_looks { Due::NOW } else { Due::After(TIME_TO_SEE) });
            }
        }
        Ok(())
    }

    fn give_up(self: Rc<Self>, agent: &Agent, context: &mut Context) -> JsResult<()> {
        self.deadline.take();
        let Some(Obstacle { problem, why }) = self.obstacle(context)? else {
            return self.attempt(agent, context);
        };
        self.is_over.set(true);
        let message = format!("waited {} s to {}, but {why}", PATIENCE.as_secs(), self.cue.gesture);
        let mut error = Error::new(ErrorKind::Assertion, message);
        if problem != Problem::OtherText {
            let text = bindings::call("dom/input.js", "pageText", &[], context)?.to_string(context)?;
            error = error.with_help(describe_page(&text.to_std_string_lossy()));
        }
        agent.run.output.fail(error.with_label(agent.run.settings.scenario.label(self.cue.span.clone())));
        Ok(())
    }
}

fn describe_page(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let text = lines.join("\n");
    match text.char_indices().nth(MOST_CHARACTERS_SHOWN) {
        _ if text.is_empty() => "the page has no text".to_owned(),
        Some((cut, _)) => format!("the page's text begins:\n{}…", &text[..cut]),
        None => format!("the page's text is:\n{text}"),
    }
}
