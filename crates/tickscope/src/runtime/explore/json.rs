//! The fields of a report's JSON that only repeat others: `complete` and `failed`.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Coverage, Outcome, Report};
use crate::{Error, ErrorKind};

#[derive(Serialize)]
struct ReportOut<'r> {
    #[serde(flatten, with = "Report")]
    report: &'r Report,
    complete: bool,
}

#[derive(Deserialize)]
struct ReportIn {
    #[serde(flatten, with = "Report")]
    report: Report,
    complete: bool,
}

#[derive(Serialize)]
struct OutcomeOut<'o> {
    failed: bool,
    #[serde(flatten, with = "Outcome")]
    outcome: &'o Outcome,
}

#[derive(Deserialize)]
struct OutcomeIn {
    failed: bool,
    #[serde(flatten, with = "Outcome")]
    outcome: Outcome,
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ReportOut { report: self, complete: self.is_complete() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Report {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let ReportIn { report, complete } = ReportIn::deserialize(deserializer)?;
        // The first reports had no `coverage`.
        Ok(if complete { Self { coverage: Coverage::Complete, ..report } } else { report })
    }
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        OutcomeOut { failed: self.failed(), outcome: self }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Outcome {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let OutcomeIn { failed, mut outcome } = OutcomeIn::deserialize(deserializer)?;
        if failed {
            outcome
                .failure
                .get_or_insert_with(|| Error::new(ErrorKind::Uncaught, "the report gives no reason"));
        }
        Ok(outcome)
    }
}
