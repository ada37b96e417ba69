//! Puts the files of `page/` and a run's data into one HTML file.

use tickscope::Language;

use super::data::Data;

macro_rules! page_files {
    ($($name:literal),* $(,)?) => {
        concat!($(include_str!(concat!("../../page/", $name))),*)
    };
}

const HTML: &str = page_files!("index.html");
const STYLE: &str =
    page_files!("theme.css", "layout.css", "panels.css", "machine.css", "flags.css", "guess.css");
/// These become one module, so their top-level names must differ. The words come first, and `main.js` last.
const MODULES: &str = page_files!(
    "translation.js",
    "words.js",
    "axis.js",
    "canvas.js",
    "console.js",
    "dom.js",
    "excerpt.js",
    "flags.js",
    "fragment.js",
    "guess.js",
    "highlight.js",
    "keys.js",
    "machine.js",
    "motion.js",
    "promises.js",
    "queues.js",
    "ring.js",
    "run.js",
    "source.js",
    "story.js",
    "timeline.js",
    "tracks.js",
    "main.js",
);

pub(super) fn render(data: &Data, language: Language) -> String {
    // Without a `<`, no text of the program's can close the element or open a comment.
    let json = serde_json::to_string(data).expect("the data has no maps").replace('<', r"\u003c");
    let code: String = MODULES.split_inclusive('\n').filter(|line| !line.starts_with("import ")).collect();
    let scripts = format!(
        "<script id=\"data\" type=\"application/json\">{json}</script>\n<script type=\"module\">\n{code}</script>"
    );
    let html = HTML.replacen(r#"lang="en""#, &format!(r#"lang="{language}""#), 1);
    let styled = html.replacen("<!-- style -->", &format!("<style>\n{STYLE}</style>"), 1);
    styled.replacen("<!-- script -->", &scripts, 1)
}
