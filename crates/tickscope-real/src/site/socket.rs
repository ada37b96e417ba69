//! A scenario's WebSocket server. A browser reaches it through a tunnel, which ends here.

use std::collections::VecDeque;
use std::io::{self, BufReader, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use tickscope::scenario::{Asked, DROPPED, Frame, Latency, Socket};
use tungstenite::handshake::derive_accept_key;
use tungstenite::protocol::frame::Frame as WireFrame;
use tungstenite::protocol::frame::coding::{Data, OpCode};
use tungstenite::protocol::{CloseFrame, Role};
use tungstenite::{Message, WebSocket};
use url::Url;

use super::Site;
use super::upstream;
use crate::http::{self, Request};

/// Stands for the code of a close frame that has none.
const NO_CODE: u16 = 1005;

impl Site {
    pub(super) fn serve_tunnel(&self, mut stream: TcpStream, authority: &str) -> io::Result<()> {
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
        let mut first = [0];
        if stream.peek(&mut first)? == 0 {
            return Ok(());
        }
        // Anything else is TLS, which there is no certificate for.
        let scheme = if first == *b"G" { "http" } else { "https" };
        let origin = Url::parse(&format!("{scheme}://{authority}")).map_err(io::Error::other)?;
        let is_passed_on = self.app.passes_on(&origin);
        if scheme == "https" {
            return if is_passed_on { upstream::tunnel(&origin, &[], stream) } else { Ok(()) };
        }
        let request = Request::read_head(&mut BufReader::new(&stream))?;
        let url = Url::parse(&format!("ws://{authority}{}", request.target)).map_err(io::Error::other)?;
        let is_same_origin = url.authority() == self.app.start.authority();
        let asked =
            Asked { method: "WebSocket", url: &url, written: url.as_str(), is_same_origin, body: &[] };
        let server = self.app.scenario.world().socket_for(asked);
        // A dev server's own socket only tells of edits.
        let is_for_edits =
            request.header("sec-websocket-protocol").is_some_and(|name| name.starts_with("vite-"));
        self.log.lock().findings.has_socket |= (server.is_some() || is_passed_on) && !is_for_edits;
        if let Some(index) = self.app.scenario.server_for(asked) {
            self.log.lock().findings.has_socket = true;
            let head = upstream::head(&request, &request.target);
            return upstream::tunnel(&self.address_at_back_end(index, &url)?, &head, stream);
        }
        if server.is_none() && is_passed_on {
            return upstream::tunnel(&origin, &upstream::head(&request, &request.target), stream);
        }
        let (_, latency) =
            server.map_or(Latency::Unstated, |it| it.latency).range_and_usual(self.app.settings.latency);

        let name_of = self.begin_exchange(asked);
        // Answers and unasked messages mingle, so the parts go as tickscope delivered them, whatever their numbers.
        let mut parts: Vec<_> =
            (0..).map(&name_of).take_while(|part| self.sequencer.delay_of(*part).is_some()).collect();
        parts.sort_by_key(|part| self.sequencer.index_of(*part).unwrap_or(usize::MAX));
        let mut parts = parts.into_iter();
        let mut send = |stream: &mut TcpStream, bytes: &[u8], since| {
            let part = parts.next().unwrap_or_else(|| name_of(usize::MAX));
            let _turn =
                self.sequencer.turn_of(part, since, latency).ok_or(io::ErrorKind::ConnectionAborted)?;
            stream.write_all(bytes)
        };
        let Some(server) = server else {
            return send(&mut stream, &http::head::<&str>(404, &[], Some(0)), Instant::now());
        };
        send(&mut stream, &acceptance(&request), Instant::now())?;

        let opened = Instant::now();
        let mut script: VecDeque<_> =
            server.script.iter().map(|(after, frame)| (opened + *after, frame.clone())).collect();
        let (answers, answered) = mpsc::channel();
        let (incoming, own) = (stream.try_clone()?, server.clone());
        thread::spawn(move || listen(incoming, &own, &answers));
        loop {
            let _more_is_to_come = (!script.is_empty()).then(|| self.sequencer.keep_busy());
            let Some((since, frame)) = next_to_leave(&mut script, &answered) else { break };
            send(&mut stream, &bytes_of(&frame)?, since)?;
            if matches!(frame, Frame::Close { .. }) {
                break;
            }
        }
        stream.shutdown(Shutdown::Write)
    }
}

fn acceptance(request: &Request) -> Vec<u8> {
    let key = derive_accept_key(request.header("sec-websocket-key").unwrap_or_default().as_bytes());
    let protocol = request.header("sec-websocket-protocol").and_then(|offered| offered.split(',').next());
    let protocol = protocol.map(|first| format!("sec-websocket-protocol: {first}\r\n")).unwrap_or_default();
    let status = "HTTP/1.1 101 Switching Protocols\r\nconnection: upgrade\r\nupgrade: websocket";
    format!("{status}\r\nsec-websocket-accept: {key}\r\n{protocol}\r\n").into_bytes()
}

/// Passes on the answer to each of the page's messages, with its time. It returns before it would write.
fn listen(stream: TcpStream, server: &Socket, answers: &Sender<(Instant, Frame)>) {
    let mut socket = WebSocket::from_raw_socket(stream, Role::Server, None);
    while let Ok(message) = socket.read() {
        let answer = match message {
            Message::Close(close) => {
                let (code, reason) =
                    close.map_or((NO_CODE, String::new()), |it| (it.code.into(), it.reason.to_string()));
                Some(Frame::Close { code, reason })
            }
            message => server.reply_to(&String::from_utf8_lossy(&message.into_data())),
        };
        let is_last = matches!(answer, Some(Frame::Close { .. }));
        answer.into_iter().for_each(|frame| _ = answers.send((Instant::now(), frame)));
        if is_last {
            return;
        }
    }
}

/// None once the page has gone.
fn next_to_leave(
    script: &mut VecDeque<(Instant, Frame)>,
    answers: &Receiver<(Instant, Frame)>,
) -> Option<(Instant, Frame)> {
    let wait =
        script.front().map_or(Duration::MAX, |(time, _)| time.saturating_duration_since(Instant::now()));
    if wait.is_zero() {
        return script.pop_front();
    }
    match answers.recv_timeout(wait) {
        Err(RecvTimeoutError::Timeout) => script.pop_front(),
        answer => answer.ok(),
    }
}

fn bytes_of(frame: &Frame) -> io::Result<Vec<u8>> {
    let frame = match frame {
        Frame::Text(text) => WireFrame::message(text.clone(), OpCode::Data(Data::Text), true),
        Frame::Close { code: DROPPED, .. } => return Ok(Vec::new()),
        Frame::Close { code: NO_CODE, .. } => WireFrame::close(None),
        Frame::Close { code, reason } => {
            WireFrame::close(Some(CloseFrame { code: (*code).into(), reason: reason.into() }))
        }
    };
    let mut bytes = Vec::new();
    frame.format(&mut bytes).map_err(io::Error::other)?;
    Ok(bytes)
}
