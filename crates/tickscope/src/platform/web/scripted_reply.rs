//! A scenario's reply, part by part in virtual time.

use std::collections::VecDeque;
use std::time::Duration;

use boa_engine::Context;
use tickscope_core::{DelayRange, Moment, TaskSpec};

use super::recipient::{Awaited, Part, Recipient};
use super::routes::Exchange;
use crate::agent::{Agent, Due, Work};
use crate::scenario::{Asked, Body, Reply};
use crate::{Response, TaskSource};

struct Stage {
    /// The start of its task's label.
    what: String,
    /// From the stage before: how long it may be, and how long it usually is.
    wait: (DelayRange, Duration),
    /// None for one that only takes time, when the recipient wants the body whole.
    part: Option<Part>,
}

struct Delivery {
    exchange: Exchange,
    recipient: Recipient,
    stages: VecDeque<(usize, Stage)>,
}

pub(super) fn plan(
    agent: &Agent,
    asked: Asked<'_>,
    reply: Reply,
    recipient: Recipient,
    context: &mut Context,
) {
    let latency = reply.latency.range_and_usual(agent.run.settings.latency);
    if latency.0.low() == latency.0.high() {
        agent.run.tasks.event_loop.borrow_mut().scheduler().note_fixed_request();
    }
    let stages = stages_of(reply, latency, recipient.takes_pieces()).into_iter().enumerate().collect();
    let now = agent.run.tasks.event_loop.borrow().now();
    Delivery { exchange: Exchange::begin(agent, asked), recipient, stages }.queue_next(agent, now, context);
}

fn stages_of(reply: Reply, latency: (DelayRange, Duration), in_pieces: bool) -> Vec<Stage> {
    let Reply { status, headers, body, body_latency, .. } = reply;
    let first = |part| Stage { what: "response to".to_owned(), wait: latency, part };
    let Some(whole) = body.whole() else { return vec![first(Some(Part::Refusal))] };
    let head = |body, continues| Part::Head {
        response: Response { status, headers, body },
        status_text: None,
        continues,
    };
    let mut pieces = pieces_of(&body, body_latency);
    if pieces.is_empty() {
        return vec![first(Some(head(whole, false)))];
    }
    if in_pieces {
        pieces.insert(0, first(Some(head(Vec::new(), true))));
        return pieces;
    }
    pieces.insert(0, first(None));
    pieces.iter_mut().for_each(|stage| stage.part = None);
    if let Some(last) = pieces.last_mut() {
        last.part = Some(head(whole, false));
    }
    pieces
}

/// Empty if the body comes with the headers.
fn pieces_of(body: &Body, body_latency: Option<DelayRange>) -> Vec<Stage> {
    let piece = |what: String, range: DelayRange, bytes: &[u8], is_last| Stage {
        what,
        wait: (range, range.middle()),
        part: Some(Part::Piece { bytes: bytes.to_vec(), is_last }),
    };
    match (body, body_latency) {
        (Body::Chunks { chunks, every }, _) => {
            let waits = std::iter::once(body_latency.unwrap_or_default()).chain(std::iter::repeat(*every));
            let numbered = chunks.iter().zip(waits).zip(1..);
            let chunks = numbered
                .map(|((text, wait), n)| piece(format!("chunk {n} of"), wait, text.as_bytes(), false));
            chunks.chain([piece("end of the body of".to_owned(), DelayRange::default(), &[], true)]).collect()
        }
        (Body::Whole(bytes), Some(wait)) => vec![piece("body of".to_owned(), wait, bytes, true)],
        _ => Vec::new(),
    }
}

impl Delivery {
    /// One task at a time, so that the parts keep their order. Each is timed from when the last was due, since the
    /// server doesn't wait for a busy page.
    fn queue_next(mut self, agent: &Agent, from: Moment, context: &mut Context) {
        let Some((number, Stage { what, wait, part })) = self.stages.pop_front() else { return };
        let arrival = self.exchange.plan(agent, number, from, wait);
        let (recipient, due) = (self.recipient.clone(), Due::At(arrival.due));
        let note = recipient.note(agent, &what, context);
        let url = self.exchange.url.clone();
        let work = Work::native(move |agent, context| {
            arrival.happen(agent);
            let recipient = self.recipient.clone();
            recipient.stops_waiting(agent);
            self.queue_next(agent, arrival.due, context);
            part.map_or(Ok(()), |part| recipient.deliver(part, context))
        });
        agent.run.tasks.event_loop.borrow_mut().scheduler().note_request(&url);
        let task = agent.run.tasks.queue_noted(TaskSpec::new(TaskSource::Network), due, note, work);
        recipient.awaits(agent, Awaited::Task(task));
    }
}
