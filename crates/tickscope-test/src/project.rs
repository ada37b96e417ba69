//! The project, its test runner, and how its `test` script starts that.

pub(crate) mod changes;
pub mod node_files;
mod script;

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use script::Script;

/// Runners that tickscope can't drive, by their package. `script.rs` knows their commands.
const OTHER_RUNNERS: [&str; 8] = ["ava", "jasmine", "karma", "qunit", "react-scripts", "tap", "tape", "uvu"];
/// Before this 0.x, Vitest has other options and another interface for reporters.
const OLDEST_VITEST_MINOR: u32 = 34;

/// A test runner that tickscope can drive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Runner {
    Vitest,
    Jest,
    Mocha,
    Node,
}

impl Runner {
    const PACKAGED: [Self; 3] = [Self::Vitest, Self::Jest, Self::Mocha];

    fn package(self) -> Option<&'static str> {
        match self {
            Self::Vitest => Some("vitest"),
            Self::Jest => Some("jest"),
            Self::Mocha => Some("mocha"),
            Self::Node => None,
        }
    }

    fn of_config(name: &str) -> Option<Self> {
        let starts = [("vitest.", Self::Vitest), ("jest.config.", Self::Jest), (".mocharc.", Self::Mocha)];
        starts.into_iter().find(|(start, _)| name.starts_with(start)).map(|(_, runner)| runner)
    }
}

impl fmt::Display for Runner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Vitest => "Vitest",
            Self::Jest => "Jest",
            Self::Mocha => "Mocha",
            Self::Node => "node:test",
        })
    }
}

/// What both engines need to know before they ask the project's own tools.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Project {
    /// Where the runner starts.
    pub folder: PathBuf,
    pub runner: Runner,
    /// The runner's folder in `node_modules`. `node:test` has none.
    pub package: Option<PathBuf>,
    pub version: Option<String>,
    /// The configuration that the user or the script names.
    pub config: Option<PathBuf>,
    /// The script's other options, without those for watching, coverage, reports and updating snapshots.
    pub arguments: Vec<String>,
    /// The script's files, folders and globs.
    pub patterns: Vec<String>,
    pub node_arguments: Vec<String>,
    /// The variables that the script sets.
    pub env: Vec<(String, String)>,
    /// The `test` script, if it starts its runner in a way that we don't know. The runner is then a guess.
    pub unread_script: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Manifest {
    name: Option<String>,
    version: Option<String>,
    scripts: BTreeMap<String, String>,
    dependencies: BTreeMap<String, String>,
    dev_dependencies: BTreeMap<String, String>,
    jest: Option<serde::de::IgnoredAny>,
}

impl Manifest {
    fn read(folder: &Path) -> Result<Self> {
        let path = folder.join("package.json");
        if !path.is_file() {
            return Ok(Self::default());
        }
        let cannot = || format!("cannot read {}", path.display());
        let text = std::fs::read_to_string(&path).with_context(cannot)?;
        serde_json::from_str(text.trim_start_matches('\u{feff}')).with_context(cannot)
    }

    /// Leaves out the one that `npm init` writes.
    fn test_script(&self) -> Option<String> {
        self.scripts.get("test").filter(|line| !line.contains("no test specified")).cloned()
    }

    /// Whether it, or a file beside it in `folder`, is a configuration of `runner`.
    fn configures(&self, runner: Runner, folder: &Path) -> bool {
        let mut entries = folder.read_dir().into_iter().flatten().flatten();
        (runner == Runner::Jest && self.jest.is_some())
            || entries.any(|entry| Runner::of_config(&entry.file_name().to_string_lossy()) == Some(runner))
    }

    fn needs(&self, package: &str) -> bool {
        self.dependencies.contains_key(package) || self.dev_dependencies.contains_key(package)
    }
}

impl Project {
    /// The project that holds `start`, an absolute path.
    ///
    /// That is the nearest package that names a runner, up to the working folder, or beyond that for a package with no
    /// `test` script and no `node:test` file. Otherwise it is the nearest package, and its runner is `node:test`.
    pub fn find(start: &Path, config: Option<&Path>) -> Result<Self> {
        let here = Path::new(".").canonicalize().context("cannot find the working folder")?;
        let config = config
            .map(|file| file.canonicalize().with_context(|| format!("cannot read {}", file.display())))
            .transpose()?;
        let start = config.as_deref().unwrap_or(start);
        let own = if start.is_file() { start.parent().unwrap_or(start) } else { start };
        let packages: Vec<_> = own.ancestors().filter(|it| it.join("package.json").is_file()).collect();
        let nearest = packages.first().copied().unwrap_or(if own.starts_with(&here) { &here } else { own });
        let unread_script = Manifest::read(nearest)?.test_script();
        let has_own_tests = || match start.is_file() {
            true => imports_node_test(start),
            false => {
                node_files::find(nearest, &[]).is_ok_and(|files| files.iter().any(|it| imports_node_test(it)))
            }
        };
        let may_run =
            |folder: &&Path| folder.starts_with(&here) || (unread_script.is_none() && !has_own_tests());
        let above = packages.iter().copied().skip(1).take_while(may_run);
        for folder in std::iter::once(nearest).chain(above) {
            if let Some(script) = script_in(folder, start, config.as_deref())? {
                return Self::new(folder, script, config.clone());
            }
        }
        Self::new(nearest, Script { unread_script, ..Script::bare(Runner::Node) }, config.clone())
    }

    /// The working folder, if it is above this project and its `test` script starts the same Vitest or Jest. For a
    /// project that only installs that runner, a configuration there is enough.
    pub(crate) fn workspace(&self, here: &Path) -> Option<Self> {
        let is_above = self.folder != here && self.folder.starts_with(here);
        if !(is_above && matches!(self.runner, Runner::Vitest | Runner::Jest)) {
            return None;
        }
        let manifest = Manifest::read(here).ok()?;
        if let Ok(Some(script)) = script::read(&manifest.scripts, "") {
            return (script.runner == self.runner).then(|| Self::new(here, script, None).ok())?;
        }
        let own = Manifest::read(&self.folder).ok()?;
        let only_installs = own.scripts.is_empty() && !own.configures(self.runner, &self.folder);
        (only_installs && manifest.configures(self.runner, here))
            .then(|| Self { folder: here.to_owned(), ..self.clone() })
    }

    fn new(folder: &Path, script: Script, config: Option<PathBuf>) -> Result<Self> {
        let Script { runner, arguments, patterns, node_arguments, env, unread_script, .. } = script;
        let package = runner.package().map(|name| installed(name, folder)).transpose()?;
        let version = package.as_deref().map(Manifest::read).transpose()?.and_then(|it| it.version);
        if let (Runner::Vitest, Some(version)) = (runner, &version) {
            let minor = version.strip_prefix("0.").and_then(|it| it.split('.').next()?.parse::<u32>().ok());
            ensure!(
                minor.is_none_or(|minor| minor >= OLDEST_VITEST_MINOR),
                "tickscope drives Vitest 0.{OLDEST_VITEST_MINOR} and later, and {} has {version}; upgrade it",
                folder.display()
            );
        }
        let config = config.or(script.config.map(|file| folder.join(file)));
        let folder = folder.to_owned();
        Ok(Self {
            folder,
            runner,
            package,
            version,
            config,
            arguments,
            patterns,
            node_arguments,
            env,
            unread_script,
        })
    }

    /// Node, in the project's folder, with the options and the variables that the `test` script gives it.
    pub fn node(&self) -> Result<Command> {
        let node = which::which("node").ok().with_context(|| {
            format!("{} needs Node, and there is no `node` on the PATH; install it, or add it", self.runner)
        })?;
        let bins = self.folder.ancestors().map(|folder| folder.join("node_modules").join(".bin"));
        let path = std::env::var_os("PATH").unwrap_or_default();
        let path = std::env::join_paths(bins.filter(|it| it.is_dir()).chain(std::env::split_paths(&path)));
        let mut command = Command::new(node);
        command.args(&self.node_arguments).current_dir(&self.folder);
        command.envs(path.map(|path| ("PATH", path))).envs(self.env.iter().cloned());
        Ok(command)
    }
}

/// The `test` script decides. Otherwise what the file imports does, then a configuration, and then the dependencies.
fn script_in(folder: &Path, start: &Path, config: Option<&Path>) -> Result<Option<Script>> {
    let manifest = Manifest::read(folder)?;
    let named = config.and_then(Path::file_name).and_then(|name| Runner::of_config(&name.to_string_lossy()));
    let script = match script::read(&manifest.scripts, &tickscope_process::relative(start, folder)) {
        Err(other) if named.is_none() => bail!(cannot_drive(&other)),
        script => script.ok().flatten(),
    };
    if let Some(script) = script.filter(|script| named.is_none_or(|runner| runner == script.runner)) {
        return Ok(Some(script));
    }
    let is_configured = |it: &Runner| manifest.configures(*it, folder);
    let is_needed = |it: &Runner| it.package().is_some_and(|name| manifest.needs(name));
    let unread_script = manifest.test_script().filter(|_| named.is_none());
    let runner = named
        .or_else(|| (unread_script.is_some() && imports_node_test(start)).then_some(Runner::Node))
        .or_else(|| Runner::PACKAGED.into_iter().find(is_configured))
        .or_else(|| Runner::PACKAGED.into_iter().find(is_needed));
    if runner.is_none()
        && let Some(other) = OTHER_RUNNERS.iter().find(|name| manifest.needs(name))
        && !node_files::find(folder, &[])?.iter().any(|file| imports_node_test(file))
    {
        bail!(cannot_drive(other));
    }
    Ok(runner.map(|runner| Script { unread_script, ..Script::bare(runner) }))
}

fn imports_node_test(file: &Path) -> bool {
    std::fs::read_to_string(file)
        .is_ok_and(|text| text.contains("'node:test'") || text.contains("\"node:test\""))
}

fn cannot_drive(runner: &str) -> String {
    format!("this project's tests run with `{runner}`; tickscope drives Vitest, Jest, Mocha and node:test")
}

fn installed(name: &str, folder: &Path) -> Result<PathBuf> {
    // The runner's own repository is tested with itself, as Node lets a package import its own name.
    let own = (Manifest::read(folder)?.name.as_deref() == Some(name)).then(|| folder.to_owned());
    let mut places = folder.ancestors().map(|above| above.join("node_modules").join(name)).chain(own);
    places.find_map(|place| place.canonicalize().ok()).with_context(|| {
        format!("the tests in {} need `{name}`, which isn't installed; run `npm install`", folder.display())
    })
}
