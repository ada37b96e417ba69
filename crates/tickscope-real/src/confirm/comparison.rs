//! Where a browser's run differs from the simulator's.

use tickscope::explore::Ending;
use tickscope::{Error, ErrorKind};

use super::Prediction;
use crate::Output;
use crate::input::failed_gesture;
use crate::print::without_frames;

/// The errors that an engine throws itself, in its own words.
const BUILT_IN_ERRORS: [&str; 5] = ["TypeError", "RangeError", "SyntaxError", "ReferenceError", "URIError"];

/// A part of how a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    /// What the console printed.
    Printed,
    /// What was thrown or rejected, and the assertions and steps that failed.
    Failure,
    /// The page's text.
    Text,
    /// The values of the page's controls.
    Controls,
    /// The document's title.
    Title,
    /// The page's address.
    Url,
}

/// One aspect in which the two runs differ, as lines.
#[derive(Debug, PartialEq)]
pub struct Difference {
    /// Which one.
    pub aspect: Aspect,
    /// The simulator's.
    pub predicted: Vec<String>,
    /// The browser's.
    pub real: Vec<String>,
}

impl Output {
    /// One aspect, for reading.
    pub fn lines(&self, aspect: Aspect) -> Vec<String> {
        lines_of(aspect, self.prints.iter().map(|print| print.text.clone()), &self.failures, &self.ending)
    }
}

fn lines_of(
    aspect: Aspect,
    prints: impl Iterator<Item = String>,
    failures: &[Error],
    ending: &Ending,
) -> Vec<String> {
    match aspect {
        Aspect::Printed => prints.collect::<String>().lines().map(String::from).collect(),
        Aspect::Failure => failures.iter().map(|failure| failure.message.clone()).collect(),
        Aspect::Text => {
            ending.text.lines().map(str::trim).filter(|line| !line.is_empty()).map(String::from).collect()
        }
        Aspect::Controls => ending.controls.clone(),
        Aspect::Title => vec![ending.title.clone()],
        Aspect::Url => vec![ending.url.clone()],
    }
}

pub(super) fn is_same_failure(predicted: &Error, real: &Error) -> bool {
    if let Some(gesture) = failed_gesture(&real.message) {
        return failed_gesture(&predicted.message) == Some(gesture);
    }
    let [own, other] = [predicted, real].map(|error| {
        let message = error.message.trim_start_matches("Uncaught ").trim_start_matches("(in promise) ");
        without_frames(message)
    });
    let line_of = |error: &Error| error.site().map(|site| site.line);
    // Other words are the same failure only if an engine chose them: no `throw` or `new` is on that line.
    let is_engines = |error: &Error| {
        let is_thrown = |line: &str| line.contains("throw") || line.contains("Error(");
        error.kind != ErrorKind::Assertion
            && error.labels.first().is_some_and(|label| !is_thrown(&label.source_line))
    };
    let is_reworded = BUILT_IN_ERRORS.iter().any(|name| own.starts_with(name) && other.starts_with(name))
        && is_engines(predicted)
        && line_of(predicted) == line_of(real);
    // A browser keeps the error of another origin's script from the page.
    predicted.kind == real.kind && (own == other || is_reworded || other == "Script error.")
}

pub(super) fn differences(predicted: &Prediction, real: &Output) -> Vec<Difference> {
    let is_alike = |index: usize| {
        let pair = predicted.prints.get(index).zip(real.prints.get(index));
        pair.is_some_and(|((stream, text), print)| print.matches(*stream, text))
    };
    // Calls that agree get the same text, so that only real differences show.
    let predicted_prints = || {
        predicted.prints.iter().enumerate().map(|(index, (_, text))| match is_alike(index) {
            true => real.prints[index].text.clone(),
            false => without_frames(text),
        })
    };
    let predicted_lines =
        |aspect| lines_of(aspect, predicted_prints(), &predicted.failures, &predicted.ending);
    // Where lines break depends on layout, which the simulator lacks.
    let letters = |ending: &Ending| {
        let text: String = ending.text.split_whitespace().collect();
        if real.is_recased { text.to_uppercase() } else { text }
    };
    let agrees = |aspect| match aspect {
        Aspect::Printed => (0..predicted.prints.len().max(real.prints.len())).all(is_alike),
        Aspect::Failure => {
            predicted.failures.len() == real.failures.len()
                && predicted
                    .failures
                    .iter()
                    .zip(&real.failures)
                    .all(|(own, other)| is_same_failure(own, other))
        }
        Aspect::Text => letters(&predicted.ending) == letters(&real.ending),
        _ => predicted_lines(aspect) == real.lines(aspect),
    };
    [Aspect::Printed, Aspect::Failure, Aspect::Text, Aspect::Controls, Aspect::Title, Aspect::Url]
        .into_iter()
        .filter(|aspect| !agrees(*aspect))
        .map(|aspect| Difference { aspect, predicted: predicted_lines(aspect), real: real.lines(aspect) })
        .collect()
}

#[cfg(test)]
mod tests {
    use tickscope::Label;
    use tickscope::trace::Site;

    use super::*;

    fn thrown(message: &str, line: u32) -> Error {
        let source = "null.x\nthrow new TypeError(why)\nundefined.y";
        Error::new(ErrorKind::Uncaught, message).with_label(Label::new(
            Site::new("a.js", line, 1),
            "",
            source,
        ))
    }

    #[test]
    fn only_an_engines_own_wording_may_differ() {
        let same =
            |own, other, lines: [u32; 2]| is_same_failure(&thrown(own, lines[0]), &thrown(other, lines[1]));
        assert!(same("Uncaught TypeError: a", "Uncaught TypeError: b", [1, 1]));
        assert!(!same("Uncaught TypeError: a", "Uncaught TypeError: b", [1, 3]));
        assert!(!same("Uncaught TypeError: a", "Uncaught TypeError: b", [2, 2]));
        assert!(!same("Uncaught TypeError: a", "Uncaught RangeError: a", [1, 1]));
        assert!(!same("Uncaught Error: a", "Uncaught Error: b", [1, 1]));
    }
}
