use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::EventId;

/// Events closer together than this may come in either order.
pub const DEFAULT_JITTER: Duration = Duration::from_millis(4);
/// A token holds six hex digits of a program's digest.
pub(crate) const DIGEST_MASK: u32 = 0xff_ffff;
/// The last second that a JavaScript `Date` can hold.
const LATEST_DATE: u64 = 8_640_000_000_000;

/// One order that a program can take, as its departures from the default order.
///
/// It displays as a token such as `v2:9c2e41:d.k3f9a2b0=320`, and parses from one. After the version comes a
/// digest of the program and its settings, and then each departure. Tokens of version 1 are still read.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Schedule {
    pub(crate) version: Version,
    pub(crate) program: u32,
    /// When the clock starts, in seconds since 1970.
    pub(crate) date: Option<u64>,
    pub(crate) jitter: Option<Duration>,
    /// Replaces the generator behind `Math.random`.
    pub(crate) seed: Option<u32>,
    pub(crate) delays: BTreeMap<EventId, Duration>,
    /// When the host would run the first, the second goes ahead of it.
    pub(crate) picks: Vec<(EventId, EventId)>,
    /// Of the tasks that may go next, the first in this list does. A plan says this, not knowing the picks.
    pub(crate) ranking: Vec<EventId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Version {
    /// Free delays and tasks go by their numbers in the run, and a pick is made in a numbered turn.
    Numbered,
    #[default]
    Named,
}

impl Schedule {
    /// Whether this is the order that a plain run takes.
    pub fn is_default(&self) -> bool {
        self.departures() == 0
    }

    /// How many delays, turns and seeds differ from a plain run's.
    pub fn departures(&self) -> usize {
        self.delays.len() + self.picks.len() + self.ranking.len() + usize::from(self.seed.is_some())
    }

    /// Whether `Math.random` gives other numbers than in a plain run.
    pub fn is_reseeded(&self) -> bool {
        self.seed.is_some()
    }

    /// Whether the token was made for the program with this digest.
    #[doc(hidden)]
    pub fn is_for(&self, digest: u32) -> bool {
        self.program == digest & DIGEST_MASK
    }

    /// The date at which the run's clock starts, in milliseconds since 1970, if the token records one.
    pub fn date(&self) -> Option<u64> {
        self.date.map(|seconds| seconds * 1000)
    }

    /// Records the date at which the run's clock starts, to the second. It is no departure.
    #[must_use]
    pub fn with_date(self, milliseconds: u64) -> Self {
        Self { date: Some(milliseconds / 1000), ..self }
    }

    pub(crate) fn jitter(&self) -> Duration {
        self.jitter.unwrap_or(DEFAULT_JITTER)
    }
}

/// A token that can't be read, or that doesn't fit the program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScheduleError {
    /// The token is damaged.
    #[error(
        "`{0}` is not part of a schedule; copy the whole token, such as v2:9c2e41:d.k3f9a2b0=320, from `tickscope explore`"
    )]
    Malformed(String),
    /// The token is from a newer tickscope.
    #[error(
        "this schedule has version {0}, and this tickscope reads versions 1 and 2; upgrade, or run `tickscope explore` again"
    )]
    Version(u32),
    /// The token was made for something else.
    #[error(
        "this schedule was found for another program, scenario, host, seed or priority; run `tickscope explore` again"
    )]
    OtherProgram,
    /// The run never offered a choice that the token makes.
    #[error(
        "this schedule does not fit the program: `{0}` is not a choice that the run offers; run `tickscope explore` again"
    )]
    Mismatch(String),
}

impl Version {
    pub(crate) fn delay_part(self, name: EventId, delay: Duration) -> String {
        match self {
            Self::Numbered => format!("d{}={}", name.0, millis(delay)),
            Self::Named => format!("d.{name}={}", millis(delay)),
        }
    }

    pub(crate) fn pick_part(self, (when, task): (EventId, EventId)) -> String {
        match self {
            Self::Numbered => format!("t{}={}", when.0, task.0),
            Self::Named => format!("t.{when}={task}"),
        }
    }

    fn parse_name(self, text: &str) -> Option<EventId> {
        match self {
            Self::Numbered => text.parse::<u32>().ok().map(|number| EventId(number.into())),
            Self::Named => text.strip_prefix('.').unwrap_or(text).parse().ok(),
        }
    }
}

fn millis(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

fn parse_millis(text: &str) -> Option<Duration> {
    let value: f64 = text.parse().ok()?;
    (0.0..1e11).contains(&value).then(|| Duration::from_micros((value * 1000.0).round() as u64))
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let version = self.version;
        write!(f, "v{}:{:06x}", if version == Version::Numbered { 1 } else { 2 }, self.program)?;
        self.date.iter().try_for_each(|seconds| write!(f, ":n={seconds}"))?;
        self.jitter.iter().try_for_each(|jitter| write!(f, ":j={}", millis(*jitter)))?;
        self.seed.iter().try_for_each(|seed| write!(f, ":s={seed}"))?;
        self.delays
            .iter()
            .try_for_each(|(name, delay)| write!(f, ":{}", version.delay_part(*name, *delay)))?;
        self.picks.iter().try_for_each(|pick| write!(f, ":{}", version.pick_part(*pick)))?;
        let mut separators = [":o="].into_iter().chain(std::iter::repeat("."));
        self.ranking
            .iter()
            .zip(&mut separators)
            .try_for_each(|(task, separator)| write!(f, "{separator}{task}"))
    }
}

impl FromStr for Schedule {
    type Err = ScheduleError;

    fn from_str(token: &str) -> Result<Self, ScheduleError> {
        let malformed = |part: &str| ScheduleError::Malformed(part.to_owned());
        let (version, rest) = token.trim().split_once(':').ok_or_else(|| malformed(token))?;
        let version = match version.strip_prefix('v').and_then(|number| number.parse().ok()) {
            Some(1) => Version::Numbered,
            Some(2) => Version::Named,
            Some(other) => return Err(ScheduleError::Version(other)),
            None => return Err(malformed(token)),
        };
        let mut parts = rest.split(':');
        let digest = parts.next().filter(|digest| digest.len() == 6);
        let program =
            digest.and_then(|hex| u32::from_str_radix(hex, 16).ok()).ok_or_else(|| malformed(token))?;
        let mut schedule = Self { version, program, ..Self::default() };
        for part in parts {
            schedule.add_part(part).ok_or_else(|| malformed(part))?;
        }
        Ok(schedule)
    }
}

impl Schedule {
    fn add_part(&mut self, part: &str) -> Option<()> {
        let (key, value) = part.split_once('=')?;
        let version = self.version;
        let name = |text| version.parse_name(text);
        let is_new = match key.split_at_checked(1)? {
            ("j", "") => self.jitter.replace(parse_millis(value)?).is_none(),
            ("n", "") => self.date.replace(value.parse().ok().filter(|date| *date <= LATEST_DATE)?).is_none(),
            ("s", "") if version == Version::Named => self.seed.replace(value.parse().ok()?).is_none(),
            ("o", "") if version == Version::Named => {
                let ranking = value.split('.').map(name).collect::<Option<_>>()?;
                std::mem::replace(&mut self.ranking, ranking).is_empty()
            }
            ("d", delay) => self.delays.insert(name(delay)?, parse_millis(value)?).is_none(),
            ("t", when) => {
                let pick = (name(when)?, name(value)?);
                let is_new = !self.picks.contains(&pick);
                self.picks.push(pick);
                is_new
            }
            _ => false,
        };
        is_new.then_some(())
    }
}

impl TryFrom<String> for Schedule {
    type Error = ScheduleError;

    fn try_from(token: String) -> Result<Self, ScheduleError> {
        token.parse()
    }
}

impl From<Schedule> for String {
    fn from(schedule: Schedule) -> Self {
        schedule.to_string()
    }
}
