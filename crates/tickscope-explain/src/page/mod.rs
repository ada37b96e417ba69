//! The run as one HTML page. Its scripts and styles are in the crate's `page/`.

mod answers;
mod data;
mod events;
mod flags;
mod html;
mod replay;
mod tables;

pub(crate) use answers::LegalOutputs;
pub(crate) use flags::Race;
use replay::Replay;

use crate::run::Run;

#[derive(Debug, Default)]
pub(crate) struct Options {
    pub(crate) quiz: bool,
    pub(crate) legal: LegalOutputs,
    pub(crate) race: Option<Race>,
}

pub(crate) fn render(run: &Run, options: &Options) -> String {
    let mut replay = Replay::of(run);
    let flags = replay.flags(options.race.as_ref());
    let answers = answers::of(&mut replay.tables, &options.legal);
    html::render(&data::Data { quiz: options.quiz, flags, answers, ..replay.tables.data }, run.language)
}
