//! A block of code or of output in an article.

use std::ops::RangeInclusive;

use tickscope::Host;

use super::label::host_named;
use crate::row::Row;

pub(super) struct Block<'a> {
    pub(super) info: Info,
    pub(super) body: Vec<Row<'a>>,
    /// With those of its fence.
    pub(super) lines: RangeInclusive<u32>,
    /// The line that opens its fence, if it has one and that is closed.
    pub(super) opening: Option<Row<'a>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Language {
    /// With the extension that a file of it would have.
    Program(&'static str),
    #[default]
    Unnamed,
    Text,
    Output,
    /// A shell's or JSON. Authors put outputs in these for the colours.
    Borrowed,
    Other,
}

/// What follows a fence's opening marker, such as `js host=node`.
#[derive(Default)]
pub(super) struct Info {
    pub(super) language: Language,
    pub(super) host: Option<Host>,
    pub(super) opted_out: bool,
    pub(super) mistake: Option<String>,
}

impl Info {
    pub(super) fn parse(text: &str) -> Self {
        let text = text.to_lowercase();
        let mut words = text.split([' ', '\t', ',', ':', '{', '}']).filter(|word| !word.is_empty());
        let language = match words.next().unwrap_or_default().trim_start_matches('.') {
            "js" | "javascript" => Language::Program("js"),
            "mjs" => Language::Program("mjs"),
            "cjs" => Language::Program("cjs"),
            "ts" | "typescript" => Language::Program("ts"),
            "html" => Language::Program("html"),
            "" => Language::Unnamed,
            "text" | "txt" | "plain" | "plaintext" => Language::Text,
            "output" => Language::Output,
            "sh" | "bash" | "shell" | "zsh" | "console" | "log" | "json" => Language::Borrowed,
            _ => Language::Other,
        };
        let mut info = Self { language, ..Self::default() };
        for word in words {
            if let Some(name) = word.strip_prefix("host=") {
                info.host = host_named(name.trim_matches(['"', '\'']));
                let mistake = format!("`{word}` names no host: use chromium, firefox or node");
                info.mistake = info.host.is_none().then_some(mistake);
            }
            info.host = host_named(word).or(info.host);
            info.opted_out |= matches!(word, "no-check" | "nocheck" | "ignore" | "skip");
        }
        info
    }
}
