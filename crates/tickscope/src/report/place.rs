use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// One call on a stack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// The function's name; empty if it has none.
    pub function: Arc<str>,
    /// Where it had got to.
    pub site: Site,
}

/// A place in a file as the user wrote it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Site {
    /// The [`name`](crate::trace::SourceFile::name) of its file.
    pub file: Arc<str>,
    /// Counted from 1.
    pub line: u32,
    /// Counted from 1, in characters.
    pub column: u32,
}

impl Site {
    /// The place `file:line:column`.
    pub fn new(file: impl Into<Arc<str>>, line: u32, column: u32) -> Self {
        Self { file: file.into(), line, column }
    }

    /// Whether the file is inside `node_modules`.
    pub fn in_package(&self) -> bool {
        self.file.split(['/', '\\']).any(|part| part == "node_modules")
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}
