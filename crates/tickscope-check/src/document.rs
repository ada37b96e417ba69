//! Finding, reading and saving the files that are checked.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use tempfile::NamedTempFile;
use tickscope::Program;

use super::find::{ARTICLE_EXTENSIONS, SCRIPT_EXTENSIONS};

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Document {
    pub path: PathBuf,
    pub extension: String,
    /// Its lines end with LF or CRLF.
    pub text: String,
    /// As it is on the disk.
    bytes: Vec<u8>,
    /// The Markdown parser misses a line that ends with CR alone, so `text` has LF there.
    ends_lines_with_cr: bool,
}

/// A file as it is; of a folder, the articles and scripts that Git wouldn't ignore.
pub fn documents_in(path: &Path) -> impl Iterator<Item = Result<Document>> + use<> {
    let mut walk = ignore::WalkBuilder::new(path);
    walk.sort_by_file_name(Ord::cmp).filter_entry(|entry| entry.file_name() != "node_modules");
    walk.build().filter_map(|entry| match entry {
        Err(error) => Some(Err(anyhow!("cannot read {error}"))),
        Ok(entry) if entry.path().is_dir() => None,
        Ok(entry) if entry.depth() == 0 => Some(Document::read(entry.path())),
        Ok(entry) => match &*extension(entry.path()) {
            // Few of a project's text files are articles, so one that can't be read is no fault.
            "txt" => Document::read(entry.path()).ok().map(Ok),
            known if ARTICLE_EXTENSIONS.contains(&known) || SCRIPT_EXTENSIONS.contains(&known) => {
                Some(Document::read(entry.path()))
            }
            _ => None,
        },
    })
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Document {
    fn read(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        // This names bytes that aren't text. Edits need the line endings as they are, which a program doesn't keep.
        Program::from_bytes(path.display().to_string(), &bytes)?;
        let (saved, ..) = encoding_rs::UTF_8.decode(&bytes);
        let ends_lines_with_cr = !saved.contains('\n') && saved.contains('\r');
        let text = if ends_lines_with_cr { saved.replace('\r', "\n") } else { saved.into_owned() };
        Ok(Self { path: path.to_owned(), extension: extension(path), text, bytes, ends_lines_with_cr })
    }

    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    pub fn is_script(&self) -> bool {
        SCRIPT_EXTENSIONS.contains(&&*self.extension)
    }

    /// `text` with the file's own byte order mark and line endings.
    pub fn as_saved(&self, text: &str) -> String {
        let mark = if self.bytes.starts_with(BYTE_ORDER_MARK.as_bytes()) { BYTE_ORDER_MARK } else { "" };
        if self.ends_lines_with_cr {
            format!("{mark}{}", text.replace('\n', "\r"))
        } else {
            format!("{mark}{text}")
        }
    }

    /// Writes into the file itself, which keeps its links, owner and attributes. A copy is kept until that has worked.
    pub fn save(&self, text: &str) -> Result<()> {
        ensure!(self.as_saved(&self.text).as_bytes() == self.bytes, "it isn't UTF-8");
        ensure!(!fs::metadata(&self.path)?.permissions().readonly(), "it is read-only");
        ensure!(fs::read(&self.path)? == self.bytes, "it changed while it was being checked");
        let mut file = OpenOptions::new().write(true).open(&self.path)?;
        let mut copy = NamedTempFile::new()?;
        copy.write_all(&self.bytes)?;

        let (old, new) = (&self.bytes, self.as_saved(text).into_bytes());
        // The file grows first, so that a full disk shows while all of the old text is still there.
        let growth = new.get(old.len()..).unwrap_or_default();
        if let Err(error) = write_at(&mut file, old.len(), growth) {
            file.set_len(old.len() as u64)?;
            return Err(error.into());
        }
        // A file system that copies on write can still run out of room.
        let Err(error) = write_at(&mut file, 0, &new) else { return Ok(()) };
        match write_at(&mut file, 0, old) {
            Ok(()) => Err(error.into()),
            Err(_) => Err(anyhow!("{error}; its old text is in {}", copy.keep()?.1.display())),
        }
    }
}

/// Makes `bytes` the rest of the file.
fn write_at(file: &mut File, offset: usize, bytes: &[u8]) -> io::Result<()> {
    file.seek(SeekFrom::Start(offset as u64))?;
    file.write_all(bytes)?;
    file.set_len((offset + bytes.len()) as u64)?;
    file.sync_all()
}
