//! Chromium and Chrome: <https://chromedevtools.github.io/devtools-protocol/>

mod events;

use std::net::SocketAddr;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};

use super::connection::Connection;
use super::process::Process;
use super::{Browser, HeldResponse, Key, Mouse, Tab, TabSetup, text_of};
use crate::monitor::Monitor;
use events::{BINDING, Events, attach_to_workers};

/// Loopback too goes to the proxy.
const NO_BYPASS: &str = "<-loopback>";
const FLAGS: &[&str] = &[
    "--headless",
    "--remote-debugging-port=0",
    // Nothing goes round the proxy.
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
    // A page's frames share its process, and so its session.
    "--disable-site-isolation-trials",
    "--disable-back-forward-cache",
    "--disable-ipc-flooding-protection",
    "--disable-renderer-backgrounding",
    "--disable-popup-blocking",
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

struct Chromium {
    connection: Arc<Connection>,
    _process: Process,
    version: String,
}

pub(super) fn launch(program: &Path, proxy: SocketAddr) -> Result<Box<dyn Browser>> {
    let profile = tempfile::tempdir()?;
    let mut command = Command::new(program);
    command.args(FLAGS).arg(format!("--proxy-server={proxy}"));
    command.arg(format!("--proxy-bypass-list={NO_BYPASS}"));
    command.arg(format!("--user-data-dir={}", profile.path().display()));
    // SAFETY: `geteuid` takes nothing and cannot fail.
    #[cfg(unix)]
    if unsafe { libc::geteuid() } == 0 {
        // Chromium won't start its sandbox as root.
        command.arg("--no-sandbox");
    }
    let (process, address) = Process::start(command, profile)?;
    let connection = Connection::open(&address, "/sessionId")?;
    let version = text_of(&connection.call(None, "Browser.getVersion", json!({}))?["product"]);
    Ok(Box::new(Chromium { connection, _process: process, version }))
}

impl Browser for Chromium {
    fn version(&self) -> &str {
        &self.version
    }

    fn open(&self, setup: &TabSetup) -> Result<Box<dyn Tab + '_>> {
        let call = |method, params, wanted| {
            anyhow::Ok(text_of(&self.connection.call(None, method, params)?[wanted]))
        };
        let network = json!({ "proxyServer": setup.proxy, "proxyBypassList": NO_BYPASS });
        let context = call("Target.createBrowserContext", network, "browserContextId")?;
        let no_downloads = json!({ "behavior": "deny", "browserContextId": context });
        self.connection.call(None, "Browser.setDownloadBehavior", no_downloads)?;
        let blank = json!({ "url": "about:blank", "browserContextId": context });
        let frame = call("Target.createTarget", blank, "targetId")?;
        let session =
            call("Target.attachToTarget", json!({ "targetId": frame, "flatten": true }), "sessionId")?;
        let events = Arc::new(Events {
            session,
            frame,
            activity: setup.activity.clone(),
            holds_requests: setup.holds_requests,
            tunnelled: setup.tunnelled.clone(),
            preloads: Monitor::default(),
            workers: Monitor::default(),
        });
        let listener = events.clone();
        self.connection.listen(&events.session, move |connection, event| listener.handle(connection, event));
        let tab = ChromiumTab { connection: &self.connection, context, events, timeout: setup.timeout };
        tab.configure(setup)?;
        Ok(Box::new(tab))
    }
}

struct ChromiumTab<'a> {
    connection: &'a Connection,
    context: String,
    events: Arc<Events>,
    timeout: Duration,
}

impl ChromiumTab<'_> {
    fn call(&self, method: &str, params: Value) -> Result<Value> {
        self.connection.call_within(self.timeout, Some(&self.events.session), method, params)
    }

    fn configure(&self, setup: &TabSetup) -> Result<()> {
        let session = Some(self.events.session.as_str());
        let send = |method, params| self.connection.send(session, method, params);
        let mut patterns = vec![json!({ "urlPattern": "https://*" })];
        if setup.holds_responses {
            patterns.extend(
                ["XHR", "Fetch"].map(|kind| json!({ "resourceType": kind, "requestStage": "Response" })),
            );
        }
        if setup.holds_requests {
            patterns.extend(["XHR", "Fetch"].map(|kind| json!({ "resourceType": kind })));
        }
        send("Fetch.enable", json!({ "patterns": patterns }));
        if !setup.is_passive {
            send("Network.enable", json!({}));
            // With a cache, a browser holds a request back until an earlier one for the same URL is answered.
            send("Network.setCacheDisabled", json!({ "cacheDisabled": true }));
            send("Runtime.enable", json!({}));
            send("Runtime.addBinding", json!({ "name": BINDING }));
            send("Target.setAutoAttach", attach_to_workers());
        }
        if setup.has_async_stacks {
            send("Runtime.setAsyncCallStackDepth", json!({ "maxDepth": 16 }));
        }
        self.connection.call(session, "Page.enable", json!({})).map(drop)
    }
}

impl Tab for ChromiumTab<'_> {
    fn preload(&self, script: &str) -> Result<()> {
        self.events.preloads.lock().push(script.to_owned());
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": script })).map(drop)
    }

    fn navigate(&self, url: &str) -> Result<()> {
        self.call("Page.navigate", json!({ "url": url })).map(drop)
    }

    fn evaluate(&self, script: &str) -> Result<Result<String, String>> {
        let answer = self.call("Runtime.evaluate", json!({ "expression": script, "awaitPromise": true }))?;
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

    fn devtools(&self, method: &str, params: Value) -> Result<Value> {
        self.call(method, params)
    }

    fn release(&self, response: &HeldResponse) {
        self.events.release(self.connection, response);
    }
}

impl Drop for ChromiumTab<'_> {
    fn drop(&mut self) {
        let context = json!({ "browserContextId": self.context });
        self.connection.send(None, "Target.disposeBrowserContext", context);
        for session in self.events.workers.lock().iter().chain([&self.events.session]) {
            self.connection.stop_listening(session);
        }
    }
}
