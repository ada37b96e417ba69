//! Cookies and `localStorage` as Playwright saves them: <https://playwright.dev/docs/api/class-browsercontext#browser-context-storage-state>

use serde::{Deserialize, Serialize};
use url::Url;

use super::Scenario;
use super::values::Placed;
use crate::report::Error;

const LARGEST_MIB: u64 = 16;
const LOOPBACK: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];

/// What the page's own site has stored when the run starts.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StorageState {
    pub cookies: Vec<Cookie>,
    pub local_storage: Vec<(String, String)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cookie {
    pub name: String,
    pub value: String,
    /// Where it was saved. The page runs on `localhost` all the same.
    #[serde(default, skip_serializing)]
    domain: String,
    #[serde(default = "root_path")]
    pub path: String,
    /// In seconds since the Unix epoch; -1 for a session cookie.
    #[serde(default = "session")]
    pub expires: f64,
    #[serde(default)]
    pub http_only: bool,
    #[serde(default)]
    pub secure: bool,
    /// `Strict`, `Lax` or `None`.
    pub same_site: Option<String>,
}

fn root_path() -> String {
    "/".to_owned()
}

fn session() -> f64 {
    -1.0
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `cookies` and `origins`")]
struct Saved {
    cookies: Option<Vec<Cookie>>,
    origins: Option<Vec<SavedOrigin>>,
}

#[derive(Deserialize)]
struct SavedOrigin {
    origin: String,
    #[serde(default, rename = "localStorage")]
    local_storage: Vec<Item>,
    #[serde(default, rename = "indexedDB")]
    databases: Vec<serde::de::IgnoredAny>,
}

#[derive(Deserialize)]
struct Item {
    name: String,
    value: String,
}

impl SavedOrigin {
    fn host(&self) -> Option<String> {
        Url::parse(&self.origin).ok()?.host_str().map(str::to_owned)
    }
}

impl Cookie {
    /// <https://www.rfc-editor.org/rfc/rfc6265#section-5.1.3>
    fn is_sent_to(&self, host: &str) -> bool {
        let domain = self.domain.trim_start_matches('.');
        domain.is_empty() || domain == host || (self.domain.starts_with('.') && host.ends_with(&self.domain))
    }
}

impl Scenario {
    /// `recorded_host` is that of the HAR file's page.
    pub(super) fn read_storage_state(
        &self,
        name: &Placed<String>,
        recorded_host: Option<&str>,
    ) -> Result<StorageState, Error> {
        let refuse = |why: &str| self.error(format!("{} {why}", **name), name.span());
        let not_a_state = |why: &str| {
            refuse(&format!("is not a storage state: {why}"))
                .with_help("save it with Playwright's `storageState`, or `playwright codegen --save-storage`")
        };
        let saved: Saved = serde_json::from_str(&self.read_text(name, LARGEST_MIB)?)
            .map_err(|error| not_a_state(&error.to_string()))?;
        if saved.cookies.is_none() && saved.origins.is_none() {
            return Err(not_a_state("it has neither `cookies` nor `origins`"));
        }
        let (mut cookies, mut origins) =
            (saved.cookies.unwrap_or_default(), saved.origins.unwrap_or_default());
        cookies.iter_mut().for_each(|cookie| cookie.domain.make_ascii_lowercase());
        let host = own_host(&origins, &cookies, recorded_host).map_err(|hosts| {
            refuse(&format!("holds several sites: {}", hosts.join(", ")))
                .with_help("the page runs on localhost, so keep only its own site in the file")
        })?;
        cookies.retain(|cookie| cookie.is_sent_to(&host));
        origins.retain(|origin| origin.host().as_ref() == Some(&host));
        if origins.iter().any(|origin| !origin.databases.is_empty()) {
            return Err(refuse("holds IndexedDB databases, which tickscope doesn't restore")
                .with_help("save it without `indexedDB: true`, and fill the databases in an `init` script"));
        }
        let items = origins.into_iter().flat_map(|origin| origin.local_storage);
        Ok(StorageState { cookies, local_storage: items.map(|item| (item.name, item.value)).collect() })
    }
}

/// A login leaves state on other sites too. Fails with the hosts if it can't tell which is the page's.
fn own_host(
    origins: &[SavedOrigin],
    cookies: &[Cookie],
    recorded: Option<&str>,
) -> Result<String, Vec<String>> {
    let with_storage: Vec<_> = origins.iter().filter_map(SavedOrigin::host).collect();
    let with_cookies: Vec<_> =
        cookies.iter().map(|it| it.domain.trim_start_matches('.').to_owned()).collect();
    let is_saved = |host: &&str| with_storage.iter().chain(&with_cookies).any(|saved| saved == host);
    if let Some(host) = LOOPBACK.into_iter().find(is_saved).or(recorded) {
        return Ok(host.to_owned());
    }
    let mut hosts = if with_storage.is_empty() { with_cookies } else { with_storage };
    hosts.sort();
    hosts.dedup();
    // `example.com` and `app.example.com` are one site.
    let innermost = hosts
        .iter()
        .find(|host| hosts.iter().all(|other| format!(".{host}").ends_with(&format!(".{other}"))));
    match innermost {
        Some(host) => Ok(host.clone()),
        None if hosts.is_empty() => Ok(String::new()),
        None => Err(hosts),
    }
}
