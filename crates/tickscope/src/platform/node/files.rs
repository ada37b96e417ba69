//! Reading the files under the root. Nothing here writes.

use std::fs::{self, FileType};
use std::io::{self, ErrorKind};
use std::path::Path;

use boa_engine::object::builtins::{AlignedVec, JsArrayBuffer};
use boa_engine::{Context, JsArgs, JsError, JsResult, JsString, JsValue};
use serde_json::json;

use crate::agent::Agent;
use crate::platform::modules::packages::{path_argument, path_value};
use crate::source::Sources;

pub(super) fn read_file(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let bytes = with_path(args, context, |sources, path| {
        let path = sources.confine(path)?;
        // A pipe or a device might never answer.
        if path.is_file() || path.is_dir() { fs::read(path) } else { Err(ErrorKind::Unsupported.into()) }
    })?;
    Ok(JsArrayBuffer::from_byte_block(AlignedVec::from_slice(0, &bytes), context)?.into())
}

pub(super) fn stat(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let follows_links = args.get_or_undefined(1).to_boolean();
    let metadata = with_path(args, context, |sources, path| match path.parent().zip(path.file_name()) {
        Some((folder, name)) if !follows_links && path.is_symlink() => {
            sources.confine(folder)?.join(name).symlink_metadata()
        }
        _ => sources.confine(path)?.metadata(),
    })?;
    JsValue::from_json(&json!([type_name(metadata.file_type()), metadata.len()]), context)
}

pub(super) fn read_directory(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let mut entries: Vec<_> = with_path(args, context, |sources, path| {
        let describe = |entry: fs::DirEntry| {
            Ok((entry.file_name().to_string_lossy().into_owned(), type_name(entry.file_type()?)))
        };
        sources.confine(path)?.read_dir()?.map(|entry| describe(entry?)).collect()
    })?;
    entries.sort();
    JsValue::from_json(&json!(entries), context)
}

pub(super) fn real_path(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    with_path(args, context, |sources, path| Ok(path_value(&sources.confine(path)?)))
}

/// Gives `action` the first argument, and throws its failure as the name of a system error.
fn with_path<T>(
    args: &[JsValue],
    context: &mut Context,
    action: impl FnOnce(&Sources, &Path) -> io::Result<T>,
) -> JsResult<T> {
    let path = path_argument(args, 0, context)?;
    action(&Agent::of(context).run.sources, &path).map_err(|error| {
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
