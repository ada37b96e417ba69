//! The `node` on the `PATH`, as `sandbox/node.cjs` confines it.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::Transcript;

const SANDBOX: &str = include_str!("../../../sandbox/node.cjs");
/// The option's names since Node 22.13, and since 20.
const PERMISSION_FLAGS: [&str; 2] = ["--permission", "--experimental-permission"];

pub(super) struct Node {
    permission_flag: &'static str,
}

/// `NODE_OPTIONS` could widen its permissions, and the rest of the environment is no business of an article's.
fn node(permission_flag: &str) -> Command {
    let mut command = Command::new("node");
    // A version manager's shim needs more than the `PATH`.
    let needed =
        std::env::vars_os().filter(|(name, _)| name == "PATH" || name == "HOME" || name == "SystemRoot");
    command.env_clear().envs(needed).args([permission_flag, "--no-warnings"]);
    command
}

impl Node {
    /// None unless there is one with the permission model.
    pub(super) fn find() -> Option<Self> {
        let starts = |flag: &&str| node(flag).args(["-e", "0"]).output().is_ok_and(|it| it.status.success());
        PERMISSION_FLAGS.into_iter().find(starts).map(|permission_flag| Self { permission_flag })
    }

    /// As CommonJS if it `is_for_node`, and otherwise as a classic script.
    pub(super) fn run(&self, code: &str, is_for_node: bool, timeout: Duration) -> Result<Transcript> {
        let folder = tempfile::tempdir()?;
        let (input, output) = (folder.path().join("in"), folder.path().join("out"));
        // In a function, so that the sandbox's names are no globals.
        let code = serde_json::Value::from(code);
        fs::write(&input, format!("(() => {{ {SANDBOX}\nrun({code}, {is_for_node}); }})()"))?;
        // With a pipe here, `process.stdout.constructor` would be `net.Socket`.
        let printed = File::create(&output)?;
        let mut child = node(self.permission_flag)
            .args(["--disallow-code-generation-from-strings", "-"])
            .stdin(File::open(input)?)
            .stdout(Stdio::from(printed.try_clone()?))
            .stderr(printed)
            .spawn()
            .context("cannot start node")?;
        let start = Instant::now();
        while start.elapsed() < timeout {
            if let Some(status) = child.try_wait()? {
                let text = String::from_utf8_lossy(&fs::read(output)?).into_owned();
                return Ok(Transcript::new(text.lines(), !status.success()));
            }
            thread::sleep(Duration::from_millis(5));
        }
        child.kill()?;
        child.wait()?;
        bail!("it was still running after {}", humantime::format_duration(timeout))
    }
}
