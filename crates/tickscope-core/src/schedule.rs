use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Events closer together than this may come in either order.
pub const DEFAULT_JITTER: Duration = Duration::from_millis(4);
/// A token holds six hex digits of a program's digest.
pub(crate) const DIGEST_MASK: u32 = 0xff_ffff;

/// One order that a program can take, as its departures from the default order.
///
/// It displays as a token such as `v1:9c2e41:d2=320:t4=7`, and parses from one. After the version comes a digest
/// of the program and its settings. `d2=320` gives the second free delay 320 ms, `t4=7` runs task 7 in turn 4,
/// and `j=10` records a jitter other than the default.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Schedule {
    pub(crate) program: u32,
    pub(crate) jitter: Option<Duration>,
    pub(crate) delays: BTreeMap<u32, Duration>,
    pub(crate) picks: BTreeMap<u32, u32>,
}

impl Schedule {
    /// Whether this is the order that a plain run takes.
    pub fn is_default(&self) -> bool {
        self.departures() == 0
    }

    /// How many delays and turns differ from a plain run's.
    pub fn departures(&self) -> usize {
        self.delays.len() + self.picks.len()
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
        "`{0}` is not part of a schedule; copy the whole token, such as v1:9c2e41:d1=320, from `tickscope explore`"
    )]
    Malformed(String),
    /// The token is from a newer tickscope.
    #[error(
        "this schedule has version {0}, and this tickscope reads version 1; upgrade, or run `tickscope explore` again"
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

pub(crate) fn delay_part(index: u32, delay: Duration) -> String {
    format!("d{index}={}", millis(delay))
}

pub(crate) fn pick_part(turn: u32, task: u32) -> String {
    format!("t{turn}={task}")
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
        write!(f, "v1:{:06x}", self.program)?;
        if let Some(jitter) = self.jitter {
            write!(f, ":j={}", millis(jitter))?;
        }
        self.delays.iter().try_for_each(|(index, delay)| write!(f, ":{}", delay_part(*index, *delay)))?;
        self.picks.iter().try_for_each(|(turn, task)| write!(f, ":{}", pick_part(*turn, *task)))
    }
}

impl FromStr for Schedule {
    type Err = ScheduleError;

    fn from_str(token: &str) -> Result<Self, ScheduleError> {
        let malformed = |part: &str| ScheduleError::Malformed(part.to_owned());
        let (version, rest) = token.trim().split_once(':').ok_or_else(|| malformed(token))?;
        match version.strip_prefix('v').and_then(|number| number.parse().ok()) {
            Some(1) => {}
            Some(other) => return Err(ScheduleError::Version(other)),
            None => return Err(malformed(token)),
        }
        let mut parts = rest.split(':');
        let digest = parts.next().filter(|digest| digest.len() == 6);
        let program =
            digest.and_then(|hex| u32::from_str_radix(hex, 16).ok()).ok_or_else(|| malformed(token))?;
        let mut schedule = Self { program, ..Self::default() };
        for part in parts {
            schedule.add_part(part).ok_or_else(|| malformed(part))?;
        }
        Ok(schedule)
    }
}

impl Schedule {
    fn add_part(&mut self, part: &str) -> Option<()> {
        let (key, value) = part.split_once('=')?;
        let is_new = match key.split_at_checked(1)? {
            ("j", "") => self.jitter.replace(parse_millis(value)?).is_none(),
            ("d", index) => self.delays.insert(index.parse().ok()?, parse_millis(value)?).is_none(),
            ("t", turn) => self.picks.insert(turn.parse().ok()?, value.parse().ok()?).is_none(),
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
