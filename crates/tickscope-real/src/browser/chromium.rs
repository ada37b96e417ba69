//! Chromium and Chrome: <https://chromedevtools.github.io/devtools-protocol/>

use std::net::SocketAddr;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};

use super::connection::Connection;
use super::process::Process;
use super::{Browser, Key, Mouse, Tab, TabSetup, text_of};
use crate::site::SECURE_PREFIX;

const FLAGS: &[&str] = &[
    "--headless",
    "--remote-debugging-port=0",
    // Loopback too goes to the proxy, and nothing goes round it.
    "--proxy-bypass-list=<-loopback>",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-component-extensions-with-background-pages",
    "--disable-default-apps",
    "--disable-extensions",
    "--disable-sync",
    "--disable-breakpad",
    "--disable-dev-shm-usage",
    "--disable-gpu",
    "--disable-features=Translate,MediaRouter,OptimizationHints,HttpsUpgrades",
    "--disable-ipc-flooding-protection",
    "--disable-renderer-backgrounding",
    // Headless, it would say that there is no mouse to hover with.
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
    "--no-first-run",
    "--no-startup-window",
    "--password-store=basic",
    "--use-mock-keychain",
    "--hide-scrollbars",
    "--mute-audio",
    "--lang=en-US",
];

pub(super) struct Chromium {
    connection: Arc<Connection>,
    process: Process,
    version: String,
}

pub(super) fn launch(program: &Path, proxy: SocketAddr) -> Result<Chromium> {
    let profile = tempfile::tempdir()?;
    let mut command = Command::new(program);
    command.args(FLAGS).arg(format!("--proxy-server={proxy}"));
    command.arg(format!("--user-data-dir={}", profile.path().display()));
    // SAFETY: `geteuid` takes nothing and cannot fail.
    #[cfg(unix)]
    if unsafe { libc::geteuid() } == 0 {
        // Chromium won't start its sandbox as root.
        command.arg("--no-sandbox");
    }
    let (process, address) = Process::start(&mut command, profile)?;
    let connection = Connection::open(&address, on_event)?;
    let version = text_of(&connection.call(None, "Browser.getVersion", json!({}))?["product"]);
    Ok(Chromium { connection, process, version })
}

fn on_event(connection: &Connection, event: &Value) {
    let (session, params) = (event["sessionId"].as_str(), &event["params"]);
    let (method, params) = match event["method"].as_str() {
        Some("Page.loadEventFired") => return connection.note_loaded(text_of(&event["sessionId"])),
        Some("Page.javascriptDialogOpening") => {
            ("Page.handleJavaScriptDialog", json!({ "accept": true, "promptText": params["defaultPrompt"] }))
        }
        // The proxy has no certificates. The page can't tell that the request went elsewhere.
        Some("Fetch.requestPaused") => {
            let url = text_of(&params["request"]["url"]).replacen("https://", SECURE_PREFIX, 1);
            ("Fetch.continueRequest", json!({ "requestId": params["requestId"], "url": url }))
        }
        _ => return,
    };
    let _the_next_call_finds_it_closed = connection.send(session, method, params);
}

impl Browser for Chromium {
    fn version(&self) -> &str {
        &self.version
    }

    fn open(&self, setup: &TabSetup<'_>) -> Result<Box<dyn Tab + '_>> {
        let call = |method, params, wanted| {
            anyhow::Ok(text_of(&self.connection.call(None, method, params)?[wanted]))
        };
        let context = call("Target.createBrowserContext", json!({}), "browserContextId")?;
        let blank = json!({ "url": "about:blank", "browserContextId": context });
        let target = call("Target.createTarget", blank, "targetId")?;
        let session =
            call("Target.attachToTarget", json!({ "targetId": target, "flatten": true }), "sessionId")?;
        let tab = ChromiumTab { connection: &self.connection, context, session };
        tab.call("Page.enable", json!({}))?;
        tab.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": setup.preload }))?;
        tab.call("Fetch.enable", json!({ "patterns": [{ "urlPattern": "https://*" }] }))?;
        if !setup.has_cache {
            tab.call("Network.enable", json!({}))?;
            tab.call("Network.setCacheDisabled", json!({ "cacheDisabled": true }))?;
        }
        Ok(Box::new(tab))
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        if self.connection.send(None, "Browser.close", json!({})).is_ok() {
            self.process.await_end();
        }
    }
}

struct ChromiumTab<'a> {
    connection: &'a Connection,
    context: String,
    session: String,
}

impl ChromiumTab<'_> {
    fn call(&self, method: &str, params: Value) -> Result<Value> {
        self.connection.call(Some(&self.session), method, params)
    }
}

impl Tab for ChromiumTab<'_> {
    fn navigate(&self, url: &str) -> Result<()> {
        self.call("Page.navigate", json!({ "url": url })).map(drop)
    }

    fn loads_within(&self, time: Duration) -> bool {
        self.connection.loads_within(&self.session, time)
    }

    fn evaluate(&self, script: &str) -> Result<Result<String, String>> {
        let answer = self.call("Runtime.evaluate", json!({ "expression": script }))?;
        Ok(match answer.get("exceptionDetails") {
            Some(thrown) => Err(text_of(&thrown["exception"]["description"])),
            None => Ok(text_of(&answer["result"]["value"])),
        })
    }

    fn mouse(&self, action: Mouse, [x, y]: [f64; 2]) -> Result<()> {
        let (kind, button, buttons, count) = match action {
            Mouse::Move => ("mouseMoved", "none", 0, 0),
            Mouse::Down(count) => ("mousePressed", "left", 1, count),
            Mouse::Up(count) => ("mouseReleased", "left", 0, count),
        };
        let event = json!({ "type": kind, "x": x, "y": y, "button": button, "buttons": buttons, "clickCount": count });
        self.call("Input.dispatchMouseEvent", event).map(drop)
    }

    fn key(&self, Key { key, code, key_code }: &Key, is_down: bool, held: &[Key]) -> Result<()> {
        let bit = |key: &Key| ["Alt", "Control", "Meta", "Shift"].iter().position(|name| *name == key.key);
        let modifiers: u8 = held.iter().filter_map(bit).map(|bit| 1 << bit).sum();
        let is_shortcut = modifiers & 0b111 != 0;
        let text = match key.as_str() {
            _ if is_shortcut || !is_down => "",
            "Enter" => "\r",
            character if character.len() == 1 => character,
            _ => "",
        };
        let kind = if is_down { "keyDown" } else { "keyUp" };
        let event = json!({
            "type": kind, "key": key, "code": code, "windowsVirtualKeyCode": key_code, "text": text, "modifiers": modifiers
        });
        self.call("Input.dispatchKeyEvent", event).map(drop)
    }

    fn insert_text(&self, text: &str) -> Result<()> {
        self.call("Input.insertText", json!({ "text": text })).map(drop)
    }

    fn resize(&self, [width, height]: [u32; 2]) -> Result<()> {
        let screen = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", screen).map(drop)
    }

    fn set_hidden(&self, hidden: bool) -> Result<()> {
        let window = self.call("Browser.getWindowForTarget", json!({}))?;
        let bounds = json!({ "windowState": if hidden { "minimized" } else { "normal" } });
        self.call("Browser.setWindowBounds", json!({ "windowId": window["windowId"], "bounds": bounds }))
            .map(drop)
    }
}

impl Drop for ChromiumTab<'_> {
    fn drop(&mut self) {
        let context = json!({ "browserContextId": self.context });
        let _already_gone = self.connection.call(None, "Target.disposeBrowserContext", context);
    }
}
