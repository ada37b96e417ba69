use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::profile::{self, Profile};

/// Whose globals and scheduling a program gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Host {
    /// Chromium 156.
    #[default]
    Chromium,
    /// Firefox 153.
    Firefox,
    /// Node 20.
    #[serde(alias = "node20")]
    Node,
    /// Node 26.
    Node26,
}

impl Host {
    const ALL: [Self; 4] = [Self::Chromium, Self::Firefox, Self::Node, Self::Node26];

    /// The name that `--host` takes.
    pub fn name(self) -> &'static str {
        self.profile().name
    }

    /// Whether this is a version of Node.
    pub fn is_node(self) -> bool {
        self.profile().is_node()
    }

    #[doc(hidden)]
    pub fn profile(self) -> &'static Profile {
        match self {
            Self::Chromium => &profile::CHROMIUM,
            Self::Firefox => &profile::FIREFOX,
            Self::Node => &profile::NODE_20,
            Self::Node26 => &profile::NODE_26,
        }
    }

    /// The delay that a browser timer really gets. `nesting` counts the timer tasks that led to it.
    ///
    /// Step 5 of <https://html.spec.whatwg.org/#timer-initialisation-steps>.
    #[doc(hidden)]
    pub fn clamp_timeout(self, timeout: Duration, nesting: u32) -> Duration {
        if nesting < self.profile().unclamped_timers {
            timeout
        } else {
            timeout.max(Duration::from_millis(4))
        }
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Host {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::find("host", if name == "node20" { "node" } else { name }, &Self::ALL, Self::name)
    }
}

/// A word that names no host, or no task source.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{name}` is not a {what}; use one of {known}")]
pub struct UnknownName {
    what: &'static str,
    name: String,
    known: String,
}

impl UnknownName {
    pub(crate) fn find<T: Copy>(
        what: &'static str,
        name: &str,
        all: &[T],
        name_of: fn(T) -> &'static str,
    ) -> Result<T, Self> {
        all.iter().copied().find(|item| name_of(*item) == name).ok_or_else(|| Self {
            what,
            name: name.to_owned(),
            known: all.iter().copied().map(name_of).collect::<Vec<_>>().join(", "),
        })
    }
}
