//! An installed browser, driven through its remote protocol.

mod chromium;
mod connection;
mod firefox;
mod process;

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    Chromium,
    Firefox,
}

impl Kind {
    /// The program that is `named`, or else one that is installed.
    pub fn find(self, named: Option<&Path>) -> Result<PathBuf, tickscope::Error> {
        process::find(self, named)
    }
}

pub trait Browser {
    /// Such as `Chrome/156.0.8078.159`.
    fn version(&self) -> &str;

    /// A blank tab that shares no storage with another.
    fn open(&self, setup: &TabSetup<'_>) -> Result<Box<dyn Tab + '_>>;
}

pub struct TabSetup<'a> {
    /// Runs in each document before its own scripts.
    pub preload: &'a str,
    pub has_cache: bool,
}

/// It closes when dropped. Input returns once the page has handled it.
pub trait Tab: Sync {
    fn navigate(&self, url: &str) -> Result<()>;

    /// Whether the page's `load` event comes in that time, or has come.
    fn loads_within(&self, time: Duration) -> bool;

    /// The string that a script gives, or what it threw.
    fn evaluate(&self, script: &str) -> Result<Result<String, String>>;

    fn mouse(&self, action: Mouse, point: [f64; 2]) -> Result<()>;

    /// `held` are the keys that are down once it is done.
    fn key(&self, key: &Key, is_down: bool, held: &[Key]) -> Result<()>;

    /// As an input method would.
    fn insert_text(&self, text: &str) -> Result<()>;

    fn resize(&self, size: [u32; 2]) -> Result<()>;

    fn set_hidden(&self, hidden: bool) -> Result<()>;
}

/// The number is 2 for the second half of a double click.
#[derive(Clone, Copy)]
pub enum Mouse {
    Move,
    Down(u8),
    Up(u8),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Key {
    key: String,
    code: String,
    key_code: u32,
}

/// All of its requests go to `proxy`.
pub fn launch(kind: Kind, program: &Path, proxy: SocketAddr) -> Result<Box<dyn Browser>> {
    Ok(match kind {
        Kind::Chromium => Box::new(chromium::launch(program, proxy)?),
        Kind::Firefox => Box::new(firefox::launch(program, proxy)?),
    })
}

fn text_of(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}
