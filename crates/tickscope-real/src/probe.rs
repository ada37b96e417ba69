//! The script that runs in the page before the page's own, from `probe/`, and what it answers.

use serde::{Deserialize, Serialize};
use tickscope::explore::Ending;
use tickscope::scenario::{Ignore, SHARED_WITH_BROWSERS};

const OWN: [(&str, &str); 9] = [
    ("clock.js", include_str!("../probe/clock.js")),
    ("console.js", include_str!("../probe/console.js")),
    ("idle.js", include_str!("../probe/idle.js")),
    ("input.js", include_str!("../probe/input.js")),
    ("main.js", include_str!("../probe/main.js")),
    ("report.js", include_str!("../probe/report.js")),
    ("source.js", include_str!("../probe/source.js")),
    ("timeouts.js", include_str!("../probe/timeouts.js")),
    ("timers.js", include_str!("../probe/timers.js")),
];
const HANDLE: &str = "globalThis[Symbol.for('tickscope')]";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Settings<'a> {
    /// In milliseconds since 1970. With none, it is the real date.
    pub(crate) date: Option<f64>,
    /// What `Math.random` gives first.
    pub(crate) random: &'a [f64],
    pub(crate) holds_timers: bool,
    pub(crate) keeps_stacks: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct State {
    /// Those that weren't sent as they were made.
    pub(crate) records: Vec<String>,
    pub(crate) body: String,
    pub(crate) ending: Ending,
    pub(crate) is_recased: bool,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Idle {
    pub(crate) timers: Vec<Timer>,
    /// The page has started a worker or a tab, whose work can't be seen from here.
    pub(crate) has_other_threads: bool,
    /// A transition or an animation is on its way to its end.
    pub(crate) is_animating: bool,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Timer {
    pub(crate) key: String,
    pub(crate) delay_ms: u64,
    pub(crate) repeats: bool,
    pub(crate) stack: String,
}

/// An expression for the exports of the module `entry`.
fn bundle<'a>(modules: impl Iterator<Item = &'a (&'a str, &'a str)>, entry: &str) -> String {
    let modules: String =
        modules.map(|(name, text)| format!("'{name}'(module, require) {{\n{text}\n}},\n")).collect();
    format!(
        "((factories, modules = {{}}) => {{
           const require = (path, name = path.split('/').pop()) => {{
             if (!modules[name]) factories[name](modules[name] = {{}}, require);
             return modules[name].exports;
           }};
           return require('{entry}');
         }})({{ {modules} }})"
    )
}

/// With no settings, it only records.
pub(crate) fn script(settings: Option<&Settings<'_>>) -> serde_json::Result<String> {
    let (probe, settings) =
        (bundle(SHARED_WITH_BROWSERS.iter().chain(&OWN), "main.js"), serde_json::to_string(&settings)?);
    Ok(format!(
        "(() => {{ 'use strict';
           if ({HANDLE}) return;
           const probe = {probe}, {{ stringify }} = JSON;
           const write = (value) => stringify(value ?? null, (_, it) => typeof it === 'string' ? it.toWellFormed() : it);
           const answer = (value) => value?.then ? value.then(write) : write(value);
           probe.start({settings});
           {HANDLE} = (name, args) => answer(probe[name](...(args ?? [])));
         }})()"
    ))
}

/// A script that calls one of the functions of `probe/main.js`. `arguments` is a tuple.
pub(crate) fn call(function: &str, arguments: impl Serialize) -> serde_json::Result<String> {
    Ok(format!("{HANDLE}('{function}', {})", serde_json::to_string(&arguments)?))
}

/// Gives the page's [`Ending`] as JSON, in the simulator.
pub(crate) fn ending_script(ignore: &Ignore) -> String {
    let module = bundle(SHARED_WITH_BROWSERS.iter(), "ending.js");
    let ignored = serde_json::Value::from(ignore.selectors.join(", "));
    format!("JSON.stringify({module}.ending(document, location.href, {ignored}))")
}
