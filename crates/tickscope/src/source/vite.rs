//! What Vite would tell a project's source. Its configuration is code, and is never run.
//!
//! <https://vite.dev/guide/env-and-mode>

use std::collections::BTreeMap;
use std::path::Path;

use super::Sources;

/// Packages are loaded as for a production build, so the source is too.
pub(crate) const MODE: &str = "production";

pub(crate) struct Vite {
    /// From the `.env` files.
    pub(crate) variables: BTreeMap<String, String>,
}

impl Sources {
    /// Present if the page's folder has a Vite configuration, or a `package.json` that depends on Vite.
    pub(crate) fn vite(&self) -> Option<&Vite> {
        let folder = self.served_folder()?;
        self.vite.get_or_init(|| self.uses_vite(&folder).then(|| self.read_env_files(&folder))).as_ref()
    }

    fn uses_vite(&self, folder: &Path) -> bool {
        let has_config = |extension| folder.join("vite.config").with_added_extension(extension).is_file();
        let manifest = || {
            serde_json::from_str::<serde_json::Value>(self.read(&folder.join("package.json")).ok()?.text())
                .ok()
        };
        ["js", "ts", "mjs", "mts", "cjs", "cts"].into_iter().any(has_config)
            || manifest().is_some_and(|it| {
                ["dependencies", "devDependencies"].iter().any(|list| it[list]["vite"].is_string())
            })
    }

    fn read_env_files(&self, folder: &Path) -> Vite {
        let names =
            [".env".to_owned(), ".env.local".into(), format!(".env.{MODE}"), format!(".env.{MODE}.local")];
        let files = Vec::from_iter(names.iter().filter_map(|name| self.read(&folder.join(name)).ok()));
        Vite { variables: files.iter().flat_map(|file| file.text().lines()).filter_map(variable).collect() }
    }
}

/// UNSUPPORTED: values of several lines, and `${OTHER}` in a value.
fn variable(line: &str) -> Option<(String, String)> {
    let (name, value) = line.trim().trim_start_matches("export ").split_once('=')?;
    let value = value.trim();
    let quoted =
        ['"', '\'', '`'].into_iter().find_map(|quote| Some(value.strip_prefix(quote)?.split_once(quote)?.0));
    let value = quoted.unwrap_or_else(|| value.split('#').next().unwrap_or_default().trim_end());
    name.starts_with("VITE_").then(|| (name.trim().to_owned(), value.to_owned()))
}
