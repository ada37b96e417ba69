//! Reading the files under the root. Nothing here writes.

use std::fs::{self, FileType};
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::time::{Duration, UNIX_EPOCH};

use boa_engine::{JsError, JsResult, JsString};

use crate::agent::Agent;
use crate::platform::bindings::{ArrayBuffer, Ops, ops, record};

pub(super) const OPS: Ops = ops! {
    /// These four take absolute paths. They throw the name of a system error, such as 'ENOENT': 'EACCES' outside the root.
    readFile(path) = |agent: &Agent, path: PathBuf| coded(read_file(agent, path));
    stat(path, followLinks)
        = |agent: &Agent, path: PathBuf, follows_links: bool| coded(stat(agent, path, follows_links));
    /// Sorted by name.
    readDirectory(path) -> "[name: string, type: Status['kind']][]"
        = |agent: &Agent, path: PathBuf| coded(read_directory(agent, path));
    realPath(path) = |agent: &Agent, path: PathBuf| coded(agent.run.sources.confine(&path));
};

record! {
    struct Status {
        kind: &'static str as "'file' | 'directory' | 'symlink' | 'other'",
        size: u64,
        /// Milliseconds since the Unix epoch.
        modified: Duration,
    }
}

fn read_file(agent: &Agent, path: PathBuf) -> io::Result<ArrayBuffer> {
    let path = agent.run.sources.confine(&path)?;
    // A pipe or a device might never answer.
    if path.is_file() || path.is_dir() {
        fs::read(path).map(ArrayBuffer)
    } else {
        Err(ErrorKind::Unsupported.into())
    }
}

fn stat(agent: &Agent, path: PathBuf, follows_links: bool) -> io::Result<Status> {
    let metadata = match path.parent().zip(path.file_name()) {
        Some((folder, name)) if !follows_links && path.is_symlink() => {
            agent.run.sources.confine(folder)?.join(name).symlink_metadata()
        }
        _ => agent.run.sources.confine(&path)?.metadata(),
    }?;
    let modified = metadata.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
    Ok(Status { kind: type_name(metadata.file_type()), size: metadata.len(), modified })
}

fn read_directory(agent: &Agent, path: PathBuf) -> io::Result<Vec<(String, &'static str)>> {
    let mut entries = Vec::new();
    for entry in agent.run.sources.confine(&path)?.read_dir()? {
        let entry = entry?;
        entries.push((entry.file_name().to_string_lossy().into_owned(), type_name(entry.file_type()?)));
    }
    entries.sort();
    Ok(entries)
}

fn coded<T>(result: io::Result<T>) -> JsResult<T> {
    result.map_err(|error| {
        let code = match error.kind() {
            ErrorKind::NotFound => "ENOENT",
            ErrorKind::PermissionDenied => "EACCES",
            ErrorKind::NotADirectory => "ENOTDIR",
            ErrorKind::IsADirectory => "EISDIR",
            _ => "EIO",
        };
        JsError::from_opaque(JsString::from(code).into())
    })
}

fn type_name(file_type: FileType) -> &'static str {
    match file_type {
        it if it.is_file() => "file",
        it if it.is_dir() => "directory",
        it if it.is_symlink() => "symlink",
        _ => "other",
    }
}
