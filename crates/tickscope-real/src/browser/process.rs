//! Finding a browser, and keeping its process.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result};
use tempfile::TempDir;
use tickscope::{Error, ErrorKind};

use super::Kind;

const TIME_TO_START: Duration = Duration::from_secs(90);
const TIME_TO_END: Duration = Duration::from_secs(5);
const HOW_TO_NAME: &str = "install Chromium or Chrome, or name its program with --browser";

const CHROMIUM: &[&str] = &[
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/opt/google/chrome/chrome",
    "/snap/bin/chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
];
const FIREFOX: &[&str] = &["firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"];

pub(super) fn find(kind: Kind, named: Option<&Path>) -> Result<PathBuf, Error> {
    let absent = |message: String| Error::new(ErrorKind::Settings, message).with_help(HOW_TO_NAME);
    if let Some(named) = named {
        return which::which(named).map_err(|_| absent(format!("no browser is at {}", named.display())));
    }
    let (names, on_windows) = match kind {
        Kind::Chromium => (CHROMIUM, "Google/Chrome/Application/chrome.exe"),
        Kind::Firefox => (FIREFOX, "Mozilla Firefox/firefox.exe"),
    };
    let folders = ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"].into_iter().filter_map(env::var_os);
    let mut places =
        names.iter().map(PathBuf::from).chain(folders.map(|folder| Path::new(&folder).join(on_windows)));
    places.find_map(|place| which::which(place).ok()).ok_or_else(|| {
        absent(format!("no browser was found: {kind:?} is not on the PATH or in the usual places"))
    })
}

/// Dropping it ends the browser, and deletes its profile.
pub(super) struct Process {
    child: Child,
    _profile: TempDir,
}

impl Process {
    /// Also gives the address that the browser announces for its protocol.
    pub(super) fn start(command: &mut Command, profile: TempDir) -> Result<(Self, String)> {
        let name = command.get_program().display().to_string();
        // The virtual clock is in UTC.
        command.env("TZ", "UTC").stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut child = command.spawn().with_context(|| format!("cannot start {name}"))?;
        let errors = BufReader::new(child.stderr.take().context("the browser has no output")?);
        let process = Self { child, _profile: profile };
        let (sender, lines) = mpsc::channel();
        // It reads to the end, since a full pipe would stop the browser.
        thread::spawn(move || {
            errors.split(b'\n').map_while(Result::ok).for_each(|line| _ = sender.send(line))
        });

        let deadline = Instant::now() + TIME_TO_START;
        let mut last_words = String::new();
        while let Ok(line) = lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            let line = String::from_utf8_lossy(&line);
            match line.split_once("listening on ws://") {
                Some((_, address)) => return Ok((process, format!("ws://{}", address.trim()))),
                None => last_words = format!(": {}", line.trim()),
            }
        }
        let message = format!("{name} did not start as a browser that can be driven{last_words}");
        Err(Error::new(ErrorKind::Settings, message).with_help(HOW_TO_NAME).into())
    }

    /// After it was asked to close: its helpers write to the profile until it has.
    pub(super) fn await_end(&mut self) {
        let deadline = Instant::now() + TIME_TO_END;
        while Instant::now() < deadline && matches!(self.child.try_wait(), Ok(None)) {
            thread::sleep(Duration::from_millis(20));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _already_gone = self.child.kill().and_then(|()| self.child.wait());
    }
}
