//! From files to what Boa runs, and from Boa's positions back to the files.

mod backtrace;
mod compile;
mod pasted;
mod program;
#[cfg(feature = "testing")]
mod rearranged;
pub(crate) mod text;
#[cfg(feature = "typescript")]
mod typescript;
mod unit;

use std::cell::{Cell, RefCell};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(crate) use backtrace::{Backtrace, PLATFORM_PATH};
pub(crate) use compile::{Compiled, Compiler};
pub(crate) use pasted::pasted_help;
pub use program::{Format, Program};
#[cfg(feature = "testing")]
pub(crate) use unit::Code;
pub(crate) use unit::File;

use crate::report::{Frame, Site};
use crate::{Error, ErrorKind, Label};

type FileListener = Box<dyn Fn(&File)>;

#[derive(Default)]
pub(crate) struct Sources {
    /// The program that was started last, without its text.
    entry: RefCell<Option<Program>>,
    files: RefCell<FxHashMap<Arc<str>, Rc<File>>>,
    units: RefCell<Vec<Rc<unit::Unit>>>,
    /// Hears of each of the user's own files.
    listener: Option<FileListener>,
    /// A test runner supplies `process` on every host, and packages get their development builds.
    pub(crate) are_under_test: Cell<bool>,
}

impl Sources {
    pub(crate) fn telling(listener: impl Fn(&File) + 'static) -> Self {
        Self { listener: Some(Box::new(listener)), ..Self::default() }
    }

    /// Makes a file known to messages and to the trace.
    pub(crate) fn add_file(&self, program: &Program) -> Rc<File> {
        let known = self.file(&program.name).filter(|known| *known.text == program.text);
        known.unwrap_or_else(|| {
            let file = Rc::new(File::new(program.name().into(), program.text().into(), program.path.clone()));
            self.files.borrow_mut().insert(file.name.clone(), file.clone());
            if let Some(listener) = self.listener.as_ref().filter(|_| !file.is_package()) {
                listener(&file);
            }
            file
        })
    }

    /// Code that has no file gets a name of its own, such as `<eval 2>`.
    pub(crate) fn add_nameless_file(&self, what: &str, text: &str) -> Rc<File> {
        let name = format!("<{what} {}>", self.files.borrow().len() + 1);
        self.add_file(&Program { path: self.entry_path(), ..Program::new(name, text) })
    }

    /// The file behind the path that Boa has for a script or module.
    pub(crate) fn file_of(&self, unit_path: Option<&Path>) -> Option<Rc<File>> {
        let index: usize = unit_path?.to_str()?.strip_prefix('#')?.parse().ok()?;
        Some(self.units.borrow().get(index)?.code.file.clone())
    }

    /// Points `error` at the innermost frame that is the user's own.
    pub(crate) fn locate(&self, mut error: Error, stack: Vec<Frame>) -> Error {
        let own = stack.iter().find(|frame| !frame.site.in_package()).or(stack.first());
        error.labels.extend(own.map(|frame| self.label(frame.site.clone(), "")));
        Error { stack, ..error }
    }

    pub(crate) fn set_entry(&self, program: &Program) {
        let Program { name, format, path, root, .. } = program;
        let (name, path, root) = (name.clone(), path.clone(), root.clone());
        self.entry.replace(Some(Program { name, text: String::new(), format: *format, path, root }));
    }

    pub(crate) fn root(&self) -> Option<PathBuf> {
        self.entry.borrow().as_ref()?.root.clone()
    }

    pub(crate) fn entry_path(&self) -> Option<PathBuf> {
        self.entry.borrow().as_ref()?.path.clone()
    }

    /// The real path of a file inside the root. One outside is refused, whether it exists or not.
    pub(crate) fn confine(&self, path: &Path) -> io::Result<PathBuf> {
        let outside = || io::Error::new(io::ErrorKind::PermissionDenied, "it is outside the program's root");
        let root = self.root().ok_or_else(outside)?;
        let nearest = path.ancestors().find_map(|ancestor| ancestor.canonicalize().ok());
        if nearest.is_some_and(|nearest| nearest.starts_with(root)) {
            path.canonicalize()
        } else {
            Err(outside())
        }
    }

    pub(crate) fn read(&self, path: &Path) -> Result<Program, Error> {
        let path = self.confine(path).map_err(|error| match error.kind() {
            io::ErrorKind::PermissionDenied => text::unreadable(&self.name_of(path), &error)
                .with_help("name a folder that holds all of the program's files with --root"),
            _ => text::unreadable(&self.name_of(path), &error),
        })?;
        let name = self.name_of(&path);
        let text = text::read(&name, &path)?;
        Ok(Program { path: Some(path), ..Program::new(name, text) })
    }

    /// A path in the style in which the entry's was given.
    fn name_of(&self, path: &Path) -> String {
        let entry = self.entry.borrow();
        let Some((entry, entry_path)) = entry.as_ref().and_then(|entry| Some((entry, entry.path.as_ref()?)))
        else {
            return path.display().to_string();
        };
        let mut name = PathBuf::from(&entry.name);
        for folder in entry_path.ancestors() {
            if let Ok(rest) = path.strip_prefix(folder) {
                name.extend(rest);
                break;
            }
            match name.components().next_back() {
                Some(Component::Normal(_)) => _ = name.pop(),
                _ => name.push(".."),
            }
        }
        name.display().to_string()
    }

    /// The file that a page's path such as `/lib/a.js` stands for.
    pub(crate) fn path_of_url(&self, path: &str) -> Option<PathBuf> {
        let root = url::Url::from_directory_path(self.root()?).ok()?;
        root.join(&format!("./{}", path.trim_start_matches('/'))).ok()?.to_file_path().ok()
    }

    /// The address at which a page would have a file.
    pub(crate) fn url_of(&self, path: Option<&Path>) -> url::Url {
        let mut url = url::Url::parse("http://localhost/").expect("a constant");
        let inside = path.zip(self.root()).and_then(|(path, root)| path.strip_prefix(root).ok());
        if let (Ok(mut segments), Some(inside)) = (url.path_segments_mut(), inside) {
            segments.clear().extend(inside.iter().map(|part| part.to_string_lossy()));
        }
        url
    }

    pub(crate) fn file(&self, name: &str) -> Option<Rc<File>> {
        self.files.borrow().get(name).cloned()
    }

    pub(crate) fn label(&self, site: Site, text: impl Into<String>) -> Label {
        let file = self.file(&site.file);
        Label::new(site, text, file.as_ref().map_or("", |file| &file.text))
    }

    /// Whether the source at `site` begins with this word.
    pub(crate) fn has_word_at(&self, site: &Site, word: &str) -> bool {
        self.file(&site.file).is_some_and(|file| is_word_at(&file.text, file.offset(site), word))
    }

    /// The first use of a name at or after the start of `site`'s line. Boa has no position for a name or an `await`.
    pub(crate) fn find_word(&self, site: &Site, word: &str) -> Option<Site> {
        let file = self.file(&site.file)?;
        let from = file.offset(&Site { column: 1, ..site.clone() });
        let in_comment =
            |at: usize| file.text[..at].rsplit('\n').next().is_some_and(|line| line.contains("// "));
        let mut uses = file.text[from..].match_indices(word).map(|(at, _)| from + at);
        uses.find(|at| is_word_at(&file.text, *at, word) && !in_comment(*at)).map(|at| file.site(at))
    }
}

fn is_word_at(text: &str, at: usize, word: &str) -> bool {
    let in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    !text[..at].ends_with(|c| in_name(c) || matches!(c, '\'' | '"'))
        && text[at..].strip_prefix(word).is_some_and(|rest| !rest.starts_with(in_name))
}

impl File {
    fn is_package(&self) -> bool {
        Site::new(self.name.clone(), 1, 1).in_package()
    }

    pub(crate) fn extension(&self) -> String {
        Path::new(&*self.name).extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
    }
}

pub(crate) fn missing_feature(what: &str, feature: &str) -> Error {
    Error::new(ErrorKind::Settings, format!("{what} needs the Cargo feature `{feature}`"))
}
