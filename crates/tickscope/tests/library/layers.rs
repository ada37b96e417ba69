//! Holds the library's folders to the order that `docs/architecture.md` gives.

use std::fs;
use std::path::{Path, PathBuf};

const FOLDERS: &[&str] =
    &["report", "boa", "source", "trace", "scenario", "agent", "platform", "findings", "runtime"];

/// The paths that follow `start` in `code`, with a group such as `{a, b::{c}}` giving `a` and `b`.
fn names_after<'a>(start: &str, code: &'a str) -> Vec<&'a str> {
    let first_word =
        |text: &'a str| text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next();
    let mut names = Vec::new();
    for rest in code.split(start).skip(1) {
        let Some(group) = rest.strip_prefix('{') else {
            names.extend(first_word(rest));
            continue;
        };
        names.extend(first_word(group));
        let mut depth = 0;
        for (at, letter) in group.char_indices() {
            match letter {
                '{' => depth += 1,
                '}' if depth == 0 => break,
                '}' => depth -= 1,
                ',' if depth == 0 => names.extend(first_word(&group[at + 1..])),
                _ => {}
            }
        }
    }
    names
}

fn code_of(path: &Path) -> String {
    let text = fs::read_to_string(path).expect("a source file");
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files_under(entry.expect("a folder").path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|it| it == "rs").then_some(path)),
    }
}

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The folder that `crate::name` is, or that `lib.rs` takes it from.
fn rank_of(name: &str, root: &str) -> Option<usize> {
    let exports = |folder: &str| {
        let start = format!("pub use {folder}::");
        let mut statements = root.split(&start).skip(1).filter_map(|rest| rest.split(';').next());
        statements.any(|items| items.split(|c: char| !c.is_alphanumeric() && c != '_').any(|it| it == name))
    };
    FOLDERS.iter().position(|folder| *folder == name || exports(folder))
}

#[test]
fn each_folder_imports_only_from_those_before_it() {
    let root = code_of(&source().join("lib.rs"));
    let mut backwards = Vec::new();
    for file in files_under(source()).into_iter().filter(|file| *file != source().join("lib.rs")) {
        let own = FOLDERS.iter().position(|folder| file.starts_with(source().join(folder)));
        let own = own.unwrap_or_else(|| panic!("{} is in no known folder", file.display()));
        let code = code_of(&file);
        let is_top = file.parent() == Some(&source().join(FOLDERS[own])) && file.ends_with("mod.rs");
        let mut names = names_after("crate::", &code);
        names.extend(names_after("super::", &code).into_iter().filter(|_| is_top));
        for name in names.into_iter().filter(|name| rank_of(name, &root) > Some(own)) {
            backwards.push(format!("{} uses {name}", file.display()));
        }
    }
    assert!(backwards.is_empty(), "{backwards:#?}");
}

#[test]
fn names_are_traced_to_their_folders() {
    assert_eq!(names_after("crate::", "use crate::{a, b::{c, d}, e}; crate::f()"), ["a", "b", "e", "f"]);
    let root = code_of(&source().join("lib.rs"));
    assert!(rank_of("Builder", &root) > rank_of("Sender", &root));
    assert!(rank_of("Sender", &root) > rank_of("Error", &root));
}
