//! The addresses and files that a page refers to.

use url::Url;

use crate::agent::Agent;
use crate::platform::bindings::{Ops, OrNull, ops};

pub(super) const OPS: Ops = ops! {
    /// Null for a malformed URL.
    resolveUrl(url, base) = resolve_url;
    /// These two take a URL's path, and look under the root.
    hasFile(path) = |agent: &Agent, path: String| agent.run.sources.file_at_url(&path).is_some();
    readFile(path) = read_file;
};

fn resolve_url(url: String, base: String) -> OrNull<String> {
    OrNull(Url::parse(&base).and_then(|base| base.join(&url)).ok().map(String::from))
}

fn read_file(agent: &Agent, path: String) -> OrNull<String> {
    let bytes = agent.run.sources.file_at_url(&path).and_then(|file| std::fs::read(file).ok());
    OrNull(bytes.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
}
