//! The TOML that is offered for requests that no route matches.

use std::fmt::Write;

/// A page that polls with a new query each time would otherwise list thousands.
const MOST_ROUTES: usize = 200;
/// SVG is the one format of picture that is text.
const PICTURE: &str = r#"headers = { content-type = "image/svg+xml" }
text = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'"#;

/// The requests of a run that has no scenario, each once.
#[derive(Debug, Default)]
pub(crate) struct Starter {
    requests: Vec<(String, String)>,
}

impl Starter {
    pub(crate) fn add(&mut self, method: &str, url: &str) {
        let request = (method.to_owned(), url.to_owned());
        if self.requests.len() < MOST_ROUTES && !self.requests.contains(&request) {
            self.requests.push(request);
        }
    }

    /// A whole scenario, unless there was no request.
    pub(crate) fn into_toml(self) -> Option<String> {
        let mut toml = String::new();
        for (method, url) in &self.requests {
            let is_shared = self.requests.iter().any(|other| other.1 == *url && other.0 != *method);
            let method = Some(method.as_str()).filter(|method| is_shared || *method != "GET");
            _ = write!(toml, "\n{}\n", route_for(method, url, "20ms..400ms"));
        }
        (!toml.is_empty()).then(|| format!("{toml}\n# [[step]]\n# click = \"text=Save\""))
    }
}

pub(crate) fn route_for(method: Option<&str>, url: &str, latency: &str) -> String {
    // A JSON string is a TOML string.
    let quote = |text: &str| serde_json::Value::from(text).to_string();
    let method = method.map(|method| format!("method = {}\n", quote(method))).unwrap_or_default();
    format!("[[route]]\nurl = {}\n{method}latency = \"{latency}\"\n{}", quote(url), body_for(url))
}

/// The least body that the page can use, by the URL's extension.
fn body_for(url: &str) -> String {
    let path = url.split(['?', '#']).next().unwrap_or_default();
    let path = path.split_once("://").map_or(path, |(_, rest)| rest.split_once('/').unwrap_or_default().1);
    match mime_guess::from_path(path).first_raw() {
        Some(kind) if kind.starts_with("image/") => PICTURE.to_owned(),
        Some(kind) if ["text/", "font/", "audio/", "video/"].iter().any(|start| kind.starts_with(start)) => {
            format!("headers = {{ content-type = \"{kind}\" }}\ntext = \"\"")
        }
        _ => "json = {}".to_owned(),
    }
}
