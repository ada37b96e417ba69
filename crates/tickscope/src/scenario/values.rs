//! The values that a scenario's tables are made of.

use std::fmt;
use std::ops::{Deref, Range};

use serde::{Deserialize, Deserializer, de};
use tickscope_core::{DelayError, DelayRange};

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
