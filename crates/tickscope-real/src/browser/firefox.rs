//! Firefox: <https://w3c.github.io/webdriver-bidi/>
//!
//! UNSUPPORTED: `https:` requests, which fail, and double clicks.

use std::fs;
use std::net::SocketAddr;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::connection::Connection;
use super::process::Process;
use super::{Browser, Key, Mouse, Tab, TabSetup, text_of};

struct Firefox {
    connection: Arc<Connection>,
    _process: Process,
    version: String,
}

fn preferences(proxy: SocketAddr) -> String {
    let (host, port) = (proxy.ip().to_string(), proxy.port());
    let values = json!({
        "network.proxy.type": 1,
        "network.proxy.http": host,
        "network.proxy.http_port": port,
        "network.proxy.ssl": host,
        "network.proxy.ssl_port": port,
        "network.proxy.allow_hijacking_localhost": true,
        "network.proxy.failover_direct": false,
        "network.proxy.allow_bypass": false,
        "network.proxy.testing_localhost_is_secure_when_hijacked": true,
        "network.captive-portal-service.enabled": false,
        "network.connectivity-service.enabled": false,
        "network.trr.mode": 5,
        "dom.security.https_first": false,
        "fission.webContentIsolationStrategy": 0,
        "browser.chrome.site_icons": false,
    });
    values
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, value)| format!("user_pref({name:?}, {value});\n"))
        .collect()
}

pub(super) fn launch(program: &Path, proxy: SocketAddr) -> Result<Box<dyn Browser>> {
    let profile = tempfile::tempdir()?;
    fs::write(profile.path().join("user.js"), preferences(proxy))?;
    let mut command = Command::new(program);
    command.args(["--headless", "--no-remote", "--remote-debugging-port=0", "--profile"]).arg(profile.path());
    command.arg("about:blank");
    let (process, address) = Process::start(command, profile)?;
    let connection = Connection::open(&format!("{address}/session"), "/params/context")?;
    let wishes =
        json!({ "capabilities": { "alwaysMatch": { "unhandledPromptBehavior": { "default": "accept" } } } });
    let session = connection.call(None, "session.new", wishes)?;
    connection.call(None, "session.subscribe", json!({ "events": ["browsingContext.load"] }))?;
    let version = format!("firefox/{}", text_of(&session["capabilities"]["browserVersion"]));
    Ok(Box::new(Firefox { connection, _process: process, version }))
}

impl Browser for Firefox {
    fn version(&self) -> &str {
        &self.version
    }

    fn open(&self, setup: &TabSetup) -> Result<Box<dyn Tab + '_>> {
        let call = |method, params| self.connection.call(None, method, params);
        let user = text_of(&call("browser.createUserContext", json!({}))?["userContext"]);
        let created = call("browsingContext.create", json!({ "type": "tab", "userContext": user }))?;
        let tab = FirefoxTab { connection: &self.connection, user, context: text_of(&created["context"]) };
        let activity = setup.activity.clone();
        self.connection.listen(&tab.context, move |_, event| {
            if event["method"] == "browsingContext.load" && event["params"]["url"] != "about:blank" {
                activity.update(|activity| activity.loads += 1);
            }
        });
        Ok(Box::new(tab))
    }
}

struct FirefoxTab<'a> {
    connection: &'a Connection,
    user: String,
    context: String,
}

impl FirefoxTab<'_> {
    fn call(&self, method: &str, mut params: Value) -> Result<Value> {
        params["context"] = self.context.as_str().into();
        self.connection.call(None, method, params)
    }

    fn perform(&self, device: &str, actions: Value) -> Result<()> {
        let source = json!({ "type": device, "id": device, "actions": actions });
        self.call("input.performActions", json!({ "actions": [source] })).map(drop)
    }
}

impl Tab for FirefoxTab<'_> {
    fn preload(&self, script: &str) -> Result<()> {
        let params =
            json!({ "functionDeclaration": format!("() => {{ {script} }}"), "contexts": [self.context] });
        self.connection.call(None, "script.addPreloadScript", params).map(drop)
    }

    fn navigate(&self, url: &str) -> Result<()> {
        self.call("browsingContext.navigate", json!({ "url": url, "wait": "none" })).map(drop)
    }

    fn evaluate(&self, script: &str) -> Result<Result<String, String>> {
        let params =
            json!({ "expression": script, "target": { "context": self.context }, "awaitPromise": false });
        let answer = self.connection.call(None, "script.evaluate", params)?;
        Ok(match answer.get("exceptionDetails") {
            Some(thrown) => Err(text_of(&thrown["text"])),
            None => Ok(text_of(&answer["result"]["value"])),
        })
    }

    fn mouse(&self, action: Mouse, [x, y]: [f64; 2]) -> Result<()> {
        let action = match action {
            Mouse::Move => json!({ "type": "pointerMove", "x": x.round(), "y": y.round() }),
            Mouse::Down(2) => {
                bail!("Firefox counts clicks anew with each command, so it can't be sent a double click")
            }
            Mouse::Down(_) => json!({ "type": "pointerDown", "button": 0 }),
            Mouse::Up(_) => json!({ "type": "pointerUp", "button": 0 }),
        };
        self.perform("pointer", json!([action]))
    }

    fn key(&self, key: &Key, is_down: bool, _: &[Key]) -> Result<()> {
        let kind = if is_down { "keyDown" } else { "keyUp" };
        self.perform("key", json!([{ "type": kind, "value": code_point(key) }]))
    }

    fn insert_text(&self, text: &str) -> Result<()> {
        self.perform("key", json!([{ "type": "keyDown", "value": text }, { "type": "keyUp", "value": text }]))
    }

    fn resize(&self, [width, height]: [u32; 2]) -> Result<()> {
        self.call("browsingContext.setViewport", json!({ "viewport": { "width": width, "height": height } }))
            .map(drop)
    }

    fn set_hidden(&self, hidden: bool) -> Result<()> {
        let in_front = json!({ "type": "tab", "userContext": self.user });
        match hidden {
            true => self.connection.call(None, "browsingContext.create", in_front).map(drop),
            false => self.call("browsingContext.activate", json!({})).map(drop),
        }
    }

    fn devtools(&self, method: &str, _: Value) -> Result<Value> {
        bail!("Firefox has nothing like {method}")
    }
}

impl Drop for FirefoxTab<'_> {
    fn drop(&mut self) {
        self.connection.stop_listening(&self.context);
        let _already_gone =
            self.connection.call(None, "browser.removeUserContext", json!({ "userContext": self.user }));
    }
}

/// WebDriver's private characters, by `keyCode`: <https://w3c.github.io/webdriver/#keyboard-actions>
fn code_point(key: &Key) -> String {
    let offset = match key.key_code {
        _ if key.key.len() == 1 => return key.key.clone(),
        code @ (8 | 9) => code - 5,
        13 => 0x06,
        code @ 16..=18 => code - 8,
        27 => 0x0c,
        code @ 33..=40 => code - 19,
        code @ (45 | 46) => code - 23,
        91 => 0x3d,
        function => function - 63,
    };
    char::from_u32(0xe000 + offset).unwrap_or_default().to_string()
}
