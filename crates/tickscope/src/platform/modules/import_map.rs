//! <https://html.spec.whatwg.org/#import-maps>
//!
//! UNSUPPORTED: `integrity`.

use std::cell::RefCell;
use std::collections::BTreeMap;

use boa_engine::{JsNativeError, JsResult};
use serde::Deserialize;
use serde_json::{Map, Value};
use url::Url;

use crate::agent::Agent;
use crate::platform::bindings::page_url;

/// Each scope's rules. Those of `imports` are under the empty scope. An invalid address blocks its specifier.
#[derive(Default)]
pub(super) struct ImportMap(RefCell<BTreeMap<String, BTreeMap<String, Option<Url>>>>);

#[derive(Default, Deserialize)]
#[serde(default)]
struct Written {
    imports: Map<String, Value>,
    scopes: BTreeMap<String, Map<String, Value>>,
}

/// <https://html.spec.whatwg.org/#resolving-a-url-like-module-specifier>
pub(super) fn as_url(specifier: &str, base: &Url) -> Option<Url> {
    let is_relative = ["/", "./", "../"].iter().any(|start| specifier.starts_with(start));
    if is_relative { base.join(specifier) } else { Url::parse(specifier) }.ok()
}

pub(super) fn add(agent: &Agent, json: String) -> JsResult<()> {
    let written: Written = serde_json::from_str(&json).map_err(|error| {
        let kind = if error.is_data() { JsNativeError::typ() } else { JsNativeError::syntax() };
        kind.with_message(format!("Failed to parse import map: {error}"))
    })?;
    let (base, map) = (page_url(agent), agent.realm.unit::<ImportMap>());
    let scopes =
        written.scopes.into_iter().filter_map(|(scope, rules)| Some((base.join(&scope).ok()?.into(), rules)));
    for (scope, rules) in scopes.chain([(String::new(), written.imports)]) {
        for (key, address) in rules {
            let address = address.as_str().and_then(|address| as_url(address, &base));
            let address = address.filter(|address| !key.ends_with('/') || address.as_str().ends_with('/'));
            let key = as_url(&key, &base).map_or(key, String::from);
            map.0.borrow_mut().entry(scope.clone()).or_default().entry(key).or_insert(address);
        }
    }
    Ok(())
}

impl ImportMap {
    /// What the most specific rule makes of a specifier: an address, or none if the rule blocks it.
    ///
    /// <https://html.spec.whatwg.org/#resolve-a-module-specifier>
    pub(super) fn apply(&self, specifier: &str, importer: &Url) -> Option<Option<Url>> {
        let covers = |key: &str, text: &str| key == text || (key.ends_with('/') && text.starts_with(key));
        let specifier = as_url(specifier, importer).map_or(specifier.to_owned(), String::from);
        let map = self.0.borrow();
        // A prefix sorts before all that it covers.
        let scopes =
            map.iter().rev().filter(|(scope, _)| scope.is_empty() || covers(scope, importer.as_str()));
        let (key, address) =
            scopes.flat_map(|(_, rules)| rules.iter().rev()).find(|(key, _)| covers(key, &specifier))?;
        Some(address.as_ref().and_then(|address| match &specifier[key.len()..] {
            "" => Some(address.clone()),
            rest => address.join(rest).ok().filter(|url| url.as_str().starts_with(address.as_str())),
        }))
    }
}
