//! Starts a runner with the preload, reads its log as it grows, and leaves none of its processes behind.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use serde::Serialize;
use tempfile::TempDir;
use tickscope_process::interrupt;

use super::{Amounts, Report};

macro_rules! scripts {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../preload/", $name)))),*] };
}

const SCRIPTS: &[(&str, &str)] = scripts!(
    "answers.cjs" "back-end.cjs" "chance.cjs" "clock.cjs" "faker.cjs" "frames.cjs" "holds.cjs" "imports.cjs"
    "io.cjs" "jest-environment.cjs" "jest-hook.cjs" "jest-reporter.cjs" "job.cjs" "late-start.cjs"
    "lateness.cjs" "loading.cjs" "messages.cjs" "mocha-hooks.cjs" "mocha-list.cjs" "mocha-reporter.cjs"
    "mocha-tests.cjs" "node-hooks.cjs" "node-reporter.cjs" "other-clocks.cjs" "outliving.cjs" "overtaking.cjs"
    "points.cjs" "probe.cjs" "program.cjs" "seconds.cjs" "seeds.cjs" "sleeps.cjs" "sockets.cjs" "spawns.cjs"
    "survey.cjs" "timers.cjs" "vitest-reporter.mjs" "vitest-setup.mjs" "vitest-tasks.cjs"
);
pub(super) const FOLDER_PREFIX: &str = "tickscope-preload-";
pub(super) const POLL: Duration = Duration::from_millis(10);
pub(super) const MOST_PRINTED: u64 = 6 << 10;

/// What the scripts are told. `preload/job.cjs` describes the fields.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Job {
    pub package: Option<PathBuf>,
    pub files: Vec<PathBuf>,
    pub include: Vec<String>,
    pub setup_files: Vec<PathBuf>,
    pub aliases: Vec<(String, String)>,
    pub plan: Option<BTreeMap<PathBuf, Amounts>>,
    pub only_lists: bool,
    pub pattern: Option<String>,
}

/// When to give a process up. An interrupt always does.
#[derive(Clone, Copy, Debug)]
pub struct Watch {
    /// How long it may go without finishing a test.
    pub silence: Duration,
    /// How long it may take to exit once it has reported everything. A handle left open would keep it for ever.
    pub teardown: Duration,
}

/// How a process ended.
#[derive(Debug)]
pub enum Ending {
    /// With the last of what it printed.
    Exited(ExitStatus, String),
    /// It had reported everything, but didn't exit.
    Lingered,
    /// It was silent for too long.
    Hung,
    /// By an interrupt.
    Stopped,
}

/// The scripts and their job, in a folder of their own, for one run.
#[derive(Debug)]
pub struct Preload {
    _folder: TempDir,
    path: PathBuf,
}

impl Preload {
    pub const VITEST_REPORTER: &str = "node_modules/reporter.mjs";

    pub fn new(job: &Job) -> io::Result<Self> {
        let folder = TempDir::with_prefix(FOLDER_PREFIX)?;
        let path = folder.path().canonicalize()?;
        SCRIPTS.iter().try_for_each(|(name, text)| std::fs::write(path.join(name), text))?;
        // Vite may refuse to read a file outside the project, but Vitest leaves a package's to Node.
        std::fs::create_dir(path.join("node_modules"))?;
        std::fs::write(
            path.join(Self::VITEST_REPORTER),
            "export { default } from '../vitest-reporter.mjs';",
        )?;
        std::fs::write(path.join("job.json"), serde_json::to_vec(job)?)?;
        File::create(path.join("events.jsonl"))?;
        Ok(Self { _folder: folder, path })
    }

    pub fn script(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// Runs `command`, which names the scripts that it needs. `on_news` sees the report whenever it has grown.
    pub fn run(
        &self,
        command: &mut Command,
        watch: Watch,
        mut on_news: impl FnMut(&Report),
    ) -> io::Result<(Report, Ending)> {
        let mut log = BufReader::new(File::open(self.script("events.jsonl"))?);
        let (mut report, mut line) = (Report::default(), Vec::new());
        let printed = tempfile::tempfile()?;
        let ending = supervise(command.stdout(printed.try_clone()?), printed, watch, || {
            let mut has_news = false;
            while log.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
                report.hear(serde_json::from_slice(&std::mem::take(&mut line))?);
                has_news = true;
            }
            if has_news {
                on_news(&report);
            }
            Ok((has_news, report.has_ended))
        })?;
        Ok((report, ending))
    }

    /// What the scripts have logged, after a run that the caller has made itself.
    pub fn report(&self) -> io::Result<Report> {
        let mut report = Report::default();
        for line in std::fs::read_to_string(self.script("events.jsonl"))?.lines() {
            report.hear(serde_json::from_str(line)?);
        }
        Ok(report)
    }
}

/// Runs a command that needs no preload, and gives its stdout.
pub fn output_of(command: &mut Command, watch: Watch) -> io::Result<(String, Ending)> {
    let stdout = tempfile::tempfile()?;
    command.stdout(stdout.try_clone()?);
    let ending = supervise(command, tempfile::tempfile()?, watch, || Ok((false, false)))?;
    Ok((last_of(stdout, u64::MAX)?, ending))
}

/// `poll` says whether there is news, and whether the report is whole.
fn supervise(
    command: &mut Command,
    stderr: File,
    watch: Watch,
    mut poll: impl FnMut() -> io::Result<(bool, bool)>,
) -> io::Result<Ending> {
    let mut group = Group::spawn(command.stdin(Stdio::null()).stderr(stderr.try_clone()?))?;
    let mut last_news = Instant::now();
    loop {
        let status = group.0.try_wait()?;
        let (has_news, is_whole) = poll()?;
        if has_news {
            last_news = Instant::now();
        }
        if let Some(status) = status {
            return Ok(Ending::Exited(status, last_of(stderr, MOST_PRINTED)?));
        } else if interrupt::happened() {
            return Ok(Ending::Stopped);
        } else if is_whole && last_news.elapsed() > watch.teardown {
            return Ok(Ending::Lingered);
        } else if !is_whole && last_news.elapsed() > watch.silence {
            return Ok(Ending::Hung);
        }
        std::thread::sleep(POLL);
    }
}

pub(super) fn last_of(mut file: File, most: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(most)))?;
    file.read_to_end(&mut bytes)?;
    Ok(anstream::adapter::strip_str(&String::from_utf8_lossy(&bytes)).to_string())
}

/// A process and all that it starts. Dropping it ends them.
pub(super) struct Group(pub(super) Child);

impl Group {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.spawn().map(Self)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        #[cfg(unix)]
        // SAFETY: `kill` takes no pointer, and the group is the one that `spawn` made.
        unsafe {
            libc::kill(-(self.0.id() as libc::pid_t), libc::SIGKILL)
        };
        let _already_gone = self.0.kill().and_then(|()| self.0.wait());
    }
}
