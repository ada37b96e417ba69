//! Texts that don't match, and may yet mean the same. They are too near to call wrong, and too far to call right.

use crate::stated::words;

/// Each console has its own way to show these.
const OPAQUE: [&str; 11] = [
    ", groups: ",
    "[Function",
    "[AsyncFunction",
    "[class ",
    "[object ",
    "[Object]",
    "[Array]",
    "[Getter",
    "[Circular",
    "function ",
    "function(",
];
/// DevTools' previews, and escapes.
const ABBREVIATIONS: [&str; 12] = [
    "[object",
    "empty",
    "...",
    "…",
    "ƒ",
    "Array(",
    "Array[",
    "Window",
    ": Promise",
    "[[Promise",
    "__proto__",
    "\\",
];

pub(super) fn is_written_freely(printed: &str) -> bool {
    OPAQUE.iter().any(|opaque| printed.contains(opaque))
        || printed.contains(|c: char| c.is_control() && c != '\t')
}

pub(super) fn may_abbreviate(stated: &str) -> bool {
    ABBREVIATIONS.iter().any(|abbreviation| stated.contains(abbreviation))
}

/// As in `40 cached` for `40`.
pub(super) fn adds_a_word(stated: &str, printed: &str) -> bool {
    let word = stated.strip_prefix(printed).map(str::trim_start).filter(|_| printed.parse::<f64>().is_ok());
    word.is_some_and(|word| !word.is_empty() && word.chars().all(char::is_alphabetic))
}

/// Whether they differ only in case, punctuation, rounding, the order of keys, or by words that one leaves out.
pub(super) fn are_alike(stated: &str, printed: &str) -> bool {
    let is_an_object = printed.contains('{');
    let [ours, theirs] = [stated, printed].map(|text| {
        let without_class = text.find('{').filter(|_| is_an_object).map_or(text, |brace| &text[brace..]);
        let mut words: Vec<_> = words(without_class).map(str::to_lowercase).collect();
        if is_an_object {
            words.sort_unstable();
        }
        words
    });
    let is_rounded = |(ours, theirs): (&String, &String)| match (ours.parse::<f64>(), theirs.parse::<f64>()) {
        (Ok(short), Ok(long)) if ours.contains('.') || theirs.contains('.') => {
            (short - long).abs() <= long * 0.01
        }
        _ => ours == theirs,
    };
    let has_same_sign = stated.starts_with('-') == printed.starts_with('-');
    let is_same = has_same_sign && ours.len() == theirs.len() && ours.iter().zip(&theirs).all(is_rounded);
    let is_within = |part: &[String], whole: &[String]| {
        part.len() < whole.len() && part.iter().all(|word| whole.contains(word))
    };
    is_same || (!printed.contains(['[', '{']) && (is_within(&ours, &theirs) || is_within(&theirs, &ours)))
}
