//! Asks the Node process that runs the project's tools. `tickscope-test` starts and owns that process.
//!
//! Each question has a connection of its own, so any copy of a worker process can ask. Both ways carry one JSON value.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// How many of the last lines of the process's output a message shows.
const LINES_SHOWN: usize = 20;

/// Where to find the process.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tools {
    /// A Unix socket, or a named pipe on Windows.
    pub address: PathBuf,
    /// What the process prints.
    pub log: PathBuf,
    /// Real time for one answer.
    pub timeout: Duration,
}

/// Why a question has no answer.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// A tool threw this, as it would have in the real runner.
    #[error("{0}")]
    Thrown(String),
    /// The process has gone, or hangs.
    #[error("{0}")]
    Lost(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Reply {
    Answer(Value),
    Thrown(String),
}

impl Tools {
    /// Sends `question`, which is JSON on one line, and waits.
    pub fn ask(&self, question: &str) -> Result<Value, Fault> {
        match self.exchange(question) {
            Ok(Reply::Answer(answer)) => Ok(answer),
            Ok(Reply::Thrown(message)) => Err(Fault::Thrown(message)),
            Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut) => {
                Err(self.lost(&format!(
                    "gave no answer in {:?}; if it is only slow, raise --timeout",
                    self.timeout
                )))
            }
            Err(_) => Err(self.lost("has ended")),
        }
    }

    /// Says `what` became of the process, with its last output.
    pub fn lost(&self, what: &str) -> Fault {
        let log = std::fs::read(&self.log).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        let lines = Vec::from_iter(log.trim().lines());
        let last = lines[lines.len().saturating_sub(LINES_SHOWN)..].join("\n");
        let message = format!("the Node process that runs the project's tools {what}\n\n{last}");
        Fault::Lost(message.trim_end().to_owned())
    }

    /// Whether the process has begun to listen.
    pub fn is_listening(&self) -> bool {
        self.connect().is_ok()
    }

    fn exchange(&self, question: &str) -> io::Result<Reply> {
        let mut stream = self.connect()?;
        stream.write_all(format!("{question}\n").as_bytes())?;
        let mut line = String::new();
        BufReader::new(stream).read_line(&mut line)?;
        Ok(serde_json::from_str(&line)?)
    }

    #[cfg(unix)]
    fn connect(&self) -> io::Result<impl Read + Write> {
        let stream = std::os::unix::net::UnixStream::connect(&self.address)?;
        stream.set_read_timeout(Some(self.timeout))?;
        Ok(stream)
    }

    #[cfg(not(unix))]
    fn connect(&self) -> io::Result<impl Read + Write> {
        std::fs::OpenOptions::new().read(true).write(true).open(&self.address)
    }
}
