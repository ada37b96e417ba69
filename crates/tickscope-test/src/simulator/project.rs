//! Finds a project's test files, and what each needs around it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::json;
use tickscope::testing::{Framework, Setup};
use tickscope::{Host, Program, Scenario};
use tickscope_process::{Job, Settings, relative};

use super::tools::ToolsProcess;
use crate::project::{Project, Runner, node_files};

/// What a user may say in place of the configuration.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Test files")]
pub struct Overrides {
    /// The runner's configuration [default: the one beside the nearest package.json]
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,

    /// jsdom or happy-dom for a browser host, node for Node
    #[arg(long, value_name = "NAME", value_parser = ["jsdom", "happy-dom", "node"])]
    pub(crate) environment: Option<String>,

    /// Run FILE before each test file, in place of the configuration's
    #[arg(long, value_name = "FILE")]
    pub(crate) setup_file: Vec<PathBuf>,

    /// Make Vitest's describe, it and expect globals
    #[arg(long)]
    pub(crate) globals: bool,

    /// Import PATH for specifiers that begin with NAME
    #[arg(long, value_name = "NAME=PATH", value_parser = alias)]
    pub(crate) alias: Vec<(String, String)>,
}

fn alias(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(name, path)| (name.into(), path.into()))
        .ok_or("write NAME=PATH, as in @=./src")
}

impl Overrides {
    pub fn as_options(&self) -> Vec<String> {
        let path = |flag: &str, path: &PathBuf| format!("{flag}={}", path.display());
        (self.config.iter().map(|file| path("--config", file)))
            .chain(self.environment.iter().map(|name| format!("--environment={name}")))
            .chain(self.setup_file.iter().map(|file| path("--setup-file", file)))
            .chain(self.globals.then(|| "--globals".to_owned()))
            .chain(self.alias.iter().map(|(name, path)| format!("--alias={name}={path}")))
            .collect()
    }
}

/// A test file, with all that a worker needs to run it.
#[derive(Clone, Debug)]
pub struct TestFile {
    /// Its path from the working folder.
    pub name: String,
    pub path: PathBuf,
    pub(super) setup: Setup,
    /// Its program is empty, and only gives the root.
    pub(super) job: Job,
    /// What its configuration needs and tickscope lacks.
    pub(super) lacks: Option<String>,
    /// What `setup` refers to.
    pub(super) tools: Option<Arc<ToolsProcess>>,
}

impl TestFile {
    pub(super) fn program(&self) -> Program {
        Program::from_file(&self.path).unwrap_or_else(|_| self.job.program.clone())
    }
}

/// What the project's tools say of one file.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Configured {
    configuration: usize,
    lacks: Option<String>,
    has_window: bool,
}

/// The files that `paths` name, sorted. Tells `note` where the simulator will do less than the runner.
pub fn find(
    project: &Project,
    paths: &[PathBuf],
    include: &[String],
    overrides: &Overrides,
    settings: &Settings,
    note: impl Fn(&str),
) -> Result<Vec<TestFile>> {
    let here = Path::new(".").canonicalize().context("cannot find the working folder")?;
    let (mut named, mut filters) = (Vec::new(), Vec::new());
    for path in paths {
        match path.canonicalize() {
            Ok(path) => named.push(path),
            Err(_) => filters.push(path.to_string_lossy()),
        }
    }
    let (setup, tools) = open(project, include, overrides, settings)?;

    let mut files = Vec::new();
    if paths.is_empty() || !filters.is_empty() || named.iter().any(|path| path.is_dir()) {
        let patterns = if include.is_empty() { &project.patterns } else { include };
        files = match &tools {
            Some(tools) => tools.ask(&json!({ "topic": "files" }))?,
            None => node_files::find(&project.folder, patterns)?,
        };
        files.retain(|file| {
            paths.is_empty()
                || named.iter().any(|path| file.starts_with(path))
                || filters.iter().any(|part| relative(file, &here).contains(&**part))
        });
    }
    files.sort();
    if files.windows(2).any(|pair| pair[0] == pair[1]) {
        note("the simulator runs a file that is in several of the runner's projects only in the first");
    }
    files.extend(named.into_iter().filter(|path| path.is_file()));
    files.sort();
    files.dedup();

    let job = job_in(project, &here, settings)?;
    let describe = |path: PathBuf| {
        let name = relative(&path, &here);
        let Configured { configuration, lacks, has_window } = match &tools {
            Some(tools) => tools
                .ask(&json!({ "topic": "configure", "file": path }))
                .with_context(|| format!("{} cannot set up the environment of {name}", project.runner))?,
            None => Configured::default(),
        };
        let host = match (has_window, job.settings.host.is_node()) {
            (true, true) => Host::default(),
            (false, false) => Host::Node,
            _ => job.settings.host,
        };
        let setup = Setup { configuration, ..setup.clone() };
        Ok(TestFile { name, path, setup, job: job.on(host), lacks, tools: tools.clone() })
    };
    files.into_iter().map(describe).collect()
}

/// Starts the project's tools, if it has any, and has them read the configuration.
fn open(
    project: &Project,
    include: &[String],
    overrides: &Overrides,
    settings: &Settings,
) -> Result<(Setup, Option<Arc<ToolsProcess>>)> {
    let setup = Setup {
        folder: project.folder.clone(),
        framework: match project.runner {
            Runner::Vitest => Framework::Vitest,
            Runner::Jest => Framework::Jest,
            Runner::Mocha => Framework::Mocha,
            Runner::Node => Framework::Node,
        },
        tools: None,
        configuration: 0,
        setup_files: overrides.setup_file.iter().map(|file| existing(file)).collect::<Result<_>>()?,
        all_files: Vec::new(),
        aliases: overrides.alias.iter().map(|(name, to)| (name.clone(), absolute(to))).collect(),
        env: project.env.clone(),
        time_zone: iana_time_zone::get_timezone().ok(),
    };
    if project.runner == Runner::Node {
        return Ok((setup, None));
    }
    let process = ToolsProcess::start(project, settings.timeout)?;
    let question = json!({
        "topic": "open",
        "project": project,
        "include": include,
        "environment": overrides.environment,
        "setupFiles": setup.setup_files,
        "globals": overrides.globals,
        "aliases": setup.aliases,
    });
    process
        .ask::<()>(&question)
        .with_context(|| format!("cannot read {}'s configuration", project.runner))?;
    Ok((Setup { tools: Some(process.tools.clone()), ..setup }, Some(Arc::new(process))))
}

pub(crate) fn existing(path: &Path) -> Result<PathBuf> {
    path.canonicalize().with_context(|| format!("cannot read {}", path.display()))
}

/// A package's name stays as it is.
pub(crate) fn absolute(target: &str) -> String {
    Path::new(target).canonicalize().map_or_else(|_| target.to_owned(), |path| path.display().to_string())
}

fn job_in(project: &Project, here: &Path, settings: &Settings) -> Result<Job> {
    let folder = &project.folder;
    let root = settings.root.as_deref().or_else(|| workspace_of(project)).unwrap_or(folder);
    let program =
        Program::new(relative(&folder.join("package.json"), here), "").in_folder(folder)?.with_root(root)?;
    let scenario = settings.scenario.as_ref().map(Scenario::from_file).transpose()?.unwrap_or_default();
    let date = match &settings.schedule {
        // One without a date never read it, or was found when every clock started at the simulator's usual one.
        Some(schedule) => schedule.date().map(|ms| SystemTime::UNIX_EPOCH + Duration::from_millis(ms)),
        None => Some(noon_today()),
    };
    Ok(Job { program, scenario, settings: Settings { date, ..settings.clone() }, test: None })
}

/// In UTC. One time for the whole day keeps reports the same from run to run, and noon is today in most zones.
/// Tests that drop a time's milliseconds count on it moving back, as it does 999 times in 1,000.
fn noon_today() -> SystemTime {
    const DAY: u64 = 24 * 60 * 60;
    let today = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() / DAY;
    SystemTime::UNIX_EPOCH + Duration::from_secs(today * DAY + DAY / 2) + Duration::from_millis(250)
}

/// In a workspace, the runner is installed above the project. The root must hold that folder's packages too.
fn workspace_of(project: &Project) -> Option<&Path> {
    let package = project.package.as_deref()?;
    project.folder.ancestors().find(|above| package.starts_with(above.join("node_modules")))
}
