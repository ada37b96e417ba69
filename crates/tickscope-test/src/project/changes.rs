//! `--changed`, for the runners that have no such option.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

const ENDINGS: [&str; 12] =
    ["", ".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".jsx", ".tsx", ".json", "/index.js", "/index.ts"];
/// A change to one of these may affect any test.
const SHARED: [&str; 6] =
    ["package.json", "package-lock.json", "pnpm-lock.yaml", "yarn.lock", "tsconfig", ".mocharc"];
/// How the specifiers begin that only a configuration can resolve.
const ALIASES: [&str; 3] = ["#", "@/", "~/"];

fn git(folder: &Path, arguments: &[&str]) -> Result<String> {
    let output =
        Command::new("git").args(arguments).current_dir(folder).output().context("--changed needs git")?;
    ensure!(
        output.status.success(),
        "--changed: git says: {}",
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The files that differ from where this branch left `commit`, new ones included.
pub(crate) fn since(commit: &str, folder: &Path) -> Result<HashSet<PathBuf>> {
    let top = Path::new(git(folder, &["rev-parse", "--show-toplevel"])?.trim_end()).canonicalize()?;
    let base = git(&top, &["merge-base", "--", commit, "HEAD"])?;
    let changed = git(&top, &["diff", "--name-only", "--no-renames", "-z", base.trim_end()])?;
    let new = git(&top, &["ls-files", "--others", "--exclude-standard", "-z"])?;
    Ok(changed.split_terminator('\0').chain(new.split_terminator('\0')).map(|name| top.join(name)).collect())
}

/// Follows each quoted relative path, which errs towards running a file. So does whatever it can't follow.
pub(crate) fn may_affect(changes: &HashSet<PathBuf>, test: &Path) -> bool {
    let is_shared = |file: &PathBuf| {
        !file.exists()
            || file
                .file_name()
                .is_some_and(|name| SHARED.iter().any(|it| name.to_string_lossy().starts_with(it)))
    };
    if changes.is_empty() || changes.iter().any(is_shared) {
        return !changes.is_empty();
    }
    let (mut waiting, mut seen) = (vec![test.to_owned()], HashSet::new());
    while let Some(file) = waiting.pop() {
        if changes.contains(&file) {
            return true;
        }
        let (text, folder) = (std::fs::read_to_string(&file).unwrap_or_default(), file.with_file_name(""));
        let parts: Vec<_> = text.split(['\'', '"', '`']).collect();
        for pair in parts.windows(2) {
            let is_imported =
                ["from", "import", "import(", "require("].iter().any(|it| pair[0].trim_end().ends_with(it));
            let is_relative = [".", ".."].contains(&pair[1].split('/').next().unwrap_or_default());
            if !is_relative && !is_imported {
                continue;
            }
            // TypeScript imports `a.ts` as `a.js`.
            let stems = [pair[1], pair[1].strip_suffix(".js").unwrap_or(pair[1])];
            let candidates =
                stems.iter().flat_map(|stem| ENDINGS.map(|end| folder.join(format!("{stem}{end}"))));
            let found: Vec<_> =
                candidates.filter_map(|it| it.canonicalize().ok()).filter(|it| it.is_file()).collect();
            if is_imported
                && found.is_empty()
                && (is_relative || ALIASES.iter().any(|it| pair[1].starts_with(it)))
            {
                return true;
            }
            waiting.extend(found.into_iter().filter(|it| seen.insert(it.clone())));
        }
    }
    false
}
