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

use super::bindings::{Api, Ops};

const OPS: Ops = &[
    ("runScript", scripts::run_script),
    ("fetchModule", scripts::fetch_module),
    ("missScript", scripts::miss_script),
    ("hasPendingTasks", scripts::has_pending_tasks),
    ("isAnswered", registry::is_answered),
    ("addImportMap", import_map::add),
];

pub(super) const API: Api = Api {
    natives: &[
        ("loop", OPS),
        #[cfg(feature = "packages")]
        ("packages", packages::OPS),
    ],
    ..Api::EMPTY
};
