//! Commands and events over a WebSocket. The DevTools protocol and WebDriver BiDi frame them alike.

use std::collections::{HashMap, HashSet};
use std::net::TcpStream;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use serde_json::{Value, json};
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};
use url::Url;

const TIME_TO_ANSWER: Duration = Duration::from_secs(60);

pub(super) struct Connection {
    writer: Mutex<WebSocket<TcpStream>>,
    inbox: Mutex<Inbox>,
    arrived: Condvar,
}

#[derive(Default)]
struct Inbox {
    last_id: u64,
    answers: HashMap<u64, Value>,
    /// The tabs whose page has loaded.
    loaded: HashSet<String>,
    is_closed: bool,
}

impl Connection {
    /// `on_event` runs on the thread that reads, so it must not wait for an answer.
    pub(super) fn open(address: &str, on_event: fn(&Self, &Value)) -> Result<Arc<Self>> {
        let stream = TcpStream::connect(&*Url::parse(address)?.socket_addrs(|| None)?)?;
        stream.set_nodelay(true)?;
        let writer = WebSocket::from_raw_socket(stream.try_clone()?, Role::Client, None);
        let unlimited = WebSocketConfig::default().max_frame_size(None).max_message_size(None);
        let (mut reader, _) = tungstenite::client::client_with_config(address, stream, Some(unlimited))
            .map_err(|error| anyhow!("cannot connect to the browser: {error}"))?;
        let connection =
            Arc::new(Self { writer: writer.into(), inbox: Mutex::default(), arrived: Condvar::new() });
        let shared = connection.clone();
        thread::spawn(move || {
            while let Ok(message) = reader.read() {
                let message: Value = serde_json::from_slice(&message.into_data()).unwrap_or_default();
                match message["id"].as_u64() {
                    Some(id) => shared.update(|inbox| _ = inbox.answers.insert(id, message)),
                    None => on_event(&shared, &message),
                }
            }
            shared.update(|inbox| inbox.is_closed = true);
        });
        Ok(connection)
    }

    /// Sends a command, and doesn't wait.
    pub(super) fn send(&self, session: Option<&str>, method: &str, params: Value) -> Result<u64> {
        let id = self.update(|inbox| {
            inbox.last_id += 1;
            inbox.last_id
        });
        let mut command = json!({ "id": id, "method": method, "params": params });
        if let Some(session) = session {
            command["sessionId"] = session.into();
        }
        let mut writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        writer.send(Message::text(command.to_string())).map_err(|_| anyhow!("the browser has closed"))?;
        Ok(id)
    }

    pub(super) fn call(&self, session: Option<&str>, method: &str, params: Value) -> Result<Value> {
        let id = self.send(session, method, params)?;
        let mut answer =
            (self.wait(TIME_TO_ANSWER, |inbox| inbox.answers.contains_key(&id)).answers.remove(&id))
                .with_context(|| {
                    format!("the browser did not answer {method}: it has closed, or the page is stuck")
                })?;
        if let Some(error) = answer.get("error") {
            let why = error.get("message").or(answer.get("message")).unwrap_or(error);
            bail!("the browser refused {method}: {why}");
        }
        Ok(answer["result"].take())
    }

    pub(super) fn note_loaded(&self, tab: String) {
        self.update(|inbox| inbox.loaded.insert(tab));
    }

    pub(super) fn loads_within(&self, tab: &str, time: Duration) -> bool {
        self.wait(time, |inbox| inbox.loaded.contains(tab)).loaded.contains(tab)
    }

    fn update<T>(&self, change: impl FnOnce(&mut Inbox) -> T) -> T {
        let result = change(&mut self.inbox.lock().unwrap_or_else(PoisonError::into_inner));
        self.arrived.notify_all();
        result
    }

    fn wait(&self, time: Duration, is_there: impl Fn(&Inbox) -> bool) -> MutexGuard<'_, Inbox> {
        let inbox = self.inbox.lock().unwrap_or_else(PoisonError::into_inner);
        let waited =
            self.arrived.wait_timeout_while(inbox, time, |inbox| !inbox.is_closed && !is_there(inbox));
        waited.unwrap_or_else(PoisonError::into_inner).0
    }
}
