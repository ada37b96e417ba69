//! Translates the text that traces, errors and stored reports hold in English: tasks' names, notes and advice.
//!
//! As in gettext, the English is the key. A text is looked up among the patterns of `messages/en/phrases/`, and what
//! stands in their variables is kept as it is. Only `$phrase`, `$label` and `$cause` are translated in turn. Any other text
//! stays English.

use std::cmp::Reverse;
use std::sync::LazyLock;

use tickscope::{Error, ErrorKind, Language};

use crate::{MESSAGES, PHRASES};

struct Pattern {
    id: &'static str,
    start: &'static str,
    /// Each variable, and the text after it.
    rest: Vec<(&'static str, &'static str)>,
}

/// Several may match. Those around another label come first, and then those with the most words of their own.
static PATTERNS: LazyLock<Vec<Pattern>> = LazyLock::new(|| {
    let messages = PHRASES.lines().filter_map(|it| it.split_once(" = "));
    let pattern = |(id, text): (&'static str, &'static str)| {
        let mut parts = text.split("{ $");
        let start = parts.next().unwrap_or_default();
        Pattern { id, start, rest: parts.filter_map(|part| part.split_once(" }")).collect() }
    };
    let mut patterns: Vec<_> = messages.map(pattern).collect();
    patterns.sort_by_key(|it| {
        let words = it.rest.iter().fold(it.start.len(), |sum, (_, text)| sum + text.len());
        let is_around_a_label = it.id.starts_with("label-of-race-");
        Reverse((is_around_a_label, words))
    });
    patterns
});

impl Pattern {
    fn variables_in<'a>(&self, text: &'a str) -> Option<Vec<(&'static str, &'a str)>> {
        let (mut text, mut values) = (text.strip_prefix(self.start)?, Vec::new());
        for (index, (name, after)) in self.rest.iter().enumerate() {
            let is_last = index + 1 == self.rest.len();
            let (value, rest) =
                if is_last { (text.strip_suffix(after)?, "") } else { text.split_once(after)? };
            values.push((*name, value));
            text = rest;
        }
        text.is_empty().then_some(values)
    }
}

fn look_up(language: Language, kind: &str, text: &str) -> Option<String> {
    PATTERNS.iter().filter(|pattern| pattern.id.starts_with(kind)).find_map(|pattern| {
        let value = |name, text: &str| match name {
            // Such a pattern has too few words of its own to tell it from a program's text.
            "phrase" if pattern.start.is_empty() && pattern.rest[0].0 == name => {
                look_up(language, kind, text)
            }
            "phrase" => Some(note(language, text)),
            "label" | "cause" => Some(label(language, text)),
            _ => Some(text.to_owned()),
        };
        let values = pattern.variables_in(text)?.into_iter();
        let values = values.map(|(name, text)| Some((name, value(name, text)?)));
        Some(MESSAGES.say(language, pattern.id, &values.collect::<Option<Vec<_>>>()?))
    })
}

/// `main (aside)`, `context: cause`, or a clause that may have been made a sentence.
fn clause(language: Language, text: &str) -> Option<String> {
    let whole = |text: &str| look_up(language, "note-", text);
    let with_aside = || {
        let (main, aside) = split_aside(text)?;
        Some(MESSAGES.say(
            language,
            "with-aside",
            &[("text", whole(main)?), ("aside", note(language, aside))],
        ))
    };
    let with_cause = || {
        let (context, cause) = text.split_once(": ")?;
        let parts = [("place", whole(context)?), ("detail", note(language, cause))];
        Some(MESSAGES.say(language, "with-detail", &parts))
    };
    let sentence = || {
        let (initial, rest) = text.strip_suffix('.')?.split_at_checked(1)?;
        Some(MESSAGES.say(language, "sentence", &[("clause", whole(&(initial.to_lowercase() + rest))?)]))
    };
    with_aside().or_else(with_cause).or_else(|| whole(text)).or_else(sentence)
}

/// The name of a task or a callback.
pub fn label(language: Language, english: &str) -> String {
    let translated = (language != Language::English).then(|| look_up(language, "label-", english));
    translated.flatten().unwrap_or_else(|| english.to_owned())
}

/// A note, an assumption or a piece of advice, clause by clause. Its later lines are code.
pub fn note(language: Language, english: &str) -> String {
    if language == Language::English {
        return english.to_owned();
    }
    let (first, code) = english.split_at(english.find('\n').unwrap_or(english.len()));
    let translated = |text: &str| clause(language, text).unwrap_or_else(|| text.to_owned());
    let clauses: Vec<_> = first.split("; ").map(translated).collect();
    if clauses.join("; ") == first {
        return english.to_owned();
    }
    clauses.join(&MESSAGES.say(language, "clause-separator", &[])) + code
}

/// An error with tickscope's own words translated. What a program threw stays as its engine would word it.
pub fn error(language: Language, error: &Error) -> Error {
    let mut error = error.clone();
    if !matches!(error.kind, ErrorKind::Uncaught | ErrorKind::UnhandledRejection | ErrorKind::Syntax) {
        error.message = note(language, &error.message);
    }
    let labels = error.labels.iter_mut().map(|label| &mut label.text);
    labels.chain(&mut error.help).for_each(|text| *text = note(language, text));
    error
}

/// `main (aside)`.
fn split_aside(text: &str) -> Option<(&str, &str)> {
    text.strip_suffix(')')?.rsplit_once(" (")
}

/// For a reader who has no command line: English advice without the parts that name an option.
pub(crate) fn without_options(english: &str) -> String {
    let has_option = |text: &str| text.starts_with("--") || text.contains(" --");
    let text = split_aside(english).filter(|(_, aside)| has_option(aside)).map_or(english, |(main, _)| main);
    let kept = text.split("; ").filter_map(|clause| match has_option(clause) {
        true => clause.split(", or ").find(|choice| !has_option(choice)),
        false => Some(clause),
    });
    kept.collect::<Vec<_>>().join("; ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn translates_around_the_users_text() {
        assert_eq!(label(Language::Chinese, "response to GET /go back"), "GET /go back 的响应");
        assert_eq!(note(Language::Chinese, "not within range; sorry"), "not within range; sorry");
        assert_eq!(label(Language::Chinese, "setTimeout(…, 0)"), "setTimeout(…, 0)");
        assert_eq!(
            note(Language::Chinese, "a frame comes within 17 ms (--jitter adds to that)"),
            "17 ms 之内会有一帧（可用 --jitter 放宽）"
        );
    }

    #[test]
    fn translates_the_parts_of_a_longer_message() {
        for (english, chinese) in [
            ("cannot read Jest's configuration: boom", "无法读取 Jest 的配置：boom"),
            ("The time that I/O takes varies.", "I/O 的耗时并不固定。"),
            ("waited 5 s to click on #a, but the element is hidden", "等了 5 秒（点击 #a），但该元素不可见"),
        ] {
            assert_eq!(note(Language::Chinese, english), chinese);
        }
    }

    #[test]
    fn drops_only_the_advice_that_needs_a_command_line() {
        for (text, kept) in [
            ("tasks are at most 4 ms late (--jitter widens that)", "tasks are at most 4 ms late"),
            ("it lacks its base case; if not, raise --max-call-depth", "it lacks its base case"),
            ("stop it with --until, or cancel it", "cancel it"),
        ] {
            assert_eq!(without_options(text), kept);
        }
    }
}
