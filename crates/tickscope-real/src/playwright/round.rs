//! One run of `playwright test`, in which each test takes an order of its own.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use tickscope::trace::Site;
use tickscope::{Error, ErrorKind, Label};
use tickscope_process::interrupt;

use super::Playwright;

const SCRIPTS: [(&str, &str); 3] = [
    ("job.cjs", include_str!("../../playwright/job.cjs")),
    ("reporter.cjs", include_str!("../../playwright/reporter.cjs")),
    ("worker.cjs", include_str!("../../playwright/worker.cjs")),
];
/// One run of each test, which writes nothing into the project.
const OPTIONS: [&str; 6] = [
    "--retries=0",
    "--repeat-each=1",
    "--max-failures=0",
    "--update-snapshots=none",
    "--trace=off",
    "--quiet",
];
const TIME_TO_TEAR_DOWN: Duration = Duration::from_secs(20);

/// One request is late.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct Order {
    pub(super) late: String,
    pub(super) ms: u64,
    /// These wait for its answer.
    pub(super) behind: Vec<String>,
}

#[derive(Serialize)]
struct Job<'a> {
    package: &'a Path,
    reveals: bool,
    orders: &'a BTreeMap<String, Order>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Event {
    Found { test: String, name: String, file: PathBuf },
    Asked { test: String, request: String, endpoint: String, label: String },
    Answered { test: String, request: String },
    Served { test: String, request: String },
    Ended { test: String, failures: Vec<Failure>, ms: u64 },
    Trouble { failure: Failure },
}

#[derive(Deserialize)]
struct Failure {
    message: String,
    location: Option<Location>,
}

#[derive(Deserialize)]
struct Location {
    file: PathBuf,
    line: u32,
    column: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Request {
    /// The same in each run.
    pub(super) id: String,
    pub(super) endpoint: String,
    /// Such as `GET /api/search?q=c`.
    pub(super) label: String,
    /// A real server answered it, and no mock.
    pub(super) is_served: bool,
}

/// One test in one round.
#[derive(Clone, Debug, Default)]
pub(super) struct Run {
    pub(super) requests: Vec<Request>,
    /// Requests' ids, in the order of their answers.
    pub(super) answered: Vec<String>,
    pub(super) failures: Vec<Error>,
    /// None if it was skipped.
    pub(super) took: Option<Duration>,
}

#[derive(Default)]
pub(super) struct Round {
    /// Each test's id, name and file.
    pub(super) tests: Vec<(String, String, PathBuf)>,
    pub(super) runs: HashMap<String, Run>,
    /// What went wrong outside any test.
    pub(super) troubles: Vec<Error>,
}

impl Playwright {
    pub(super) fn round(
        &self,
        arguments: &[String],
        orders: &BTreeMap<String, Order>,
        reveals: bool,
    ) -> Result<Round> {
        let folder = tempfile::Builder::new().prefix("tickscope-").tempdir()?;
        let file = |name: &str| folder.path().join(name);
        SCRIPTS.iter().try_for_each(|(name, text)| fs::write(file(name), text))?;
        fs::write(file("job.json"), serde_json::to_vec(&Job { package: &self.package, reveals, orders })?)?;
        File::create(file("events.jsonl"))?;
        let printed = File::create(file("printed"))?;

        let mut command = Command::new("node");
        command.arg(self.package.join("cli.js")).arg("test").args(OPTIONS).arg("--config").arg(&self.config);
        command
            .arg("--reporter")
            .arg(file("reporter.cjs"))
            .arg("--output")
            .arg(file("results"))
            .args(arguments);
        command.current_dir(self.folder()).stdin(Stdio::null()).stdout(printed.try_clone()?).stderr(printed);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        interrupt::wind_up_first();
        let status = wait(command.spawn().context("cannot start `node`, which Playwright needs")?)?;

        let mut round = Round::default();
        for line in fs::read_to_string(file("events.jsonl"))?.lines() {
            round.hear(serde_json::from_str(line)?);
        }
        if round.tests.is_empty() && round.troubles.is_empty() && !status.success() && !interrupt::happened()
        {
            let printed = String::from_utf8_lossy(&fs::read(file("printed"))?).trim().to_owned();
            round
                .troubles
                .push(Error::new(ErrorKind::Settings, format!("it ended with {status}\n{printed}")));
        }
        Ok(round)
    }
}

/// Only Playwright can end its browsers and its `webServer`, so an interrupt is passed on to it.
fn wait(mut child: Child) -> io::Result<ExitStatus> {
    let mut deadline = None;
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        if interrupt::happened() && deadline.is_none() {
            deadline = Some(Instant::now() + TIME_TO_TEAR_DOWN);
            // SAFETY: the child has not been waited for, so its number is still its own.
            #[cfg(unix)]
            unsafe {
                libc::kill(child.id() as libc::pid_t, libc::SIGINT);
            }
        }
        if deadline.is_some_and(|deadline| Instant::now() > deadline) {
            child.kill()?;
        }
        thread::sleep(Duration::from_millis(20));
    }
}

impl Round {
    fn hear(&mut self, event: Event) {
        match event {
            Event::Found { test, name, file } => self.tests.push((test, name, file)),
            Event::Asked { test, request, endpoint, label } => {
                let request = Request { id: request, endpoint, label, is_served: false };
                self.runs.entry(test).or_default().requests.push(request);
            }
            Event::Answered { test, request } => self.runs.entry(test).or_default().answered.push(request),
            Event::Served { test, request } => {
                let requests = self.runs.entry(test).or_default().requests.iter_mut();
                requests.filter(|it| it.id == request).for_each(|it| it.is_served = true);
            }
            Event::Ended { test, failures, ms } => {
                let run = self.runs.entry(test).or_default();
                run.failures = failures.into_iter().map(Failure::into_error).collect();
                run.took = Some(Duration::from_millis(ms));
            }
            Event::Trouble { failure } => self.troubles.push(failure.into_error()),
        }
    }
}

impl Failure {
    fn into_error(self) -> Error {
        let label = self.location.map(|Location { file, line, column }| {
            let source = fs::read_to_string(&file).unwrap_or_default();
            Label::new(Site::new(crate::source_maps::relative(&file), line, column), "", &source)
        });
        Error::new(ErrorKind::Assertion, self.message).with_label(label)
    }
}
