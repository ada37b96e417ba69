//! The parts of an ending that differ only by the random seed or the clock, such as an id or a time stamp.
//!
//! They are found by experiment: two runs with the same tasks in the same order differ in nothing else. A word that
//! such runs don't agree on is then read, in every ending, as it first stood.

use std::collections::{BTreeSet, HashMap};

use super::Ending;

/// A word this long, with a digit in it, that varies with the clock is a time and not a count.
const LENGTH_OF_A_STAMP: usize = 6;
/// A shorter one must take this many values in one order. A throttle that drops a value gives only two.
const VALUES_OF_A_TIME: usize = 3;

/// Where a line stands in an ending: its field, and its index or key there.
type Place = (&'static str, String);

/// A line in which some words vary.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Pattern {
    usual: String,
    /// The indexes of those words.
    varying: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Noise {
    patterns: HashMap<Place, Vec<Pattern>>,
    /// The other forms that a line has taken in one order, while they are too few to count.
    forms: HashMap<(u64, Place, Pattern), BTreeSet<String>>,
}

/// The words, and the text between them.
fn words(line: &str) -> Vec<&str> {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:".contains(byte);
    let chunks = line.as_bytes().chunk_by(|one, next| is_in_word(one) == is_in_word(next));
    chunks.filter_map(|chunk| str::from_utf8(chunk).ok()).collect()
}

fn has_digit(word: &str) -> bool {
    word.contains(|letter: char| letter.is_ascii_digit())
}

/// The indexes of the words in which two lines differ, if all of those hold a digit.
fn numbers_that_differ(one: &str, other: &str) -> Option<Vec<usize>> {
    let (one, other) = (words(one), words(other));
    if one.len() != other.len() {
        return None;
    }
    let differing: Vec<_> = (0..one.len()).filter(|index| one[*index] != other[*index]).collect();
    differing.iter().all(|index| has_digit(one[*index]) && has_digit(other[*index])).then_some(differing)
}

fn visit_lines(ending: &mut Ending, mut visit: impl FnMut(Place, &mut String)) {
    let Ending { text, controls, attributes, title, url, storage, cookies } = ending;
    let mut lines: Vec<_> = text.split('\n').map(String::from).collect();
    let lists =
        [("text", &mut lines), ("controls", controls), ("attributes", attributes), ("cookies", cookies)];
    for (field, list) in lists {
        for (index, line) in list.iter_mut().enumerate() {
            visit((field, index.to_string()), line);
        }
    }
    *text = lines.join("\n");
    visit(("title", String::new()), title);
    visit(("url", String::new()), url);
    for (key, value) in storage {
        visit(("storage", key.clone()), value);
    }
}

impl Noise {
    /// Compares the endings of two runs that had the same `order`.
    pub(super) fn learn(&mut self, order: u64, usual: &Ending, other: &Ending, is_reseeded: bool) {
        let mut usual_lines = HashMap::new();
        visit_lines(&mut usual.clone(), |place, line| _ = usual_lines.insert(place, line.clone()));
        visit_lines(&mut other.clone(), |place, line| {
            let Some(usual) = usual_lines.remove(&place).filter(|usual| usual != line) else { return };
            let Some(varying) = numbers_that_differ(&usual, line) else { return };
            let own_words = words(line);
            let are_stamps = varying.iter().all(|index| own_words[*index].len() >= LENGTH_OF_A_STAMP);
            let pattern = Pattern { usual, varying };
            if !is_reseeded && !are_stamps {
                let forms = self.forms.entry((order, place.clone(), pattern.clone())).or_default();
                forms.insert(line.clone());
                if 1 + forms.len() < VALUES_OF_A_TIME {
                    return;
                }
            }
            let known = self.patterns.entry(place).or_default();
            if !known.contains(&pattern) {
                known.push(pattern);
            }
        });
    }

    /// Gives each varying word of `ending` the form that it first had.
    pub(super) fn remove_from(&self, ending: &mut Ending) {
        if self.patterns.is_empty() {
            return;
        }
        visit_lines(ending, |place, line| {
            // Backwards, so that a line which fits several ends as the first of them.
            for Pattern { usual, varying } in self.patterns.get(&place).into_iter().flatten().rev() {
                if numbers_that_differ(usual, line)
                    .is_some_and(|own| own.iter().all(|it| varying.contains(it)))
                {
                    line.clone_from(usual);
                }
            }
        });
    }
}
