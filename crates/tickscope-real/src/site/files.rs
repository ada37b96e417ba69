//! The page that holds a program, and the files around it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use tickscope::Program;
use tickscope::boa_engine::Context;
use url::Url;

/// Only a build tool can read these.
const UNBUILT: [&str; 7] = ["ts", "mts", "cts", "tsx", "jsx", "vue", "svelte"];
pub(super) const HTML: &str = "text/html; charset=utf-8";

#[derive(Clone)]
pub(crate) struct Files {
    html: String,
    pub(crate) program: Program,
    /// JavaScript to serve in place of a file, by its URL's path.
    scripts: HashMap<String, String>,
}

pub(super) struct File {
    pub(super) media_type: String,
    pub(super) bytes: Vec<u8>,
}

impl Files {
    /// `compiled` has JavaScript for files that a browser can't run as they are, by paths from the program.
    pub(crate) fn new(program: &Program, compiled: HashMap<String, String>) -> Self {
        let mut address = program.url();
        if address.path() == "/" && !is_page(program) {
            // A program from memory has no path of its own.
            address.set_path("/program.js");
        }
        let placed = |(name, text): (String, _)| Some((address.join(&name).ok()?.path().to_owned(), text));
        let mut scripts: HashMap<_, _> = compiled.into_iter().filter_map(placed).collect();
        let extension = extension_of(program.name());
        let html = if is_page(program) {
            program.text().to_owned()
        } else {
            if !UNBUILT.contains(&&*extension) {
                scripts.insert(address.path().to_owned(), program.text().to_owned());
            }
            let classic = scripts.get(address.path()).filter(|text| extension != "mjs" && is_classic(text));
            page_around(&address, classic)
        };
        Self { html, program: program.clone(), scripts }
    }

    pub(super) fn page(&self) -> File {
        File { media_type: HTML.to_owned(), bytes: self.html.clone().into_bytes() }
    }

    pub(super) fn get(&self, url: &Url) -> Option<File> {
        if let Some(text) = self.scripts.get(url.path()) {
            let media_type = "text/javascript; charset=utf-8".to_owned();
            return Some(File { media_type, bytes: text.clone().into_bytes() });
        }
        let path = self.path_of(url)?;
        let media_type = mime_guess::from_path(&path).first_or_octet_stream();
        let media_type = if media_type == "text/html" { HTML.to_owned() } else { media_type.to_string() };
        Some(File { media_type, bytes: std::fs::read(path).ok()? })
    }

    pub(crate) fn is_entry(&self, url: &Url) -> bool {
        url.path() == self.program.url().path()
    }

    /// It lies under the program's root.
    pub(crate) fn path_of(&self, url: &Url) -> Option<PathBuf> {
        self.program.file_at_url(url.path())
    }

    /// What a static host gives for a page's address: the file, or the folder's index.
    pub(super) fn document(&self, url: &Url) -> Option<File> {
        let index = url.join(&format!("{}/index.html", url.path().trim_end_matches('/'))).ok();
        self.get(url).or_else(|| self.get(&index?))
    }

    pub(super) fn needs_building(&self, url: &Url) -> bool {
        UNBUILT.contains(&&*extension_of(url.path())) && !self.scripts.contains_key(url.path())
    }
}

fn is_page(program: &Program) -> bool {
    matches!(&*extension_of(program.name()), "html" | "htm")
}

fn extension_of(name: &str) -> String {
    Path::new(name).extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn is_classic(text: &str) -> bool {
    // Boa's parser takes some hundred kilobytes of stack for each level of nesting.
    stacker::grow(256 << 20, || tickscope_parse::script(text, Path::new(""), &mut Context::default()).is_ok())
}

/// A classic script is inline, so that no load task stands between the parser and its first line.
fn page_around(address: &Url, classic: Option<&String>) -> String {
    let script = match classic {
        Some(text) => format!("<script>{}\n</script>", text.replace("</script", "<\\/script")),
        None => format!(r#"<script type="module" src="{}"></script>"#, address.path()),
    };
    format!(r#"<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><body>{script}"#)
}
