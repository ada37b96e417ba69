use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::text;
use crate::{Error, ErrorKind};

/// The entry of a program: a script, a module or a page.
///
/// ```
/// use tickscope::{Program, Runtime};
///
/// let mut runtime = Runtime::builder().build()?;
/// runtime.start(&Program::new("main.mjs", "console.log(await 42)"))?;
/// runtime.run();
/// assert_eq!(runtime.output(), "42\n");
/// # Ok::<(), tickscope::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program {
    pub(crate) name: String,
    pub(crate) text: String,
    pub(crate) format: Option<Format>,
    /// Where it lies, or would lie if it were a file.
    pub(crate) path: Option<PathBuf>,
    pub(crate) root: Option<PathBuf>,
}

/// How to run a [`Program`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Format {
    /// A classic script; on Node, CommonJS.
    Script,
    /// An ES module.
    Module,
    /// An HTML page.
    Page,
}

impl Program {
    /// A program from memory. The extension of `name` gives its language. It can read no file until it has a root.
    pub fn new(name: impl Into<String>, text: impl AsRef<str>) -> Self {
        Self { name: name.into(), text: text::normalize(text.as_ref()), format: None, path: None, root: None }
    }

    /// As [`new`](Self::new), from UTF-8, or from UTF-16 with a byte order mark.
    pub fn from_bytes(name: impl Into<String>, bytes: &[u8]) -> Result<Self, Error> {
        let name = name.into();
        let text = text::decode(&name, bytes)?;
        Ok(Self::new(name, text))
    }

    /// Reads a file. Its root is the nearest folder that has a `package.json`, or else its own.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let name = path.to_string_lossy();
        let program = Self::new(&*name, text::read(&name, path)?);
        // A pipe has no folder.
        Ok(path.canonicalize().map_or(program.clone(), |path| program.at(path)))
    }

    /// Places a program from memory in `folder`, with the root that a file there would have.
    pub fn in_folder(self, folder: impl AsRef<Path>) -> Result<Self, Error> {
        let path = existing_folder(folder.as_ref())?.join(self.file_name());
        Ok(self.at(path))
    }

    /// Sets the only folder that the program can read.
    pub fn with_root(mut self, root: impl AsRef<Path>) -> Result<Self, Error> {
        let root = existing_folder(root.as_ref())?;
        self.path = self.path.take().or_else(|| Some(root.join(self.file_name())));
        self.root = Some(root);
        Ok(self)
    }

    /// Overrides what the name and the text say. By default a `.js` file is a module if it only parses as one.
    #[must_use]
    pub fn with_format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }

    /// The name that messages and traces use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The source, with `\n` line endings.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn file_name(&self) -> PathBuf {
        Path::new(&self.name).file_name().unwrap_or_default().into()
    }

    fn at(mut self, path: PathBuf) -> Self {
        let package = path.ancestors().skip(1).find(|folder| folder.join("package.json").is_file());
        self.root = package.or(path.parent()).map(Path::to_owned);
        self.path = Some(path);
        self
    }
}

fn existing_folder(folder: &Path) -> Result<PathBuf, Error> {
    folder.canonicalize().ok().filter(|found| found.is_dir()).ok_or_else(|| {
        Error::new(ErrorKind::Load, format!("{} is not a folder", folder.display()))
            .with_help("name the folder that holds the program's files")
    })
}
