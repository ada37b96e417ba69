//! Starts and owns the Node process that asks the project's own tools. Its code is in this crate's `tools/`.

use std::fs::File;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tempfile::TempDir;
use tickscope::testing::Tools;

use crate::project::Project;

static SCRIPTS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/tools");

/// Real time for one answer, unless `--timeout` says. A first transform may have to check a whole project's types.
const TIMEOUT: Duration = Duration::from_secs(120);
const POLL: Duration = Duration::from_millis(10);

/// The process ends, and deletes its folder, once its stdin closes. So it outlives no ending of ours.
#[derive(Debug)]
pub(super) struct ToolsProcess {
    pub(super) tools: Tools,
    child: Child,
    /// Only this user can enter it, which keeps others from the socket.
    _folder: TempDir,
}

impl ToolsProcess {
    pub(super) fn start(project: &Project, timeout: Option<Duration>) -> Result<Self> {
        let mut command = project.node()?;
        let folder = private_folder().context("cannot make a temporary folder")?;
        let (path, timeout) = (folder.path(), timeout.unwrap_or(TIMEOUT));
        let tools = Tools { address: address_in(path), log: path.join("log"), timeout };
        let log = SCRIPTS.extract(path).and_then(|()| File::create(&tools.log));
        let log = log.with_context(|| format!("cannot write to {}", path.display()))?;
        command.arg(path.join("server.mjs")).arg(&tools.address);
        command.stdin(Stdio::piped()).stdout(log.try_clone()?).stderr(log);
        // Ctrl-C must leave it time to delete its folder.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut process =
            Self { tools, child: command.spawn().context("cannot start Node")?, _folder: folder };
        let began = Instant::now();
        while !process.tools.is_listening() {
            if let Some(status) = process.child.try_wait()? {
                bail!(process.tools.lost(&format!("ended as it started ({status})")));
            }
            if began.elapsed() > timeout {
                bail!(process.tools.lost(&format!("did not start in {timeout:?}")));
            }
            std::thread::sleep(POLL);
        }
        Ok(process)
    }

    pub(super) fn ask<T: DeserializeOwned>(&self, question: &Value) -> Result<T> {
        Ok(serde_json::from_value(self.tools.ask(&question.to_string())?)?)
    }
}

impl Drop for ToolsProcess {
    fn drop(&mut self) {
        let _already_gone = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn private_folder() -> std::io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("tickscope-").tempdir()
}

fn address_in(folder: &Path) -> std::path::PathBuf {
    match folder.file_name() {
        Some(name) if cfg!(windows) => Path::new(r"\\.\pipe").join(name),
        _ => folder.join("socket"),
    }
}
