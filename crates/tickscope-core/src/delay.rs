use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Keeps sums of delays far from overflow.
const LONGEST: Duration = Duration::from_secs(366 * 24 * 60 * 60);

/// A delay such as `200ms`, or a range such as `50ms..300ms` in which every point is possible.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct DelayRange {
    low: Duration,
    high: Duration,
}

impl DelayRange {
    /// From `low` up to `high`, or exactly `low` if `high` is less.
    pub fn new(low: Duration, high: Duration) -> Self {
        let whole_micros = |time: Duration| Duration::from_micros(time.min(LONGEST).as_micros() as u64);
        Self { low: whole_micros(low), high: whole_micros(high.max(low)) }
    }

    pub fn low(self) -> Duration {
        self.low
    }

    pub fn high(self) -> Duration {
        self.high
    }

    /// The point that a plain run takes.
    pub fn middle(self) -> Duration {
        Duration::from_micros((self.low + self.high).as_micros() as u64 / 2)
    }
}

/// Text that is not a [`DelayRange`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DelayError {
    #[error("`{0}` is not a duration; write it with a unit, as in \"200ms\", \"1.5s\" or \"50ms..300ms\"")]
    Malformed(String),
    #[error("the range `{0}` ends before it starts; put the shorter time first")]
    Backwards(String),
    #[error("`{0}` is longer than a year; use a shorter time")]
    TooLong(String),
}

impl FromStr for DelayRange {
    type Err = DelayError;

    fn from_str(text: &str) -> Result<Self, DelayError> {
        let parse = |end: &str| {
            humantime::parse_duration(end.trim()).map_err(|_| DelayError::Malformed(text.to_owned()))
        };
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        match (parse(low)?, parse(high)?) {
            (low, high) if high < low => Err(DelayError::Backwards(text.to_owned())),
            (_, high) if high > LONGEST => Err(DelayError::TooLong(text.to_owned())),
            (low, high) => Ok(Self::new(low, high)),
        }
    }
}

impl fmt::Display for DelayRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, high] =
            [self.low, self.high].map(|time| humantime::format_duration(time).to_string().replace(' ', ""));
        if low == high { f.write_str(&low) } else { write!(f, "{low}..{high}") }
    }
}

impl TryFrom<String> for DelayRange {
    type Error = DelayError;

    fn try_from(text: String) -> Result<Self, DelayError> {
        text.parse()
    }
}

impl From<DelayRange> for String {
    fn from(range: DelayRange) -> Self {
        format!("{}us..{}us", range.low.as_micros(), range.high.as_micros())
    }
}
