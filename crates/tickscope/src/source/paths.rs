//! Which files a program may read, and what their names and URLs are.

use std::io;
use std::path::{Component, Path, PathBuf};

use url::Url;

#[cfg(target_os = "unknown")]
use super::file_urls::FileUrls;
use super::{Program, Sources, text};
use crate::Error;

/// Files that lie above the page's folder, such as packages, have URLs that start with this.
const ABOVE: &str = "@root";

impl Sources {
    pub(crate) fn root(&self) -> Option<PathBuf> {
        self.entry.borrow().as_ref()?.root.clone()
    }

    pub(crate) fn entry_path(&self) -> Option<PathBuf> {
        self.entry.borrow().as_ref()?.path.clone()
    }

    /// The folder that is `/` for the page's URLs.
    pub(crate) fn served_folder(&self) -> Option<PathBuf> {
        self.entry.borrow().as_ref()?.served_folder.clone().or_else(|| self.root())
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
    pub(crate) fn name_of(&self, path: &Path) -> String {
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
                Some(Component::CurDir) => name = "..".into(),
                _ => name.push(".."),
            }
        }
        name.display().to_string()
    }

    /// Where the file for a page's path such as `/lib/a.js` would lie. It may hold escapes.
    pub(crate) fn path_of_url(&self, path: &str) -> Option<PathBuf> {
        let under = |folder: PathBuf, path: &str| {
            Url::from_directory_path(folder).ok()?.join(&format!("./{path}")).ok()?.to_file_path().ok()
        };
        let path = path.trim_start_matches('/');
        if let Some(rest) = path.strip_prefix(ABOVE).and_then(|rest| rest.strip_prefix('/')) {
            return under(self.root()?, rest);
        }
        let public = self.vite().and_then(|_| under(self.served_folder()?.join("public"), path));
        public.filter(|file| file.is_file()).or_else(|| under(self.served_folder()?, path))
    }

    /// The file that is served at a page's path, if there is one under the root.
    pub(crate) fn file_at_url(&self, path: &str) -> Option<PathBuf> {
        self.confine(&self.path_of_url(path)?).ok().filter(|file| file.is_file())
    }

    /// Where the page is. A folder's is `/`, as a server would have it, since routers know no `/index.html`.
    pub(crate) fn entry_url(&self) -> Url {
        let is_folder = self.entry.borrow().as_ref().is_some_and(|entry| entry.served_folder.is_some());
        self.url_of(self.entry_path().filter(|_| !is_folder).as_deref())
    }

    /// The address at which a page would have a file.
    pub(crate) fn url_of(&self, path: Option<&Path>) -> Url {
        let mut url = Url::parse("http://localhost/").expect("a constant");
        let under = |folder: Option<PathBuf>| Some(path?.strip_prefix(folder?).ok()?.to_owned());
        let inside = under(self.served_folder()).or_else(|| Some(Path::new(ABOVE).join(under(self.root())?)));
        if let (Ok(mut segments), Some(inside)) = (url.path_segments_mut(), inside) {
            segments.clear().extend(inside.iter().map(|part| part.to_string_lossy()));
        }
        url
    }
}
