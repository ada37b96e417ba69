//! What a shard's search was given, so that only the shards of one search are merged.

use std::collections::BTreeMap;

use tickscope_core::RunLog;

use super::Explorer;
use crate::Runtime;
use crate::runtime::digest::fnv;

/// Digests, by the name of an option or a file.
pub(super) type Inputs = BTreeMap<String, u32>;

/// The key of all the files of the default order together, whatever their names are on this machine.
const PROGRAM: &str = "the program";
pub(super) const DEFAULT_ORDER: &str = "their default order";

fn entry(name: &str, value: impl std::fmt::Debug) -> (String, u32) {
    (name.to_owned(), fnv(format!("{value:?}").into_bytes()))
}

impl Explorer {
    /// The budget and the number of runs are left out: they don't decide which orders a shard has.
    pub(super) fn inputs(&self) -> Inputs {
        let version = entry("tickscope's version", env!("CARGO_PKG_VERSION"));
        [version, entry("--jitter", self.jitter), entry("--stall", self.stall), entry("--seed", self.seed)]
            .into()
    }
}

impl Runtime {
    /// Of the run that wrote `log`. A search keeps the first digest that it gets for each name.
    pub(super) fn inputs(&self, log: &RunLog) -> Inputs {
        let settings = &self.agent.run.settings;
        let mut inputs = Inputs::new();
        for file in self.agent.run.sources.all_files() {
            // Code with no file is numbered as it comes, and a checkout may have either line ending.
            if !file.name.starts_with('<') && *file.name != settings.scenario.name {
                inputs.insert(file.name.to_string(), fnv(file.text.bytes().filter(|byte| *byte != b'\r')));
            }
        }
        let program = inputs.values().copied().fold(0, u32::wrapping_add);
        inputs.extend([
            (PROGRAM.to_owned(), program),
            entry(DEFAULT_ORDER, log.order_digest()),
            entry("--host", settings.host),
            entry("--priority", &settings.priority),
            entry("--latency", settings.latency),
            entry("--until", settings.until),
            entry("--unhandled-rejections", settings.unhandled_rejections),
            entry("--max-microtasks", settings.max_microtasks),
            entry("--max-call-depth", settings.max_call_depth),
            entry("the program's arguments", &settings.arguments),
            entry("the scenario", settings.scenario.content()),
        ]);
        inputs
    }
}

/// The name of one that both have, and that differs. A cause is named rather than what follows from it.
pub(super) fn first_difference<'i>(one: &'i Inputs, other: &Inputs) -> Option<&'i str> {
    let differing = one.iter().filter(|(name, own)| other.get(*name).is_some_and(|other| other != *own));
    differing.map(|(name, _)| name.as_str()).min_by_key(|name| (*name == DEFAULT_ORDER, *name == PROGRAM))
}
