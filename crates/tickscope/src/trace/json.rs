//! A trace as it is stored. The JSON has the English of each role and remark beside it, for readers in any language.

use std::borrow::Cow;
use std::sync::Arc;

use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Action, Line, Overtaken, Remark, Role, Site, Step, StepKind, StepLabel, Trace};
use crate::TaskSource;

impl Serialize for Trace {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { version, host, steps, stacks, files, findings, stop, private: _ } = &*self.redacted();
        let mut fields = serializer.serialize_struct("Trace", 7)?;
        fields.serialize_field("version", version)?;
        fields.serialize_field("host", host)?;
        fields.serialize_field("steps", steps)?;
        fields.serialize_field("stacks", stacks)?;
        fields.serialize_field("files", files)?;
        fields.serialize_field("findings", findings)?;
        fields.serialize_field("stop", stop)?;
        fields.end()
    }
}

#[derive(Serialize, Deserialize)]
struct StoredStep<'s> {
    id: usize,
    kind: StepKind,
    source: Option<Arc<str>>,
    label: Cow<'s, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<Cow<'s, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    role: Option<Role>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remark: Option<Remark>,
    time_ms: f64,
    end_ms: f64,
    turn: usize,
    queued_by: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    added_by: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    job: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reaction: Option<usize>,
    site: Option<Site>,
    #[serde(skip_serializing_if = "Option::is_none")]
    user_site: Option<Site>,
    #[serde(skip_serializing_if = "Option::is_none")]
    agent: Option<Arc<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    phase: Option<Arc<str>>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    overtook: Cow<'s, [Overtaken]>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    races: Cow<'s, [usize]>,
    output: Cow<'s, [Line]>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    actions: Cow<'s, [Action]>,
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = StoredStep {
            id: self.id,
            kind: self.kind,
            source: self.source.clone(),
            label: Cow::Borrowed(&self.label),
            detail: self.remark.map(|remark| remark.english().into()),
            role: self.role(),
            remark: self.remark,
            time_ms: self.time_ms,
            end_ms: self.end_ms,
            turn: self.turn,
            queued_by: self.queued_by,
            added_by: self.added_by,
            job: self.job,
            reaction: self.reaction,
            site: self.site.clone(),
            user_site: self.user_site.clone(),
            agent: self.agent.clone(),
            phase: self.phase.clone(),
            overtook: Cow::Borrowed(&self.overtook),
            races: Cow::Borrowed(&self.races),
            output: Cow::Borrowed(&self.output),
            actions: Cow::Borrowed(&self.actions),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredStep::deserialize(deserializer)?;
        // The first traces of version 1 have only the English. Findings need to know a paint.
        let is_rendering = stored.source.as_deref() == Some(TaskSource::Rendering.name());
        let role =
            stored.role.or_else(|| if is_rendering { Role::from_english(&stored.label) } else { None });
        Ok(Self {
            id: stored.id,
            kind: stored.kind,
            source: stored.source,
            label: role.map_or_else(|| StepLabel::Text(stored.label.into()), StepLabel::Role),
            remark: stored.remark.or_else(|| Remark::from_english(&stored.detail?)),
            time_ms: stored.time_ms,
            end_ms: stored.end_ms,
            turn: stored.turn,
            queued_by: stored.queued_by,
            added_by: stored.added_by,
            job: stored.job,
            reaction: stored.reaction,
            site: stored.site,
            user_site: stored.user_site,
            agent: stored.agent,
            phase: stored.phase,
            overtook: stored.overtook.into_owned(),
            races: stored.races.into_owned(),
            output: stored.output.into_owned(),
            actions: stored.actions.into_owned(),
        })
    }
}
