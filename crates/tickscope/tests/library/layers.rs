//! Checks the order of the library's folders that `docs/architecture.md` gives, and that the platform has no cycles.

use std::collections::{BTreeMap, BTreeSet};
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
        Err(_) => Vec::from_iter(path.extension().is_some_and(|it| it == "rs" || it == "js").then_some(path)),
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

/// For each part, the others that it imports.
type Imports = BTreeMap<String, BTreeSet<String>>;

/// The parts that lie on a cycle or import one, with those imports. What is left after a topological sort.
fn cycles_in(mut imports: Imports) -> Imports {
    loop {
        let left: BTreeSet<String> = imports.keys().cloned().collect();
        for (part, others) in &mut imports {
            others.retain(|other| other != part && left.contains(other));
        }
        imports.retain(|_, others| !others.is_empty());
        if imports.len() == left.len() {
            return imports;
        }
    }
}

/// The folder or file directly under `parent` that holds `file`, and how many modules deep the file is in it.
fn part_of(file: &Path, parent: &Path) -> (String, usize) {
    let inside = file.strip_prefix(parent).expect("a file under it").with_extension("");
    let names: Vec<_> = inside.iter().filter(|name| *name != "mod").collect();
    (names.first().map(|name| name.to_string_lossy().into()).unwrap_or_default(), names.len())
}

#[test]
fn the_platforms_parts_import_each_other_in_no_cycle() {
    let (platform, mut imports) = (source().join("platform"), Imports::new());
    for file in files_under(platform.clone()).into_iter().filter(|file| *file != platform.join("mod.rs")) {
        let ((part, depth), code) = (part_of(&file, &platform), code_of(&file));
        let upwards = "super::".repeat(depth);
        let names = [names_after("platform::", &code), names_after(&upwards, &code)].concat();
        imports.entry(part).or_default().extend(names.into_iter().map(String::from));
    }
    assert!(imports["workers"].contains("modules"), "{imports:#?}");
    assert_eq!(cycles_in(imports), Imports::new());
}

#[test]
fn the_folders_of_the_platforms_javascript_require_each_other_in_no_cycle() {
    let (folders, mut imports) = (source().with_file_name("js"), Imports::new());
    for file in files_under(folders.clone()) {
        let code = code_of(&file);
        let required = code.split("require('../").skip(1).filter_map(|rest| rest.split('/').next());
        imports.entry(part_of(&file, &folders).0).or_default().extend(required.map(String::from));
    }
    assert!(imports["dom"].contains("web"), "{imports:#?}");
    assert_eq!(cycles_in(imports), Imports::new());
}

#[test]
fn a_cycle_is_found() {
    let imports = [("a", "b"), ("b", "c"), ("c", "b"), ("d", "d"), ("e", "d")];
    let found = cycles_in(imports.map(|(part, other)| (part.into(), [other.into()].into())).into());
    assert_eq!(Vec::from_iter(found.into_keys()), ["a", "b", "c"]);
}
