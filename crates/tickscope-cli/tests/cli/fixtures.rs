//! Every program in `js-fixtures/`, against what real engines printed and against its snapshot.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::panic::{RefUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::{fs, thread};

use serde::Deserialize;

use crate::support::{EXTENSIONS, Output, repository, snapshot_in, tickscope_in};

#[derive(Deserialize)]
struct Recording {
    outputs: Vec<RecordedOutput>,
}

#[derive(Deserialize)]
struct RecordedOutput {
    lines: Vec<String>,
}

struct Fixture {
    path: PathBuf,
    /// By host. The first is the one that its snapshot shows.
    recordings: BTreeMap<String, Recording>,
}

impl Fixture {
    fn all() -> Vec<Self> {
        let is_program = |path: &PathBuf| EXTENSIONS.iter().any(|it| path.extension() == Some(it.as_ref()));
        let load = |path: PathBuf| {
            let recorded = fs::read(path.with_extension("recorded.json")).unwrap_or_else(|_| b"{}".into());
            Self { recordings: serde_json::from_slice(&recorded).expect("a recording"), path }
        };
        let wanted = std::env::var("FIXTURES").unwrap_or_default();
        let is_wanted = |path: &PathBuf| is_program(path) && path.to_string_lossy().contains(&wanted);
        let fixtures: Vec<_> = files_in_topics("js-fixtures").filter(is_wanted).map(load).collect();
        assert!(!fixtures.is_empty());
        fixtures
    }

    fn main_host(&self) -> &str {
        self.recordings.keys().next().map_or("chromium", String::as_str)
    }

    fn run_as_recorded(&self, host: &str) -> Output {
        let (run, outputs) = (self.tickscope(&["run"], host), &self.recordings[host].outputs);
        if !outputs.iter().any(|output| output.lines == run.lines()) {
            assert_eq!(run.lines(), outputs[0].lines, "{} on {host}\n{}", self.path.display(), run.stderr);
        }
        run
    }

    fn tickscope(&self, command: &[&str], host: &str) -> Output {
        let (topic, name) = topic_and_name(&self.path);
        tickscope_in(
            &repository().join("js-fixtures").join(topic),
            &[command, &["--host", host, name]].concat(),
        )
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().map(|entry| entry.expect("a readable folder").path())
}

/// Deeper files only support the fixtures.
fn files_in_topics(top: &str) -> impl Iterator<Item = PathBuf> {
    entries(&repository().join(top)).flat_map(|topic| entries(&topic))
}

fn topic_and_name(path: &Path) -> (&str, &str) {
    let mut parts = path.iter().rev().map(|part| part.to_str().expect("a name in UTF-8"));
    let name = parts.next().expect("a name");
    (parts.next().expect("a topic"), name)
}

/// Tests the fixtures on every core, and goes on after a failure so that all are reported.
fn for_each_fixture(test: impl Fn(&Fixture) + Sync + RefUnwindSafe) {
    let fixtures = Fixture::all();
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let failed: Vec<_> = thread::scope(|scope| {
        let fails = |fixture: &&Fixture| catch_unwind(|| test(fixture)).is_err();
        let shares = fixtures.chunks(fixtures.len().div_ceil(cores));
        let threads: Vec<_> =
            shares.map(|share| scope.spawn(move || share.iter().filter(fails).collect::<Vec<_>>())).collect();
        threads.into_iter().flat_map(|thread| thread.join().expect("failures are caught")).collect()
    });
    let names: Vec<_> = failed.iter().map(|fixture| topic_and_name(&fixture.path)).collect();
    assert!(names.is_empty(), "these fixtures failed: {names:?}");
}

#[test]
fn run_prints_what_a_real_engine_printed() {
    for_each_fixture(|fixture| {
        let (_, name) = topic_and_name(&fixture.path);
        let opts_out = fs::read_to_string(&fixture.path).expect("a fixture").contains("// in: none");
        assert!(opts_out || !fixture.recordings.is_empty(), "{name} has no recording: run `just record`");
        fixture.recordings.keys().take(1).for_each(|host| _ = fixture.run_as_recorded(host));
    });
}

#[test]
#[ignore = "slow"]
fn run_and_explain_print_what_every_real_engine_printed() {
    for_each_fixture(|fixture| {
        for host in fixture.recordings.keys() {
            let run = fixture.run_as_recorded(host);
            if host == fixture.main_host() {
                let trace = fixture.tickscope(&["explain", "--format", "json"], host).json();
                let steps = trace["steps"].as_array().expect("steps");
                let lines = steps.iter().flat_map(|step| step["output"].as_array().expect("output"));
                let explained: Vec<_> = lines.map(|line| &line["text"]).collect();
                assert_eq!(explained, run.lines(), "{}: `explain` against `run`", fixture.path.display());
            }
        }
    });
}

#[test]
#[ignore = "slow"]
fn explore_lists_every_recorded_order_of_frames() {
    for_each_fixture(|fixture| {
        let (topic, name) = topic_and_name(&fixture.path);
        let is_wanted = topic == "scheduling" && name.contains("frame");
        let Some(recording) = fixture.recordings.get("chromium").filter(|_| is_wanted) else { return };
        let report = fixture.tickscope(&["explore", "--format", "json", "--budget", "5m"], "chromium").json();
        let outcomes = report["outcomes"].as_array().expect("outcomes");
        for RecordedOutput { lines } in &recording.outputs {
            assert!(outcomes.iter().any(|it| it["lines"] == serde_json::json!(lines)), "{name}: {lines:?}");
        }
    });
}

#[test]
#[ignore = "slow"]
fn explanations_match_their_snapshots() {
    for_each_fixture(|fixture| {
        let (topic, name) = topic_and_name(&fixture.path);
        snapshot_in(topic, name, &fixture.tickscope(&["explain"], fixture.main_host()));
    });
}

#[test]
fn every_snapshot_has_its_fixture() {
    for snapshot in files_in_topics("snapshots") {
        let (topic, name) = topic_and_name(&snapshot);
        let Some(name) = name.strip_suffix(".snap").filter(|_| topic != "commands") else { continue };
        let fixture = repository().join("js-fixtures").join(topic).join(name);
        assert!(fixture.is_file(), "snapshots/{topic}/{name}.snap is left over: delete it");
    }
}
