//! Puts the files of `page/` and a run's data into one HTML file.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use tickscope::Language;

macro_rules! page_files {
    ($($name:literal),* $(,)?) => {
        concat!($(include_str!(concat!("../../page/", $name))),*)
    };
}

const HTML: &str = page_files!("index.html");
const PLAYER: &str = page_files!("player.html");
/// In the order of [`Language`].
const WORDS: [&str; 2] =
    [include_str!("../../messages/en/page.ftl"), include_str!("../../messages/zh/page.ftl")];
const STYLE: &str = page_files!(
    "theme.css",
    "layout.css",
    "panels.css",
    "machine.css",
    "flags.css",
    "quiz.css",
    "source.css"
);
/// These become one module, so their top-level names must differ. The words come first, and `main.js` last.
const MODULES: &str = page_files!(
    "fluent.js",
    "words.js",
    "axis.js",
    "canvas.js",
    "console.js",
    "dom.js",
    "excerpt.js",
    "flags.js",
    "fragment.js",
    "highlight.js",
    "keys.js",
    "listing.js",
    "machine.js",
    "motion.js",
    "player.js",
    "promises.js",
    "queues.js",
    "quiz.js",
    "ring.js",
    "run.js",
    "source.js",
    "story.js",
    "timeline.js",
    "tracks.js",
    "unpack.js",
    "main.js",
);

/// A longer run's data is mostly the same sentences over again, and shrinks to a sixth.
const MOST_PLAIN_BYTES: usize = 1 << 20;

fn data_element(json: &str) -> String {
    let (kind, text) = if json.len() > MOST_PLAIN_BYTES {
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        let packed = packer.write_all(json.as_bytes()).and_then(|()| packer.finish());
        ("gzip", BASE64_STANDARD.encode(packed.expect("writing to memory")))
    } else {
        // Without a `<`, no text of the program's can close the element or open a comment.
        ("json", json.replace('<', r"\u003c"))
    };
    format!(r#"<script id="data" type="application/{kind}">{text}</script>"#)
}

pub(super) fn render(data: &str, language: Language) -> String {
    let code: String = MODULES.split_inclusive('\n').filter(|line| !line.starts_with("import ")).collect();
    let words = format!(r#"<script id="words" type="text/plain">{}</script>"#, WORDS[language as usize]);
    let scripts =
        format!("{PLAYER}{words}\n{}\n<script type=\"module\">\n{code}</script>", data_element(data));
    let html = HTML.replacen(r#"lang="en""#, &format!(r#"lang="{language}""#), 1);
    let styled = html.replacen("<!-- style -->", &format!("<style>\n{STYLE}</style>"), 1);
    styled.replacen("<!-- player -->", &scripts, 1)
}
