//! The outside world of a run, as a TOML file describes it.
//!
//! Apart from [`Scenario`], what is public here is for the `tickscope` command, which plays a scenario to a real
//! browser. It may change in any release.

mod cue;
mod har;
mod input_table;
mod network;
mod reply;
mod route_table;
mod router;
#[cfg(feature = "schemars")]
mod schema;
mod socket;
pub(crate) mod starter;
mod tables;
mod values;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use cue::{Cue, Gesture, PATIENCE};
pub(crate) use network::{Incoming, Pieces};
pub use network::{Request, Response};
pub use reply::{Body, Latency, Reply};
pub use router::{Asked, Router, matches_wildcards};
pub use socket::{DROPPED, Frame, Socket};
pub use tables::World;
pub use tickscope_core::DelayRange;
use values::Placed;
pub(crate) use values::Span;

use crate::report::{Error, ErrorKind, Label};
use crate::source::{pasted_help, text};
pub use crate::trace::external_event::{ExternalEvent, Occurrence, Waited};

/// The platform's modules that require nothing, and that a real browser runs too, by their names.
pub const SHARED_WITH_BROWSERS: [(&str, &str); 3] = [
    ("ending.js", include_str!("../../js/scenario/ending.js")),
    ("keys.js", include_str!("../../js/dom/keys.js")),
    ("locate.js", include_str!("../../js/scenario/locate.js")),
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
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Scenario {
    pub(crate) name: String,
    pub(crate) text: String,
    /// Where its paths start from, if it is a file.
    folder: Option<PathBuf>,
    pub(crate) world: Arc<World>,
}

impl Scenario {
    /// Reads a scenario from TOML. `name` is for messages. It reads no file, so `file` and `har` are errors.
    pub fn parse(name: impl Into<String>, toml: impl AsRef<str>) -> Result<Self, Error> {
        Self::read(name.into(), toml.as_ref(), None)
    }

    /// Reads a scenario from a file, and the files that it names.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let name = path.to_string_lossy();
        Self::read(name.to_string(), &text::read(&name, path)?, path.parent().map(Path::to_owned))
    }

    #[doc(hidden)]
    pub fn world(&self) -> &World {
        &self.world
    }

    fn read(name: String, toml: &str, folder: Option<PathBuf>) -> Result<Self, Error> {
        let scenario = Self { name, text: text::normalize(toml), folder, world: Arc::default() };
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

    fn path_beside(&self, name: &Placed<String>) -> Result<PathBuf, Error> {
        self.folder.as_ref().map(|folder| folder.join(&**name)).ok_or_else(|| {
            self.error("a scenario that is not a file can't name one", name.span())
                .with_help("save the scenario as a file, or give the body with `json` or `text`")
        })
    }

    fn read_beside(&self, name: &Placed<String>, most_mib: u64) -> Result<Vec<u8>, Error> {
        let path = self.path_beside(name)?;
        read_at_most(&path, most_mib).map_err(|fault| {
            let error = self.error(format!("cannot read {}: {fault}", path.display()), name.span());
            error.with_help(match fault.kind() {
                io::ErrorKind::FileTooLarge => "keep only what the run needs",
                _ => "paths are relative to the scenario",
            })
        })
    }

    /// Whether the run was given none.
    pub(crate) fn is_absent(&self) -> bool {
        self.name.is_empty() && self.text.is_empty()
    }

    pub(crate) fn label(&self, span: Span) -> Label {
        Label::new(text::site_at(&self.name.as_str().into(), &self.text, span.start), "", &self.text)
    }

    pub(crate) fn error(&self, message: impl Into<String>, span: Span) -> Error {
        Error::new(ErrorKind::Scenario, message).with_label(self.label(span))
    }

    /// What it says, apart from its layout and comments.
    pub(crate) fn content(&self) -> String {
        let table = toml::from_str::<toml::Table>(&self.text).unwrap_or_default();
        serde_json::to_string(&table).unwrap_or_default()
    }
}

fn read_at_most(path: &Path, mib: u64) -> io::Result<Vec<u8>> {
    let (most, mut bytes) = (mib << 20, Vec::new());
    File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most {
        return Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            format!("it is over the limit of {mib} MiB"),
        ));
    }
    Ok(bytes)
}

/// The name, the text, and the folder if there is one.
impl TryFrom<Vec<String>> for Scenario {
    type Error = Error;

    fn try_from(parts: Vec<String>) -> Result<Self, Error> {
        let mut parts = parts.into_iter();
        let (name, text) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        Self::read(name, &text, parts.next().map(PathBuf::from))
    }
}

impl From<Scenario> for Vec<String> {
    fn from(Scenario { name, text, folder, .. }: Scenario) -> Self {
        [name, text].into_iter().chain(folder.map(|folder| folder.display().to_string())).collect()
    }
}

impl TryFrom<(String, String)> for Scenario {
    type Error = Error;

    fn try_from((name, text): (String, String)) -> Result<Self, Error> {
        Self::parse(name, text)
    }
}

impl From<Scenario> for (String, String) {
    fn from(scenario: Scenario) -> Self {
        (scenario.name, scenario.text)
    }
}
