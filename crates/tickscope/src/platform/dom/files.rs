//! The addresses and files that a page refers to.

use std::path::PathBuf;

use boa_engine::{Context, JsResult, JsString, JsValue};
use url::Url;

use crate::agent::Agent;
use crate::boa::text_argument;

/// `resolveUrl(url, base)`
pub(super) fn resolve_url(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let url = text_argument(args, 0, context)?;
    let resolved = Url::parse(&text_argument(args, 1, context)?).and_then(|base| base.join(&url));
    Ok(resolved.map_or(JsValue::null(), |url| JsString::from(url.as_str()).into()))
}

/// `hasFile(path)`
pub(super) fn has_file(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let path = text_argument(args, 0, context)?;
    Ok(file_under_root(&path, context).is_some().into())
}

/// `readFile(path)`
pub(super) fn read_file(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let path = text_argument(args, 0, context)?;
    let bytes = file_under_root(&path, context).and_then(|file| std::fs::read(file).ok());
    Ok(bytes.map_or(JsValue::null(), |bytes| JsString::from(&*encoding_rs::UTF_8.decode(&bytes).0).into()))
}

/// `path` is a URL's, so it starts with a slash and may hold escapes.
fn file_under_root(path: &str, context: &mut Context) -> Option<PathBuf> {
    Agent::of(context).run.sources.file_at_url(path)
}
