//! What a worker is asked and what it answers.
//!
//! A worker reads its job and then requests from stdin, one JSON value a line. The supervisor sends nothing until it
//! has had its answer, so no fork buffers a request that is meant for another.
//!
//! A message travels on stdout, as a tag, a length, and the bytes. Trace events are many, so they aren't JSON.

use std::io::{self, Read};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tickscope::explore::{Observation, Trial};
use tickscope::testing::{Pause, Step};
use tickscope::{Error, Event, Stop};

const JSON: u8 = b'J';
const TRACE: u8 = b'T';
const HEADER: usize = 9;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Request {
    Run {
        traced: bool,
    },
    /// A traced run, and then a script that gives a string.
    Ask {
        script: String,
    },
    Try(Attempt),
    /// Goes on with the process's one session of the test runner.
    Test(TestWork),
    /// A fork of the process takes the requests from now on.
    Fork,
    /// That fork ends.
    Leave,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum TestWork {
    Step(Step),
    Try(Trial),
}

/// A trial, and how to run it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Attempt {
    pub(crate) trial: Trial,
    pub(crate) limit: TimeLimit,
    pub(crate) manner: Manner,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum TimeLimit {
    Real(Duration),
    /// A busy machine doesn't use it up.
    Processor(Duration),
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Manner {
    FromTheStart,
    /// From the start, and it reports the processor time at each decision.
    Timed,
    /// The worker stays before the decision with this number, and each later trial is a fork from there.
    PausingAt(usize),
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
    Paused(Pause),
    /// The answer to `Fork` and `Leave`.
    Done,
    /// A run is under way. A worker that can't send this has lost its supervisor.
    Heartbeat,
    /// The innermost fork is gone, or else the worker.
    Killed(Error),
}

pub(crate) fn append(message: &Message, bytes: &mut Vec<u8>) -> io::Result<()> {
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
