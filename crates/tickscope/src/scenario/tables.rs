//! A scenario's top level as it is written, and the world that it describes.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use url::Url;

use super::har::Har;
use super::input_table::InputTable;
use super::route_table::RouteTable;
use super::router::Route;
use super::server::{Server, ServerTable};
use super::socket::{Socket, SocketTable};
use super::values::{Date, Placed, Span, Wait};
use super::{Cue, Gesture, Scenario, StorageState};
use crate::report::Error;
use crate::source::Program;

const LARGEST_SCRIPT_MIB: u64 = 16;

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
    /// When the clock starts.
    date: Option<Date>,
    /// A script that runs before the page's own, relative to the scenario.
    init: Option<Placed<String>>,
    /// A file of cookies and `localStorage` as Playwright saves them, relative to the scenario.
    storage_state: Option<Placed<String>>,
    /// What to leave out of a run's ending: CSS selectors, or "url", "title", "storage" and "cookies".
    ignore: Vec<String>,
    /// What the user does, in turn. Each step waits until its element can be used.
    step: Vec<Placed<InputTable>>,
    /// What the user does at a given time.
    input: Vec<Placed<InputTable>>,
    /// What the server answers.
    route: Vec<Placed<RouteTable>>,
    /// What WebSocket servers do.
    socket: Vec<SocketTable>,
    /// Node programs that answer the page. A route goes first.
    server: Vec<ServerTable>,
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
    /// When the clock starts, since the Unix epoch.
    pub date: Option<Duration>,
    /// A classic script that runs before the program.
    pub init: Option<Program>,
    pub storage_state: StorageState,
    pub ignore: Ignore,
    pub steps: Vec<Cue>,
    /// The cues of each `[[input]]`.
    pub inputs: Vec<Vec<Cue>>,
    pub assertions: Vec<(String, Span)>,
    pub costs: Vec<(String, Duration, Span)>,
    pub servers: Vec<Server>,
    pub(super) routes: Vec<Route>,
    pub(super) sockets: Vec<Socket>,
    pub(super) har: Har,
}

/// The parts of a run's ending that make no difference to it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Ignore {
    pub selectors: Vec<String>,
    pub url: bool,
    pub title: bool,
    pub storage: bool,
    pub cookies: bool,
}

impl Ignore {
    fn of(parts: &[String]) -> Self {
        let mut ignore = Self::default();
        for part in parts {
            match part.as_str() {
                "url" => ignore.url = true,
                "title" => ignore.title = true,
                "storage" => ignore.storage = true,
                "cookies" => ignore.cookies = true,
                _ => ignore.selectors.push(part.clone()),
            }
        }
        ignore
    }
}

impl World {
    /// The first `goto` or `reload`, which only a real browser can do.
    pub fn navigation(&self) -> Option<&Cue> {
        let mut cues = self.inputs.iter().flatten().chain(&self.steps);
        cues.find(|cue| matches!(cue.gesture, Gesture::Goto { .. } | Gesture::Reload))
    }

    /// The page that a static host serves at `url` in place of the site's `index.html`, if it has one there.
    pub fn page_at_url(&self, program: &Program) -> Option<PathBuf> {
        if program.path.is_none() || program.path != program.file_at_url("/index.html") {
            return None;
        }
        let url = self.start_url(program.url());
        let path = url.path().trim_end_matches('/').trim_end_matches(".html");
        let page =
            ["/index.html", ".html"].iter().find_map(|end| program.file_at_url(&format!("{path}{end}")));
        page.filter(|page| Some(page) != program.path.as_ref())
    }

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
        let har = tables.har.as_ref().map(|name| self.read_har(name)).transpose()?.unwrap_or_default();
        let state = tables.storage_state.as_ref().map(|name| self.read_storage_state(name, har.home_host()));
        Ok(World {
            url: tables.url.as_ref().map(|url| self.path_of("url", url)).transpose()?,
            date: tables.date.map(|Date(date)| date),
            init: tables.init.as_ref().map(|name| self.read_script(name)).transpose()?,
            storage_state: state.transpose()?.unwrap_or_default(),
            ignore: Ignore::of(&tables.ignore),
            viewport: tables.viewport.as_ref().map(|size| self.viewport_of(size)).transpose()?,
            steps: steps.into_iter().flatten().collect(),
            inputs: all(&tables.input, |input| self.cues_of_input(input))?,
            assertions: tables.assert.as_ref().map(assertions_of).unwrap_or_default(),
            costs: all(&tables.cost, |(call, cost)| self.cost_of(call, *cost))?,
            routes: all(&tables.route, |route| self.route_of(route))?,
            sockets: all(&tables.socket, |socket| self.socket_of(socket))?,
            servers: all(&tables.server, |server| self.server_of(server))?,
            har,
        })
    }

    fn read_script(&self, name: &Placed<String>) -> Result<Program, Error> {
        let path = self.folders_for(name)?.own.join(&**name);
        Ok(Program::new(path.to_string_lossy(), self.read_text(name, LARGEST_SCRIPT_MIB)?))
    }

    pub(super) fn path_of(&self, key: &str, url: &Placed<String>) -> Result<String, Error> {
        let home = Url::parse("http://localhost/").expect("a constant");
        match home.join(url) {
            Ok(start) if start.origin() == home.origin() => Ok(url.to_string()),
            other => {
                let path = other.as_ref().map_or("/articles/42", |url| &url[url::Position::BeforePath..]);
                let error = self
                    .error(format!("`{key}` is a path, since the page runs on http://localhost"), url.span());
                Err(error.with_help(format!("write `{key} = \"{path}\"`")))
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
