//! An installed browser, driven through its remote protocol.

mod activity;
mod chromium;
mod connection;
mod firefox;
mod process;

use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;
use tickscope::{Error, ErrorKind};
use tickscope_process::interrupt;

use crate::monitor::Monitor;
pub(crate) use activity::{Activity, HeldResponse, StackFrame};
pub(crate) use connection::Refusal;

/// The browsers that can be driven. Firefox serves only to record fixtures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrowserKind {
    /// Chromium or Chrome.
    Chromium,
    /// Firefox.
    Firefox,
}

pub(crate) trait Browser: Send + Sync {
    /// Such as `Chrome/156.0.8078.159`.
    fn version(&self) -> &str;

    /// A blank tab that shares no storage with another.
    fn open(&self, setup: &TabSetup) -> Result<Box<dyn Tab + '_>>;
}

pub(crate) struct TabSetup {
    /// The tab's only network. Firefox has one proxy for all of its tabs, and ignores this.
    pub(crate) proxy: SocketAddr,
    /// What the tab reports to.
    pub(crate) activity: Arc<Monitor<Activity>>,
    /// How long the page may keep a command waiting.
    pub(crate) timeout: Duration,
    /// Nothing but input may disturb the page: it keeps its cache, and its reports until they are asked for.
    pub(crate) is_passive: bool,
    /// The responses to `fetch` and `XMLHttpRequest` wait for [`Tab::release`].
    pub(crate) holds_responses: bool,
    /// So do their requests.
    pub(crate) holds_requests: bool,
    /// A request's stack goes on through the promises that led to it.
    pub(crate) has_async_stacks: bool,
    /// The `https:` origins that the proxy tunnels to. It answers for the others in plain HTTP.
    pub(crate) tunnelled: Vec<String>,
}

/// It closes when dropped. Input returns once the page has handled it.
pub(crate) trait Tab: Sync {
    /// Runs `script` in each later document and worker, before its own scripts.
    fn preload(&self, script: &str) -> Result<()>;

    fn navigate(&self, url: &str) -> Result<()>;

    /// The string that a script gives or promises, or what it threw.
    fn evaluate(&self, script: &str) -> Result<Result<String, String>>;

    fn mouse(&self, action: Mouse, point: [f64; 2]) -> Result<()>;

    /// `held` are the keys that are down once it is done.
    fn key(&self, key: &Key, is_down: bool, held: &[Key]) -> Result<()>;

    /// As an input method would.
    fn insert_text(&self, text: &str) -> Result<()>;

    fn resize(&self, size: [u32; 2]) -> Result<()>;

    fn set_hidden(&self, hidden: bool) -> Result<()>;

    /// A command of the DevTools protocol, which only Chromium has.
    fn devtools(&self, method: &str, params: Value) -> Result<Value>;

    /// Lets the page have a response that was held.
    fn release(&self, _response: &HeldResponse) {}
}

/// The number is 2 for the second half of a double click.
#[derive(Clone, Copy)]
pub(crate) enum Mouse {
    Move,
    Down(u8),
    Up(u8),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Key {
    key: String,
    code: String,
    key_code: u32,
}

/// Starts the program that is `named`, or else the first installed one that will start. Its requests go to `proxy`.
pub(crate) fn launch(kind: BrowserKind, named: Option<&Path>, proxy: SocketAddr) -> Result<Box<dyn Browser>> {
    let mut faults = Vec::new();
    for program in process::find(kind, named)? {
        let launched = match kind {
            BrowserKind::Chromium => chromium::launch(&program, proxy),
            BrowserKind::Firefox => firefox::launch(&program, proxy),
        };
        match launched {
            Ok(browser) => return Ok(browser),
            Err(fault) if interrupt::happened() => return Err(fault),
            Err(fault) => faults.push(format!("{fault:#}")),
        }
    }
    Err(Error::new(ErrorKind::Settings, faults.join("; ")).with_help(process::HOW_TO_NAME).into())
}

fn text_of(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}
