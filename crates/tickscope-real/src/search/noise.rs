//! A browser's clock is real, so times and generated ids differ from run to run. They must not make another outcome.

use std::collections::HashSet;

use serde_json::{Value, json};
use tickscope::explore::Observation;

/// What differed between two runs of one order.
pub(super) struct Noise {
    /// The [`shape`] of each line that only one of them has.
    shapes: HashSet<String>,
    /// They differ in more than those.
    is_unexplained: bool,
}

/// The line with `#` for each word that has a digit.
fn shape(line: &str) -> String {
    let is_in_word = |letter: char| letter.is_alphanumeric() || "-_.".contains(letter);
    let masked = line.split_inclusive(|letter| !is_in_word(letter)).map(|piece| {
        let word = piece.trim_end_matches(|letter| !is_in_word(letter));
        if word.contains(char::is_numeric) { piece.replacen(word, "#", 1) } else { piece.to_owned() }
    });
    masked.collect()
}

fn texts_of(seen: &Observation) -> Value {
    json!([seen.output, seen.error_output, seen.page, seen.ending])
}

fn rewrite_lines(value: &mut Value, rewrite: &mut impl FnMut(&str) -> String) {
    match value {
        Value::String(text) => *text = text.split('\n').map(rewrite).collect::<Vec<_>>().join("\n"),
        Value::Array(items) => items.iter_mut().for_each(|item| rewrite_lines(item, rewrite)),
        Value::Object(map) => map.values_mut().for_each(|item| rewrite_lines(item, rewrite)),
        _ => {}
    }
}

fn lines_of(seen: &Observation) -> HashSet<String> {
    let mut lines = HashSet::new();
    rewrite_lines(&mut texts_of(seen), &mut |line| {
        lines.insert(line.to_owned());
        String::new()
    });
    lines
}

impl Noise {
    pub(super) fn between(one: &Observation, other: &Observation) -> Self {
        let shapes = lines_of(one).symmetric_difference(&lines_of(other)).map(|line| shape(line)).collect();
        let noise = Self { shapes, is_unexplained: false };
        Self { is_unexplained: noise.masked(one) != noise.masked(other), ..noise }
    }

    pub(super) fn notice(&self) -> Option<String> {
        let notice = if self.is_unexplained {
            "two runs of the default order ended differently, so other endings may not come from the order; \
             leave out what varies with `ignore` in the scenario, or use --reset"
        } else if self.shapes.is_empty() {
            return None;
        } else {
            "some numbers differed between two runs of the default order, so they are shown as # and not compared"
        };
        Some(notice.to_owned())
    }

    fn masked(&self, seen: &Observation) -> Value {
        let mut texts = texts_of(seen);
        rewrite_lines(&mut texts, &mut |line| {
            let shape = shape(line);
            if self.shapes.contains(&shape) { shape } else { line.to_owned() }
        });
        texts
    }

    pub(super) fn mask(&self, seen: &mut Observation) {
        (seen.output, seen.error_output, seen.page, seen.ending) =
            serde_json::from_value(self.masked(seen)).expect("only its strings have changed");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printing(output: &str) -> Observation {
        let mut seen = Observation::default();
        seen.output = output.to_owned();
        seen
    }

    #[test]
    fn only_the_lines_that_varied_lose_their_numbers() {
        let noise = Noise::between(&printing("took 12.5 ms\n2 hits"), &printing("took 9 ms\n2 hits"));
        let mut other = printing("took 30 ms\n3 hits");
        noise.mask(&mut other);
        assert_eq!((&*other.output, noise.is_unexplained), ("took # ms\n3 hits", false));
    }

    #[test]
    fn other_words_or_another_order_are_not_explained() {
        for other in ["a\nc", "b\na"] {
            assert!(Noise::between(&printing("a\nb"), &printing(other)).is_unexplained);
        }
    }
}
