//! `[[input]]`: a gesture at a time, whatever state the page is in.

use boa_engine::{Context, JsResult};
use tickscope_core::{Moment, TaskSpec};

use super::{Obstacle, Problem, hand, note_at, refuse};
use crate::TaskSource;
use crate::agent::{Agent, Due, Work};
use crate::platform::arrival::Arrival;
use crate::scenario::{Cue, ExternalEvent, ExternalKind};

/// Inputs at fixed times share a lane, and keep their order. One with a range may pass the others.
pub(super) fn queue_all(agent: &Agent) {
    let mut timed = Vec::new();
    for (own_lane, cues) in (1..).zip(&agent.run.settings.scenario.world.inputs) {
        let lane = if cues.iter().all(|cue| cue.pause.low() == cue.pause.high()) { 0 } else { own_lane };
        let mut from = Moment::default();
        for cue in cues {
            let index = timed.len();
            let arrival = Arrival::plan(
                agent,
                (ExternalEvent::cue_id(index), ExternalKind::Input),
                from,
                (cue.pause, cue.pause.middle()),
            );
            from = arrival.due;
            timed.push((lane, arrival, index, cue.clone()));
        }
    }
    // A task's name in a schedule must not depend on the variable delays.
    timed.sort_by_key(|(lane, arrival, ..)| (*lane, arrival.due.at));
    for (lane, arrival, index, cue) in timed {
        let spec = TaskSpec { lane: Some(lane), ..TaskSpec::new(TaskSource::UserInteraction) };
        let (due, note) = (arrival.due, note_at(agent, &cue.gesture.to_string(), &cue.span));
        let work = Work::native(move |agent, context| {
            hand::let_go(agent, context)?;
            arrival.happen(agent);
            let mistake = deliver(agent, &cue, Some(index), context)?;
            mistake.into_iter().for_each(|message| refuse(agent, message, &cue));
            Ok(())
        });
        agent.run.tasks.queue_noted(spec, Due::At(due), note, work);
    }
}

/// Gives the mistake in it, if there is one.
pub(super) fn deliver(
    agent: &Agent,
    cue: &Cue,
    index: Option<usize>,
    context: &mut Context,
) -> JsResult<Option<String>> {
    let Some(Obstacle { problem, why }) = hand::make(agent, cue, index, false, context)? else {
        return Ok(None);
    };
    Ok(match problem {
        Problem::Invalid => Some(why),
        Problem::Missing => Some(format!("{why} at {} ms", agent.run.clock.now().as_millis())),
        Problem::Unreachable => {
            let target = cue.gesture.target().unwrap_or_default();
            agent.run.output.notice(format!("the scenario's input to `{target}` was dropped: {why}"));
            None
        }
        // The control ignores it, which is often what the scenario is there to show.
        Problem::Disabled | Problem::ReadOnly | Problem::OtherText => None,
    })
}
