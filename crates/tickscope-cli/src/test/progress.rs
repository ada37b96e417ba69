//! Gathers the workers' news. Meanwhile it shows a bar, and each file as soon as it and those before it are done.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};
use tickscope_test::results::TestResult;
use tickscope_test::simulator::project::TestFile;
use tickscope_test::simulator::run::News;

use super::text;
use crate::terminal;

pub(super) struct Progress<'f> {
    files: &'f [TestFile],
    /// For each file that has run: its results, and how many of them are still to be searched.
    results: Vec<Option<(Vec<TestResult>, usize)>>,
    /// How many files have been written, if they are to be.
    written: Option<usize>,
    trouble: io::Result<()>,
    bar: ProgressBar,
}

impl<'f> Progress<'f> {
    pub(super) fn new(files: &'f [TestFile], writes_files: bool) -> Self {
        let style = ProgressStyle::with_template("{bar:30} {msg}; Ctrl-C shows what was found");
        let bar = ProgressBar::new(0).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let progress = Self {
            files,
            results: vec![None; files.len()],
            written: writes_files.then_some(0),
            trouble: Ok(()),
            bar,
        };
        progress.show();
        progress
    }

    pub(super) fn hear(&mut self, news: News) {
        match news {
            News::DefaultOrder(file, results, to_search) => self.results[file] = Some((results, to_search)),
            News::Searched(file, place, result) => {
                if let Some((results, to_search)) = &mut self.results[file] {
                    results[place] = *result;
                    *to_search -= 1;
                }
            }
        }
        self.write_while(|file| matches!(file, Some((_, 0))));
        self.show();
    }

    fn show(&self) {
        let (ran, all) = (self.results.iter().flatten(), self.files.len());
        let (tests, left) = ran
            .clone()
            .fold((0, 0), |(tests, left), (results, to_search)| (tests + results.len(), left + to_search));
        let faults =
            ran.clone().flat_map(|(results, _)| results).filter(|test| test.status.is_fault()).count();
        let (files, done) = (ran.count(), tests - left);
        self.bar.set_length((all + tests) as u64);
        self.bar.set_position((files + done) as u64);
        self.bar.set_message(format!("{files} of {all} files, {done} of {tests} tests, {faults} not passed"));
    }

    fn write_while(&mut self, is_due: impl Fn(&Option<(Vec<TestResult>, usize)>) -> bool) {
        let Some(written) = &mut self.written else { return };
        while let Some(file) = self.results.get(*written).filter(|file| is_due(file)) {
            if let (Some((results, _)), Ok(())) = (file, &self.trouble) {
                self.trouble = self.bar.suspend(|| {
                    let mut out = terminal::stdout();
                    text::file(&self.files[*written].name, results, &mut out).and_then(|()| out.flush())
                });
            }
            *written += 1;
        }
    }

    pub(super) fn finish(mut self) -> io::Result<Vec<TestResult>> {
        self.write_while(|_| true);
        self.bar.finish_and_clear();
        self.trouble.map(|()| self.results.into_iter().flatten().flat_map(|(results, _)| results).collect())
    }
}
