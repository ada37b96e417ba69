//! The reports' words, in the language of `--lang`. They are in the crate's `messages/`.

use std::sync::OnceLock;

use tickscope::Language;
use tickscope::catalogue::Catalogue;

macro_rules! messages_in {
    ($language:literal) => {
        messages_in!($language: "check", "common", "confirm", "explore", "test", "view")
    };
    ($language:literal: $($topic:literal),*) => {
        concat!($(include_str!(concat!("../messages/", $language, "/", $topic, ".ftl"))),*)
    };
}

pub(crate) static MESSAGES: Catalogue = Catalogue::new(messages_in!("en"), messages_in!("zh"));

static READER: OnceLock<Reader> = OnceLock::new();

#[derive(Clone, Copy, Default)]
pub(crate) struct Reader {
    pub(crate) language: Language,
}

/// Takes the language from the command line, once.
pub(crate) fn choose_language(matches: &clap::ArgMatches) {
    let matches = matches.subcommand().map_or(matches, |(_, command)| command);
    let language = matches.try_get_one("language").ok().flatten().copied().unwrap_or_default();
    READER.get_or_init(|| Reader { language });
}

pub(crate) fn reader() -> Reader {
    READER.get().copied().unwrap_or_default()
}

/// A note, an assumption or advice that another crate has worded in English.
pub(crate) fn translated(english: &str) -> String {
    tickscope_explain::wording::note(reader().language, english)
}

/// `tell!("id", name, other = value)` words a message.
macro_rules! tell {
    ($($arguments:tt)*) => { tickscope::say!($crate::words::reader(), $($arguments)*) };
}
pub(crate) use tell;
