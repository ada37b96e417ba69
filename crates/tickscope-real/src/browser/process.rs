//! Finding a browser, and keeping its process.

use std::collections::HashSet;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, Result};
use tempfile::TempDir;
use tickscope::{Error, ErrorKind};
use tickscope_process::interrupt;

use super::BrowserKind;
use crate::monitor::{self, Monitor};

const TIME_TO_START: Duration = Duration::from_secs(90);
pub(super) const HOW_TO_NAME: &str = "install Chromium or Chrome, or name its program with --browser";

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

/// The program that is `named`, or else each that is installed. There is at least one.
pub(super) fn find(kind: BrowserKind, named: Option<&Path>) -> Result<Vec<PathBuf>, Error> {
    let absent = |message: String| Error::new(ErrorKind::Settings, message).with_help(HOW_TO_NAME);
    if let Some(named) = named {
        let program =
            which::which(named).map_err(|_| absent(format!("no browser is at {}", named.display())));
        return Ok(vec![program?]);
    }
    let (names, on_windows) = match kind {
        BrowserKind::Chromium => (CHROMIUM, "Google/Chrome/Application/chrome.exe"),
        BrowserKind::Firefox => (FIREFOX, "Mozilla Firefox/firefox.exe"),
    };
    let folders = ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"].into_iter().filter_map(env::var_os);
    let places =
        names.iter().map(PathBuf::from).chain(folders.map(|folder| Path::new(&folder).join(on_windows)));
    let mut programs: Vec<_> = places.flat_map(which::which_all).flatten().collect();
    let mut seen = HashSet::new();
    programs.retain(|program| seen.insert(program.canonicalize().unwrap_or_else(|_| program.clone())));
    if programs.is_empty() {
        return Err(absent(format!(
            "no browser was found: {kind:?} is not on the PATH or in the usual places"
        )));
    }
    Ok(programs)
}

/// A browser with all of its helpers. They end, and the profile is deleted, when this is dropped or at an interrupt.
pub(super) struct Process {
    must_end: Arc<Monitor<bool>>,
    keeper: Option<JoinHandle<()>>,
}

impl Process {
    /// Also gives the address that the browser announces for its protocol.
    pub(super) fn start(command: Command, profile: TempDir) -> Result<(Self, String)> {
        // To end at once would leave the browser and its profile behind.
        interrupt::wind_up_first();
        let name = command.get_program().display().to_string();
        let must_end = Arc::new(Monitor::new(false));
        let (started, start) = mpsc::channel();
        let signal = must_end.clone();
        let keeper = thread::spawn(move || keep(command, profile, &started, &signal));
        let process = Self { must_end, keeper: Some(keeper) };
        let errors = start.recv()?.with_context(|| format!("cannot start {name}"))?;

        let (sender, lines) = mpsc::channel();
        // It reads to the end, since a full pipe would stop the browser.
        thread::spawn(move || {
            BufReader::new(errors).split(b'\n').map_while(Result::ok).for_each(|line| _ = sender.send(line))
        });
        let deadline = Instant::now() + TIME_TO_START;
        let mut last_words = String::new();
        while let Ok(line) = lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            let line = String::from_utf8_lossy(&line);
            match line.split_once("listening on ws://") {
                Some((_, address)) => return Ok((process, format!("ws://{}", address.trim()))),
                None if line.trim().is_empty() => {}
                None => last_words = format!(": {}", line.trim()),
            }
        }
        anyhow::bail!("{name} did not start as a browser that can be driven{last_words}")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.must_end.update(|must_end| *must_end = true);
        let _nothing_is_left_to_do = self.keeper.take().map(JoinHandle::join);
    }
}

/// The browser's whole life, on one thread: Linux ties a child to the thread that started it.
fn keep(
    mut command: Command,
    profile: TempDir,
    started: &mpsc::Sender<io::Result<ChildStderr>>,
    must_end: &Monitor<bool>,
) {
    // The virtual clock is in UTC. What the browser puts in the temporary folder goes with its profile.
    command.env("TZ", "UTC").env("TMPDIR", profile.path());
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
    isolate(&mut command);
    let mut child = match command.spawn() {
        Ok(child) => child,
        Err(error) => return drop(started.send(Err(error))),
    };
    _ = started.send(child.stderr.take().ok_or(io::ErrorKind::BrokenPipe.into()));
    drop(must_end.wait(monitor::after(Duration::MAX), |must_end| *must_end));
    kill(&mut child);
    // A helper that is dying may still write a file.
    for _ in 0..20 {
        if fs::remove_dir_all(profile.path()).is_ok() {
            break;
        }
        thread::sleep(Duration::from_millis(25));
    }
}

/// Gives the browser a process group of its own, so that one signal ends all of it.
fn isolate(command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    // SAFETY: `prctl` is a bare system call, which is safe between `fork` and `exec`.
    #[cfg(target_os = "linux")]
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        });
    }
}

fn kill(child: &mut Child) {
    // SAFETY: the child has not been waited for, so its number is still that of our own group.
    #[cfg(unix)]
    unsafe {
        libc::killpg(child.id() as libc::pid_t, libc::SIGKILL);
    }
    let _already_gone = child.kill().and_then(|()| child.wait());
}
