//! The files that a scenario names. Scenarios get shared, so they reach no more of the disk than the program does.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Scenario;
use super::values::Placed;
use crate::report::Error;
use crate::source::text;

/// Where a scenario's files may lie.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Folders {
    /// The scenario's own, where its paths start from.
    pub(super) own: PathBuf,
    /// The program's root.
    pub(super) root: Option<PathBuf>,
}

impl Folders {
    /// Reads a regular file of up to `most_mib`. One outside the folders is refused, whether it exists or not.
    pub(super) fn read(&self, name: &Path, most_mib: u64) -> io::Result<Vec<u8>> {
        let own = Path::new(".").join(&self.own).canonicalize()?;
        let path = own.join(name);
        let is_inside = |real: &Path| self.root.iter().chain([&own]).any(|folder| real.starts_with(folder));
        let nearest = path.ancestors().find_map(|ancestor| ancestor.canonicalize().ok());
        if !nearest.is_some_and(|nearest| is_inside(&nearest)) {
            let why = "it is outside the program's root and the scenario's folder";
            return Err(io::Error::new(ErrorKind::PermissionDenied, why));
        }
        // To open a FIFO is to wait for a writer.
        if !path.metadata()?.is_file() {
            return Err(io::Error::new(ErrorKind::InvalidInput, "it is not a regular file"));
        }
        let (most, mut bytes) = (most_mib << 20, Vec::new());
        File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > most {
            let why = format!("it is over the limit of {most_mib} MiB");
            return Err(io::Error::new(ErrorKind::FileTooLarge, why));
        }
        Ok(bytes)
    }
}

impl Scenario {
    pub(super) fn folders_for(&self, name: &Placed<String>) -> Result<&Folders, Error> {
        self.folders.as_ref().ok_or_else(|| {
            self.error("a scenario that is not a file can't name one", name.span())
                .with_help("save the scenario as a file, or give the body with `json` or `text`")
        })
    }

    pub(super) fn read_bytes(&self, name: &Placed<String>, most_mib: u64) -> Result<Vec<u8>, Error> {
        let folders = self.folders_for(name)?;
        folders.read(Path::new(&**name), most_mib).map_err(|fault| {
            let message = format!("cannot read {}: {fault}", folders.own.join(&**name).display());
            self.error(message, name.span()).with_help(match fault.kind() {
                ErrorKind::FileTooLarge => "keep only what the run needs",
                ErrorKind::PermissionDenied if fault.raw_os_error().is_none() => {
                    "copy it into one of them, or name a folder that holds it with --root"
                }
                _ => "paths are relative to the scenario",
            })
        })
    }

    pub(super) fn read_text(&self, name: &Placed<String>, most_mib: u64) -> Result<String, Error> {
        text::decode(name, &self.read_bytes(name, most_mib)?)
    }
}
