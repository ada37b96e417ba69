//! Finding and reading a built file's source map. The program runs without one, so a fault here is a notice.
//!
//! <https://tc39.es/ecma426/>

use std::path::{Path, PathBuf};
use std::rc::Rc;

use data_url::DataUrl;
use oxc_sourcemap::SourceMap;
use url::Url;

#[cfg(target_os = "unknown")]
use super::file_urls::FileUrls;
use super::mapping::Mapping;
use super::{File, Program, Sources, text};

const LARGEST_MAP: u64 = 64 << 20;
pub(super) const HOW_TO_BUILD_ONE: &str =
    "build with a source map, as in `vite build --sourcemap`, or `devtool: 'source-map'` for webpack";

/// <https://tc39.es/ecma426/#sec-JavaScriptExtractSourceMapURL>
pub(super) fn address_in(text: &str) -> Option<&str> {
    let lines = text.lines().rev().map(str::trim).filter(|line| !line.is_empty());
    let comments = lines.map_while(|line| line.strip_prefix("//"));
    let mut addresses =
        comments.filter_map(|it| it.strip_prefix(['#', '@'])?.trim_start().strip_prefix("sourceMappingURL="));
    addresses.next().filter(|address| !address.is_empty() && !address.contains(['"', '`']))
}

impl Sources {
    pub(super) fn mapping_of(&self, built: &Program, address: &str) -> Option<Mapping> {
        let fail = |why: &String| {
            let name = built.name();
            self.notice(format!("the source map of {name} can't be used, so places are in that file: {why}"));
        };
        self.read_mapping(built, address).inspect_err(fail).ok()
    }

    fn read_mapping(&self, built: &Program, address: &str) -> Result<Mapping, String> {
        let built_path = built.path.clone().unwrap_or_else(|| Path::new("/").join(built.name()));
        let (name, path, bytes) = match DataUrl::process(address) {
            Ok(inline) => {
                let (bytes, _) = inline.decode_to_vec().map_err(|_| "its data: URL is not valid base64")?;
                ("it".to_owned(), built_path, bytes)
            }
            Err(_) => {
                let path = self
                    .locate_beside(&built_path, address)
                    .ok_or(format!("{address} is not a local file"))?;
                (self.name_of(&path), path.clone(), self.read_map(&path)?)
            }
        };
        let json = text::decode(&name, &bytes).map_err(|error| error.message)?;
        // A server may guard JSON with this first line.
        let json =
            json.strip_prefix(")]}'").map_or(&*json, |rest| rest.split_once('\n').unwrap_or_default().1);
        let map = SourceMap::from_json_string(json).map_err(|error| match is_index_map(json) {
            true => format!("{name} is an index map, with `sections`, which tickscope doesn't read"),
            false => format!("{name} is not a valid source map ({error}); build again"),
        })?;
        let sources =
            (0..map.get_sources().len() as u32).map(|index| self.add_source(&map, index, &path)).collect();
        let bundler = self.root().unwrap_or_default().join("node_modules/.bundler").join(built.file_name());
        Ok(Mapping::new(&map, built.text(), sources, self.name_of(&bundler).into()))
    }

    fn read_map(&self, path: &Path) -> Result<Vec<u8>, String> {
        let name = self.name_of(path);
        let unreadable = |error| format!("cannot read {name}: {error}; {HOW_TO_BUILD_ONE}");
        let path = self.confine(path).map_err(unreadable)?;
        match path.metadata().map_err(unreadable)? {
            facts if !facts.is_file() => Err(format!("{name} is not a file")),
            facts if facts.len() > LARGEST_MAP => {
                Err(format!("{name} is over the limit of {} MiB", LARGEST_MAP >> 20))
            }
            _ => std::fs::read(path).map_err(unreadable),
        }
    }

    /// The file that `address` names, as seen from `file`.
    fn locate_beside(&self, file: &Path, address: &str) -> Option<PathBuf> {
        match address.starts_with('/') && !Path::new(address).starts_with(self.root()?) {
            true => self.path_of_url(address),
            false => Url::from_file_path(file).ok()?.join(address).ok()?.to_file_path().ok(),
        }
    }

    fn add_source(&self, map: &SourceMap<'_>, index: u32, map_path: &Path) -> Option<Rc<File>> {
        let source = match map.get_source_root().filter(|root| !root.is_empty()) {
            Some(root) => format!("{}/{}", root.trim_end_matches('/'), map.get_source(index)?),
            None => map.get_source(index)?.to_owned(),
        };
        let path = match source.split_once("://").filter(|(scheme, _)| *scheme != "file") {
            // As in `webpack://app/./src/a.js`, which starts from the project's folder.
            Some((_, rest)) => {
                self.locate_beside(&self.root()?.join("package.json"), rest.split_once('/')?.1)
            }
            // Angular's start from there too, with nothing to show it.
            None => match self.locate_beside(map_path, &source) {
                Some(path) if source.starts_with("src/") && !path.exists() => {
                    self.locate_beside(&self.root()?.join("package.json"), &source)
                }
                path => path,
            },
        }?;
        let name = self.name_of(&path);
        let is_ignored = map.get_x_google_ignore_list().is_some_and(|list| list.contains(&index));
        let is_virtual =
            source.contains('\0') || source.contains("/webpack/") || source.starts_with("webpack/");
        let on_disk = || self.read(&path).ok().map(|program| program.text);
        let text = map.get_source_content(index).map(String::from).or_else(on_disk).unwrap_or_default();
        let program = Program { path: Some(path), ..Program::new(name, text) };
        let file = File::new(&program, None);
        (file.is_package() || !(is_ignored || is_virtual)).then(|| self.keep(file))
    }
}

fn is_index_map(json: &str) -> bool {
    serde_json::from_str::<serde_json::Value>(json).is_ok_and(|map| map.get("sections").is_some())
}
