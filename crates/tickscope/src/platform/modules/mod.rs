//! Loading and running the program's scripts and modules.

pub(crate) mod entry;
pub(crate) mod imports;
mod loader;
#[cfg(feature = "packages")]
pub(crate) mod packages;
mod registry;
pub(crate) mod scripts;

pub(crate) use loader::Loader;
pub(crate) use registry::Registry;

use super::bindings::Api;

pub(super) const API: Api = Api {
    natives: &[
        ("loop", &[("runScript", scripts::run_script), ("addImportMap", loader::add_import_map)]),
        #[cfg(feature = "packages")]
        ("packages", packages::OPS),
    ],
    ..Api::EMPTY
};
