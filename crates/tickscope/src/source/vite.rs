//! What Vite would tell a project's source. Its configuration is code, and is never run.
//!
//! <https://vite.dev/guide/env-and-mode>

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use super::Sources;

/// Packages are loaded as for a production build, so the source is too.
pub(crate) const MODE: &str = "production";

#[derive(Default)]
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
        let manifest =
            || serde_json::from_str::<Value>(self.read(&folder.join("package.json")).ok()?.text()).ok();
        ["js", "ts", "mjs", "mts", "cjs", "cts"].into_iter().any(has_config)
            || manifest().is_some_and(|it| {
                ["dependencies", "devDependencies"].iter().any(|list| it[list]["vite"].is_string())
            })
    }

    fn read_env_files(&self, folder: &Path) -> Vite {
        let names =
            [".env".to_owned(), ".env.local".into(), format!(".env.{MODE}"), format!(".env.{MODE}.local")];
        let files = Vec::from_iter(names.iter().filter_map(|name| self.read(&folder.join(name)).ok()));
        let written =
            BTreeMap::from_iter(files.iter().flat_map(|file| file.text().lines()).filter_map(variable));
        let public = written.iter().filter(|(name, _)| name.starts_with("VITE_"));
        Vite {
            variables: public.map(|(name, value)| (name.clone(), expand(value, &written, &[name]))).collect(),
        }
    }
}

impl Vite {
    /// `import.meta.env`.
    pub(crate) fn env(&self) -> Value {
        let mut env = json!({ "BASE_URL": "/", "DEV": false, "MODE": MODE, "PROD": true, "SSR": false });
        self.variables.iter().for_each(|(name, value)| env[name] = json!(value));
        env
    }

    /// <https://vite.dev/guide/env-and-mode#html-constant-replacement>
    pub(crate) fn fill_in(&self, html: &str) -> String {
        self.env().as_object().into_iter().flatten().fold(html.to_owned(), |html, (name, value)| {
            html.replace(
                &format!("%{name}%"),
                &value.as_str().map_or_else(|| value.to_string(), String::from),
            )
        })
    }
}

/// UNSUPPORTED: values of several lines.
fn variable(line: &str) -> Option<(String, String)> {
    let (name, value) = line.trim().trim_start_matches("export ").split_once('=')?;
    let value = value.trim();
    let quoted =
        ['"', '\'', '`'].into_iter().find_map(|quote| Some(value.strip_prefix(quote)?.split_once(quote)?.0));
    let value = quoted.unwrap_or_else(|| value.split('#').next().unwrap_or_default().trim_end());
    Some((name.trim().to_owned(), value.to_owned()))
}

/// Fills in `$NAME`, `${NAME}` and `${NAME:-default}`. `outer` are the variables that are being filled in.
fn expand(value: &str, written: &BTreeMap<String, String>, outer: &[&str]) -> String {
    let (mut expanded, mut rest) = (String::new(), value);
    while let Some((before, after)) = rest.split_once('$') {
        let braced = after.strip_prefix('{').and_then(|inside| inside.split_once('}'));
        let end = after.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(after.len());
        let (reference, tail) = braced.unwrap_or(after.split_at(end));
        let is_name = reference.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
        if before.ends_with('\\') || !is_name {
            expanded += before.strip_suffix('\\').unwrap_or(before);
            expanded.push('$');
            rest = after;
            continue;
        }
        let (name, default) = reference.split_once(":-").unwrap_or((reference, ""));
        expanded += before;
        match written.get(name) {
            Some(value) if !value.is_empty() && !outer.contains(&name) => {
                expanded += &expand(value, written, &[outer, &[name]].concat());
            }
            _ => expanded += default,
        }
        rest = tail;
    }
    expanded + rest
}
