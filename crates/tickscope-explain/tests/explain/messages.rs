//! No language lacks a message, and no message is left unused.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::value::{Error, U32Deserializer};
use tickscope::trace::{Remark, Role};
use tickscope::{Language, Rule, Runtime};
use tickscope_explain::Explanation;

use crate::trace_of;

fn crates() -> [PathBuf; 3] {
    [".", "../tickscope", "../tickscope-cli"].map(|folder| Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))
}

/// A file's text, or that of all the files in a folder.
fn text_under(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| text_under(&entry.expect("a folder").path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap_or_default(),
    }
}

fn catalogue(folder: &Path, language: Language) -> String {
    let path = folder.join("messages").join(language.to_string());
    text_under(&path) + &text_under(&path.with_extension("ftl"))
}

/// Each message's id, and the variables that it shows.
fn messages(catalogue: &str) -> BTreeMap<&str, BTreeSet<&str>> {
    let (mut messages, mut id) = (BTreeMap::<_, BTreeSet<_>>::new(), "");
    for line in catalogue.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        id = line.split_once(" = ").filter(|_| !line.starts_with(' ')).map_or(id, |(id, _)| id);
        let variables = line.split("{ $").skip(1).filter_map(|rest| rest.split(' ').next());
        messages.entry(id).or_default().extend(variables.filter(|name| *name != "variant"));
    }
    messages
}

#[test]
fn chinese_has_every_message_with_the_same_variables() {
    for folder in crates() {
        let [english, chinese] = [Language::English, Language::Chinese].map(|it| catalogue(&folder, it));
        let (english, chinese) = (messages(&english), messages(&chinese));
        assert!(english.len() > 5);
        for id in english.keys().chain(chinese.keys()) {
            assert_eq!(english.get(id), chinese.get(id), "{id}");
        }
    }
}

#[test]
fn the_code_uses_every_message_and_no_other() {
    for folder in crates() {
        let (code, english) = (text_under(&folder.join("src")), catalogue(&folder, Language::English));
        let english = messages(&english);
        let pages = text_under(&folder.join("page")) + &text_under(&folder.join("playground"));
        let is_used = |id: &str| {
            let is_named =
                |name: &str| [format!("'{name}'"), format!("\"{name}\"")].iter().any(|it| pages.contains(it));
            let (stem, _) = id.rsplit_once('-').unwrap_or_default();
            let is_phrase = ["label-", "note-"].iter().any(|kind| id.starts_with(kind));
            let is_of_a_lesson = pages.contains(&format!("/{stem}."));
            let is_a_badge = id.ends_with("-badge") && is_named(stem);
            code.contains(&format!("\"{id}\"")) || is_named(id) || is_phrase || is_of_a_lesson || is_a_badge
        };
        let unused: Vec<_> = english.keys().filter(|id| !is_used(id)).collect();
        assert!(unused.is_empty(), "{unused:?}");
        let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
        let calls = lines.flat_map(|line| line.split("say!(").skip(1));
        let ids = calls.filter_map(|call| call.split_once(", ")?.1.strip_prefix('"')?.split('"').next());
        let after = |(start, end): (&'static str, char)| {
            pages.split(start).skip(1).filter_map(move |rest: &str| rest.split(end).next())
        };
        let in_pages = [("say('", '\''), ("data-say=\"", '"'), ("data-label=\"", '"'), ("data-hint=\"", '"')];
        let told =
            code.split("tell!(\"").skip(1).filter_map(|rest| rest.split('"').next()).filter(|id| *id != "id");
        let ids = ids.chain(told).chain(in_pages.into_iter().flat_map(after));
        // A lesson's program has a `say` of its own, for capital letters.
        let missing: Vec<_> =
            ids.filter(|id| id.starts_with(char::is_lowercase) && !english.contains_key(id)).collect();
        assert!(missing.is_empty(), "{missing:?}");
    }
}

/// The code that may word a phrase, with each string on one line and as it prints.
fn code_in(folders: &[&str]) -> String {
    let all = fs::read_dir(crates()[0].join("..")).expect("the crates").flatten();
    let code: String =
        all.flat_map(|it| folders.iter().map(move |name| text_under(&it.path().join(name)))).collect();
    code.split("\\\n").map(str::trim_start).collect::<String>().replace("\\`", "`")
}

/// The English is the key, so a rewording elsewhere would silently leave a text untranslated.
#[test]
fn every_phrase_is_still_worded_so_in_the_code() {
    let code = code_in(&["src", "js", "tools", "preload"]).replace("\\\"", "\"");
    let phrases = text_under(&crates()[0].join("messages/en/phrases"));
    let patterns = phrases.lines().filter_map(|line| Some(line.split_once(" = ")?.1));
    // A message is often put together from pieces, so this goes by runs of words.
    let words = patterns.flat_map(|pattern| pattern.split(['{', '}', ',', ':'])).map(str::trim);
    // A debug build optimises memchr, and not the standard library's search.
    let has = |text: &str| memchr::memmem::find(code.as_bytes(), text.as_bytes()).is_some();
    let is_joined = |start: &str, end: &str| {
        (has(&format!("{start} {{")) && has(end)) || (has(&format!("}} {end}")) && has(start))
    };
    let is_there = |words: &str| {
        let mut cuts = words.match_indices(' ').map(|(at, _)| (&words[..at], &words[at + 1..]));
        has(words) || cuts.any(|(start, end)| is_joined(start, end))
    };
    let gone: Vec<_> = words.filter(|words| !words.starts_with('$') && !is_there(words)).collect();
    assert!(gone.is_empty(), "reword these in messages/*/phrases/: {gone:#?}");
}

#[test]
fn every_error_and_piece_of_advice_has_a_translation() {
    let code = code_in(&["src"]).replace("\\\"", "“");
    let calls = [
        "with_help(",
        "bail!(",
        "anyhow!(",
        "context(",
        "ErrorKind::Settings,",
        "ErrorKind::Scenario,",
        "self.error(",
    ];
    let literals = calls.iter().flat_map(|call| code.split(call).skip(1)).filter_map(|rest| {
        let rest = rest.trim_start().trim_start_matches("|| ").trim_start_matches("format!(").trim_start();
        rest.strip_prefix('"')?.split('"').next()?.split("\\n").next()
    });
    let is_english = |clause: &&str| {
        let words = clause.split(['{', '}']).step_by(2).flat_map(str::split_whitespace).count();
        let clause = clause.replace('“', "\"");
        words > 2 && tickscope_explain::wording::note(Language::Chinese, &clause) == clause
    };
    let clauses: Vec<_> = literals.flat_map(|text| text.split("; ")).collect();
    let missing: Vec<_> = clauses.iter().copied().filter(is_english).collect();
    assert!(clauses.len() > 100 && missing.is_empty(), "add these to messages/*/phrases/: {missing:#?}");
}

fn variants<T: Debug + Deserialize<'static>>() -> impl Iterator<Item = String> {
    (0..).map_while(|index| Some(format!("{:?}", T::deserialize(U32Deserializer::<Error>::new(index)).ok()?)))
}

#[test]
fn chinese_has_every_role_remark_and_rule() {
    let chinese = catalogue(&crates()[0], Language::Chinese);
    let all: Vec<_> = variants::<Role>().chain(variants::<Remark>()).chain(variants::<Rule>()).collect();
    let missing: Vec<_> = all.iter().filter(|name| !chinese.contains(&format!("[{name}] "))).collect();
    assert!(all.len() > 50 && missing.is_empty(), "{missing:?}");
}

#[test]
fn a_run_and_its_findings_are_told_in_chinese() {
    let code = "setTimeout(() => {}); Promise.resolve().then(() => {}); new Promise(async () => {})";
    let mut trace = trace_of(Runtime::builder(), "a.js", code);
    trace.findings = trace.find_problems_in(Language::Chinese);
    let (explanation, mut text) = (Explanation::new(&trace).language(Language::Chinese), Vec::new());
    explanation.write_text(&mut text).expect("a vector takes any write");
    let text = String::from_utf8(text).expect("UTF-8");
    for phrase in ["微任务先于任何任务执行", ".then 回调", "async 执行器里抛出的错误"] {
        assert!(text.contains(phrase), "expected {phrase} in:\n{text}");
    }
    assert!(explanation.page().contains(r#"<html lang="zh">"#));
}
