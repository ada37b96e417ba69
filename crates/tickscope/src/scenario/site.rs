//! A program as a web server would have it.

use std::path::PathBuf;

use url::Url;

use crate::source::{Program, Sources};

pub fn address_of(program: &Program) -> Url {
    let sources = sources_of(program);
    sources.url_of(sources.entry_path().as_deref())
}

/// The file that a URL's path stands for, if the program may read it.
pub fn file_at(program: &Program, path: &str) -> Option<PathBuf> {
    let sources = sources_of(program);
    sources.confine(&sources.path_of_url(path)?).ok().filter(|file| file.is_file())
}

fn sources_of(program: &Program) -> Sources {
    let sources = Sources::default();
    sources.set_entry(program);
    sources
}
