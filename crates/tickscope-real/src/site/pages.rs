//! The page that holds a program, and the files around it.

use std::collections::HashMap;
use std::path::Path;

use tickscope::boa_engine::{Context, Script, Source};
use tickscope::{Program, Scenario};
use url::Url;

/// Only a build tool can read these.
const UNBUILT: [&str; 7] = ["ts", "mts", "cts", "tsx", "jsx", "vue", "svelte"];

#[derive(Clone)]
pub struct Pages {
    pub start: Url,
    html: String,
    program: Program,
    /// JavaScript to serve in place of a file, by its URL's path.
    scripts: HashMap<String, String>,
}

impl Pages {
    /// `compiled` has JavaScript for files that a browser can't run as they are, by paths from the program.
    pub fn new(program: &Program, scenario: &Scenario, compiled: HashMap<String, String>) -> Self {
        let address = program.url();
        let placed = |(name, text): (String, _)| Some((address.join(&name).ok()?.path().to_owned(), text));
        let mut scripts: HashMap<_, _> = compiled.into_iter().filter_map(placed).collect();
        let extension = extension_of(program.name());
        let html = if matches!(&*extension, "html" | "htm") {
            program.text().to_owned()
        } else {
            if !UNBUILT.contains(&&*extension) {
                scripts.insert(address.path().to_owned(), program.text().to_owned());
            }
            let classic = scripts.get(address.path()).filter(|text| extension != "mjs" && is_classic(text));
            page_around(&address, classic)
        };
        Self { start: scenario.world().start_url(address), html, program: program.clone(), scripts }
    }

    /// Its media type, and its bytes.
    pub(super) fn page(&self) -> (String, Vec<u8>) {
        ("text/html; charset=utf-8".to_owned(), self.html.clone().into_bytes())
    }

    pub(super) fn file(&self, url: &Url) -> Option<(String, Vec<u8>)> {
        if let Some(text) = self.scripts.get(url.path()) {
            return Some(("text/javascript; charset=utf-8".to_owned(), text.clone().into_bytes()));
        }
        let path = self.program.file_at_url(url.path())?;
        Some((mime_guess::from_path(&path).first_or_octet_stream().to_string(), std::fs::read(path).ok()?))
    }

    pub(super) fn needs_building(&self, url: &Url) -> bool {
        UNBUILT.contains(&&*extension_of(url.path())) && !self.scripts.contains_key(url.path())
    }
}

fn extension_of(name: &str) -> String {
    Path::new(name).extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn is_classic(text: &str) -> bool {
    Script::parse(Source::from_bytes(text), None, &mut Context::default()).is_ok()
}

/// A classic script is inline, so that no load task stands between the parser and its first line.
fn page_around(address: &Url, classic: Option<&String>) -> String {
    let script = match classic {
        Some(text) => format!("<script>{}\n</script>", text.replace("</script", "<\\/script")),
        None => format!(r#"<script type="module" src="{}"></script>"#, address.path()),
    };
    format!(r#"<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><body>{script}"#)
}
