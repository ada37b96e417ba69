//! Where two outcomes part.

use tickscope_real::{Ending, Failure};

pub(super) struct Outcome {
    pub(super) prints: Vec<Print>,
    pub(super) failures: Vec<Failure>,
    pub(super) ending: Ending,
    /// CSS changes the case of some of the page's text.
    pub(super) is_recased: bool,
}

/// What one call of the console wrote.
pub(super) enum Print {
    Text(String),
    /// It showed an error, a node, a function or a time, which each console does in its own way.
    Unrepeatable(String),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aspect {
    Printed,
    Failure,
    Text,
    Controls,
    Title,
    Url,
}

/// One aspect, as lines.
#[derive(PartialEq)]
pub(super) struct Difference {
    pub(super) aspect: Aspect,
    pub(super) predicted: Vec<String>,
    pub(super) real: Vec<String>,
}

impl Outcome {
    pub(super) fn lines(&self, aspect: Aspect) -> Vec<String> {
        let Ending { text, controls, title, url } = &self.ending;
        match aspect {
            Aspect::Printed => lines_of(&self.prints),
            Aspect::Failure => self.failures.iter().map(|failure| failure.message.clone()).collect(),
            Aspect::Text => {
                text.lines().map(str::trim).filter(|line| !line.is_empty()).map(String::from).collect()
            }
            Aspect::Controls => controls.clone(),
            Aspect::Title => vec![title.clone()],
            Aspect::Url => vec![url.clone()],
        }
    }

    pub(super) fn count_unrepeatable(&self) -> usize {
        self.prints.iter().filter(|print| matches!(print, Print::Unrepeatable(_))).count()
    }

    /// Whether something was thrown, and whether an assertion failed. Engines word their errors differently.
    fn kinds_of_failure(&self) -> [bool; 2] {
        [false, true].map(|kind| self.failures.iter().any(|failure| failure.is_assertion == kind))
    }
}

fn lines_of<'a>(prints: impl IntoIterator<Item = &'a Print>) -> Vec<String> {
    let texts = prints.into_iter().map(|(Print::Text(text) | Print::Unrepeatable(text))| text);
    texts.flat_map(|text| text.lines()).map(String::from).collect()
}

pub(super) fn differences<'a>(predicted: &'a Outcome, real: &'a Outcome) -> Vec<Difference> {
    // Where lines break depends on layout, which tickscope lacks.
    let letters = |outcome: &Outcome| {
        let text: String = outcome.ending.text.split_whitespace().collect();
        if real.is_recased { text.to_uppercase() } else { text }
    };
    // What can't be compared stands as it was predicted, so that only real differences show.
    let comparable = |(index, print): (usize, &'a Print)| match print {
        Print::Unrepeatable(_) => predicted.prints.get(index).unwrap_or(print),
        Print::Text(_) => print,
    };
    let real_lines = |aspect| match aspect {
        Aspect::Printed => lines_of(real.prints.iter().enumerate().map(comparable)),
        _ => real.lines(aspect),
    };
    let agrees = |aspect| match aspect {
        Aspect::Failure => predicted.kinds_of_failure() == real.kinds_of_failure(),
        Aspect::Text => letters(predicted) == letters(real),
        _ => predicted.lines(aspect) == real_lines(aspect),
    };
    [Aspect::Printed, Aspect::Failure, Aspect::Text, Aspect::Controls, Aspect::Title, Aspect::Url]
        .into_iter()
        .filter(|aspect| !agrees(*aspect))
        .map(|aspect| Difference { aspect, predicted: predicted.lines(aspect), real: real_lines(aspect) })
        .collect()
}
