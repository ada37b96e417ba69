//! Wording that the rules share, and reading the program's own names.

/// `120 ms`, to the nearest millisecond.
pub(super) fn ms(time: f64) -> String {
    format!("{time:.0} ms")
}

/// The start of the first line of the program's `text`.
pub(super) fn clip(text: &str) -> String {
    const MAX_CHARS: usize = 80;
    let start: String = text.lines().next().unwrap_or_default().chars().take(MAX_CHARS).collect();
    if start.len() < text.len() { start + "…" } else { start }
}

/// The `get` of `getUser`, `get_user` or `_get`.
pub(super) fn verb(name: &str) -> &str {
    name.trim_start_matches(['_', '$']).split(|it: char| !it.is_ascii_lowercase()).next().unwrap_or_default()
}

pub(super) fn mentions(text: &str, parts: &[&str]) -> bool {
    let text = text.to_lowercase();
    parts.iter().any(|part| text.contains(part))
}
