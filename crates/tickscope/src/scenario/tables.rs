//! A scenario's top level as it is written, and the world that it describes.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Deserialize;
use url::Url;

use super::har::Har;
use super::input_table::InputTable;
use super::route_table::RouteTable;
use super::router::Route;
use super::socket::{Socket, SocketTable};
use super::values::{Placed, Span, Wait};
use super::{Cue, Scenario};
use crate::report::Error;

/// The outside world of a tickscope run.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, default)]
pub(super) struct Tables {
    /// The path at which the page starts, such as "/articles/42".
    url: Option<Placed<String>>,
    /// A HAR file to answer requests from, relative to the scenario. A route goes first.
    har: Option<Placed<String>>,
    /// The window's width and height.
    viewport: Option<Placed<Vec<u32>>>,
    /// What the user does, in turn. Each step waits until its element can be used.
    step: Vec<Placed<InputTable>>,
    /// What the user does at a given time.
    input: Vec<Placed<InputTable>>,
    /// What the server answers.
    route: Vec<Placed<RouteTable>>,
    /// What WebSocket servers do.
    socket: Vec<SocketTable>,
    /// The virtual time that each call of a function takes, by its name.
    cost: BTreeMap<Placed<String>, Wait>,
    /// JavaScript expressions that must be true when the run ends.
    assert: Option<Placed<Assertions>>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "`assert` takes an expression in quotes, or a list of them")]
enum Assertions {
    One(String),
    Many(Vec<String>),
}

/// What a scenario says, checked, and with its files read.
#[derive(Debug, Default)]
pub struct World {
    /// Where the page starts: a path, with any query and fragment.
    url: Option<String>,
    viewport: Option<[u32; 2]>,
    pub steps: Vec<Cue>,
    /// The cues of each `[[input]]`.
    pub inputs: Vec<Vec<Cue>>,
    pub assertions: Vec<(String, Span)>,
    pub costs: Vec<(String, Duration, Span)>,
    pub(super) routes: Vec<Route>,
    pub(super) sockets: Vec<Socket>,
    pub(super) har: Har,
}

impl World {
    /// A step's place among all cues. The inputs' come first.
    pub fn index_of_step(&self, number: usize) -> usize {
        self.inputs.iter().map(Vec::len).sum::<usize>() + number
    }

    /// The window's width and height.
    pub fn window_size(&self) -> [u32; 2] {
        self.viewport.unwrap_or([1280, 720])
    }

    /// Where the page starts, if its own address is `page`.
    pub fn start_url(&self, page: Url) -> Url {
        self.url.as_ref().and_then(|url| page.join("/").and_then(|home| home.join(url)).ok()).unwrap_or(page)
    }
}

impl Scenario {
    pub(super) fn world_of(&self, tables: &Tables) -> Result<World, Error> {
        let steps = all(&tables.step, |step| self.cues_of_step(step))?;
        Ok(World {
            url: tables.url.as_ref().map(|url| self.start_of(url)).transpose()?,
            viewport: tables.viewport.as_ref().map(|size| self.viewport_of(size)).transpose()?,
            steps: steps.into_iter().flatten().collect(),
            inputs: all(&tables.input, |input| self.cues_of_input(input))?,
            assertions: tables.assert.as_ref().map(assertions_of).unwrap_or_default(),
            costs: all(&tables.cost, |(call, cost)| self.cost_of(call, *cost))?,
            routes: all(&tables.route, |route| self.route_of(route))?,
            sockets: all(&tables.socket, |socket| self.socket_of(socket))?,
            har: tables.har.as_ref().map(|name| self.read_har(name)).transpose()?.unwrap_or_default(),
        })
    }

    fn start_of(&self, url: &Placed<String>) -> Result<String, Error> {
        let home = Url::parse("http://localhost/").expect("a constant");
        match home.join(url) {
            Ok(start) if start.origin() == home.origin() => Ok(url.to_string()),
            other => {
                let path = other.as_ref().map_or("/articles/42", |url| &url[url::Position::BeforePath..]);
                let error =
                    self.error("`url` is a path, since the page runs on http://localhost", url.span());
                Err(error.with_help(format!("write `url = \"{path}\"`")))
            }
        }
    }

    fn viewport_of(&self, size: &Placed<Vec<u32>>) -> Result<[u32; 2], Error> {
        match size[..] {
            [width @ 1..=10_000, height @ 1..=10_000] => Ok([width, height]),
            _ => Err(self
                .error("`viewport` is a width and a height from 1 to 10000, as in [390, 720]", size.span())),
        }
    }

    fn cost_of(&self, call: &Placed<String>, Wait(cost): Wait) -> Result<(String, Duration, Span), Error> {
        if cost.high() > cost.low() {
            return Err(self.error("a cost is one duration, not a range", call.span()));
        }
        Ok((call.to_string(), cost.low(), call.span()))
    }
}

fn assertions_of(assertions: &Placed<Assertions>) -> Vec<(String, Span)> {
    let expressions = match &**assertions {
        Assertions::One(expression) => std::slice::from_ref(expression),
        Assertions::Many(expressions) => expressions,
    };
    expressions.iter().map(|expression| (expression.clone(), assertions.span())).collect()
}

fn all<I: IntoIterator, T>(items: I, read: impl FnMut(I::Item) -> Result<T, Error>) -> Result<Vec<T>, Error> {
    items.into_iter().map(read).collect()
}
