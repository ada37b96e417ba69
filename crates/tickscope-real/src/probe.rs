//! The script that runs in the page before the page's own, from `probe/`.

use anyhow::{Result, anyhow};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tickscope::scenario::SHARED_WITH_BROWSERS;

use super::browser::Tab;

const OWN: [(&str, &str); 3] = [
    ("source.js", include_str!("../probe/source.js")),
    ("witness.js", include_str!("../probe/witness.js")),
    ("hands.js", include_str!("../probe/hands.js")),
];
const HANDLE: &str = "globalThis[Symbol.for('tickscope')]";

/// `chance` is what `Math.random` is to give.
pub(super) fn script(chance: &[f64]) -> String {
    let define = |(name, text): &(&str, &str)| {
        format!("((module) => {{\n{text}\nmodules['{name}'] = module.exports; }})({{}});\n")
    };
    let modules: String = SHARED_WITH_BROWSERS.iter().chain(&OWN).map(define).collect();
    format!(
        "(() => {{ 'use strict';
           const modules = {{}}, require = (path) => modules[path.split('/').pop()], {{ stringify }} = JSON;
           {modules}
           const probe = {{ ...modules['witness.js'], ...modules['hands.js'] }};
           probe.fixChance({chance:?});
           {HANDLE} = (name, args) => stringify(probe[name](...(args ?? [])));
         }})()"
    )
}

/// Gives the page's [`Ending`](super::Ending) as JSON, in tickscope.
pub fn ending_script() -> String {
    let ending: String =
        SHARED_WITH_BROWSERS.iter().filter(|(name, _)| *name == "ending.js").map(|(_, text)| *text).collect();
    format!("((module) => {{\n{ending}\nreturn JSON.stringify(ending(document, location.href)); }})({{}})")
}

/// Calls one of the probe's functions. `arguments` is a tuple.
pub(super) fn ask<T: DeserializeOwned>(
    tab: &dyn Tab,
    function: &str,
    arguments: impl Serialize,
) -> Result<T> {
    let answer = tab.evaluate(&format!("{HANDLE}('{function}', {})", serde_json::to_string(&arguments)?))?;
    Ok(serde_json::from_str(
        &answer.map_err(|thrown| anyhow!("cannot look into the browser's page: {thrown}"))?,
    )?)
}
