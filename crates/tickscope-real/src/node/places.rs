//! From V8's stacks to lines of the project's own files.

use std::path::{Path, PathBuf};

use tickscope::trace::Site;
use tickscope::{Error, ErrorKind, Label};
use tickscope_process::relative;

use super::{Kind, Point, Problem};

/// What a run's paths are relative to.
#[derive(Clone, Debug)]
pub struct Places {
    /// Where Node runs.
    pub folder: PathBuf,
    /// The user's working folder.
    pub here: PathBuf,
}

/// Reads `at NAME (FILE:LINE:COLUMN)` or `at FILE:LINE:COLUMN`.
fn frame(line: &str) -> Option<(PathBuf, u32, u32)> {
    let call = line.trim().strip_prefix("at ")?;
    let place = call.strip_suffix(')').and_then(|it| it.split_once(" (")).map_or(call, |(_, place)| place);
    let mut parts = place.trim_start_matches("async ").rsplitn(3, ':');
    let (column, line, file) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?, parts.next()?);
    let url = url::Url::parse(file).ok().and_then(|url| url.to_file_path().ok());
    Some((url.unwrap_or_else(|| file.into()), line, column))
}

impl Places {
    /// The stack's places in the project's own files, innermost first.
    fn own_frames(&self, stack: &str) -> impl Iterator<Item = (PathBuf, Site)> {
        stack.lines().filter_map(frame).filter_map(|(file, line, column)| {
            let file = self.folder.join(file);
            let site = Site::new(relative(&file, &self.here), line, column);
            let is_ours = file.with_file_name("events.jsonl").exists();
            (file.is_file() && !site.in_package() && !is_ours).then_some((file, site))
        })
    }

    pub fn site_in(&self, stack: Option<&str>) -> Option<Site> {
        self.own_frames(stack?).next().map(|(_, site)| site)
    }

    /// The error points into the test's file if it can.
    pub fn error(&self, problem: &Problem, test_file: &Path) -> Error {
        let frames: Vec<_> = self.own_frames(&problem.stack).collect();
        let place = frames.iter().find(|(file, _)| file == test_file).or(frames.first());
        let label = place.and_then(|(file, site)| {
            Some(Label::new(site.clone(), "", &std::fs::read_to_string(file).ok()?))
        });
        Error::new(ErrorKind::Assertion, &problem.message).with_label(label)
    }

    pub fn lateness(ms: u32) -> String {
        format!("each of its timers is up to {ms} ms late")
    }

    /// What was done at `point`, as a clause.
    pub fn change(&self, point: &Point, ms: u32) -> String {
        let at = |stack: &Option<String>| {
            self.site_in(stack.as_deref())
                .map(|site| format!(" ({}:{})", site.file, site.line))
                .unwrap_or_default()
        };
        let (label, place, leak) =
            (point.label.as_deref().unwrap_or_default(), at(&point.stack), at(&point.leak));
        let stall = format!("the thread stalls for {ms} ms");
        match point.kind {
            Kind::Start => {
                format!("{stall} as the test begins, while an earlier test's timer{leak} is still set")
            }
            Kind::BeforeTimer => format!("{stall} just before a timer of {label} is set{place}"),
            Kind::AfterTimer => format!("{stall} just after a timer of {label} is set{place}"),
            Kind::Firing => format!("{stall} just before a timer of {label} fires{place}"),
            Kind::Tick => format!("{stall} in the callback of an interval of {label}{place}"),
            Kind::Turn => format!("{stall} just before an immediate is set{place}"),
            Kind::Reading => format!("{stall} just before it reads the clock{place}"),
            Kind::Loading => {
                format!("{stall} just before it reads the clock{place}, ahead of the first test")
            }
            Kind::Slice => {
                format!("{stall} as React begins its scheduled work, so that a timer{place} goes first")
            }
            Kind::BeforeFrame => format!("{stall} just before an animation frame is requested{place}"),
            Kind::AfterFrame => format!("{stall} just after an animation frame is requested{place}"),
            Kind::AfterSpawn => format!("{stall} just after a child process is started{place}"),
            Kind::Finish => format!("{stall} after the last test, while a timer{leak} is still set"),
            Kind::Teardown => format!("a timer{leak} fires after the window has closed"),
            Kind::Outliving => format!("a timer{leak} outlasts the later tests, as on a fast machine"),
            Kind::ShortSleep => format!("a sleep measures up to 1 ms short{place}, as Node's timers allow"),
            Kind::Still => format!("the clock shows the same millisecond twice{place}, as on a fast machine"),
            Kind::Second => format!("a new second begins just before it reads the clock{place}"),
            Kind::Minute => format!("a new minute begins just before it reads the clock{place}"),
            Kind::Fast => "the machine finishes its other work before a timer is due".to_owned(),
            Kind::Late => Self::lateness(ms),
            Kind::Io | Kind::Spawn | Kind::Import | Kind::Overtaken => {
                format!("{label}{place} is slow, by up to {ms} ms")
            }
            Kind::Answer => format!("the answer of {label}{place} comes after the next one"),
            Kind::Latency => "its requests are answered in that order".to_owned(),
            Kind::Low => "its first random numbers are low".to_owned(),
            Kind::High => "its first random numbers are high".to_owned(),
            Kind::Seed | Kind::Survey => format!("its random numbers{place} come from seed {ms}"),
        }
    }
}
