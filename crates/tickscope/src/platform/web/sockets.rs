//! A scenario's WebSocket server, in virtual time: `native:sockets`.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use boa_engine::object::builtins::JsFunction;
use boa_engine::{Context, JsNativeError, JsObject, JsResult, JsString, JsValue};
use tickscope_core::{Moment, TaskId, TaskSpec};
use url::Url;

use super::routes::Exchange;
use crate::TaskSource;
use crate::agent::{Agent, Due, Work};
use crate::platform::bindings::{Ops, ops, page_url};
use crate::scenario::{Asked, Frame, Latency, Socket};
use crate::trace::Origin;

pub(super) const OPS: Ops = ops! {
    /// `listener` runs in a task for each thing that arrives, in the order in which the server sent them.
    connect(url, listener: "(kind: 'open' | 'fail' | 'message' | 'close', text: string, code: number) => void") = connect;
    send(connection, text) = send;
    /// Nothing more arrives but the server's echo of this.
    close(connection, code, reason) = close;
    /// Nothing more arrives.
    abandon(connection) = abandon;
    /// How many tasks have begun.
    turn() = |agent: &Agent| agent.run.tasks.event_loop.borrow().turns();
};

#[derive(Default)]
struct Connections(RefCell<Vec<Rc<Connection>>>);

struct Connection {
    server: Option<RefCell<Socket>>,
    exchange: Exchange,
    name: String,
    origin: Option<Origin>,
    listener: JsObject,
    parts: Cell<usize>,
    /// What the server sends unasked, and its answers. An answer may leave before the next of the first kind.
    lines: [RefCell<Line>; 2],
}

const SCRIPTED: usize = 0;
const ANSWERS: usize = 1;

/// What is on its way to the page, by when it leaves the server. Only the first has a task.
#[derive(Default)]
struct Line {
    items: VecDeque<(Moment, Item)>,
    task: Option<TaskId>,
    /// The first has arrived, and waits for one of the other line that left before it.
    is_held: bool,
}

enum Item {
    Opening,
    Refusal,
    Frame(Frame),
}

fn connect(address: String, listener: JsFunction, context: &mut Context) -> JsResult<usize> {
    let agent = Agent::of(context);
    let url = Url::parse(&address).map_err(|error| JsNativeError::typ().with_message(error.to_string()))?;
    let is_same_origin = url.authority() == page_url(&agent).authority();
    let asked = Asked { method: "WebSocket", url: &url, written: &address, is_same_origin, body: &[] };
    let (name, server) =
        (asked.shown().to_owned(), agent.run.settings.scenario.world.socket_for(asked).cloned());
    if server.is_none() {
        let table =
            format!("[[socket]]\nurl = {name:?}\nlatency = \"50ms\"\nsend = [{{ text = \"hello\" }}]");
        agent
            .run
            .output
            .notice(format!("no socket matches {name}, so it fails; add this to the scenario:\n{table}"));
    }
    let first = if server.is_some() { Item::Opening } else { Item::Refusal };
    let connection = Rc::new(Connection {
        server: server.map(RefCell::new),
        exchange: Exchange::begin(&agent, asked),
        name,
        origin: agent.run.tasks.note(context, None, Default::default).and_then(|note| note.origin),
        listener: listener.into(),
        parts: Cell::default(),
        lines: Default::default(),
    });
    connection.answer(&agent, first, context);
    let connections = agent.realm.unit::<Connections>();
    let mut all = connections.0.borrow_mut();
    all.push(connection);
    Ok(all.len() - 1)
}

fn send(index: usize, text: String, context: &mut Context) {
    with_connection(index, context, |agent, connection, context| {
        let Some(server) = &connection.server else { return };
        let Some(frames) = server.borrow_mut().answer(&text) else {
            let name = &connection.name;
            return agent.run.output.notice(format!(
                "the page sent socket {name} a message that the HAR file lacks, so it gets no answer; add a [[socket]]"
            ));
        };
        for (after, frame) in frames {
            connection.answer_after(agent, after, Item::Frame(frame), context);
        }
    })
}

fn close(index: usize, code: u16, reason: String, context: &mut Context) {
    with_connection(index, context, |agent, connection, context| {
        connection.forget_the_rest(agent, context);
        connection.answer(agent, Item::Frame(Frame::Close { code, reason }), context);
    })
}

fn abandon(index: usize, context: &mut Context) {
    with_connection(index, context, |agent, connection, context| connection.forget_the_rest(agent, context))
}

fn with_connection(
    index: usize,
    context: &mut Context,
    steps: impl FnOnce(&Agent, &Rc<Connection>, &mut Context),
) {
    let agent = Agent::of(context);
    let connection = agent.realm.unit::<Connections>().0.borrow().get(index).cloned();
    connection.inspect(|connection| steps(&agent, connection, context));
}

impl Connection {
    fn answer(self: &Rc<Self>, agent: &Agent, item: Item, context: &mut Context) {
        let now = agent.run.tasks.event_loop.borrow().now();
        self.lines[ANSWERS].borrow_mut().items.push_back((now, item));
        self.queue_first(agent, ANSWERS, context);
    }

    /// One that leaves later joins the unasked messages, so that it holds up no other answer.
    fn answer_after(self: &Rc<Self>, agent: &Agent, after: Duration, item: Item, context: &mut Context) {
        if after.is_zero() {
            return self.answer(agent, item, context);
        }
        let leaves = agent.run.tasks.event_loop.borrow().now() + after;
        {
            let items = &mut self.lines[SCRIPTED].borrow_mut().items;
            // The first is already under way.
            let place = items.iter().skip(1).take_while(|(its, _)| its.at <= leaves.at).count() + 1;
            items.insert(place.min(items.len()), (leaves, item));
        }
        self.queue_first(agent, SCRIPTED, context);
    }

    fn forget_the_rest(&self, agent: &Agent, context: &mut Context) {
        for task in self.lines.iter().filter_map(|line| line.take().task) {
            agent.run.tasks.cancel(task, context);
        }
    }

    /// Gives the first of a line its task, unless it has one or must wait.
    fn queue_first(self: &Rc<Self>, agent: &Agent, index: usize, context: &mut Context) {
        let mut line = self.lines[index].borrow_mut();
        let Some((leaves, item)) = line.items.front().filter(|_| line.task.is_none()) else { return };
        let arrival = match line.is_held {
            true if self.is_behind(index, *leaves) => return,
            true => None,
            false => {
                let latency =
                    self.server.as_ref().map_or(Latency::Unstated, |server| server.borrow().latency);
                let part = self.parts.replace(self.parts.get() + 1);
                Some(self.exchange.plan(
                    agent,
                    part,
                    *leaves,
                    latency.range_and_usual(agent.run.settings.latency),
                ))
            }
        };
        let what = match item {
            Item::Opening => "opening of",
            Item::Refusal => "failure of",
            Item::Frame(Frame::Text(_)) => "message from",
            Item::Frame(Frame::Close { .. }) => "closing of",
        };
        let note =
            agent.run.tasks.note(context, self.origin, || format!("{what} socket {}", self.name).into());
        let due =
            arrival.as_ref().map_or_else(|| agent.run.tasks.event_loop.borrow().now(), |arrival| arrival.due);
        let connection = Rc::clone(self);
        let work = Work::native(move |agent, context| {
            arrival.inspect(|arrival| arrival.happen(agent));
            connection.arrive(agent, index, due, context)
        });
        let spec = TaskSpec { lane: None, ..TaskSpec::new(TaskSource::WebSocket) };
        line.task = Some(agent.run.tasks.queue_noted(spec, Due::At(due), note, work));
    }

    /// Whether the other line has something that left earlier.
    fn is_behind(&self, index: usize, leaves: Moment) -> bool {
        let other = 1 - index;
        self.lines[other].borrow().items.front().is_some_and(|(its, _)| (its.at, other) < (leaves.at, index))
    }

    fn arrive(
        self: &Rc<Self>,
        agent: &Agent,
        index: usize,
        due: Moment,
        context: &mut Context,
    ) -> JsResult<()> {
        let item = {
            let mut line = self.lines[index].borrow_mut();
            line.task = None;
            line.is_held = line.items.front().is_some_and(|(leaves, _)| self.is_behind(index, *leaves));
            let is_due = !line.is_held;
            let Some((_, item)) = line.items.pop_front_if(|_| is_due) else { return Ok(()) };
            item
        };
        match (&item, &self.server) {
            (Item::Opening, Some(server)) => {
                let server = server.borrow();
                let script =
                    server.script.iter().map(|(after, frame)| (due + *after, Item::Frame(frame.clone())));
                self.lines[SCRIPTED].borrow_mut().items.extend(script);
            }
            (Item::Frame(Frame::Text(text)), Some(server)) if server.borrow().is_recorded() => {
                agent.run.output.reporter.mark_private(text.as_bytes());
            }
            (Item::Frame(Frame::Close { .. }), _) => self.forget_the_rest(agent, context),
            _ => {}
        }
        for index in [SCRIPTED, ANSWERS] {
            self.queue_first(agent, index, context);
        }
        let (method, text, code) = match item {
            Item::Opening => ("open", String::new(), 0),
            Item::Refusal => ("fail", String::new(), 0),
            Item::Frame(Frame::Text(text)) => ("message", text, 0),
            Item::Frame(Frame::Close { code, reason }) => ("close", reason, code),
        };
        let args = [JsString::from(method).into(), JsString::from(text).into(), code.into()];
        self.listener.call(&JsValue::undefined(), &args, context).map(drop)
    }
}
