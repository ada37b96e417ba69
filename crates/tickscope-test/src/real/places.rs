//! From V8's stacks to lines of the project's own files.

use std::path::{Path, PathBuf};

use tickscope::trace::Site;
use tickscope::{Error, ErrorKind, Label};
use tickscope_real::node::Problem;

use super::RealRunner;

/// Reads `at NAME (FILE:LINE:COLUMN)` or `at FILE:LINE:COLUMN`.
fn frame(line: &str) -> Option<(PathBuf, u32, u32)> {
    let call = line.trim().strip_prefix("at ")?;
    let place = call.strip_suffix(')').and_then(|it| it.split_once(" (")).map_or(call, |(_, place)| place);
    let mut parts = place.trim_start_matches("async ").rsplitn(3, ':');
    let (column, line, file) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?, parts.next()?);
    let url = url::Url::parse(file).ok().and_then(|url| url.to_file_path().ok());
    Some((url.unwrap_or_else(|| file.into()), line, column))
}

impl RealRunner<'_> {
    /// The stack's places in the project's own files, innermost first.
    fn own_frames(&self, stack: &str) -> impl Iterator<Item = (PathBuf, Site)> {
        stack.lines().filter_map(frame).filter_map(|(file, line, column)| {
            let file = self.project.folder.join(file);
            let site = Site::new(self.name_of(&file), line, column);
            let is_ours = file.with_file_name("events.jsonl").exists();
            (file.is_file() && !site.in_package() && !is_ours).then_some((file, site))
        })
    }

    pub(super) fn site_in(&self, stack: Option<&str>) -> Option<Site> {
        self.own_frames(stack?).next().map(|(_, site)| site)
    }

    /// The error points into the test's file if it can.
    pub(crate) fn error(&self, problem: &Problem, test_file: &Path) -> Error {
        let frames: Vec<_> = self.own_frames(&problem.stack).collect();
        let place = frames.iter().find(|(file, _)| file == test_file).or(frames.first());
        let label = place.and_then(|(file, site)| {
            Some(Label::new(site.clone(), "", &std::fs::read_to_string(file).ok()?))
        });
        Error::new(ErrorKind::Assertion, &problem.message).with_label(label)
    }
}
