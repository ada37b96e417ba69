//! From files to what Boa runs, and from Boa's positions back to the files.

mod backtrace;
mod code;
mod compile;
mod file;
#[cfg(target_os = "unknown")]
pub(crate) mod file_urls;
mod mapping;
mod pasted;
mod paths;
mod process_env;
mod program;
mod source_maps;
pub(crate) mod text;
#[cfg(feature = "testing")]
mod transformed;
#[cfg(feature = "packages")]
mod tsconfig;
#[cfg(feature = "typescript")]
mod typescript;
pub(crate) mod vite;
mod words;

use std::cell::{Cell, OnceCell, RefCell};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(crate) use backtrace::Backtrace;
pub(crate) use compile::Compiler;
pub(crate) use file::File;
pub(crate) use pasted::pasted_help;
pub use program::{Format, Program};
#[cfg(feature = "testing")]
pub(crate) use transformed::Transformed;

pub(crate) use crate::boa::{Compiled, PLATFORM_PATH};
use crate::report::{Frame, Site};
use crate::{Error, ErrorKind, Label};

/// Hears of each of the user's own files, and of what is amiss with them.
pub(crate) trait Listener {
    fn file(&self, file: &File);
    fn notice(&self, text: String);
}

#[derive(Default)]
pub(crate) struct Sources {
    /// The program that was started last, without its text.
    entry: RefCell<Option<Program>>,
    files: RefCell<FxHashMap<Arc<str>, Rc<File>>>,
    units: RefCell<Vec<Rc<code::Unit>>>,
    /// A test runs inside Node, even where jsdom gives it a window.
    pub(crate) is_under_test: Cell<bool>,
    vite: OnceCell<Option<vite::Vite>>,
    #[cfg(feature = "packages")]
    tsconfigs: OnceCell<tsconfig::Tsconfigs>,
    listener: Option<Box<dyn Listener>>,
}

impl Sources {
    pub(crate) fn telling(listener: impl Listener + 'static) -> Self {
        Self { listener: Some(Box::new(listener)), ..Self::default() }
    }

    pub(crate) fn set_entry(&self, program: &Program) {
        self.entry.replace(Some(Program { text: String::new(), ..program.clone() }));
    }

    /// Makes a file known to messages and to the trace. A built one is known by its sources.
    pub(crate) fn add_file(&self, program: &Program) -> Rc<File> {
        if let Some(known) = self.file(&program.name).filter(|known| *known.text == program.text) {
            return known;
        }
        let is_javascript = matches!(&*file::extension_of(&program.name), "js" | "mjs" | "cjs");
        let may_be_built = is_javascript && !Site::new(&*program.name, 1, 1).in_package();
        let address = source_maps::address_in(&program.text).filter(|_| may_be_built);
        let file = File::new(program, address.and_then(|address| self.mapping_of(program, address)));
        if may_be_built && address.is_none() && file.looks_bundled() && !file.name.ends_with(".min.js") {
            let (name, how) = (&file.name, source_maps::HOW_TO_BUILD_ONE);
            self.notice(format!("{name} looks like a bundle; to see places in your own files, {how}"));
        }
        self.keep(file)
    }

    fn keep(&self, file: File) -> Rc<File> {
        let file = Rc::new(file);
        let replaced = self.files.borrow_mut().insert(file.name.clone(), file.clone());
        let is_news = replaced.is_none_or(|old| old.text != file.text);
        if let Some(listener) =
            self.listener.as_ref().filter(|_| is_news && !file.is_package() && file.mapping.is_none())
        {
            listener.file(&file);
        }
        file
    }

    fn notice(&self, text: String) {
        if let Some(listener) = &self.listener {
            listener.notice(text);
        }
    }

    /// Code that has no file gets a name of its own, such as `<eval 2>`.
    pub(crate) fn add_nameless_file(&self, what: &str, text: &str) -> Rc<File> {
        let name = format!("<{what} {}>", self.files.borrow().len() + 1);
        self.add_file(&Program { path: self.entry_path(), ..Program::new(name, text) })
    }

    /// Every file outside packages.
    pub(crate) fn own_files(&self) -> Vec<Rc<File>> {
        self.files.borrow().values().filter(|file| !file.is_package()).cloned().collect()
    }

    /// Every file that has been loaded, in no order.
    pub(crate) fn all_files(&self) -> Vec<Rc<File>> {
        self.files.borrow().values().cloned().collect()
    }

    pub(crate) fn file(&self, name: &str) -> Option<Rc<File>> {
        self.files.borrow().get(name).cloned()
    }

    /// The file behind the path that Boa has for a script or module.
    pub(crate) fn file_of(&self, unit_path: Option<&Path>) -> Option<Rc<File>> {
        let index: usize = unit_path?.to_str()?.strip_prefix('#')?.parse().ok()?;
        Some(self.units.borrow().get(index)?.code.file.clone())
    }

    pub(crate) fn label(&self, site: Site, text: impl Into<String>) -> Label {
        let file = self.file(&site.file);
        Label::new(site, text, file.as_ref().map_or("", |file| &file.text))
    }

    /// Points `error` at the innermost frame that is the user's own.
    pub(crate) fn locate(&self, mut error: Error, stack: Vec<Frame>) -> Error {
        let own = stack.iter().find(|frame| !frame.site.in_package()).or(stack.first());
        error.labels.extend(own.map(|frame| self.label(frame.site.clone(), "")));
        Error { stack, ..error }
    }
}

pub(crate) fn missing_feature(what: &str, feature: &str) -> Error {
    Error::new(ErrorKind::Settings, format!("{what} needs the Cargo feature `{feature}`"))
}
