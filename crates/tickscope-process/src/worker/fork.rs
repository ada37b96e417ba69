//! Forking the worker, so that several runs go on from one state.

use super::watchdog::Watchdog;
use crate::protocol::Message;

pub(crate) const CAN_FORK: bool = cfg!(unix);

#[cfg_attr(not(unix), expect(dead_code))]
pub(super) enum Forked {
    InTheChild,
    /// The child ended well.
    Left,
    /// With the message that tells why, unless the child has sent that itself.
    Died(Option<Message>),
}

/// Returns at once in the child, and in the parent when the child has ended. No run may be under way.
#[cfg(unix)]
pub(super) fn fork_and_wait(watchdog: &Watchdog, max_memory: u64) -> Forked {
    use std::io::{self, Read};
    use std::os::fd::AsRawFd;

    use tickscope::{Error, ErrorKind};

    use crate::death;

    let cannot = |error: io::Error| {
        Forked::Died(Some(Message::Killed(Error::new(
            ErrorKind::Engine,
            format!("cannot fork a worker: {error}"),
        ))))
    };
    let (mut reader, writer) = match io::pipe() {
        Ok(ends) => ends,
        Err(error) => return cannot(error),
    };
    // SAFETY: the other threads only sleep while the watchdog is held, and have no lock that the child could wait for.
    let child = watchdog.hold(|| unsafe { libc::fork() });
    if child < 0 {
        return cannot(io::Error::last_os_error());
    }
    if child == 0 {
        // SAFETY: both descriptors are open.
        unsafe { libc::dup2(writer.as_raw_fd(), libc::STDERR_FILENO) };
        watchdog.spawn_thread();
        return Forked::InTheChild;
    }
    drop(writer);
    let mut stderr = String::new();
    let _only_an_abort_writes_there = reader.read_to_string(&mut stderr);
    let status = match crate::spawn::wait_for(child) {
        Ok(status) => status,
        Err(error) => return cannot(error),
    };
    match status.code() {
        Some(0) => Forked::Left,
        Some(death::EXPLAINED) => Forked::Died(None),
        _ => Forked::Died(Some(Message::Killed(death::cause(Some(status), &stderr, max_memory)))),
    }
}

#[cfg(not(unix))]
pub(super) fn fork_and_wait(_: &Watchdog, _: u64) -> Forked {
    unreachable!("the supervisor asks for a fork only where there is one")
}
