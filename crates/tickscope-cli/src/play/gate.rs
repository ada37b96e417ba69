//! Who may ask. Any page in the user's browser can reach loopback, and this server runs programs.

use anyhow::{Result, anyhow};
use tickscope_real::http::Request;

#[derive(Clone)]
pub(super) struct Gate {
    secret: String,
}

impl Gate {
    pub(super) fn new() -> Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes)
            .map_err(|error| anyhow!("cannot make a secret for the address: {error}"))?;
        Ok(Self { secret: format!("{:032x}", u128::from_ne_bytes(bytes)) })
    }

    pub(super) fn url(&self, port: u16) -> String {
        format!("http://127.0.0.1:{port}/{}/", self.secret)
    }

    /// The path after the secret, for a request of the playground's own page.
    pub(super) fn admit(&self, request: &Request, port: u16) -> Option<String> {
        // A name that someone else controls may be made to lead here.
        let host = request
            .header("Host")
            .filter(|host| ["127.0.0.1", "localhost"].iter().any(|name| *host == format!("{name}:{port}")))?;
        let is_own = request.header("Origin").is_none_or(|origin| origin == format!("http://{host}"));
        let path = request.target.split('?').next()?.strip_prefix(&format!("/{}/", self.secret));
        path.filter(|_| is_own).map(str::to_owned)
    }
}
