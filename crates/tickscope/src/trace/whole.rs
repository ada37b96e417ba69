//! Steps and actions with every field written, for formats that can't tell when one is left out.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Action, Effect, EventId, Line, Overtaken, Remark, Role, Site, Step, StepKind, StepLabel};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Step")]
pub(super) struct WholeStep {
    id: usize,
    kind: StepKind,
    source: Option<Arc<str>>,
    label: StepLabel,
    remark: Option<Remark>,
    time_ms: f64,
    end_ms: f64,
    turn: usize,
    queued_by: Option<usize>,
    added_by: Option<usize>,
    job: Option<usize>,
    reaction: Option<usize>,
    site: Option<Site>,
    user_site: Option<Site>,
    agent: Option<Arc<str>>,
    phase: Option<Arc<str>>,
    overtook: Vec<Overtaken>,
    races: Vec<usize>,
    output: Vec<Line>,
    #[serde(with = "whole_actions")]
    actions: Vec<Action>,
}

/// `Queue` is the one effect with fields that may be left out.
#[derive(Serialize, Deserialize)]
enum WholeEffect<Name, Other> {
    Queue(usize, Name, Option<Name>, Option<f64>, Option<usize>, Option<Role>, Option<EventId>),
    Other(Other),
}

pub(super) mod whole_actions {
    use serde::{Deserializer, Serializer};

    use super::{Action, Arc, Deserialize, Effect, WholeEffect};

    pub(crate) fn serialize<S: Serializer>(actions: &[Action], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(actions.iter().map(|Action { effect, time_ms, stack, origin }| {
            let effect = match effect {
                Effect::Queue { job, queue, label, due_ms, reaction, role, event } => {
                    WholeEffect::Queue(*job, queue, label.as_ref(), *due_ms, *reaction, *role, *event)
                }
                other => WholeEffect::Other(other),
            };
            (effect, time_ms, stack, origin)
        }))
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Action>, D::Error> {
        let actions = Vec::<(WholeEffect<Arc<str>, Effect>, _, _, _)>::deserialize(deserializer)?;
        let restore = |(effect, time_ms, stack, origin)| {
            let effect = match effect {
                WholeEffect::Queue(job, queue, label, due_ms, reaction, role, event) => {
                    Effect::Queue { job, queue, label, due_ms, reaction, role, event }
                }
                WholeEffect::Other(other) => other,
            };
            Action { effect, time_ms, stack, origin }
        };
        Ok(actions.into_iter().map(restore).collect())
    }
}
