//! Puts each distinct string and site in the page's data once.

use std::collections::HashMap;

use tickscope::say;
use tickscope::trace::{Frame, Site};

use super::data::{Call, Data, File, SiteRow, Text};
use crate::run::{Run, package_of};

pub(super) struct Tables<'r, 't> {
    pub(super) run: &'r Run<'t>,
    pub(super) data: Data<'t>,
    texts: HashMap<String, Text>,
    sites: HashMap<&'t Site, usize>,
}

impl<'r, 't> Tables<'r, 't> {
    pub(super) fn new(run: &'r Run<'t>) -> Self {
        let mut files: Vec<_> =
            run.trace.files.iter().map(|it| File { name: &it.name, text: &it.text }).collect();
        if let Some((script, page)) = run.script.zip(files.first()) {
            let text = page.text.splitn(script.tag_line as usize + 1, '\n').last().unwrap_or_default();
            files.push(File { name: script.name, text });
        }
        let data = Data { host: run.trace.host, files, ..Data::default() };
        let mut tables = Self { run, data, texts: HashMap::new(), sites: HashMap::new() };
        tables.data.stacks = run.trace.stacks.iter().map(|stack| tables.calls(stack)).collect();
        tables
    }

    pub(super) fn text(&mut self, text: &str) -> Text {
        if let Some(&index) = self.texts.get(text) {
            return index;
        }
        self.texts.insert(text.to_owned(), self.data.texts.len());
        self.data.texts.push(text.to_owned());
        self.data.texts.len() - 1
    }

    pub(super) fn site(&mut self, site: &'t Site) -> usize {
        if let Some(&index) = self.sites.get(site) {
            return index;
        }
        let files = &self.data.files;
        let (file, line) = match self.run.line_in_script(site) {
            Some(line) => (Some(files.len() - 1), line),
            None => (files.iter().position(|file| file.name == &*site.file && !site.in_package()), site.line),
        };
        let caption = self.text(&self.run.place(site));
        self.sites.insert(site, self.data.sites.len());
        self.data.sites.push(SiteRow { file, line, column: site.column, caption });
        self.data.sites.len() - 1
    }

    /// A stack, with each run of calls inside a package as one row.
    pub(super) fn calls(&mut self, stack: &'t [Frame]) -> Vec<Call> {
        let runs = stack.chunk_by(|a, b| a.site.in_package() && package_of(&a.site) == package_of(&b.site));
        runs.map(|frames| match (&frames[0], package_of(&frames[0].site)) {
            (_, Some(package)) => {
                Call { name: self.text(&say!(self.run, "inside-package", package)), site: None }
            }
            (Frame { function, site, .. }, None) => {
                Call { name: self.text(function), site: Some(self.site(site)) }
            }
        })
        .collect()
    }
}
