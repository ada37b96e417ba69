//! What a worker is asked and what it answers.
//!
//! A message travels as a tag, a length, and the bytes. Trace events are many, so they aren't JSON.

use std::io::{self, Read};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tickscope::explore::Observation;
use tickscope::{Error, Event, Stop};

use super::trials::Attempt;

const JSON: u8 = b'J';
const TRACE: u8 = b'T';
const HEADER: usize = 9;

#[derive(Serialize, Deserialize)]
pub(crate) enum Request {
    Run {
        traced: bool,
    },
    /// A traced run, and then a script that gives a string.
    Ask {
        script: String,
    },
    Try(Attempt),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Message {
    Event(Event),
    Stopped(Stop),
    /// Comes before `Stopped`, unless the script threw.
    Answered(String),
    /// The processor time that a trial had used at each decision, and in all. Comes before `Observed`.
    Timed {
        decisions: Vec<Duration>,
        whole: Duration,
    },
    Observed(Box<Observation>),
    /// The worker is gone.
    Killed(Error),
}

pub(super) fn append(message: &Message, bytes: &mut Vec<u8>) -> io::Result<()> {
    let start = bytes.len();
    bytes.extend([0; HEADER]);
    bytes[start] = match message {
        Message::Event(Event::Trace(event)) => {
            postcard::to_io(event, &mut *bytes).map(|_| TRACE).map_err(io::Error::other)?
        }
        _ => serde_json::to_writer(&mut *bytes, message).map(|()| JSON)?,
    };
    let length = (bytes.len() - start - HEADER) as u64;
    bytes[start + 1..start + HEADER].copy_from_slice(&length.to_le_bytes());
    Ok(())
}

/// Leaves the message's bytes in `buffer`.
pub(crate) fn read(input: &mut impl Read, buffer: &mut Vec<u8>) -> io::Result<Message> {
    let mut header = [0; HEADER];
    input.read_exact(&mut header)?;
    let [tag, length @ ..] = header;
    buffer.clear();
    input.take(u64::from_le_bytes(length)).read_to_end(buffer)?;
    match tag {
        TRACE => Ok(Message::Event(Event::Trace(postcard::from_bytes(buffer).map_err(io::Error::other)?))),
        _ => Ok(serde_json::from_slice(buffer)?),
    }
}
