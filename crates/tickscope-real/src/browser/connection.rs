//! Commands and events over a WebSocket. The DevTools protocol and WebDriver BiDi frame them alike.

use std::collections::{HashMap, HashSet};
use std::net::TcpStream;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, thread};

use anyhow::{Result, anyhow, bail};
use serde_json::{Value, json};
use tickscope::{Error, ErrorKind, Limit};
use tickscope_process::interrupt;
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};
use url::Url;

use crate::monitor::{self, Monitor};

const TIME_TO_ANSWER: Duration = Duration::from_secs(60);

/// It runs on the thread that reads, so it must not wait for an answer.
type Listener = Arc<dyn Fn(&Connection, &Value) + Send + Sync>;

pub(super) struct Connection {
    writer: Monitor<WebSocket<TcpStream>>,
    inbox: Monitor<Inbox>,
}

#[derive(Default)]
struct Inbox {
    last_id: u64,
    /// The commands whose answers somebody waits for.
    awaited: HashSet<u64>,
    answers: HashMap<u64, Value>,
    /// By tab.
    listeners: HashMap<String, Listener>,
    is_closed: bool,
}

/// The browser answered a command with an error, as it does when the page has just navigated.
#[derive(Debug)]
pub(crate) struct Refusal(String);

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}

impl Connection {
    /// `tab_of` is a JSON pointer to the part of an event that names its tab.
    pub(super) fn open(address: &str, tab_of: &'static str) -> Result<Arc<Self>> {
        let stream = TcpStream::connect(&*Url::parse(address)?.socket_addrs(|| None)?)?;
        stream.set_nodelay(true)?;
        let writer = WebSocket::from_raw_socket(stream.try_clone()?, Role::Client, None);
        let unlimited = WebSocketConfig::default().max_frame_size(None).max_message_size(None);
        let (mut reader, _) = tungstenite::client::client_with_config(address, stream, Some(unlimited))
            .map_err(|error| anyhow!("cannot connect to the browser: {error}"))?;
        let connection = Arc::new(Self { writer: Monitor::new(writer), inbox: Monitor::default() });
        let shared = connection.clone();
        thread::spawn(move || {
            while let Ok(message) = reader.read() {
                shared.receive(serde_json::from_slice(&message.into_data()).unwrap_or_default(), tab_of);
            }
            shared.inbox.update(|inbox| inbox.is_closed = true);
        });
        Ok(connection)
    }

    fn receive(&self, message: Value, tab_of: &str) {
        if let Some(id) = message["id"].as_u64() {
            return self.inbox.update(|inbox| {
                if inbox.awaited.remove(&id) {
                    inbox.answers.insert(id, message);
                }
            });
        }
        let tab = message.pointer(tab_of).and_then(Value::as_str).unwrap_or_default();
        let listener = self.inbox.lock().listeners.get(tab).cloned();
        if let Some(listener) = listener {
            listener(self, &message);
        }
    }

    pub(super) fn listen(&self, tab: &str, listener: impl Fn(&Self, &Value) + Send + Sync + 'static) {
        self.inbox.lock().listeners.insert(tab.to_owned(), Arc::new(listener));
    }

    pub(super) fn stop_listening(&self, tab: &str) {
        self.inbox.lock().listeners.remove(tab);
    }

    /// Sends a command, and doesn't wait. If the browser has closed, the next [`call`](Self::call) says so.
    pub(super) fn send(&self, session: Option<&str>, method: &str, params: Value) {
        self.write(session, method, params, false);
    }

    pub(super) fn call(&self, session: Option<&str>, method: &str, params: Value) -> Result<Value> {
        self.call_within(TIME_TO_ANSWER, session, method, params)
    }

    pub(super) fn call_within(
        &self,
        time: Duration,
        session: Option<&str>,
        method: &str,
        params: Value,
    ) -> Result<Value> {
        let id = self.write(session, method, params, true);
        let mut inbox =
            self.inbox.wait(monitor::after(time), |inbox| inbox.is_closed || inbox.answers.contains_key(&id));
        let Some(mut answer) = inbox.answers.remove(&id) else {
            if inbox.is_closed || interrupt::happened() {
                bail!("the browser has closed");
            }
            let message = format!("the page kept the browser busy for {}", humantime::format_duration(time));
            let error = Error::new(ErrorKind::Limit(Limit::Timeout), message);
            return Err(error.with_help("look for an endless loop, or raise --timeout").into());
        };
        if let Some(error) = answer.get("error") {
            let why = error.get("message").or(answer.get("message")).unwrap_or(error);
            return Err(Refusal(format!("the browser refused {method}: {why}")).into());
        }
        Ok(answer["result"].take())
    }

    fn write(&self, session: Option<&str>, method: &str, params: Value, is_awaited: bool) -> u64 {
        let id = self.inbox.update(|inbox| {
            inbox.last_id += 1;
            if is_awaited {
                inbox.awaited.insert(inbox.last_id);
            }
            inbox.last_id
        });
        let mut command = json!({ "id": id, "method": method, "params": params });
        if let Some(session) = session {
            command["sessionId"] = session.into();
        }
        if self.writer.lock().send(Message::text(command.to_string())).is_err() {
            self.inbox.update(|inbox| inbox.is_closed = true);
        }
        id
    }
}
