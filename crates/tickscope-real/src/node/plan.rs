//! Where a run may lose time, and where it is told to.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tickscope::Schedule;

/// What happens at a [`Point`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// A stall as the test begins.
    Start,
    /// A stall before a timer is set.
    BeforeTimer,
    /// A stall after a timer is set.
    AfterTimer,
    /// A stall just before a timer fires, while another is nearly due.
    Firing,
    /// A stall in an interval's callback, which costs it some ticks.
    Tick,
    /// A stall before an immediate is set, while a timer is nearly due.
    Turn,
    /// A stall before the clock is read.
    Reading,
    /// The same, before the file's first test.
    Loading,
    /// A stall at the start of one of React's time slices.
    Slice,
    /// A stall before an animation frame is requested.
    BeforeFrame,
    /// A stall after an animation frame is requested.
    AfterFrame,
    /// A stall after a child process is started.
    AfterSpawn,
    /// A stall after the file's last test.
    Finish,
    /// A stall as the file's `window` closes.
    Teardown,
    /// The same, after later tests that are too quick for a timer which one left behind.
    Outliving,
    /// A sleep measures 1 ms short.
    ShortSleep,
    /// Readings of the clock that only quick work lies between show the same millisecond.
    Still,
    /// A new second begins between two readings of the clock.
    Second,
    /// The same point, in a run whose new second is a new minute too.
    Minute,
    /// The machine finishes its immediate work before a timer is due.
    Fast,
    /// Each timer is a little late.
    Late,
    /// I/O waits until other I/O has overtaken it.
    Io,
    /// A child process or a worker thread starts late.
    Spawn,
    /// A module that Vitest is to load comes late.
    Import,
    /// An I/O event waits until so many others have overtaken it.
    Overtaken,
    /// An answer waits until another has overtaken it.
    Answer,
    /// An answer takes a fixed time.
    Latency,
    /// The first random numbers are low.
    Low,
    /// The first random numbers are high.
    High,
    /// All random numbers come from a seed.
    Seed,
    /// The test is repeated with one seed after another.
    Survey,
}

impl Kind {
    /// Whether `--stall` bounds it.
    pub fn is_stall(self) -> bool {
        matches!(
            self,
            Self::Start
                | Self::BeforeTimer
                | Self::AfterTimer
                | Self::Firing
                | Self::Tick
                | Self::Turn
                | Self::Reading
                | Self::Loading
                | Self::Slice
                | Self::BeforeFrame
                | Self::AfterFrame
                | Self::AfterSpawn
                | Self::Finish
        )
    }
}

/// A place that a test reached, and where a slow machine could lose time.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Point {
    /// Its kind, the line that reached it, and `time`. It is the same in every run.
    pub id: String,
    pub kind: Kind,
    /// How often that line had reached it before.
    pub time: u32,
    /// The milliseconds of stall that would change an order here. For a new second, the time since the last reading.
    pub margin: Option<f64>,
    /// How much of a timer's delay the test's work left over.
    pub slack: Option<f64>,
    /// The time from the test's first reading of the clock to the one before this.
    pub elapsed: Option<f64>,
    /// One that failed in a survey.
    pub seed: Option<u32>,
    /// Only a thorough search tries it.
    #[serde(default)]
    pub is_unlikely: bool,
    /// It is tried before the others of its kind.
    #[serde(default)]
    pub is_promising: bool,
    /// The call or the request.
    pub label: Option<String>,
    /// Answers of one group may overtake each other.
    pub group: Option<String>,
    /// The plan's amount, if the run lost time here. Only such a point has stacks.
    pub ms: Option<u32>,
    /// The calls that reached it.
    pub stack: Option<String>,
    /// The calls that set a timer which an earlier test left behind.
    pub leak: Option<String>,
    #[serde(default)]
    pub overtakers: Vec<Overtaker>,
}

/// An event that went ahead of a held one.
#[derive(Clone, Debug, Deserialize)]
pub struct Overtaker {
    pub id: String,
    pub time: u32,
    pub label: String,
    pub stack: Option<String>,
}

/// So many milliseconds at one point of one test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// Empty for the start and the end of the file.
    pub test: String,
    pub point: String,
    pub amount: u32,
    pub beside: Option<Beside>,
}

/// What holds for the whole of a test in which a change is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beside {
    /// Each timer is so many milliseconds late.
    Lateness(u32),
    /// Held I/O takes all of its time, whatever overtakes it.
    WholeHolds,
    /// The new second is a new minute too.
    NewMinute,
}

impl Change {
    pub(super) fn new(test: &str, point: &str, amount: u32) -> Self {
        Self { test: test.to_owned(), point: point.to_owned(), amount, beside: None }
    }

    /// The test's request with this index takes `ms`.
    pub fn latency(test: &str, index: usize, ms: u32) -> Self {
        Self::new(test, &format!("latency:requests:{index}"), ms)
    }

    /// Answers wait for one that is held, and so keep their order.
    pub(super) fn in_order(test: &str) -> Self {
        Self::new(test, "in-order:0", 1)
    }

    /// The clock is set ahead as for a new second, but so that none begins there.
    pub(super) fn same_second(test: &str) -> Self {
        Self::new(test, "same-second:0", 1)
    }

    /// It does so from the test's first reading, even if the test then ends before this point.
    pub(super) fn sets_clock_ahead(&self) -> bool {
        self.point.starts_with("second:")
    }

    pub(super) fn survey(test: &str, ms: u32) -> Self {
        Self::new(test, "survey:0", ms)
    }

    pub(super) fn seed(test: &str, seed: u32) -> Self {
        Self::new(test, "seed:random:0", seed)
    }

    /// FNV-1a, as in `preload/points.cjs`. Tokens hold it, so it must never change.
    fn key(&self) -> u32 {
        let text = format!("{}@{}", self.test, self.point);
        text.encode_utf16().fold(0x811c_9dc5, |hash, unit| (hash ^ u32::from(unit)).wrapping_mul(0x0100_0193))
    }
}

/// The changes to one run of one file. With none, the run only lists its points.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan(pub Vec<Change>);

impl Plan {
    pub fn amounts(&self) -> Amounts {
        let beside = self.0.iter().filter_map(|change| match change.beside? {
            Beside::Lateness(ms) => Some(Change::new(&change.test, "late:0", ms)),
            Beside::WholeHolds => Some(Change::new(&change.test, "whole-holds:0", 1)),
            Beside::NewMinute => Some(Change::new(&change.test, "new-minute:0", 1)),
        });
        Amounts(self.0.iter().cloned().chain(beside).map(|change| (change.key(), change.amount)).collect())
    }
}

/// A [`Plan`] as the preload and a token have it: each amount by a digest of its test and point.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Amounts(BTreeMap<u32, u32>);

/// What a token of the real runner has in place of a program's digest.
const TOKEN_START: &str = "v2:4ea100";

impl Amounts {
    /// Nothing if the token is the simulator's.
    pub fn of_token(schedule: &Schedule) -> Option<Self> {
        let delay = |part: &str| {
            let (key, amount) = part.strip_prefix("d.")?.split_once('=')?;
            Some((u32::from_str_radix(key, 16).ok()?, amount.parse().ok()?))
        };
        let token = schedule.to_string();
        token.strip_prefix(TOKEN_START)?.split(':').skip(1).map(delay).collect::<Option<_>>().map(Self)
    }

    pub fn token(&self) -> Schedule {
        let delays: String = self.0.iter().map(|(key, amount)| format!(":d.{key:08x}={amount}")).collect();
        format!("{TOKEN_START}{delays}").parse().expect("eight hex digits are an event's name")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_holds_a_plan() {
        let amounts = Plan(vec![Change::latency("é", 0, 30), Change::in_order("a")]).amounts();
        assert_eq!(Amounts::of_token(&amounts.token()), Some(amounts));
        assert_eq!(Amounts::of_token(&"v2:2b182c:d.0000aaaa=30".parse().unwrap()), None);
    }
}
