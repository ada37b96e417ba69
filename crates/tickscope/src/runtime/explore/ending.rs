//! How a page stands when its run has ended.

use std::collections::BTreeMap;

use boa_engine::{JsString, JsValue};
use serde::{Deserialize, Serialize};

use crate::platform::bindings::{self, Library};
use crate::scenario::Ignore;
use crate::{Error, ErrorKind, Runtime};

/// How a page ends.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Ending {
    /// The body's `innerText`, and then that of each open shadow root.
    pub text: String,
    /// Such as `input#q = "cat"`.
    pub controls: Vec<String>,
    /// Each element that has attributes, such as `<button disabled id="pay">`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attributes: Vec<String>,
    /// The document's title.
    pub title: String,
    /// The page's address.
    pub url: String,
    /// By keys such as `localStorage.theme`.
    pub storage: BTreeMap<String, String>,
    /// Such as `theme=dark`, sorted.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cookies: Vec<String>,
}

impl Ending {
    /// Leaves out the parts that a scenario's `ignore` names. Its selectors are for `js/scenario/ending.js`.
    #[doc(hidden)]
    #[must_use]
    pub fn without(mut self, ignore: &Ignore) -> Self {
        if ignore.url {
            self.url.clear();
        }
        if ignore.title {
            self.title.clear();
        }
        if ignore.storage {
            self.storage.clear();
        }
        if ignore.cookies {
            self.cookies.clear();
        }
        self
    }
}

/// The modules that a program has loaded if it can have changed its document, address, storage or cookies.
const PARTS: [&str; 4] = ["dom/tree.js", "web/address.js", "web/storage.js", "dom/cookies.js"];

impl Runtime {
    /// Whether it is in a browser, and has a document or a scenario.
    pub(super) fn is_a_page(&self) -> bool {
        let has_document = self.agent.realm.unit::<Library>().has_loaded(PARTS[0]);
        !self.agent.profile().is_node() && (has_document || !self.agent.run.settings.scenario.is_absent())
    }

    /// The body's text, and the whole ending. A page that stands as a blank one begins has none.
    pub(super) fn ending(&mut self) -> (Option<String>, Option<Ending>) {
        let loaded = PARTS.map(|path| self.agent.realm.unit::<Library>().has_loaded(path));
        if self.agent.profile().is_node() || !loaded.contains(&true) {
            return (None, None);
        }
        let read = self.enter(|agent, context| {
            let selectors = agent.run.settings.scenario.world.ignore.selectors.join(", ");
            let mut arguments = loaded.map(JsValue::from).to_vec();
            arguments.push(JsString::from(selectors.as_str()).into());
            let json = bindings::call("scenario/outcome.js", "describe", &arguments, context);
            if json.is_err() && !selectors.is_empty() {
                let error = Error::new(
                    ErrorKind::Scenario,
                    format!("`ignore` has a malformed selector: {selectors}"),
                );
                agent
                    .run
                    .output
                    .fail(error.with_help("give CSS selectors, or url, title, storage and cookies"));
            }
            Ok(json.ok().and_then(|json| serde_json::from_str(&json.as_string()?.to_std_string_lossy()).ok()))
        });
        let (page, ending): (_, Option<Ending>) = read.ok().flatten().unwrap_or_default();
        let blank = Ending { url: bindings::page_url(&self.agent).into(), ..Ending::default() };
        let ignore = &self.agent.run.settings.scenario.world.ignore;
        let blank = blank.without(ignore);
        (page, ending.map(|ending| ending.without(ignore)).filter(|ending| *ending != blank))
    }
}
