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
/// Flips the digest of a program whose scenario has steps. In a stored token without it, a step that had to wait is
/// named after the event that ended the wait, and so is all that it began.
pub const NUMBERED_STEPS: u32 = 0x57_e950;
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
    /// When the run stops, because its page would poll for ever.
    pub(crate) until: Option<Duration>,
    pub(crate) jitter: Option<Duration>,
    /// Replaces the generator behind `Math.random`.
    pub(crate) seed: Option<u32>,
    pub(crate) delays: BTreeMap<EventId, Duration>,
    /// When the host would run the first, the second goes ahead of it.
    pub(crate) picks: Vec<(EventId, EventId)>,
    /// Of the tasks that may go next, the first in this list does. A plan says this, not knowing the picks.
    pub(crate) ranking: Vec<EventId>,
    /// These tasks begin so much later than they could.
    pub(crate) late: BTreeMap<EventId, Duration>,
    pub(crate) stall: Option<Stall>,
    /// At this task's reading with this number, the clock shows the next millisecond early.
    pub(crate) tick: Option<(EventId, u32)>,
}

/// The one time in a run that the thread stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Stall {
    /// The task in or after which it stops. The default id stands for the run's first script.
    pub task: EventId,
    /// It stops before the task reads the clock for this time, counted from 1. With none, it stops as the next task
    /// is about to begin.
    pub reading: Option<u32>,
    /// For how long.
    pub length: Duration,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Version {
    /// Variable delays and tasks go by their numbers in the run, and a pick is made in a numbered turn.
    Numbered,
    #[default]
    Named,
}

impl Schedule {
    /// Whether this is the order that a plain run takes.
    pub fn is_default(&self) -> bool {
        self.departures() == 0
    }

    /// How many delays, turns, stalls and seeds differ from a plain run's.
    pub fn departures(&self) -> usize {
        let singles = [self.seed.is_some(), self.stall.is_some(), self.tick.is_some()];
        let lists = self.delays.len() + self.picks.len() + self.ranking.len() + self.late.len();
        lists + singles.into_iter().filter(|is_there| *is_there).count()
    }

    /// Whether a latency, a pause or another wait has another length than in a plain run.
    pub fn has_other_delays(&self) -> bool {
        !self.delays.is_empty()
    }

    /// Where the thread stops for a while, if it does.
    pub fn stall(&self) -> Option<Stall> {
        self.stall
    }

    /// The same order with a stall of another `length`.
    #[doc(hidden)]
    #[must_use]
    pub fn with_stall_of(self, length: Duration) -> Self {
        Self { stall: self.stall.map(|stall| Stall { length, ..stall }), ..self }
    }

    /// Whether some tasks begin late.
    pub fn is_late(&self) -> bool {
        !self.late.is_empty()
    }

    /// How late each of those begins.
    pub fn lateness(&self) -> impl Iterator<Item = Duration> {
        self.late.values().copied()
    }

    /// Whether the clock once shows the next millisecond early, so that a wait can measure 1 ms short.
    pub fn ticks_early(&self) -> bool {
        self.tick.is_some()
    }

    /// Whether time is lost between tasks.
    pub(crate) fn is_slow(&self) -> bool {
        self.is_late() || self.stall.is_some_and(|stall| stall.reading.is_none())
    }

    /// Whether one task reads other times than it would.
    pub(crate) fn disturbs_a_task(&self) -> bool {
        self.tick.is_some() || self.stall.is_some_and(|stall| stall.reading.is_some())
    }

    /// The parts of the token that make the machine slow.
    pub(crate) fn slow_parts(&self) -> impl Iterator<Item = String> {
        let stall = self.stall.map(|Stall { task, reading, length }| match reading {
            Some(reading) => format!("w.{task}.{reading}={}", millis(length)),
            None => format!("w.{task}={}", millis(length)),
        });
        let tick = self.tick.map(|(task, reading)| format!("c.{task}={reading}"));
        let late = self.late.iter().map(|(task, late)| format!("l.{task}={}", millis(*late)));
        stall.into_iter().chain(tick).chain(late)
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

    /// The virtual time at which the run stops, if the search stopped it because its page had settled.
    pub fn until(&self) -> Option<Duration> {
        self.until
    }

    /// Records when the run stops. It is no departure.
    #[doc(hidden)]
    #[must_use]
    pub fn with_until(self, until: Option<Duration>) -> Self {
        Self { until, ..self }
    }

    /// How late a task may be.
    pub fn jitter(&self) -> Duration {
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
        self.until.iter().try_for_each(|until| write!(f, ":u={}", millis(*until)))?;
        self.jitter.iter().try_for_each(|jitter| write!(f, ":j={}", millis(*jitter)))?;
        self.seed.iter().try_for_each(|seed| write!(f, ":s={seed}"))?;
        self.delays
            .iter()
            .try_for_each(|(name, delay)| write!(f, ":{}", version.delay_part(*name, *delay)))?;
        self.slow_parts().try_for_each(|part| write!(f, ":{part}"))?;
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
            ("u", "") => self.until.replace(parse_millis(value)?).is_none(),
            ("n", "") => self.date.replace(value.parse().ok().filter(|date| *date <= LATEST_DATE)?).is_none(),
            ("s", "") if version == Version::Named => self.seed.replace(value.parse().ok()?).is_none(),
            ("o", "") if version == Version::Named => {
                let ranking = value.split('.').map(name).collect::<Option<_>>()?;
                std::mem::replace(&mut self.ranking, ranking).is_empty()
            }
            ("d", delay) => self.delays.insert(name(delay)?, parse_millis(value)?).is_none(),
            ("l", task) if version == Version::Named => {
                self.late.insert(name(task)?, parse_millis(value)?).is_none()
            }
            ("c", task) if version == Version::Named => {
                self.tick.replace((name(task)?, value.parse().ok()?)).is_none()
            }
            ("w", place) if version == Version::Named => {
                let (task, reading) = match place.strip_prefix('.')?.split_once('.') {
                    Some((task, reading)) => (task, Some(reading.parse().ok()?)),
                    None => (place, None),
                };
                self.stall
                    .replace(Stall { task: name(task)?, reading, length: parse_millis(value)? })
                    .is_none()
            }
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
