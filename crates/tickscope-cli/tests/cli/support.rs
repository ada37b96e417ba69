use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

#[derive(Debug, PartialEq)]
pub(crate) struct Output {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Output {
    pub(crate) fn lines(&self) -> Vec<&str> {
        self.stdout.lines().collect()
    }

    #[track_caller]
    pub(crate) fn assert_says(&self, words: &[&str]) {
        let says = |word: &&str| self.stdout.contains(word) || self.stderr.contains(word);
        assert!(words.iter().all(says), "expected {words:?} in:\n{:.2000}{}", self.stdout, self.stderr);
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

pub(crate) const EXTENSIONS: [&str; 7] = ["js", "mjs", "cjs", "ts", "jsx", "tsx", "html"];

/// The programs directly in a folder, by their paths from the repository's root.
pub(crate) fn programs_in(folder: &str) -> Vec<String> {
    let names =
        fs::read_dir(repository().join(folder)).expect("a folder").flatten().map(|entry| entry.file_name());
    let names =
        names.filter(|name| EXTENSIONS.iter().any(|it| Path::new(name).extension() == Some(it.as_ref())));
    let programs: Vec<_> = names.map(|name| format!("{folder}/{}", name.display())).collect();
    assert!(!programs.is_empty());
    programs
}

/// Compares `output` with `snapshots/commands/NAME.snap`.
pub(crate) fn snapshot(name: &str, output: &Output) {
    snapshot_in("commands", name, output);
}

pub(crate) fn snapshot_in(topic: &str, name: &str, Output { status, stdout, stderr }: &Output) {
    let ending = if *status == 0 { String::new() } else { format!("exit status {status}") };
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(repository().join("snapshots").join(topic));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, format!("{stdout}{stderr}{ending}")));
}

pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub(crate) fn command(folder: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tickscope"));
    command.current_dir(folder).args(args).env_remove("CLICOLOR_FORCE");
    command
}

pub(crate) fn tickscope_in(folder: &Path, args: &[&str]) -> Output {
    let output = command(folder, args).output().expect("the binary starts");
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).expect("UTF-8"));
    Output { status: output.status.code().expect("an exit status"), stdout, stderr }
}

/// Runs the binary in the repository's root.
pub(crate) fn tickscope(args: &[&str]) -> Output {
    tickscope_in(&repository(), args)
}

/// A temporary folder with these files in it.
pub(crate) fn folder(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = TempDir::new().expect("a temporary folder");
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().expect("a parent")).expect("a folder");
        fs::write(path, content).expect("a file");
    }
    folder
}
