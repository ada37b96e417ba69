//! Keeps text from a HAR file, a real server or the environment out of files that get shared.
//!
//! A program can decode, cut and join such text, so looking for it is not enough. Once a run has been given any, its
//! values keep only the words that are public: those of the source, and those that it printed or showed.

mod trace;

use std::collections::{BTreeSet, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};

use crate::Error;

const REDACTED: &str = "[redacted]";
/// The language's own, which any script from a server has too.
const ALWAYS_PUBLIC: &str = "undefined null true false NaN Infinity object Object Promise promise Response \
    Uncaught in Error TypeError RangeError ReferenceError SyntaxError AbortError Cannot read set properties of reading \
    setting is not a function defined Unexpected token valid JSON Failed to fetch redacted \
    localStorage sessionStorage cookie http https localhost input select textarea";
/// A sentence has many shorter words that are in any text.
const SHORTEST_PRIVATE_WORD: usize = 3;
/// From this length on, a word with both letters and digits may be private text, encoded.
const SHORTEST_ENCODED_WORD: usize = 6;

/// What a run has been given from a HAR file, a real server or the environment. Words are in lower case.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PrivateText {
    words: BTreeSet<String>,
    /// A hash of each whole text, to know a script that came as one.
    wholes: BTreeSet<u64>,
    /// The words that the page has shown since.
    shown: BTreeSet<String>,
}

impl std::fmt::Debug for PrivateText {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PrivateText").finish_non_exhaustive()
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !is_in_word(letter)).filter(|word| !word.is_empty())
}

/// The same whatever the line endings.
fn hash_of(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    words(text).for_each(|word| word.hash(&mut hasher));
    hasher.finish()
}

impl PrivateText {
    /// Adds a body, a header's value or a variable's.
    pub fn add(&mut self, text: &[u8]) {
        let text = String::from_utf8_lossy(text);
        if words(&text).next().is_some() {
            self.words.extend(words(&text).map(str::to_lowercase));
            self.wholes.insert(hash_of(&text));
        }
    }

    pub(super) fn shown(text: &str) -> Self {
        Self { shown: words(text).map(str::to_lowercase).collect(), ..Self::default() }
    }

    /// Whether a server sent the file, or the program made it, as for `eval` or a `blob:` address.
    pub(super) fn is_foreign(&self, name: &str, text: &str) -> bool {
        let is_made = name.starts_with('<') || ["blob:", "data:"].iter().any(|it| name.contains(it));
        is_made || self.wholes.contains(&hash_of(text))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub(super) fn remove_known(&mut self, known: &Self) {
        self.words.retain(|word| !known.words.contains(word));
        self.shown.retain(|word| !known.shown.contains(word));
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.words.extend(other.words);
        self.wholes.extend(other.wholes);
        self.shown.extend(other.shown);
    }
}

/// Replaces what may be private with `[redacted]`.
pub struct Redactor {
    private: BTreeSet<String>,
    public: HashSet<String>,
}

impl Redactor {
    /// `public` is the source, and what the run printed or showed. There is none if nothing is private.
    pub fn new<'a>(private: &PrivateText, public: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        if private.is_empty() {
            return None;
        }
        let public = public.into_iter().chain([ALWAYS_PUBLIC]).flat_map(words).map(str::to_lowercase);
        Some(Self { private: private.words.clone(), public: public.chain(private.shown.clone()).collect() })
    }

    /// For the program's data, which keeps only its public words.
    pub fn value(&self, text: &str) -> String {
        self.replace(text, |_| true)
    }

    /// For tickscope's own words around an address or a quoted name, as in a task's label.
    pub fn label(&self, text: &str) -> String {
        self.sentence(text, |_| false)
    }

    /// For a sentence that the program may have written. Any of its words may be private, or the start of one that is.
    pub fn message(&self, text: &str) -> String {
        self.sentence(text, |word| {
            let next = self.private.range(word.to_owned()..).next();
            word.len() >= SHORTEST_PRIVATE_WORD && next.is_some_and(|next| next.starts_with(word))
        })
    }

    /// For an error's message, its labels and its advice.
    pub fn error(&self, error: &mut Error) {
        error.message = self.message(&error.message);
        error.help = error.help.as_deref().map(|help| self.message(help));
        error.labels.iter_mut().for_each(|label| label.text = self.message(&label.text));
    }

    fn sentence(&self, text: &str, is_private: impl Fn(&str) -> bool) -> String {
        let may_be_encoded = |word: &str| {
            word.len() >= SHORTEST_ENCODED_WORD
                && word.contains(char::is_numeric)
                && word.contains(char::is_alphabetic)
        };
        let parts =
            text.split_inclusive(char::is_whitespace).map(|part| match part.contains(['/', '?', '"']) {
                true => self.value(part),
                false => self.replace(part, |word| may_be_encoded(word) || is_private(word)),
            });
        parts.collect()
    }

    fn replace(&self, text: &str, is_private: impl Fn(&str) -> bool) -> String {
        replace_words(text, |word| !self.public.contains(word) && is_private(word))
    }
}

/// The words that a [`Redactor`] took out of some texts, for taking them out later.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PrivateWords(BTreeSet<String>);

impl std::fmt::Debug for PrivateWords {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PrivateWords").finish_non_exhaustive()
    }
}

impl PrivateWords {
    /// Adds the words of `text` that `redacted` lacks, and gives `redacted` back.
    pub(crate) fn note(&mut self, text: &str, redacted: String) -> String {
        let kept: HashSet<_> = words(&redacted).collect();
        self.0.extend(words(text).filter(|word| !kept.contains(word)).map(str::to_lowercase));
        redacted
    }

    pub(crate) fn include(&mut self, other: &Self) {
        self.0.extend(other.0.iter().cloned());
    }

    pub(crate) fn hide(&self, text: &str) -> String {
        replace_words(text, |word| self.0.contains(word))
    }
}

/// `hides` is given each word in lower case. Neighbours become one mark, so that the punctuation in a token goes too.
fn replace_words(mut text: &str, hides: impl Fn(&str) -> bool) -> String {
    let (mut kept, mut follows_mark) = (String::new(), false);
    while let Some(start) = text.find(is_in_word) {
        let (gap, rest) = text.split_at(start);
        let (word, rest) = rest.split_at(rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len()));
        let is_hidden = hides(&word.to_lowercase());
        if !(is_hidden && follows_mark) || gap.contains('\n') {
            kept += gap;
            kept += if is_hidden { REDACTED } else { word };
        }
        (text, follows_mark) = (rest, is_hidden);
    }
    kept + text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn redactor() -> Redactor {
        let mut private = PrivateText::default();
        private.add(br#"{"name":"Ada","password":"swordfish","note":"the response"}"#);
        Redactor::new(&private, ["fetch('/api/me?key=' + it.password)", "ADA"]).unwrap()
    }

    #[test]
    fn a_value_keeps_only_public_words() {
        assert_eq!(redactor().value(r#"["Ada", "hsif.drows", 4711]"#), r#"["Ada", "[redacted]]"#);
    }

    #[test]
    fn a_label_keeps_its_own_words() {
        let label = redactor().label("the response to GET /api/me?key=c3dvcmRmaXNo");
        assert_eq!(label, "the response to GET /api/me?key=[redacted]");
    }

    #[test]
    fn a_message_loses_private_words_and_their_beginnings() {
        let message = redactor().message("Error: wrong password Swordfish, or swordf…");
        assert_eq!(message, "Error: wrong password [redacted], or [redacted]…");
    }
}
