//! `[[route]]` as it is written, and the replies that it stands for.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::router::Route;
use super::values::{Json, Placed, Span, Wait};
use super::{Body, Latency, Reply, Scenario};
use crate::report::Error;

const LARGEST_BODY_MIB: u64 = 64;

/// Declares a table with a reply's keys after its own: serde can't both flatten a table and name unknown keys.
macro_rules! with_reply_keys {
    ($(#[$doc:meta])* $name:ident { $($own:tt)* }) => {
        $(#[$doc])*
        #[derive(Debug, Deserialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields)]
        pub(super) struct $name {
            $($own)*
            /// From the request to the headers; at least 5 ms.
            latency: Option<Wait>,
            /// 200 by default.
            status: Option<u16>,
            /// The response's headers.
            #[serde(default)]
            headers: BTreeMap<Placed<String>, String>,
            /// The body, sent as JSON.
            json: Option<Json>,
            /// The body, sent as plain text.
            text: Option<String>,
            /// A file that holds the body, relative to the scenario.
            file: Option<Placed<String>>,
            /// A body that comes in pieces.
            chunks: Option<Vec<String>>,
            /// A network error in place of a response.
            fail: Option<bool>,
            /// The gap between chunks.
            every: Option<Wait>,
            /// From the headers to the body.
            body_latency: Option<Wait>,
        }

        impl $name {
            fn keys(&self) -> Keys<'_> {
                let Self { latency, status, headers, json, text, file, chunks, fail, every, body_latency, .. } = self;
                Keys { latency, status, headers, json, text, file, chunks, fail, every, body_latency }
            }
        }
    };
}

with_reply_keys! {
    /// The answer to the requests that match. The first route that matches wins.
    RouteTable {
        /// The path and query, or a whole URL. `*` matches anything.
        url: String,
        /// Any, by default.
        method: Option<String>,
        /// A reply for each request in turn. The last one repeats.
        #[serde(default)]
        replies: Vec<Placed<ReplyTable>>,
    }
}

with_reply_keys! {
    /// The answer to one request.
    ReplyTable {}
}

#[derive(Clone, Copy)]
struct Keys<'a> {
    latency: &'a Option<Wait>,
    status: &'a Option<u16>,
    headers: &'a BTreeMap<Placed<String>, String>,
    json: &'a Option<Json>,
    text: &'a Option<String>,
    file: &'a Option<Placed<String>>,
    chunks: &'a Option<Vec<String>>,
    fail: &'a Option<bool>,
    every: &'a Option<Wait>,
    body_latency: &'a Option<Wait>,
}

impl Keys<'_> {
    fn count_bodies(self) -> usize {
        let given = [self.json.is_some(), self.text.is_some(), self.file.is_some(), self.chunks.is_some()];
        given.into_iter().chain(*self.fail).filter(|given| *given).count()
    }
}

impl Scenario {
    pub(super) fn route_of(&self, table: &Placed<RouteTable>) -> Result<Route, Error> {
        let own = table.keys();
        let replies = if table.replies.is_empty() {
            vec![self.reply_of(own, own, table.span())?]
        } else if own.count_bodies() > 0 || own.status.is_some() {
            let message = "beside `replies`, a route takes only `url`, `method`, `headers` and its times";
            return Err(self.error(message, table.span()));
        } else {
            let listed = table.replies.iter().map(|reply| self.reply_of(reply.keys(), own, reply.span()));
            listed.collect::<Result<_, _>>()?
        };
        Ok(Route { pattern: table.url.clone(), method: table.method.clone(), replies })
    }

    /// A reply takes its route's headers and times, unless it has its own.
    fn reply_of(&self, keys: Keys<'_>, route: Keys<'_>, span: Span) -> Result<Reply, Error> {
        if keys.count_bodies() > 1 {
            return Err(
                self.error("a reply takes only one of `json`, `text`, `file`, `chunks` and `fail`", span)
            );
        }
        let status = keys.status.unwrap_or(200);
        if !(200..600).contains(&status) {
            return Err(self.error("`status` must be from 200 to 599", span));
        }
        if keys.every.is_some() && keys.chunks.is_none() {
            return Err(self.error("`every` is the gap between `chunks`, and this reply has none", span));
        }
        let (kind, body) = self.body_of(keys, keys.every.or(*route.every).unwrap_or_default())?;
        let mut headers = BTreeMap::from([("content-type".to_owned(), kind.to_owned())]);
        for (name, value) in route.headers.iter().chain(keys.headers) {
            if !is_header(name, value) {
                let error = self.error(format!("`{}` can't be sent as a header", **name), name.span());
                return Err(error.with_help("a name has no spaces or colons, and a value is one line"));
            }
            headers.insert(name.to_ascii_lowercase(), value.clone());
        }
        Ok(Reply {
            status,
            headers: headers.into_iter().collect(),
            body,
            latency: keys
                .latency
                .or(*route.latency)
                .map_or(Latency::Unstated, |wait| Latency::Stated(wait.0)),
            body_latency: keys.body_latency.or(*route.body_latency).map(|wait| wait.0),
        })
    }

    /// The body, after its media type.
    fn body_of(&self, keys: Keys<'_>, every: Wait) -> Result<(&'static str, Body), Error> {
        let whole = |text: &str| Body::Whole(text.as_bytes().into());
        Ok(match keys {
            Keys { json: Some(json), .. } => ("application/json", whole(&json.to_text())),
            Keys { file: Some(file), .. } => {
                let kind = mime_guess::from_path(&**file).first_raw().unwrap_or("application/octet-stream");
                (kind, Body::Whole(self.read_bytes(file, LARGEST_BODY_MIB)?.into()))
            }
            Keys { chunks: Some(chunks), .. } => {
                ("text/plain", Body::Chunks { chunks: chunks.as_slice().into(), every: every.0 })
            }
            Keys { fail: Some(true), .. } => ("text/plain", Body::Failure),
            Keys { text, .. } => ("text/plain", whole(text.as_deref().unwrap_or_default())),
        })
    }
}

/// <https://fetch.spec.whatwg.org/#header-name>
pub(super) fn is_header(name: &str, value: &str) -> bool {
    let in_token = |byte: u8| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte);
    !name.is_empty() && name.bytes().all(in_token) && !value.contains(['\0', '\r', '\n'])
}
