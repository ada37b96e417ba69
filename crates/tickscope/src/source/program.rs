use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Sources, text};
use crate::{Error, ErrorKind};

const INDEX: &str = "index.html";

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
    /// What `/` is for a page's URLs, if not the root.
    #[serde(default)]
    pub(crate) served_folder: Option<PathBuf>,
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
        let text = text::normalize(text.as_ref());
        Self { name: name.into(), text, format: None, path: None, root: None, served_folder: None }
    }

    /// As [`new`](Self::new), from UTF-8, or from UTF-16 with a byte order mark.
    pub fn from_bytes(name: impl Into<String>, bytes: &[u8]) -> Result<Self, Error> {
        let name = name.into();
        let text = text::decode(&name, bytes)?;
        Ok(Self::new(name, text))
    }

    /// Reads a file. Its root is the nearest folder that has a `package.json`, or else its own.
    ///
    /// A folder stands for the `index.html` in it, and is `/` for that page's URLs.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        if path.is_dir() {
            return Self::from_folder(path);
        }
        let name = path.to_string_lossy();
        let program = Self::new(&*name, text::read(&name, path)?);
        // A pipe has no folder.
        Ok(path.canonicalize().map_or(program.clone(), |path| program.at(path)))
    }

    fn from_folder(folder: &Path) -> Result<Self, Error> {
        let page = folder.join(INDEX);
        if !page.is_file() {
            let built = ["dist", "build", "public", "out"].map(|name| folder.join(name));
            let help = match built.iter().find(|built| built.join(INDEX).is_file()) {
                Some(built) => format!("{} has one", built.display()),
                None => "name a script or a page, or a folder that a build made, such as dist/".to_owned(),
            };
            let message = format!("{} is a folder with no {INDEX}", folder.display());
            return Err(Error::new(ErrorKind::Load, message).with_help(help));
        }
        let program = Self::from_file(page.strip_prefix(".").unwrap_or(&page))?;
        Ok(Self { served_folder: Some(existing_folder(folder)?), ..program })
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

    /// The page's own URL, unless a scenario gives another.
    #[doc(hidden)]
    pub fn url(&self) -> url::Url {
        self.sources().entry_url()
    }

    /// The file that the page gets for a URL's path, such as `/assets/a.js`.
    #[doc(hidden)]
    pub fn file_at_url(&self, path: &str) -> Option<PathBuf> {
        self.sources().file_at_url(path)
    }

    fn sources(&self) -> Sources {
        let sources = Sources::default();
        sources.set_entry(self);
        sources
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
