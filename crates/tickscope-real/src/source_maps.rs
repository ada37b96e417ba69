//! From a browser's stack to the line of the user's source that began something: <https://tc39.es/ecma426/>

use std::collections::HashMap;
use std::env;
use std::path::Path;

use data_url::DataUrl;
use oxc_sourcemap::SourceMap;
use tickscope::Label;
use tickscope::trace::Site as Location;
use url::Url;

use crate::browser::StackFrame;
use crate::site::Site;

pub(crate) struct SourceMaps<'s> {
    site: &'s Site,
    /// By URL. None for one that can't be read.
    scripts: HashMap<String, Option<Script>>,
}

struct Script {
    url: Url,
    text: String,
    /// With the address that its sources' names start from.
    map: Option<(Url, SourceMap<'static>)>,
}

impl<'s> SourceMaps<'s> {
    pub(crate) fn new(site: &'s Site) -> Self {
        Self { site, scripts: HashMap::new() }
    }

    /// The innermost frame in the user's own code, or else the innermost in a package's.
    pub(crate) fn label(&mut self, stack: &[StackFrame]) -> Option<Label> {
        let mut in_package = None;
        for frame in stack {
            match self.label_of_frame(frame) {
                Some(label) if !label.site.in_package() => return Some(label),
                label => in_package = in_package.or(label),
            }
        }
        in_package
    }

    /// As [`label`](Self::label), for the text of an error's `stack`.
    pub(crate) fn label_of_stack(&mut self, stack: &str) -> Option<Label> {
        self.label(&stack.lines().filter_map(parse_frame).collect::<Vec<_>>())
    }

    /// The scripts that have been read.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.scripts.values().flatten().map(|script| script.text.as_str())
    }

    fn label_of_frame(&mut self, frame: &StackFrame) -> Option<Label> {
        let site = self.site;
        let script = self.scripts.entry(frame.url.clone()).or_insert_with(|| Script::read(site, &frame.url));
        let Script { url, text, map } = script.as_ref()?;
        let Some((base, map)) = map else {
            let location = Location::new(name_of(site, url), frame.line_number + 1, frame.column_number + 1);
            // Without a map, a bundle's line may be all of it.
            let is_short = text.lines().nth(frame.line_number as usize).is_some_and(|line| line.len() < 500);
            return Some(Label::new(location, "", if is_short { text } else { "" }));
        };
        let token = map.lookup_token(&map.generate_lookup_table(), frame.line_number, frame.column_number)?;
        let index = token.get_source_id()?;
        let source = match map.get_source_root().filter(|root| !root.is_empty()) {
            Some(root) => format!("{}/{}", root.trim_end_matches('/'), map.get_source(index)?),
            None => map.get_source(index)?.to_owned(),
        };
        let location = Location::new(
            name_of_source(site, base, &source),
            token.get_src_line() + 1,
            token.get_src_col() + 1,
        );
        let is_ignored = map.get_x_google_ignore_list().is_some_and(|list| list.contains(&index));
        if is_ignored && !location.in_package() {
            return None;
        }
        Some(Label::new(location, "", map.get_source_content(index).unwrap_or_default()))
    }
}

impl Script {
    fn read(site: &Site, address: &str) -> Option<Self> {
        let url = Url::parse(address).ok()?;
        let text = site.read(&url)?;
        let map = text.rsplit_once("//# sourceMappingURL=").and_then(|(_, rest)| {
            let address = rest.lines().next()?.trim();
            let (base, json) = match DataUrl::process(address) {
                Ok(inline) => (url.clone(), String::from_utf8(inline.decode_to_vec().ok()?.0).ok()?),
                Err(_) => url.join(address).ok().and_then(|base| Some((base.clone(), site.read(&base)?)))?,
            };
            Some((base, SourceMap::from_json_string(&json).ok()?.into_owned()))
        });
        Some(Self { url, text, map })
    }
}

/// A line such as `    at f (http://localhost/a.js:3:9)`.
fn parse_frame(line: &str) -> Option<StackFrame> {
    let frame = line.trim().strip_prefix("at ")?.trim_end_matches(')');
    let (rest, column) = frame[frame.find("http")?..].rsplit_once(':')?;
    let (url, line) = rest.rsplit_once(':')?;
    let url = url.rsplit_once('(').map_or(url, |(_, url)| url).to_owned();
    let from_zero = |number: &str| number.parse::<u32>().ok()?.checked_sub(1);
    Some(StackFrame { url, line_number: from_zero(line)?, column_number: from_zero(column)? })
}

/// A path from the current folder if the file is known, and otherwise from the server's root.
fn name_of(site: &Site, url: &Url) -> String {
    match &site.app.files {
        Some(files) if files.is_entry(url) || url.path() == site.app.start.path() => {
            files.program.name().to_owned()
        }
        Some(files) if let Some(path) = files.path_of(url) => relative(&path),
        _ if url.origin() == site.app.start.origin() => url.path().trim_start_matches('/').to_owned(),
        _ => url.to_string(),
    }
}

fn name_of_source(site: &Site, map: &Url, source: &str) -> String {
    // As in `webpack://app/./src/a.js`, which starts from the project's folder.
    if let Some((_, rest)) = source.split_once("://") {
        return rest.split_once('/').map_or(rest, |(_, path)| path).trim_start_matches("./").to_owned();
    }
    // A build's sources lie above the folder that is served, so only the map's own path leads to them.
    let on_disk = || {
        let map = Url::from_file_path(site.app.files.as_ref()?.path_of(map)?).ok()?;
        let path = map.join(source).ok()?.to_file_path().ok()?;
        // Angular's start from the project's folder too, with nothing to show it.
        Some(if source.starts_with("src/") && !path.exists() { source.to_owned() } else { relative(&path) })
    };
    on_disk().or_else(|| Some(name_of(site, &map.join(source).ok()?))).unwrap_or_else(|| source.to_owned())
}

pub(crate) fn relative(path: &Path) -> String {
    let here = env::current_dir().and_then(|here| here.canonicalize()).unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}
