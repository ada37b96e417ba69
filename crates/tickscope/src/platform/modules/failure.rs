//! Why a script or module can't be had, for the user and for the program.

use std::cell::OnceCell;
use std::path::Path;
use std::rc::Rc;

use boa_engine::{Context, JsError, JsNativeError, JsResult, JsString, JsValue, js_string};
use url::Url;

use crate::agent::Agent;
use crate::platform::bindings::page_url;
use crate::{Error, ErrorKind};

const NOT_FOUND: &str = "ERR_MODULE_NOT_FOUND";

#[derive(Clone)]
pub(crate) struct Failure {
    pub(super) error: Box<Error>,
    /// Node's `error.code`.
    pub(super) code: Option<&'static str>,
    /// A browser would have asked for it in vain. Any other failure is an error of the script's.
    pub(super) is_fetch: bool,
    /// Every script that needs the module is given the same error.
    pub(super) value: Rc<OnceCell<JsValue>>,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { error: error.into(), code: None, is_fetch: false, value: Rc::default() }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        *failure.error
    }
}

impl Failure {
    pub(super) fn new(message: String, help: impl Into<String>, code: &'static str) -> Self {
        Self { code: Some(code), ..Error::new(ErrorKind::Load, message).with_help(help).into() }
    }

    pub(super) fn blocked(specifier: &str) -> Self {
        let help = "an address there must be a URL, or start with /, ./ or ../";
        Self::new(format!("the import map blocks '{specifier}'"), help, NOT_FOUND)
    }

    pub(super) fn no_file(agent: &Agent, specifier: &str, path: &Path) -> Self {
        let has_extension =
            |extension| agent.run.sources.confine(&path.with_added_extension(extension)).is_ok();
        let (help, code) = match agent.run.sources.confine(path) {
            Ok(_) => ("that is a folder; name a file in it", "ERR_UNSUPPORTED_DIR_IMPORT"),
            Err(error) if error.kind() == std::io::ErrorKind::PermissionDenied => (
                "a program can read only the files under its root; choose a higher one with --root",
                NOT_FOUND,
            ),
            Err(_) if ["js", "mjs"].into_iter().any(has_extension) => {
                ("Node needs the file's extension", NOT_FOUND)
            }
            Err(_) => ("check the path, which starts from the importing file", NOT_FOUND),
        };
        Self { is_fetch: true, ..Self::new(format!("Cannot find module '{specifier}'"), help, code) }
    }

    /// Neither a file nor a route answers `url`.
    pub(super) fn not_served(agent: &Agent, url: &Url) -> Self {
        let failure = match url.origin() == page_url(agent).origin() {
            true => Self::new(
                format!("cannot load {}: no file has that address", url.path()),
                likely_cause(agent, url),
                NOT_FOUND,
            ),
            false => Self::new(
                format!("cannot import `{url}`"),
                "modules aren't downloaded; install the package with npm and import it by name, or give it a route",
                "ERR_UNSUPPORTED_ESM_URL_SCHEME",
            ),
        };
        Self { is_fetch: true, ..failure }
    }

    /// What `import()` of `url` rejects with.
    pub(super) fn thrown(&self, agent: &Agent, url: &Url, context: &mut Context) -> JsResult<JsError> {
        if self.is_fetch && !agent.compiler.loads_as_node() {
            let message = format!("Failed to fetch dynamically imported module: {url}");
            return Ok(JsNativeError::typ().with_message(message).into());
        }
        self.value(agent, context).map(JsError::from_opaque)
    }

    pub(super) fn value(&self, agent: &Agent, context: &mut Context) -> JsResult<JsValue> {
        let error = agent.compiler.throw((*self.error).clone()).into_opaque(context)?;
        if let Some(code) = self.code.filter(|_| agent.compiler.loads_as_node()) {
            error.to_object(context)?.create_data_property(
                js_string!("code"),
                JsString::from(code),
                context,
            )?;
        }
        Ok(self.value.get_or_init(|| error).clone())
    }

    /// Tells the user of a failure that the program may well deal with.
    pub(super) fn mention(&self, agent: &Agent) {
        agent.run.output.notice(format!(
            "{}; {}",
            self.error.message,
            self.error.help.as_deref().unwrap_or_default()
        ));
    }
}

/// Why a page of the user's own asks for a file that isn't there.
fn likely_cause(agent: &Agent, url: &Url) -> String {
    let sources = &agent.run.sources;
    let Some(folder) = sources.entry_path().and_then(|page| Some(page.parent()?.to_owned())) else {
        return "a page can load files only if it has a root folder".into();
    };
    let path = url.path();
    let is_in_folder = |rest: &str| sources.confine(&folder.join(rest)).is_ok_and(|file| file.is_file());
    let base =
        path.match_indices('/').map(|(at, _)| path.split_at(at + 1)).find(|(_, rest)| is_in_folder(rest));
    let has_start_url = page_url(agent) != sources.entry_url();
    let served = sources.name_of(&sources.served_folder().unwrap_or_default());
    let served = if served.is_empty() { ".".into() } else { served };
    match base {
        Some(("/", _)) => {
            let folder = sources.name_of(&folder);
            format!(
                "`/` is the folder {served}, and the file is in {folder}; give tickscope that folder in place of the page"
            )
        }
        Some((base, _)) if has_start_url && page_url(agent).path().starts_with(base) => {
            "the page's addresses are relative, so they follow the scenario's `url`; build with `--base /`"
                .into()
        }
        Some((base, _)) => format!("the page was built to be served under {base}; build it with `--base /`"),
        None if path.contains("/node_modules/") => "install the project's packages: npm install".into(),
        None => format!("`/` is the folder {served}; build the page again, or give this address a route"),
    }
}
