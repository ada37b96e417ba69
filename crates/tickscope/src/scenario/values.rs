//! The values that a scenario's tables are made of.

use std::fmt;
use std::ops::{Deref, Range};
use std::time::Duration;

use serde::{Deserialize, Deserializer, de};
use tickscope_core::{DelayError, DelayRange};
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

/// Where something stands in a scenario's text.
pub(crate) type Span = Range<usize>;

/// A value that knows its place.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(transparent)]
pub(crate) struct Placed<T>(toml::Spanned<T>);

impl<T> Placed<T> {
    pub(crate) fn span(&self) -> Span {
        self.0.span()
    }
}

impl<T> Deref for Placed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.get_ref()
    }
}

/// A duration or a range. A bare number gets the advice that a number in quotes does.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wait(pub(crate) DelayRange);

impl<'de> Deserialize<'de> for Wait {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WaitVisitor)
    }
}

struct WaitVisitor;

impl de::Visitor<'_> for WaitVisitor {
    type Value = Wait;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a duration in quotes, such as "200ms" or "50ms..300ms""#)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Wait, E> {
        text.parse().map(Wait).map_err(E::custom)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Wait, E> {
        Err(E::custom(DelayError::Malformed(number.to_string())))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Wait, E> {
        Err(E::custom(DelayError::Malformed(number.to_string())))
    }
}

/// A point in time, since the Unix epoch. It is written as RFC 3339 has it, in quotes or not.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Date(pub(crate) Duration);

impl<'de> Deserialize<'de> for Date {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match toml::Value::deserialize(deserializer)? {
            toml::Value::String(text) => text,
            toml::Value::Datetime(date) => date.to_string(),
            _ => String::new(),
        };
        // A day alone begins at midnight UTC, as it does for `new Date`.
        let date = [text.clone(), text + "T00:00:00Z"]
            .iter()
            .find_map(|it| OffsetDateTime::parse(it, &Rfc3339).ok());
        let date = date.ok_or_else(|| {
            de::Error::custom(r#"write a date with its zone, such as "2026-03-01T12:00:00Z""#)
        })?;
        let since_epoch = Duration::try_from(date - OffsetDateTime::UNIX_EPOCH);
        since_epoch.map(Date).map_err(|_| de::Error::custom("the clock can't start before 1970"))
    }
}

/// JSON, written as TOML.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub(crate) struct Json(#[cfg_attr(feature = "schemars", schemars(with = "serde_json::Value"))] toml::Value);

impl Json {
    pub(crate) fn to_text(&self) -> String {
        fn convert(value: &toml::Value) -> serde_json::Value {
            match value {
                toml::Value::Datetime(date) => date.to_string().into(),
                toml::Value::Array(items) => items.iter().map(convert).collect(),
                toml::Value::Table(table) => table.iter().map(|(key, value)| (key, convert(value))).collect(),
                scalar => serde_json::to_value(scalar).unwrap_or_default(),
            }
        }
        convert(&self.0).to_string()
    }
}
