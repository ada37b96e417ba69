//! What the scenario's server answers.

use std::sync::Arc;
use std::time::Duration;

use tickscope_core::DelayRange;

/// Even a local server's answer comes after a 0 ms timer and a message.
const LEAST_LATENCY: Duration = Duration::from_millis(5);
/// A recorded answer might have taken this long.
const SLOW_LATENCY: Duration = Duration::from_millis(400);

/// The answer to one request.
#[derive(Clone, Debug)]
pub struct Reply {
    pub status: u16,
    /// Names are in lower case.
    pub headers: Vec<(String, String)>,
    pub body: Body,
    pub latency: Latency,
    /// From the headers to the body.
    pub body_latency: Option<DelayRange>,
}

#[derive(Clone, Debug)]
pub enum Body {
    Whole(Arc<[u8]>),
    Chunks {
        chunks: Arc<[String]>,
        every: DelayRange,
    },
    /// The HAR file left it out.
    Unrecorded,
    /// A network error, in place of any response.
    Failure,
}

/// The time from a request to its answer's headers.
#[derive(Clone, Copy, Debug)]
pub enum Latency {
    Unstated,
    Stated(DelayRange),
    Recorded(Duration),
}

impl Body {
    /// None for a network error.
    pub fn whole(&self) -> Option<Vec<u8>> {
        match self {
            Self::Whole(bytes) => Some(bytes.to_vec()),
            Self::Chunks { chunks, .. } => Some(chunks.concat().into_bytes()),
            Self::Unrecorded => Some(Vec::new()),
            Self::Failure => None,
        }
    }
}

impl Reply {
    /// For a request that nothing answers.
    pub fn failure() -> Self {
        Self {
            status: 0,
            headers: Vec::new(),
            body: Body::Failure,
            latency: Latency::Unstated,
            body_latency: None,
        }
    }

    /// For a request that a file of the program answers.
    pub fn file(media_type: String, bytes: Vec<u8>) -> Self {
        let headers = vec![("content-type".to_owned(), media_type)];
        Self { status: 200, headers, body: Body::Whole(bytes.into()), ..Self::failure() }
    }
}

impl Latency {
    /// How long it may be, and how long it is in a plain run. `setting` is `--latency`.
    pub fn range_and_usual(self, setting: Option<DelayRange>) -> (DelayRange, Duration) {
        let at_least = |low: Duration, high| DelayRange::new(low.max(LEAST_LATENCY), high);
        let stated = match (self, setting) {
            (Self::Recorded(time), None) => {
                let usual = at_least(time, time).low();
                return (at_least(LEAST_LATENCY, usual.max(SLOW_LATENCY)), usual);
            }
            (Self::Stated(range), _) => range,
            (_, setting) => setting.unwrap_or_default(),
        };
        let range = at_least(stated.low(), stated.high());
        (range, range.middle())
    }
}
