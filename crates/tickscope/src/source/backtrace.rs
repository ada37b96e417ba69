//! Reading the text of Boa's backtraces: one `at NAME (PATH:LINE:COLUMN)` for each call, innermost first.

use super::Sources;
use crate::boa::PLATFORM_PATH;
use crate::report::Frame;

#[derive(Default)]
pub(crate) struct Backtrace {
    /// The program's calls.
    pub(crate) frames: Vec<Frame>,
    /// The native functions above the topmost JavaScript frame, innermost first.
    pub(crate) natives: Vec<Box<str>>,
    /// The topmost JavaScript frame is the platform's.
    pub(crate) in_platform: bool,
    /// Boa has no position for the program's innermost call, which then stands at its file's start.
    pub(crate) unplaced: bool,
}

impl Sources {
    pub(crate) fn parse_backtrace(&self, text: &str) -> Backtrace {
        self.parse_backtrace_of_name(text, None)
    }

    /// As `parse_backtrace`, for the failed use of a variable, which has no position of its own.
    pub(crate) fn parse_backtrace_of_name(&self, text: &str, name: Option<&str>) -> Backtrace {
        let mut backtrace = Backtrace::default();
        let calls = text
            .lines()
            .filter_map(|line| line.strip_prefix("    at ")?.strip_suffix(')')?.rsplit_once(" ("));
        for (function, place) in calls {
            let on_top = backtrace.frames.is_empty() && !backtrace.in_platform;
            match place.strip_prefix('#') {
                Some(place) => {
                    backtrace.unplaced |= backtrace.frames.is_empty() && place.ends_with('?');
                    backtrace.frames.extend(self.frame(function, place, name.filter(|_| on_top)));
                }
                None if on_top && place.starts_with("native") => backtrace.natives.push(function.into()),
                None => backtrace.in_platform |= on_top && place.starts_with(PLATFORM_PATH),
            }
        }
        backtrace
    }

    fn frame(&self, function: &str, place: &str, name: Option<&str>) -> Option<Frame> {
        let mut numbers = place.split(':').map(|number| number.parse().unwrap_or(1));
        let unit = self.units.borrow().get(numbers.next()? as usize)?.clone();
        let function = if function == "<main>" { "" } else { function };
        let (line, column) = (numbers.next()?, numbers.next()?);
        let site = name.and_then(|name| unit.site_of_name(name, line, column));
        Some(Frame { function: function.into(), site: site.unwrap_or_else(|| unit.call_site(line, column)) })
    }
}
