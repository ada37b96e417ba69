//! Recorded traffic: <https://w3c.github.io/web-performance/specs/HAR/Overview.html>

mod fields;
mod format;
mod read;

use url::{Position, Url};

use super::{Asked, Body, Reply, Socket};
use fields::{Fields, are_generated};

#[derive(Debug, Default)]
pub(super) struct Har {
    pub(super) entries: Vec<Entry>,
    sockets: Vec<(Sent, Socket)>,
    /// Where the recorded page was.
    home: Option<Url>,
}

#[derive(Debug)]
pub(super) struct Entry {
    sent: Sent,
    pub(super) reply: Reply,
}

/// A recorded request.
#[derive(Debug)]
struct Sent {
    method: String,
    url: Url,
    query: Fields,
    /// None if the recorder left it out.
    body: Option<Fields>,
    /// In seconds since the Unix epoch.
    at: Option<f64>,
}

impl Sent {
    /// The page runs on `localhost`, wherever it was recorded, so its own requests match on any origin.
    fn has_endpoint_of(&self, asked: Asked<'_>) -> bool {
        self.method.eq_ignore_ascii_case(asked.method)
            && self.url.path() == asked.url.path()
            && (asked.is_same_origin || self.url.origin() == asked.url.origin())
    }
}

impl Har {
    pub(super) fn home_host(&self) -> Option<&str> {
        self.home.as_ref()?.host_str()
    }

    /// The entries that could answer, in the order of the file.
    pub(super) fn matching(&self, asked: Asked<'_>) -> Vec<usize> {
        self.same_requests(self.entries.iter().map(|entry| &entry.sent), asked)
    }

    pub(super) fn socket_for(&self, asked: Asked<'_>) -> Option<&Socket> {
        let found = self.same_requests(self.sockets.iter().map(|(sent, _)| sent), asked);
        found.first().map(|index| &self.sockets[*index].1)
    }

    /// Those with the same query and body; failing that, those that differ only in values that the page generates.
    fn same_requests<'a>(&self, recorded: impl Iterator<Item = &'a Sent>, asked: Asked<'_>) -> Vec<usize> {
        let mut found: Vec<_> =
            recorded.enumerate().filter(|(_, sent)| sent.has_endpoint_of(asked)).collect();
        if found.is_empty() {
            return Vec::new();
        }
        let (query, body) = (Fields::of_query(asked.url), Fields::of_body(asked.body));
        let is_same = |sent: &Sent| sent.query == query && sent.body.as_ref() == Some(&body);
        if found.iter().any(|(_, sent)| is_same(sent)) {
            found.retain(|(_, sent)| is_same(sent));
        } else {
            // With no body, a request names no operation, so an endpoint's only entry can't be another's.
            let is_plain = found.len() == 1 && asked.body.is_empty();
            found.retain(|(_, sent)| {
                let may_differ =
                    |own: &str, its: &str| are_generated(own, its, sent.at) && !self.has_served(own);
                query.agree(&sent.query, may_differ)
                    && (is_plain || sent.body.as_ref().is_none_or(|its| body.agree(its, may_differ)))
            });
        }
        let mut prefer = |is_better: &dyn Fn(&Sent) -> bool| {
            if found.iter().any(|(_, sent)| is_better(sent)) {
                found.retain(|(_, sent)| is_better(sent));
            }
        };
        prefer(&|sent| self.home.as_ref().is_some_and(|home| home.authority() == sent.url.authority()));
        prefer(&|sent| &sent.url[Position::BeforePath..Position::AfterQuery] == asked.path_and_query());
        found.into_iter().map(|(index, _)| index).collect()
    }

    /// A value that came from the server names something there, however random it looks.
    fn has_served(&self, value: &str) -> bool {
        self.entries.iter().any(|entry| match &entry.reply.body {
            Body::Whole(bytes) => str::from_utf8(bytes).is_ok_and(|text| text.contains(value)),
            _ => false,
        })
    }

    /// Why no entry answers, if some have the request's method and path. It quotes nothing from the file.
    pub(super) fn explain_miss(&self, asked: Asked<'_>) -> Option<String> {
        let (query, body) = (Fields::of_query(asked.url), Fields::of_body(asked.body));
        let near = self.entries.iter().map(|entry| &entry.sent).filter(|sent| sent.has_endpoint_of(asked));
        let differences = near.map(|sent| {
            let in_body = sent.body.iter().flat_map(|its| body.names_not_in(its));
            let names = query.names_not_in(&sent.query).chain(in_body).filter(|name| !name.is_empty());
            names.map(|name| format!("`{}`", name.escape_debug())).collect::<Vec<_>>()
        });
        let mut names = differences.min_by_key(Vec::len)?;
        names.truncate(3);
        let endpoint = format!("the HAR file has {} {} only with", asked.method, asked.url.path());
        Some(match names.is_empty() {
            true => format!("{endpoint} another query or body"),
            false => format!("{endpoint} another {}", names.join(", ")),
        })
    }
}
