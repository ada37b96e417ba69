//! A program with its settings: all that a worker needs to run it.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use bytesize::ByteSize;
use serde::{Deserialize, Serialize};
use tickscope::explore::DelayRange;
use tickscope::{
    Builder, Host, Language, Program, Runtime, Scenario, Schedule, TaskSource, UnhandledRejections,
};

const MAX_MICROTASKS: u64 = 250_000;
const MAX_CALL_DEPTH: usize = 10_000;

#[derive(Clone, Debug, clap::Args, Serialize, Deserialize)]
#[command(next_help_heading = "Run options")]
pub struct Settings {
    /// Whose globals and scheduling: chromium, firefox, node (Node 20) or node26
    #[arg(long, default_value_t)]
    pub host: Host,

    /// The language of explanations, findings and the page: en or zh
    #[arg(long = "lang", value_name = "LANG", default_value_t)]
    pub language: Language,

    /// Prefer ready tasks by source, as in user-interaction,message,network,timer
    #[arg(long, value_name = "SOURCE,...", value_delimiter = ',', value_parser = source_name)]
    pub priority: Vec<String>,

    /// Clicks, typing and network routes [default: NAME.scenario.toml beside FILE]
    #[arg(long, value_name = "FILE")]
    #[serde(skip)]
    pub scenario: Option<PathBuf>,

    /// The latency of HAR entries, and of routes that state none, as in 20ms..400ms
    #[arg(long, value_name = "RANGE")]
    pub latency: Option<DelayRange>,

    /// Replay an order that `explore` found
    #[arg(long, value_name = "TOKEN")]
    pub schedule: Option<Schedule>,

    /// Stop, successfully, at this virtual time, as in 5s
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    pub until: Option<Duration>,

    /// When the clock starts, unless the schedule or the scenario says.
    #[arg(skip)]
    pub date: Option<std::time::SystemTime>,

    /// Seed Math.random and crypto
    #[arg(long, value_name = "N", default_value_t)]
    pub seed: u64,

    /// The only folder that the program can read [default: the nearest with a package.json, else FILE's]
    #[arg(long, value_name = "DIR")]
    #[serde(skip)]
    pub root: Option<PathBuf>,

    /// Send the requests that no route matches to the real network
    #[arg(long)]
    pub allow_net: bool,

    /// Keep text from a HAR file, a server or the environment in pages, traces and JSON, even if it wasn't printed or shown
    #[arg(long)]
    pub reveal: bool,

    /// On Node: throw, strict, warn, warn-with-error-code or none
    #[arg(long, value_name = "MODE", default_value = "throw", value_parser = rejection_mode)]
    pub unhandled_rejections: UnhandledRejections,

    /// How many microtasks may run while another callback waits
    #[arg(long, value_name = "N", default_value_t = MAX_MICROTASKS, help_heading = "Limits")]
    pub max_microtasks: u64,

    /// How deep calls may nest
    #[arg(long, value_name = "N", default_value_t = MAX_CALL_DEPTH, help_heading = "Limits")]
    pub max_call_depth: usize,

    /// Real time for one run [default: 30s]
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration, help_heading = "Limits")]
    pub timeout: Option<Duration>,

    /// Memory for one run
    #[arg(long, value_name = "SIZE", default_value = "2GiB", value_parser = size, help_heading = "Limits")]
    pub max_memory: u64,

    /// The program's own arguments, for process.argv
    #[arg(last = true, value_name = "ARGS", help_heading = "Arguments")]
    pub arguments: Vec<String>,
}

fn source_name(name: &str) -> Result<String, tickscope::UnknownName> {
    Ok(name.trim().parse::<TaskSource>()?.name().to_owned())
}

fn rejection_mode(name: &str) -> Result<UnhandledRejections, serde_json::Error> {
    serde_json::from_value(name.into())
}

fn size(text: &str) -> Result<u64, &'static str> {
    text.parse().map(|size: ByteSize| size.0).map_err(|_| "write a size such as 512MiB or 2GiB")
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub program: Program,
    pub scenario: Scenario,
    pub settings: Settings,
    /// The test to run in place of the program, which then only gives the root.
    pub test: Option<tickscope::testing::Replay>,
}

impl Settings {
    pub fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(Duration::from_secs(30))
    }

    /// The options that decide what a run does, where they aren't the defaults.
    pub fn as_options(&self) -> Vec<String> {
        let path = |path: &PathBuf| path.display().to_string();
        let rejections = serde_json::to_value(self.unhandled_rejections).ok();
        let options = [
            ("--host", (self.host != Host::default()).then(|| self.host.to_string())),
            ("--priority", (!self.priority.is_empty()).then(|| self.priority.join(","))),
            ("--scenario", self.scenario.as_ref().map(path)),
            ("--latency", self.latency.as_ref().map(DelayRange::to_string)),
            ("--root", self.root.as_ref().map(path)),
            ("--until", self.until.map(|time| humantime::format_duration(time).to_string())),
            ("--timeout", self.timeout.map(|time| humantime::format_duration(time).to_string())),
            ("--seed", (self.seed != 0).then(|| self.seed.to_string())),
            (
                "--max-microtasks",
                (self.max_microtasks != MAX_MICROTASKS).then(|| self.max_microtasks.to_string()),
            ),
            (
                "--max-call-depth",
                (self.max_call_depth != MAX_CALL_DEPTH).then(|| self.max_call_depth.to_string()),
            ),
            (
                "--unhandled-rejections",
                rejections.and_then(|it| it.as_str().filter(|it| *it != "throw").map(String::from)),
            ),
        ];
        options.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten().collect()
    }

    /// `-` is stdin. A file brings the scenario that lies beside it.
    pub fn job_for_file(&self, file: &Path) -> Result<Job> {
        if file == Path::new("-") {
            return self.job(read_stdin()?);
        }
        self.with_scenario_beside(file).job(Program::from_file(file)?)
    }

    pub fn job_for_code(&self, code: &str) -> Result<Job> {
        self.job(Program::new("<code>", code).in_folder(".")?)
    }

    pub fn with_scenario_beside(&self, file: &Path) -> Self {
        let beside = Some(file.with_extension("scenario.toml")).filter(|path| path.is_file());
        Self { scenario: self.scenario.clone().or(beside), ..self.clone() }
    }

    pub fn job(&self, program: Program) -> Result<Job> {
        let program = self.root.iter().try_fold(program, Program::with_root)?;
        let scenario = self.scenario.as_ref().map(|path| Scenario::for_program(path, &program));
        let scenario = scenario.transpose()?.unwrap_or_default();
        Ok(Job { program, scenario, settings: self.clone(), test: None })
    }
}

impl Job {
    pub fn on(&self, host: Host) -> Self {
        Self { settings: Settings { host, ..self.settings.clone() }, ..self.clone() }
    }

    pub fn builder(&self) -> Builder {
        let settings = &self.settings;
        let mut builder = Runtime::builder()
            .supervised()
            .supervised_memory(settings.max_memory)
            .host(settings.host)
            .priority(settings.priority.iter().filter_map(|name| name.parse().ok()))
            .scenario(self.scenario.clone())
            .seed(settings.seed)
            .arguments(&settings.arguments)
            .unhandled_rejections(settings.unhandled_rejections)
            .max_microtasks(settings.max_microtasks)
            .max_call_depth(settings.max_call_depth);
        builder = settings.until.into_iter().fold(builder, Builder::until);
        builder = settings.date.into_iter().fold(builder, Builder::start_date);
        builder = settings.latency.into_iter().fold(builder, Builder::latency);
        builder = settings.schedule.clone().into_iter().fold(builder, Builder::schedule);
        if settings.allow_net { builder.allow_net() } else { builder }
    }
}

fn read_stdin() -> Result<Program> {
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).context("cannot read stdin")?;
    Ok(Program::from_bytes("<stdin>", &bytes)?.in_folder(".")?)
}
