//! The outside world of a run, as a TOML file describes it.
//!
//! Apart from [`Scenario`], what is public here is for the `tickscope` command, which plays a scenario to a real
//! browser. It may change in any release.

mod cue;
mod files;
mod har;
mod input_table;
mod network;
mod reply;
mod route_table;
mod router;
#[cfg(feature = "schemars")]
mod schema;
mod server;
mod socket;
pub(crate) mod starter;
mod storage_state;
mod tables;
mod values;

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use cue::{Cue, Gesture, PATIENCE};
use files::Folders;
pub(crate) use network::{Incoming, Pieces};
pub use network::{Request, Response};
pub use reply::{Body, Latency, Reply};
pub use router::{Asked, Router, matches_wildcards};
pub use server::Server;
pub use socket::{DROPPED, Frame, Socket};
pub use storage_state::{Cookie, StorageState};
pub use tables::{Ignore, World};
pub use tickscope_core::DelayRange;
pub(crate) use values::Span;

use crate::report::{Error, ErrorKind, Label};
use crate::source::{Program, pasted_help, text};
pub use crate::trace::external_event::{ExternalEvent, ExternalKind, Waited};

/// The platform's modules that a real browser runs too, by their names. Each requires only those before it.
pub const SHARED_WITH_BROWSERS: &[(&str, &str)] = &[
    ("ending.js", include_str!("../../js/scenario/ending.js")),
    ("keys.js", include_str!("../../js/dom/keys.js")),
    ("roles.js", include_str!("../../js/locators/roles.js")),
    ("locators.js", include_str!("../../js/locators/locators.js")),
    ("locate.js", include_str!("../../js/locators/locate.js")),
];

/// Clicks, typing, network routes, the cost of calls, and what must hold at the end.
///
/// ```
/// let routes = "[[route]]\nurl = '/api/*'\nlatency = '200ms'\njson = { id = 7 }";
/// let scenario = tickscope::Scenario::parse("api.scenario.toml", routes)?;
/// let mut runtime = tickscope::Runtime::builder().scenario(scenario).build()?;
/// runtime.eval("fetch('/api/user').then((r) => r.json()).then((user) => console.log(user.id))")?;
/// runtime.run();
/// assert_eq!(runtime.output(), "7\n");
/// # Ok::<(), tickscope::Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Scenario {
    pub(crate) name: String,
    pub(crate) text: String,
    /// Only a file has them.
    folders: Option<Folders>,
    pub(crate) world: Arc<World>,
}

impl Scenario {
    /// Reads a scenario from TOML. `name` is for messages. It reads no file, so a key that names one is an error.
    pub fn parse(name: impl Into<String>, toml: impl AsRef<str>) -> Result<Self, Error> {
        Self::read(name.into(), toml.as_ref(), None)
    }

    /// Reads a scenario from a file, and the files that it names.
    ///
    /// Those must lie in its own folder, or under the nearest one that has a `package.json`.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = Path::new(".").join(path.as_ref().with_file_name(""));
        let beside = Program::new("main.js", "");
        Self::for_program(path, &beside.clone().in_folder(folder).unwrap_or(beside))
    }

    /// As [`from_file`](Self::from_file), but the files must lie in its own folder or under `program`'s root.
    pub fn for_program(path: impl AsRef<Path>, program: &Program) -> Result<Self, Error> {
        let path = path.as_ref();
        let name = path.to_string_lossy();
        let folders = path.parent().map(|own| Folders { own: own.to_owned(), root: program.root.clone() });
        Self::read(name.to_string(), &text::read(&name, path)?, folders)
    }

    #[doc(hidden)]
    pub fn world(&self) -> &World {
        &self.world
    }

    fn read(name: String, toml: &str, folders: Option<Folders>) -> Result<Self, Error> {
        let scenario = Self { name, text: text::normalize(toml), folders, world: Arc::default() };
        let tables = toml::from_str(&scenario.text).map_err(|error| scenario.describe(&error))?;
        Ok(Self { world: scenario.world_of(&tables)?.into(), ..scenario })
    }

    fn describe(&self, fault: &toml::de::Error) -> Error {
        let span = fault.span().unwrap_or_default();
        let is_null = self.text.get(span.start..).is_some_and(|rest| rest.starts_with("null"));
        let error = self.error(fault.message().trim().replace("unknown field", "unknown key"), span);
        if is_null {
            return Error { message: "TOML has no `null`".to_owned(), ..error }
                .with_help("keep the JSON in a file of its own, and name it with `file = \"reply.json\"`");
        }
        Error { help: pasted_help(&error), ..error }
    }

    /// Whether the run was given none.
    pub(crate) fn is_absent(&self) -> bool {
        self.name.is_empty() && self.text.is_empty()
    }

    #[doc(hidden)]
    pub fn label(&self, span: Span) -> Label {
        Label::new(text::site_at(&self.name.as_str().into(), &self.text, span.start), "", &self.text)
    }

    pub(crate) fn error(&self, message: impl Into<String>, span: Span) -> Error {
        Error::new(ErrorKind::Scenario, message).with_label(self.label(span))
    }

    /// Whether replies may be recorded ones, whose text is private.
    #[doc(hidden)]
    pub fn has_har(&self) -> bool {
        !self.world.har.entries.is_empty()
    }

    /// What it says, apart from its layout and comments.
    #[doc(hidden)]
    pub fn content(&self) -> String {
        let table = toml::from_str::<toml::Table>(&self.text).unwrap_or_default();
        serde_json::to_string(&table).unwrap_or_default()
    }
}

/// What another process needs to read the scenario again.
#[derive(Serialize, Deserialize)]
struct Written {
    name: String,
    text: String,
    folders: Option<Folders>,
}

impl TryFrom<Written> for Scenario {
    type Error = Error;

    fn try_from(Written { name, text, folders }: Written) -> Result<Self, Error> {
        Self::read(name, &text, folders)
    }
}

impl From<Scenario> for Written {
    fn from(Scenario { name, text, folders, .. }: Scenario) -> Self {
        Self { name, text, folders }
    }
}
