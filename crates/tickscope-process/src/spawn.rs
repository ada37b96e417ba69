//! Starting a worker's process, and ending it.

use std::io::{self, PipeReader, PipeWriter};
use std::process::{Command, ExitStatus};

use crate::worker;

/// A worker's process, and this end of its three streams.
pub(crate) struct Process {
    handle: Handle,
    pub(crate) stdin: Option<PipeWriter>,
    pub(crate) stdout: io::BufReader<PipeReader>,
    pub(crate) stderr: PipeReader,
}

enum Handle {
    Spawned(std::process::Child),
    /// With its status, once it has been waited for. The id may then be another process's.
    #[cfg(unix)]
    Forked(libc::pid_t, Option<ExitStatus>),
}

/// The worker's ends.
struct Streams(PipeReader, PipeWriter, PipeWriter);

impl Process {
    fn with_streams(start: impl FnOnce(Streams) -> io::Result<Handle>) -> io::Result<Self> {
        let ((input, stdin), (stdout, output), (stderr, errors)) = (io::pipe()?, io::pipe()?, io::pipe()?);
        let handle = start(Streams(input, output, errors))?;
        Ok(Self { handle, stdin: Some(stdin), stdout: io::BufReader::with_capacity(1 << 16, stdout), stderr })
    }

    pub(crate) fn spawn() -> io::Result<Self> {
        Self::with_streams(|Streams(input, output, errors)| {
            let mut command = Command::new(std::env::current_exe()?);
            command.arg(worker::FLAG).stdin(input).stdout(output).stderr(errors).spawn().map(Handle::Spawned)
        })
    }

    /// Spares the worker the loading of the binary.
    ///
    /// # Safety
    /// This process must have one thread.
    #[cfg(unix)]
    pub(crate) unsafe fn fork() -> io::Result<Self> {
        use std::os::fd::AsRawFd;

        let mut is_worker = false;
        let process = Self::with_streams(|Streams(input, output, errors)| {
            // SAFETY: with one thread, no lock is held.
            let id = unsafe { libc::fork() };
            is_worker = id == 0;
            for (end, stream) in
                [input.as_raw_fd(), output.as_raw_fd(), errors.as_raw_fd()].into_iter().zip(0..)
            {
                // SAFETY: `end` is open.
                if id < 0 || (is_worker && unsafe { libc::dup2(end, stream) } < 0) {
                    return Err(io::Error::last_os_error());
                }
            }
            Ok(Handle::Forked(id, None))
        });
        if is_worker {
            // The worker learns that the supervisor has gone only once it has closed the other ends itself.
            process.map_or_else(|_| crate::death::exit(1), drop);
            worker::serve();
        }
        process
    }

    pub(crate) fn wait(&mut self) -> io::Result<ExitStatus> {
        match &mut self.handle {
            Handle::Spawned(child) => child.wait(),
            #[cfg(unix)]
            Handle::Forked(_, Some(status)) => Ok(*status),
            #[cfg(unix)]
            Handle::Forked(id, status) => Ok(*status.insert(wait_for(*id)?)),
        }
    }

    pub(crate) fn kill(&mut self) -> io::Result<ExitStatus> {
        match &mut self.handle {
            Handle::Spawned(child) => child.kill()?,
            #[cfg(unix)]
            Handle::Forked(_, Some(_)) => {}
            #[cfg(unix)]
            // SAFETY: it takes no pointer.
            Handle::Forked(id, None) => _ = unsafe { libc::kill(*id, libc::SIGKILL) },
        }
        self.wait()
    }
}

#[cfg(unix)]
pub(crate) fn wait_for(child: libc::pid_t) -> io::Result<ExitStatus> {
    let mut status = 0;
    // SAFETY: `status` is a valid place for the result.
    while unsafe { libc::waitpid(child, &mut status, 0) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(std::os::unix::process::ExitStatusExt::from_raw(status))
}
