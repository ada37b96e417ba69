//! Looking for a word in a file, where Boa has no position for it.

use super::Sources;
use crate::report::Site;

impl Sources {
    /// Whether the source at `site` begins with this word.
    pub(crate) fn has_word_at(&self, site: &Site, word: &str) -> bool {
        self.file(&site.file).is_some_and(|file| is_word_at(&file.text, file.offset(site), word))
    }

    /// The first use of a word at or after the start of `site`'s line.
    pub(crate) fn find_word(&self, site: &Site, word: &str) -> Option<Site> {
        let file = self.file(&site.file)?;
        let from = file.offset(&Site { column: 1, ..site.clone() });
        let in_comment =
            |at: usize| file.text[..at].rsplit('\n').next().is_some_and(|line| line.contains("// "));
        let mut uses = file.text[from..].match_indices(word).map(|(at, _)| from + at);
        uses.find(|at| is_word_at(&file.text, *at, word) && !in_comment(*at)).map(|at| file.site(at))
    }
}

fn is_word_at(text: &str, at: usize, word: &str) -> bool {
    let in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    !text[..at].ends_with(|c| in_name(c) || matches!(c, '\'' | '"'))
        && text[at..].strip_prefix(word).is_some_and(|rest| !rest.starts_with(in_name))
}
