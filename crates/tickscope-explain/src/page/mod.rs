//! The run as one HTML page. Its scripts and styles are in the crate's `page/`.

mod answers;
mod data;
mod events;
mod flags;
mod html;
mod replay;
mod tables;

pub(crate) use answers::{LegalOutputs, lines_to_guess};
pub(crate) use flags::Race;
use replay::Replay;

use crate::run::Run;
pub(crate) use crate::sentences::order::OtherOrder;

#[derive(Debug, Default)]
pub(crate) struct Options {
    pub(crate) quiz: bool,
    pub(crate) legal: LegalOutputs,
    pub(crate) race: Option<Race>,
    /// The reader has no command line, so no advice names an option.
    pub(crate) for_students: bool,
}

pub(crate) fn render(run: &Run, options: &Options) -> String {
    html::render(&data_as_json(run, options), run.language)
}

pub(crate) fn data_as_json(run: &Run, options: &Options) -> String {
    let mut replay = Replay::of(run, options);
    replay.add_flags();
    let answers = answers::of(&mut replay.tables, &options.legal);
    let data = data::Data { quiz: options.quiz, answers, ..replay.tables.data };
    serde_json::to_string(&data).expect("the data has no maps")
}
