//! A reply from the embedder's network or the real one, as it comes.

use std::future::Future;

use boa_engine::{Context, JsResult};
use futures_channel::oneshot;
use futures_lite::{FutureExt, StreamExt};

use super::recipient::{Awaited, Part, Recipient};
use crate::TaskSource;
use crate::agent::{Agent, Callback};
use crate::scenario::{Incoming, Pieces};

pub(super) fn await_head(
    agent: &Agent,
    recipient: Recipient,
    answer: impl Future<Output = Result<Incoming, String>> + 'static,
    context: &mut Context,
) {
    let wants_whole = !recipient.takes_pieces();
    let answer = async move {
        let mut incoming = answer.await?;
        if let Some(mut rest) = incoming.rest.take_if(|_| wants_whole) {
            while let Some(piece) = rest.next().await {
                incoming.response.body.extend(piece?);
            }
        }
        Ok::<_, String>(incoming)
    };
    when_ready(agent, recipient, "response to", answer, context, |agent, recipient, answer, context| {
        let Incoming { response, status_text, rest } = match answer {
            Ok(incoming) => incoming,
            Err(why) => return fail(agent, recipient, &why, Part::Refusal, context),
        };
        let reporter = &agent.run.output.reporter;
        reporter.mark_private(&response.body);
        let values = response.headers.iter().map(|(_, value)| value).chain(&status_text);
        values.for_each(|value| reporter.mark_private(value.as_bytes()));
        let continues = rest.is_some();
        if let Some(rest) = rest {
            await_piece(agent, recipient.clone(), rest, context);
        }
        recipient.deliver(Part::Head { response, status_text, continues }, context)
    });
}

fn await_piece(agent: &Agent, recipient: Recipient, mut rest: Pieces, context: &mut Context) {
    let next = async move { (rest.next().await, rest) };
    when_ready(agent, recipient, "body of", next, context, |agent, recipient, (piece, rest), context| {
        match piece {
            Some(Ok(bytes)) => {
                agent.run.output.reporter.mark_private(&bytes);
                await_piece(agent, recipient.clone(), rest, context);
                recipient.deliver(Part::Piece { bytes, is_last: false }, context)
            }
            Some(Err(why)) => fail(agent, recipient, &why, Part::Breakdown, context),
            None => recipient.deliver(Part::Piece { bytes: Vec::new(), is_last: true }, context),
        }
    });
}

fn fail(agent: &Agent, recipient: &Recipient, why: &str, part: Part, context: &mut Context) -> JsResult<()> {
    agent.run.output.notice(format!("the request to {} failed: {why}", recipient.url));
    recipient.deliver(part, context)
}

/// Runs `steps` in a task once `future` is done. Cancelling the request drops the future.
fn when_ready<T: 'static>(
    agent: &Agent,
    recipient: Recipient,
    what: &str,
    future: impl Future<Output = T> + 'static,
    context: &mut Context,
    steps: fn(&Agent, &Recipient, T, &mut Context) -> JsResult<()>,
) {
    let (stop, stopped) = oneshot::channel();
    recipient.awaits(agent, Awaited::Future(stop));
    let note = recipient.note(agent, what, context);
    let task = async move {
        let value = future.await;
        Some(Box::new(move |context: &mut Context| {
            let agent = Agent::of(context);
            if recipient.stops_waiting(&agent) { steps(&agent, &recipient, value, context) } else { Ok(()) }
        }) as Callback)
    };
    let canceled = async {
        _ = stopped.await;
        None
    };
    agent.inbox.await_task(TaskSource::Network, note, canceled.or(task));
}
