//! The program's end of a request: the callbacks that get its reply, and the means to cancel it.

use std::cell::{Cell, RefCell};

use boa_engine::{Context, JsObject, JsResult, JsValue};
use futures_channel::oneshot;
use rustc_hash::FxHashMap;
use tickscope_core::TaskId;
use url::Url;

use crate::Response;
use crate::agent::Agent;
use crate::platform::bindings::{ArrayBuffer, IntoJs, record};
use crate::scenario::Asked;
use crate::trace::{Note, Origin};

/// What a request waits for.
pub(super) enum Awaited {
    Task(TaskId),
    /// A future, which a message here ends.
    Future(oneshot::Sender<()>),
}

/// The requests that have more to come.
#[derive(Default)]
pub(super) struct Underway {
    made: Cell<u32>,
    awaited: RefCell<FxHashMap<u32, Awaited>>,
}

impl Underway {
    pub(super) fn cancel(&self, agent: &Agent, id: u32, context: &mut Context) {
        let awaited = self.awaited.borrow_mut().remove(&id);
        match awaited {
            Some(Awaited::Task(task)) => agent.run.tasks.cancel(task, context),
            Some(Awaited::Future(stop)) => _ = stop.send(()),
            None => {}
        }
    }
}

/// A part of a reply.
pub(super) enum Part {
    Head { response: Response, status_text: Option<String>, continues: bool },
    Refusal,
    Piece { bytes: Vec<u8>, is_last: bool },
    Breakdown,
}

record! {
    /// As in `js/web/types.d.ts`.
    struct Reply {
        url: String,
        status: u16,
        status_text: Option<String>,
        headers: Vec<(String, String)>,
        body: ArrayBuffer,
    }
}

#[derive(Clone)]
pub(super) struct Recipient {
    pub(super) id: u32,
    pub(super) url: Url,
    /// Such as `GET /api/user`.
    name: String,
    origin: Option<Origin>,
    on_head: JsObject,
    on_piece: Option<JsObject>,
}

impl Recipient {
    pub(super) fn new(
        agent: &Agent,
        asked: Asked<'_>,
        (on_head, on_piece): (JsObject, Option<JsObject>),
        context: &mut Context,
    ) -> Self {
        let made = &agent.realm.unit::<Underway>().made;
        made.set(made.get().wrapping_add(1));
        let origin = agent.run.tasks.note(context, None, Default::default).and_then(|note| note.origin);
        let name = format!("{} {}", asked.method, asked.shown());
        Self { id: made.get(), url: asked.url.clone(), name, origin, on_head, on_piece }
    }

    /// Otherwise it is to get the whole body with the head.
    pub(super) fn takes_pieces(&self) -> bool {
        self.on_piece.is_some()
    }

    /// `what` is such as `response to`.
    pub(super) fn note(&self, agent: &Agent, what: &str, context: &mut Context) -> Option<Box<Note>> {
        agent.run.tasks.note(context, self.origin, || format!("{what} {}", self.name).into())
    }

    pub(super) fn awaits(&self, agent: &Agent, awaited: Awaited) {
        agent.realm.unit::<Underway>().awaited.borrow_mut().insert(self.id, awaited);
    }

    /// To be called as a part arrives. Returns whether it is still wanted.
    pub(super) fn stops_waiting(&self, agent: &Agent) -> bool {
        agent.realm.unit::<Underway>().awaited.borrow_mut().remove(&self.id).is_some()
    }

    pub(super) fn deliver(&self, part: Part, context: &mut Context) -> JsResult<()> {
        let (callback, args) = match part {
            Part::Head { response: Response { status, headers, body }, status_text, continues } => {
                let reply = Reply {
                    url: self.url.to_string(),
                    status,
                    status_text,
                    headers,
                    body: ArrayBuffer(body),
                };
                (Some(&self.on_head), [reply.into_js(context)?, continues.into()])
            }
            Part::Refusal => (Some(&self.on_head), [JsValue::null(), false.into()]),
            Part::Piece { bytes, is_last } => {
                (self.on_piece.as_ref(), [ArrayBuffer(bytes).into_js(context)?, is_last.into()])
            }
            Part::Breakdown => (self.on_piece.as_ref(), [JsValue::null(), true.into()]),
        };
        callback.map_or(Ok(()), |callback| callback.call(&JsValue::undefined(), &args, context).map(drop))
    }
}
