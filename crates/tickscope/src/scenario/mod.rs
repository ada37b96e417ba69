//! The outside world of a run, as a TOML file describes it.

mod network;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tickscope_core::DelayRange;
use toml::Spanned;

pub use network::{Request, Response};

use crate::source::{pasted_help, text};
use crate::{Error, ErrorKind, Label};

/// Clicks, typing, network routes, the cost of calls, and what must hold at the end.
///
/// ```
/// let routes = "[[route]]\nurl = '/api/*'\nlatency = '200ms'\njson = { id = 7 }";
/// let scenario = tickscope::Scenario::parse("api.scenario.toml", routes)?;
/// let mut runtime = tickscope::Runtime::builder().scenario(scenario).build()?;
/// runtime.eval("fetch('/api/user').then((r) => r.json()).then((user) => console.log(user.id))")?;
/// runtime.run();
/// assert_eq!(runtime.output(), "7\n");
/// # Ok::<(), tickscope::Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "(String, String)", into = "(String, String)")]
pub struct Scenario {
    pub(crate) name: String,
    pub(crate) text: String,
    pub(crate) tables: Arc<Tables>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Tables {
    pub(crate) input: Vec<Spanned<Input>>,
    pub(crate) route: Vec<Spanned<Route>>,
    pub(crate) cost: BTreeMap<Spanned<String>, DelayRange>,
    pub(crate) assert: Option<Spanned<Assertions>>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "`assert` takes an expression in quotes, or a list of them")]
pub(crate) enum Assertions {
    One(String),
    Many(Vec<String>),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(not(feature = "dom"), expect(dead_code, reason = "only a page takes input"))]
pub(crate) struct Input {
    #[serde(default)]
    pub(crate) at: DelayRange,
    pub(crate) click: Option<Spanned<String>>,
    #[serde(rename = "type")]
    pub(crate) typing: Option<Typing>,
    pub(crate) press: Option<Spanned<Press>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(not(feature = "dom"), expect(dead_code, reason = "only a page takes input"))]
pub(crate) struct Typing {
    pub(crate) into: Spanned<String>,
    pub(crate) text: String,
    pub(crate) every: Option<DelayRange>,
}

#[derive(Debug, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = r##"`press` takes "Enter", or { key = "Enter", in = "#box" }"##
)]
#[cfg_attr(not(feature = "dom"), expect(dead_code, reason = "only a page takes input"))]
pub(crate) enum Press {
    Focused(String),
    In { key: String, r#in: Option<String> },
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Route {
    url: String,
    method: Option<String>,
    #[serde(default)]
    replies: Vec<Spanned<Reply>>,
    // A reply's keys again: serde can't both flatten a table and name its unknown keys.
    latency: Option<DelayRange>,
    status: Option<u16>,
    json: Option<toml::Value>,
    text: Option<String>,
    fail: Option<bool>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Reply {
    pub(crate) latency: Option<DelayRange>,
    pub(crate) status: Option<u16>,
    pub(crate) json: Option<toml::Value>,
    pub(crate) text: Option<String>,
    pub(crate) fail: Option<bool>,
}

impl Route {
    /// `urls` are the request's path and query, and its whole URL.
    pub(crate) fn matches(&self, method: &str, urls: &[&str]) -> bool {
        self.method.as_ref().is_none_or(|own| own.eq_ignore_ascii_case(method))
            && urls.iter().any(|url| matches_wildcards(&self.url, url))
    }

    /// The reply to the request that follows `earlier` others. The last one repeats.
    pub(crate) fn reply(&self, earlier: usize) -> Reply {
        match self.replies.get(earlier).or(self.replies.last()).map(Spanned::get_ref) {
            Some(reply) => Reply { latency: reply.latency.or(self.latency), ..reply.clone() },
            None => self.own_reply(),
        }
    }

    fn own_reply(&self) -> Reply {
        let (json, text) = (self.json.clone(), self.text.clone());
        Reply { latency: self.latency, status: self.status, json, text, fail: self.fail }
    }
}

impl Reply {
    fn fault(&self) -> Option<&'static str> {
        let bodies = [self.json.is_some(), self.text.is_some(), self.fail == Some(true)];
        if bodies.into_iter().filter(|given| *given).count() > 1 {
            return Some("a reply takes only one of `json`, `text` and `fail`");
        }
        self.status.filter(|status| !(200..600).contains(status)).map(|_| "`status` must be from 200 to 599")
    }
}

fn matches_wildcards(pattern: &str, text: &str) -> bool {
    let Some((head, last)) = pattern.rsplit_once('*') else { return pattern == text };
    let mut parts = head.split('*');
    let rest = parts.next().and_then(|first| text.strip_prefix(first));
    let rest = rest.and_then(|rest| parts.try_fold(rest, |rest, part| Some(rest.split_once(part)?.1)));
    rest.is_some_and(|rest| rest.ends_with(last))
}

impl Scenario {
    /// Reads a scenario from TOML. `name` is for messages.
    pub fn parse(name: impl Into<String>, toml: impl AsRef<str>) -> Result<Self, Error> {
        let mut scenario =
            Self { name: name.into(), text: text::normalize(toml.as_ref()), ..Self::default() };
        scenario.tables = toml::from_str(&scenario.text).map(Arc::new).map_err(|error| {
            let message = error.message().trim().replace("unknown field", "unknown key");
            let error = scenario.error(message, error.span().unwrap_or_default());
            Error { help: pasted_help(&error), ..error }
        })?;
        scenario.validate()?;
        Ok(scenario)
    }

    /// Reads a scenario from a file.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, Error> {
        let name = path.as_ref().to_string_lossy();
        Self::parse(&*name, text::read(&name, path.as_ref())?)
    }

    fn validate(&self) -> Result<(), Error> {
        for input in &self.tables.input {
            let Input { click, typing, press, .. } = input.get_ref();
            if [click.is_some(), typing.is_some(), press.is_some()].into_iter().filter(|given| *given).count()
                != 1
            {
                return Err(
                    self.error("an input takes exactly one of `click`, `type` and `press`", input.span())
                );
            }
        }
        for (span, route) in self.tables.route.iter().map(|route| (route.span(), route.get_ref())) {
            let own = route.own_reply();
            let answers =
                own.status.is_some() || own.json.is_some() || own.text.is_some() || own.fail.is_some();
            let beside = (answers && !route.replies.is_empty())
                .then_some("beside `replies`, a route takes only `url`, `method` and `latency`");
            let listed = route.replies.iter().map(|reply| (reply.get_ref().fault(), reply.span()));
            for (fault, span) in listed.chain([(beside.or(own.fault()), span)]) {
                fault.map_or(Ok(()), |fault| Err(self.error(fault, span)))?;
            }
        }
        match self.tables.cost.iter().find(|(_, cost)| cost.high() - cost.low() > Duration::ZERO) {
            Some((call, _)) => Err(self.error("a cost is one duration, not a range", call.span())),
            None => Ok(()),
        }
    }

    pub(crate) fn label(&self, span: Range<usize>) -> Label {
        Label::new(text::site_at(&self.name.as_str().into(), &self.text, span.start), "", &self.text)
    }

    pub(crate) fn error(&self, message: impl Into<String>, span: Range<usize>) -> Error {
        Error::new(ErrorKind::Scenario, message).with_label(self.label(span))
    }

    /// What it says, apart from its layout and comments.
    pub(crate) fn content(&self) -> String {
        let table = toml::from_str::<toml::Table>(&self.text).unwrap_or_default();
        serde_json::to_string(&table).unwrap_or_default()
    }
}

impl TryFrom<(String, String)> for Scenario {
    type Error = Error;

    fn try_from((name, text): (String, String)) -> Result<Self, Error> {
        Self::parse(name, text)
    }
}

impl From<Scenario> for (String, String) {
    fn from(scenario: Scenario) -> Self {
        (scenario.name, scenario.text)
    }
}
