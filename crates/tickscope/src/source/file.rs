//! A file of the program.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Program;
use super::mapping::Mapping;
use crate::boa::{Lines, Spans};
use crate::report::Site;

/// Nobody writes a file this long, or a line this long in a file of a tenth of that.
const BUNDLE_LENGTH: usize = 200_000;
const BUNDLE_LINE_LENGTH: usize = 2_000;

pub(crate) struct File {
    pub(crate) name: Arc<str>,
    pub(crate) text: Arc<str>,
    pub(crate) path: Option<PathBuf>,
    /// From its source map.
    pub(super) mapping: Option<Mapping>,
    lines: OnceCell<Lines>,
}

impl File {
    pub(super) fn new(program: &Program, mapping: Option<Mapping>) -> Self {
        let (name, text) = (program.name().into(), program.text().into());
        Self { name, text, path: program.path.clone(), mapping, lines: OnceCell::new() }
    }

    fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| Lines::of(&self.text))
    }

    /// The place as the user wrote it, which for a built file is in another.
    pub(crate) fn site(&self, offset: usize) -> Site {
        let (line, column) = self.lines().place(&self.text, offset);
        let own = Site::new(self.name.clone(), line, column);
        self.mapping.as_ref().map_or_else(|| own.clone(), |mapping| mapping.site(offset, &own))
    }

    pub(super) fn offset(&self, site: &Site) -> usize {
        self.lines().offset(&self.text, site.line, site.column)
    }

    pub(crate) fn is_package(&self) -> bool {
        Site::new(self.name.clone(), 1, 1).in_package()
    }

    pub(crate) fn extension(&self) -> String {
        extension_of(&self.name)
    }

    pub(super) fn looks_bundled(&self) -> bool {
        let is_minified = || self.text.lines().any(|line| line.len() > BUNDLE_LINE_LENGTH);
        self.text.len() > BUNDLE_LENGTH || (self.text.len() > BUNDLE_LENGTH / 10 && is_minified())
    }

    /// The parts that aren't known to be a package's.
    pub(super) fn own_parts(&self) -> Spans {
        match &self.mapping {
            Some(mapping) => mapping.own_parts(),
            None if self.is_package() => Spans::None,
            None => Spans::All,
        }
    }
}

pub(super) fn extension_of(name: &str) -> String {
    Path::new(name).extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
