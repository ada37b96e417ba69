//! Finds a project's test files, and what each needs around it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use tickscope::testing::{Discovery, Framework, Project, Setup};
use tickscope::{Host, Program, Scenario};
use tickscope_process::{Job, Settings, TestWorker};

const SCRIPTS: [&str; 8] = ["js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx"];

/// What a user may say in place of the configuration.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Test files")]
pub struct Overrides {
    /// Vitest's or Jest's configuration [default: the one beside the nearest package.json]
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
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TestFile {
    /// Its path from the working folder.
    pub name: String,
    pub path: PathBuf,
    pub(super) setup: Setup,
    /// Its program is empty, and only gives the root.
    pub(super) job: Job,
    /// An environment that tickscope lacks.
    pub(super) lacks: Option<String>,
}

impl TestFile {
    pub(super) fn program(&self) -> Program {
        Program::from_file(&self.path).unwrap_or_else(|_| self.job.program.clone())
    }
}

/// The files that `paths` name, sorted. Tells `note` what the configuration says in vain.
pub fn find(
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
    let config = overrides.config.as_deref().map(existing).transpose()?;
    let beside_config = config.as_deref().and_then(Path::parent).map(Path::to_owned);
    let folder = beside_config.unwrap_or_else(|| project_folder(named.first().unwrap_or(&here), &here));
    let places = if named.is_empty() || !filters.is_empty() { std::slice::from_ref(&here) } else { &named };
    let is_wanted = |file: &PathBuf| {
        paths.is_empty()
            || named.iter().any(|path| file.starts_with(path))
            || filters.iter().any(|part| relative(file, &here).contains(&**part))
    };
    let project = Project {
        candidates: places.iter().flat_map(|place| scripts_in(place)).filter(is_wanted).collect(),
        include: include.to_vec(),
        setup_files: overrides.setup_file.iter().map(|file| existing(file)).collect::<Result<_>>()?,
        aliases: overrides.alias.iter().map(|(name, to)| (name.clone(), absolute(to))).collect(),
        file: config,
        folder,
    };
    let job = job_in(&project.folder, &here, settings)?;
    let found = TestWorker::new(&job.on(Host::Node)).discover(project)?;
    if let Some(file) = found.file.as_ref().filter(|_| !found.ignored.is_empty()) {
        note(&format!("ignored in {}: {}", relative(file, &here), found.ignored.join(", ")));
    }
    let mut files = found.files.clone();
    files.extend(named.into_iter().filter(|path| path.is_file()));
    files.sort();
    files.dedup();
    files.into_iter().map(|path| describe(relative(&path, &here), path, &found, overrides, &job)).collect()
}

pub(crate) fn existing(path: &Path) -> Result<PathBuf> {
    path.canonicalize().with_context(|| format!("cannot read {}", path.display()))
}

/// A package's name stays as it is.
pub(crate) fn absolute(target: &str) -> String {
    Path::new(target).canonicalize().map_or_else(|_| target.to_owned(), |path| path.display().to_string())
}

/// The nearest package that has a configuration, up to the working folder. Otherwise just the nearest.
fn project_folder(start: &Path, here: &Path) -> PathBuf {
    let own = if start.is_file() { start.parent().unwrap_or(start) } else { start };
    let is_config =
        |name: &str| ["vitest.config.", "vite.config.", "jest.config."].iter().any(|it| name.starts_with(it));
    let has_config = |folder: &&Path| {
        folder
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .any(|entry| is_config(&entry.file_name().to_string_lossy()))
    };
    let mut packages = own.ancestors().filter(|folder| folder.join("package.json").is_file());
    let configured = packages.clone().take_while(|folder| folder.starts_with(here)).find(has_config);
    configured.or(packages.next()).unwrap_or(own).to_owned()
}

/// In a workspace, packages are installed above the project. The root must hold those too.
fn job_in(folder: &Path, here: &Path, settings: &Settings) -> Result<Job> {
    let has_a_framework =
        |above: &&Path| ["vitest", "jest"].iter().any(|it| above.join("node_modules").join(it).exists());
    let workspace =
        folder.ancestors().filter(has_a_framework).filter(|it| it.join("package.json").is_file()).last();
    let root = settings.root.as_deref().or(workspace).unwrap_or(folder);
    let program =
        Program::new(relative(&folder.join("package.json"), here), "").in_folder(folder)?.with_root(root)?;
    let scenario = settings.scenario.as_ref().map(Scenario::from_file).transpose()?.unwrap_or_default();
    Ok(Job { program, scenario, settings: settings.clone(), test: None })
}

pub(crate) fn relative(path: &Path, here: &Path) -> String {
    let inside =
        here.ancestors().enumerate().find_map(|(up, above)| Some((up, path.strip_prefix(above).ok()?)));
    inside.map_or_else(
        || path.display().to_string(),
        |(up, rest)| format!("{}{}", "../".repeat(up), rest.display()),
    )
}

fn scripts_in(place: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_searched =
        |entry: &ignore::DirEntry| entry.file_name() != "node_modules" && entry.file_name() != ".git";
    let entries =
        ignore::WalkBuilder::new(place).standard_filters(false).filter_entry(is_searched).build().flatten();
    entries.map(ignore::DirEntry::into_path).filter(|path| {
        path.extension().is_some_and(|extension| SCRIPTS.iter().any(|it| extension == *it)) && path.is_file()
    })
}

/// A file's imports and its `@vitest-environment` or `@jest-environment` comment go before the configuration.
fn describe(
    name: String,
    path: PathBuf,
    found: &Discovery,
    overrides: &Overrides,
    job: &Job,
) -> Result<TestFile> {
    let program = Program::from_file(&path).ok();
    let text = program.as_ref().map_or("", Program::text);
    let imports =
        |module: &str| ["'", "\""].iter().any(|quote| text.contains(&format!("{quote}{module}{quote}")));
    let signs =
        [("vitest", Framework::Vitest), ("@jest/globals", Framework::Jest), ("node:test", Framework::Node)];
    let mut setup = found.setup.clone();
    setup.globals |= overrides.globals;
    let mut configured = overrides.environment.as_deref().unwrap_or(&found.environment);
    if let Some((_, framework)) = signs.into_iter().find(|(module, _)| imports(module))
        && std::mem::replace(&mut setup.framework, framework) != framework
        && overrides.setup_file.is_empty()
    {
        setup.setup_files.clear();
        configured = overrides.environment.as_deref().unwrap_or("node");
    }
    let comment = ["@vitest-environment ", "@jest-environment "].iter().find_map(|tag| text.split_once(tag));
    let environment = comment
        .and_then(|(_, rest)| rest.split([' ', '\n', '*']).find(|it| !it.is_empty()))
        .unwrap_or(configured);
    let is_browser = ["jsdom", "happy-dom"].iter().any(|name| environment.contains(name));
    let lacks = (!is_browser && !matches!(environment, "node" | "jest-environment-node"))
        .then(|| environment.to_owned());
    let host = match (is_browser, job.settings.host.is_node()) {
        (true, true) => Host::default(),
        (false, false) => Host::Node,
        _ => job.settings.host,
    };
    Ok(TestFile { name, path, setup, job: job.on(host), lacks })
}
