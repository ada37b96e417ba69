//! Who may ask. Any page in the user's browser can reach loopback, and this server runs programs.

use anyhow::{Result, anyhow};
use tiny_http::Request;

pub(super) struct Gate {
    port: u16,
    secret: String,
}

impl Gate {
    pub(super) fn new(port: u16) -> Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes)
            .map_err(|error| anyhow!("cannot make a secret for the address: {error}"))?;
        Ok(Self { port, secret: format!("{:032x}", u128::from_ne_bytes(bytes)) })
    }

    pub(super) fn url(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.secret)
    }

    /// The path after the secret, for a request of the playground's own page.
    pub(super) fn admit(&self, request: &Request) -> Option<String> {
        let header =
            |name| request.headers().iter().find(|it| it.field.equiv(name)).map(|it| it.value.as_str());
        // A name that someone else controls may be made to lead here.
        let host = header("Host").filter(|host| {
            ["127.0.0.1", "localhost"].iter().any(|name| *host == format!("{name}:{}", self.port))
        })?;
        let is_own = header("Origin").is_none_or(|origin| origin == format!("http://{host}"));
        let path = request.url().split('?').next()?.strip_prefix(&format!("/{}/", self.secret));
        path.filter(|_| is_own).map(str::to_owned)
    }
}
