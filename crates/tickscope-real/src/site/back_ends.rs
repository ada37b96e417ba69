//! Passes requests on to the scenario's `[[server]]`s.

use std::io::{self, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use anyhow::Result;
use tickscope::Error;
use tickscope::scenario::{Asked, DelayRange};
use url::{Position, Url};

use super::{Site, replies, upstream};
use crate::http::Request;

/// A server that is silent for this long has read the request, and is waiting for something.
const TIME_TO_HANDLE: Duration = Duration::from_millis(100);

impl Site {
    /// How long one trip to this request's server may take, and usually does.
    pub(crate) fn trip_to_back_end(&self, method: &str, address: &str) -> Option<(DelayRange, Duration)> {
        let url = Url::parse(address).ok()?;
        let is_same_origin = url.origin() == self.app.start.origin();
        let asked = Asked { method, url: &url, written: address, is_same_origin, body: &[] };
        Some(self.trip(self.app.scenario.server_for(asked)?))
    }

    fn trip(&self, index: usize) -> (DelayRange, Duration) {
        self.app.scenario.world().servers[index].latency.range_and_usual(self.app.settings.latency)
    }

    pub(crate) fn back_end_failures(&self) -> Result<Vec<Error>> {
        self.back_ends.iter().filter_map(|back_end| back_end.failure().transpose()).collect()
    }

    pub(super) fn address_at_back_end(&self, index: usize, url: &Url) -> io::Result<Url> {
        let (port, target) = (self.back_ends[index].port, &url[Position::BeforePath..]);
        Url::parse(&format!("http://127.0.0.1:{port}{target}")).map_err(io::Error::other)
    }

    /// As in the simulator, the request is the exchange's first part and the response its second.
    pub(super) fn ask_back_end(
        &self,
        index: usize,
        asked: Asked<'_>,
        mut request: Request,
        mut stream: TcpStream,
    ) -> io::Result<()> {
        let (name_of, more_is_to_come) = (self.begin_exchange(asked), self.sequencer.keep_busy());
        let usual = if self.is_searched { Duration::ZERO } else { self.trip(index).1 };
        let Some(on_its_way) = self.sequencer.turn_of(name_of(0), Instant::now(), usual) else {
            return Ok(());
        };
        let permissions = if asked.is_same_origin { Vec::new() } else { replies::permissions(&request, &[]) };
        request.headers.retain(|(name, _)| name != "accept-encoding");
        let Ok(mut server) = upstream::send(&self.address_at_back_end(index, asked.url)?, request) else {
            return stream.write_all(super::NETWORK_ERROR);
        };
        // The next request must not overtake this one inside the server.
        server.set_read_timeout(Some(TIME_TO_HANDLE))?;
        let _may_time_out = server.peek(&mut [0]);
        drop(on_its_way);
        server.set_read_timeout(None)?;
        let head = upstream::read_head(&mut server, &permissions)?;
        let turn = self.sequencer.turn_of(name_of(1), Instant::now(), usual);
        stream.write_all(&head)?;
        drop((turn, more_is_to_come));
        upstream::copy_response(server, stream, Some(&|bytes| self.mark_private(bytes)))
    }
}
