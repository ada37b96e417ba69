//! How steps, times and counts are named, in the terminal and on the page alike.

use std::borrow::Cow;

use tickscope::trace::{Site, Step, StepKind};

/// The queue that a step came from, by the names that [`tickscope::trace::Effect::Queue`] uses.
pub(crate) fn lane(step: &Step) -> &str {
    match step.kind {
        StepKind::Script => "script",
        StepKind::Microtask => "microtask",
        StepKind::NextTick => "next-tick",
        StepKind::Frame => "frame",
        StepKind::Idle => "idle",
        _ => step.source.as_deref().unwrap_or("task"),
    }
}

/// What a step of a lane is called.
pub(crate) fn kind(lane: &str) -> String {
    match lane {
        "script" | "microtask" | "rendering" | "task" => lane.to_owned(),
        "next-tick" => "nextTick".to_owned(),
        "frame" | "idle" => format!("{lane} callback"),
        "user-interaction" => "input task".to_owned(),
        "dom-manipulation" => "DOM task".to_owned(),
        "io" => "I/O task".to_owned(),
        _ => format!("{lane} task"),
    }
}

/// A step's site, or for a step inside a package the program's own line that led there.
pub(crate) fn own_site(step: &Step) -> Option<&Site> {
    step.user_site.as_ref().or(step.site.as_ref())
}

/// The package that a site is in: `p-limit`, or `@vue/shared`.
pub(crate) fn package_of(site: &Site) -> Option<&str> {
    const SEPARATORS: [char; 2] = ['/', '\\'];
    if !site.in_package() {
        return None;
    }
    let path = site.file.rsplit("node_modules").next()?.trim_start_matches(SEPARATORS);
    let name_end = path.match_indices(SEPARATORS).nth(usize::from(path.starts_with('@')));
    Some(name_end.map_or(path, |(end, _)| &path[..end]))
}

/// What happened to a node: `class: "a" → "b"`, `inserted`.
pub(crate) fn change(property: &str, from: Option<&str>, to: Option<&str>) -> String {
    const LONGEST: usize = 24;
    let value = |value: Option<&str>| match value {
        None => "none".to_owned(),
        Some(text) => match text.char_indices().nth(LONGEST) {
            Some((end, _)) => format!("\"{}…\"", &text[..end]),
            None => format!("\"{text}\""),
        },
    };
    match (property, to) {
        ("parent", Some(_)) => "inserted".to_owned(),
        ("parent", None) => "removed".to_owned(),
        _ => format!("{property}: {} → {}", value(from), value(to)),
    }
}

/// To a tenth of a millisecond, which hides the microseconds that each task costs.
pub fn ms(time: f64) -> String {
    let tenths = (time * 10.0).round() as usize;
    match (number(tenths / 10), tenths % 10) {
        (whole, 0) => format!("{whole} ms"),
        (whole, tenth) => format!("{whole}.{tenth} ms"),
    }
}

/// A clause as the start of a sentence.
pub fn capitalised(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `1 step`, `2,500 steps`.
pub fn count(how_many: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(how_many), if how_many == 1 { "" } else { "s" })
}

/// `2,500`.
pub fn number(value: usize) -> String {
    match value {
        ..1000 => value.to_string(),
        _ => format!("{},{:03}", number(value / 1000), value % 1000),
    }
}

/// Users' text with its control characters made visible, so that it can't steer the terminal.
pub fn escape(text: &str) -> Cow<'_, str> {
    let is_hidden =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_hidden) {
        return text.into();
    }
    text.chars().map(|c| if is_hidden(c) { c.escape_debug().to_string() } else { c.to_string() }).collect()
}

/// As `escape`, for text that may have several lines.
pub fn escape_lines(text: &str) -> String {
    text.split('\n').map(escape).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_the_innermost_package() {
        let package = |file: &str| package_of(&Site::new(file, 1, 1)).map(str::to_owned);
        assert_eq!(package("node_modules/a/node_modules/@vue/shared/x.js").as_deref(), Some("@vue/shared"));
        assert_eq!(package(r"..\node_modules\p-limit\index.js").as_deref(), Some("p-limit"));
        assert_eq!(package("my_node_modules/a.js"), None);
    }

    #[test]
    fn rounds_and_groups_times() {
        assert_eq!(
            [0.004, 16.667, 999.96, 1_002_000.0].map(ms),
            ["0 ms", "16.7 ms", "1,000 ms", "1,002,000 ms"]
        );
    }
}
