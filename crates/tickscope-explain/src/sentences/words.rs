//! How times, counts and users' text are written, in the terminal and on the page alike.

use std::borrow::Cow;

pub use tickscope::catalogue::number;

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
    fn rounds_and_groups_times() {
        assert_eq!(
            [0.004, 16.667, 999.96, 1_002_000.0].map(ms),
            ["0 ms", "16.7 ms", "1,000 ms", "1,002,000 ms"]
        );
    }
}
