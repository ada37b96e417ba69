//! The files of a `node:test` project, found without Node.
//!
//! <https://nodejs.org/api/test.html#running-tests-from-the-command-line>

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ignore::overrides::OverrideBuilder;

const SCRIPTS: [&str; 8] = ["js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx"];
const USUAL: [&str; 4] = ["**/*[._-]{test,spec}.*", "**/test-*", "**/test.*", "**/{test,__tests__}/**"];

/// The scripts under `folder` that match any of `patterns`: globs, files or folders. Without any, Node's usual ones.
pub fn find(folder: &Path, patterns: &[String]) -> Result<Vec<PathBuf>> {
    let mut globs = OverrideBuilder::new(folder);
    let given = patterns.iter().map(|pattern| {
        let glob = pattern.trim_start_matches("./").trim_end_matches('/');
        if folder.join(glob).is_dir() { format!("/{glob}/**") } else { format!("/{glob}") }
    });
    let usual = if patterns.is_empty() { &USUAL[..] } else { &[] };
    for glob in given.chain(usual.iter().map(ToString::to_string)) {
        globs.add(&glob).with_context(|| format!("`{}` is not a valid glob", &glob[1..]))?;
    }
    let is_searched =
        |entry: &ignore::DirEntry| entry.file_name() != "node_modules" && entry.file_name() != ".git";
    let mut walk = ignore::WalkBuilder::new(folder);
    let entries = walk.standard_filters(false).overrides(globs.build()?).filter_entry(is_searched).build();
    let is_script = |path: &PathBuf| {
        path.extension().is_some_and(|extension| SCRIPTS.iter().any(|it| extension == *it)) && path.is_file()
    };
    Ok(entries.flatten().map(ignore::DirEntry::into_path).filter(is_script).collect())
}
