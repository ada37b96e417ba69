//! The programs that the reader has typed. The browser's own storage is tied to a port, which changes with each start.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

const LONGEST_KEY: usize = 64;

fn folder() -> Result<PathBuf> {
    Ok(dirs::data_local_dir().context("there is no home folder")?.join("tickscope").join("playground"))
}

/// Each program's JSON, by its key.
pub(super) fn read_all() -> BTreeMap<String, String> {
    let files = folder().ok().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
    let programs = files.filter_map(|file| {
        let key = file.file_name().to_str()?.strip_suffix(".json")?.to_owned();
        Some((key, fs::read_to_string(file.path()).ok()?))
    });
    programs.collect()
}

/// The old text stays whole if this fails.
pub(super) fn write(key: &str, json: &[u8]) -> Result<()> {
    let is_plain = (1..=LONGEST_KEY).contains(&key.len()) && key.bytes().all(|it| it.is_ascii_alphanumeric());
    ensure!(is_plain, "a program's key has only letters and digits");
    let folder = folder()?;
    fs::create_dir_all(&folder)?;
    let mut file = tempfile::NamedTempFile::new_in(&folder)?;
    file.write_all(json)?;
    file.persist(folder.join(format!("{key}.json")))?;
    Ok(())
}
