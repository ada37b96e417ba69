//! How a page stands when its run has ended.

use std::collections::BTreeMap;

use boa_engine::JsValue;
use serde::{Deserialize, Serialize};

use crate::Runtime;
use crate::platform::bindings::{self, Library};

/// How a page ends.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Ending {
    /// The body's `innerText`, and then that of each open shadow root.
    pub text: String,
    /// Such as `input#q = "cat"`.
    pub controls: Vec<String>,
    /// The document's title.
    pub title: String,
    /// The page's address.
    pub url: String,
    /// By keys such as `localStorage.theme`.
    pub storage: BTreeMap<String, String>,
}

/// The modules that a program has loaded if it can have changed its document, its address or its storage.
const PARTS: [&str; 3] = ["dom/tree.js", "web/address.js", "web/storage.js"];

impl Runtime {
    /// The body's text, and the whole ending. A page that stands as a blank one begins has none.
    pub(super) fn ending(&mut self) -> (Option<String>, Option<Ending>) {
        let loaded = PARTS.map(|path| self.agent.realm.unit::<Library>().has_loaded(path));
        if self.agent.profile().is_node() || !loaded.contains(&true) {
            return (None, None);
        }
        let read = self.enter(|_, context| {
            let json = bindings::call("scenario/outcome.js", "describe", &loaded.map(JsValue::from), context);
            Ok(json.ok().and_then(|json| serde_json::from_str(&json.as_string()?.to_std_string_lossy()).ok()))
        });
        let (page, ending): (_, Option<Ending>) = read.ok().flatten().unwrap_or_default();
        let blank = Ending { url: bindings::page_url(&self.agent).into(), ..Ending::default() };
        (page, ending.filter(|ending| *ending != blank))
    }
}
