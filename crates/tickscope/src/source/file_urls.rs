//! `url` leaves its file functions out where there are no files. In the playground they find none.

use std::path::{Path, PathBuf};

use url::Url;

pub(crate) trait FileUrls {
    fn from_file_path(_: impl AsRef<Path>) -> Result<Url, ()> {
        Err(())
    }

    fn from_directory_path(_: impl AsRef<Path>) -> Result<Url, ()> {
        Err(())
    }

    fn to_file_path(&self) -> Result<PathBuf, ()> {
        Err(())
    }
}

impl FileUrls for Url {}
