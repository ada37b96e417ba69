//! A request's query and body as named values, so that two requests can be compared part by part.

use serde_json::Value;
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;
use url::{Url, form_urlencoded};

/// Query parameters that only get a request past caches.
const CACHE_BUSTERS: [&str; 11] =
    ["_", "_t", "cb", "cache_bust", "cachebust", "cachebuster", "nocache", "nonce", "rand", "random", "rnd"];
/// A time this near to a request's own is a reading of the clock.
const CLOCK_TOLERANCE_S: f64 = 600.0;

/// Names and values, sorted by name.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Fields(Vec<(String, String)>);

impl Fields {
    pub(super) fn of_query(url: &Url) -> Self {
        let mut fields = Self::default();
        for (name, value) in url.query_pairs() {
            if value.is_empty() {
                // As in `?1798708491271`.
                fields.add_text(String::new(), &name);
            } else if !CACHE_BUSTERS.contains(&&*name.to_ascii_lowercase())
                || !value.contains(char::is_numeric)
            {
                fields.add_text(name.into_owned(), &value);
            }
        }
        fields.sorted()
    }

    pub(super) fn of_body(body: &[u8]) -> Self {
        let (mut fields, text) = (Self::default(), String::from_utf8_lossy(body));
        if let Some((boundary, _)) = text.split_once("\r\n").filter(|(line, _)| line.starts_with("--")) {
            for (head, content) in text.split(boundary).filter_map(|part| part.split_once("\r\n\r\n")) {
                // Recorders leave a file's content out.
                let content = if head.contains("filename=") { "" } else { content.trim_end() };
                fields.add_text(head.split('"').nth(1).unwrap_or_default().to_owned(), content);
            }
        } else if text.contains('=') && !text.contains([' ', '\n', '{', '"']) {
            for (name, value) in form_urlencoded::parse(body) {
                fields.add_text(name.into_owned(), &value);
            }
        } else if !text.is_empty() {
            fields.add_text(String::new(), &text);
        }
        fields.sorted()
    }

    fn add_text(&mut self, name: String, text: &str) {
        match serde_json::from_str(text) {
            Ok(json @ (Value::Object(_) | Value::Array(_))) => self.add_json(name, &json),
            _ => self.0.push((name, text.to_owned())),
        }
    }

    fn add_json(&mut self, name: String, json: &Value) {
        let inside = |key: &str| if name.is_empty() { key.to_owned() } else { format!("{name}.{key}") };
        match json {
            Value::Object(members) if !members.is_empty() => {
                for (key, member) in members {
                    self.add_json(inside(key), member);
                }
            }
            Value::Array(items) if !items.is_empty() => {
                for (index, item) in items.iter().enumerate() {
                    self.add_json(inside(&index.to_string()), item);
                }
            }
            Value::String(text) => self.0.push((name, text.clone())),
            other => self.0.push((name, other.to_string())),
        }
    }

    fn sorted(mut self) -> Self {
        self.0.sort_by(|(a, _), (b, _)| a.cmp(b));
        self
    }

    /// Whether each value is that of `recorded`, or else `may_differ(own, recorded)`.
    pub(super) fn agree(&self, recorded: &Self, may_differ: impl Fn(&str, &str) -> bool) -> bool {
        self.0.len() == recorded.0.len()
            && self
                .0
                .iter()
                .zip(&recorded.0)
                .all(|(own, its)| own.0 == its.0 && (own.1 == its.1 || may_differ(&own.1, &its.1)))
    }

    /// The names of the values that `recorded` lacks, or has otherwise.
    pub(super) fn names_not_in<'a>(&'a self, recorded: &'a Self) -> impl Iterator<Item = &'a str> {
        let is_recorded = |(name, value): &(String, String)| {
            let from = recorded.0.partition_point(|(other, _)| other < name);
            recorded.0[from..].iter().take_while(|(other, _)| other == name).any(|(_, its)| its == value)
        };
        self.0.iter().filter(move |field| !is_recorded(field)).map(|(name, _)| name.as_str())
    }
}

/// Whether both look like values that a page makes afresh in each run: the time of the request, a UUID, or a
/// `Math.random()`. `sent_at` is when the recorded request began, in seconds since the Unix epoch.
pub(super) fn are_generated(own: &str, recorded: &str, sent_at: Option<f64>) -> bool {
    let is_uuid = |text: &str| text.split('-').map(str::len).eq([8, 4, 4, 4, 12]);
    let is_random = |text: &str| {
        text.strip_prefix("0.")
            .is_some_and(|digits| digits.len() >= 12 && digits.chars().all(|it| it.is_ascii_digit()))
    };
    let was_the_time =
        seconds_of(recorded).zip(sent_at).is_some_and(|(time, sent)| (time - sent).abs() < CLOCK_TOLERANCE_S);
    (was_the_time && seconds_of(own).is_some())
        || (is_uuid(own) && is_uuid(recorded))
        || (is_random(own) && is_random(recorded))
}

/// Of an RFC 3339 date, or a count of seconds or milliseconds since the Unix epoch.
pub(super) fn seconds_of(text: &str) -> Option<f64> {
    match text.parse::<f64>() {
        Ok(seconds @ 1e9..1e10) => Some(seconds),
        Ok(milliseconds @ 1e12..1e13) => Some(milliseconds / 1000.0),
        _ => OffsetDateTime::parse(text, &Rfc3339).ok().map(|date| date.unix_timestamp_nanos() as f64 / 1e9),
    }
}
