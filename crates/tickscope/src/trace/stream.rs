//! A trace in pieces, so that another process keeps what came before a runaway.

use serde::{Deserialize, Serialize};

use super::whole::{WholeStep, whole_actions};
use super::{Action, Effect, Frame, Line, PrivateText, SourceFile, Step, Trace};
use crate::{Host, Stream};

const VERSION: u32 = 1;

/// The next piece of a [`Trace`]. Its serialised form is for a process of the same version, not for storing.
///
/// Unlike a whole trace, it also suits formats that don't name their fields.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TraceEvent(pub(super) Box<Piece>);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "nearly every piece is a step, and each is boxed whole")]
pub(super) enum Piece {
    Step(#[serde(with = "WholeStep")] Step),
    /// More of the last step's actions, and its end so far.
    More(#[serde(with = "whole_actions")] Vec<Action>, f64),
    Stack(Vec<Frame>),
    File(SourceFile),
    Private(PrivateText),
}

impl Trace {
    /// A trace with no steps yet.
    pub fn new(host: Host) -> Self {
        let (steps, stacks, files, findings, private) = Default::default();
        Self { version: VERSION, host, steps, stacks, files, findings, stop: None, private }
    }

    /// Adds the next piece.
    pub fn apply(&mut self, event: TraceEvent) {
        match *event.0 {
            Piece::Step(mut step) => {
                let actions = std::mem::take(&mut step.actions);
                self.steps.push(step);
                self.add_actions(actions);
            }
            Piece::More(actions, end_ms) => {
                self.steps.last_mut().into_iter().for_each(|step| step.end_ms = end_ms);
                self.add_actions(actions);
            }
            Piece::Stack(frames) => self.stacks.push(frames),
            Piece::File(file) => self.files.push(file),
            Piece::Private(text) => self.private.merge(text),
        }
    }

    fn add_actions(&mut self, actions: Vec<Action>) {
        let Some(step) = self.steps.last_mut() else { return };
        for action in &actions {
            let Effect::Print { stream: Stream::Stdout, text } = &action.effect else { continue };
            let sites = action
                .stack
                .and_then(|stack| self.stacks.get(stack))
                .into_iter()
                .flatten()
                .map(|it| &it.site);
            let site = sites.chain(&step.user_site).chain(&step.site).find(|site| !site.in_package());
            let line = site.map(|site| site.line);
            step.output.extend(text.split('\n').map(|text| Line { text: text.to_owned(), line }));
        }
        if step.actions.is_empty() { step.actions = actions } else { step.actions.extend(actions) }
    }
}
