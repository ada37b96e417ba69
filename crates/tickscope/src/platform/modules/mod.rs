//! Loading and running the program's scripts and modules.

mod address;
mod assets;
pub(crate) mod entry;
mod failure;
mod graph;
mod import_map;
mod import_meta;
pub(crate) mod imports;
mod loader;
#[cfg(feature = "packages")]
pub(crate) mod packages;
mod registry;
pub(crate) mod scripts;

pub(crate) use graph::Graphs;
pub(crate) use loader::Loader;
pub(crate) use registry::keep_entry;
#[cfg(feature = "testing")]
pub(crate) use registry::modules_under;

use super::bindings::{Api, Ops, ops};

const OPS: Ops = ops! {
    /// Runs a classic script as `call` runs a callback. Returns false if its file can't be read.
    runScript(source) = scripts::run_script;
    /// `arrived` gets what runs the module, or null: in a task, or at once if there is nothing to wait for.
    fetchModule(source, arrived: "(run: (() => boolean) | null) => void") = scripts::fetch_module;
    /// Tells the user that a script of the page's own isn't there, and why that may be.
    missScript(source) = scripts::miss_script;
    /// Whether a route or the host's network would answer a GET.
    isAnswered(url) = registry::is_answered;
    /// Throws if it is malformed. An earlier map's rule wins.
    addImportMap(json) = import_map::add;
};

pub(super) const API: Api = Api {
    natives: &[
        ("loop", OPS),
        #[cfg(feature = "packages")]
        ("packages", packages::OPS),
    ],
    ..Api::EMPTY
};
