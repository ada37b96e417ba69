//! `[[server]]`: a Node program that answers the page, under the same clock.

use std::path::PathBuf;

use serde::Deserialize;

use super::values::{Placed, Span, Wait};
use super::{Asked, Latency, Router, Scenario, matches_wildcards};
use crate::report::Error;

const LARGEST_PROGRAM_MIB: u64 = 16;

/// A Node program that runs beside the page.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct ServerTable {
    /// Its entry, relative to the scenario.
    file: Placed<String>,
    /// The requests that go to the first port that it listens on: a path and query, or a whole URL. `*` matches anything.
    url: String,
    /// The time that a message takes, each way.
    latency: Option<Wait>,
}

#[derive(Debug)]
pub struct Server {
    /// As the scenario names it.
    pub name: String,
    pub file: PathBuf,
    pub latency: Latency,
    pub span: Span,
    url: String,
}

impl Server {
    fn matches(&self, asked: Asked<'_>) -> bool {
        [asked.path_and_query(), asked.url.as_str()].iter().any(|url| matches_wildcards(&self.url, url))
    }
}

impl Scenario {
    /// The index of the server for a request that no route or socket answers. A socket's method is `WebSocket`.
    #[doc(hidden)]
    pub fn server_for(&self, asked: Asked<'_>) -> Option<usize> {
        let index = self.world.servers.iter().position(|server| server.matches(asked))?;
        let is_scripted = match asked.method {
            "WebSocket" => self.world.socket_for(asked).is_some(),
            _ => Router::new(self).answer(asked).is_some(),
        };
        (!is_scripted).then_some(index)
    }

    pub(super) fn server_of(
        &self,
        ServerTable { file, url, latency }: &ServerTable,
    ) -> Result<Server, Error> {
        // So that a file which can't be read is reported here, with its line.
        self.read_bytes(file, LARGEST_PROGRAM_MIB)?;
        Ok(Server {
            name: file.to_string(),
            file: self.folders_for(file)?.own.join(&**file),
            latency: latency.map_or(Latency::Unstated, |Wait(range)| Latency::Stated(range)),
            span: file.span(),
            url: url.clone(),
        })
    }
}
