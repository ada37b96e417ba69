//! Reading the text of Boa's backtraces: one `at NAME (PATH:LINE:COLUMN)` for each call, innermost first.

use super::Sources;
use crate::report::Frame;

/// The start of the path of the platform's own modules. The program's units have the path `#INDEX`.
pub(crate) const PLATFORM_PATH: &str = "tickscope:";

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
        let mut backtrace = Backtrace::default();
        let calls = text
            .lines()
            .filter_map(|line| line.strip_prefix("    at ")?.strip_suffix(')')?.rsplit_once(" ("));
        for (function, place) in calls {
            let on_top = backtrace.frames.is_empty() && !backtrace.in_platform;
            match place.strip_prefix('#') {
                Some(place) => {
                    backtrace.unplaced |= backtrace.frames.is_empty() && place.ends_with('?');
                    backtrace.frames.extend(self.frame(function, place));
                }
                None if on_top && place.starts_with("native") => backtrace.natives.push(function.into()),
                None => backtrace.in_platform |= on_top && place.starts_with(PLATFORM_PATH),
            }
        }
        backtrace
    }

    fn frame(&self, function: &str, place: &str) -> Option<Frame> {
        let mut numbers = place.split(':').map(|number| number.parse().unwrap_or(1));
        let unit = self.units.borrow().get(numbers.next()? as usize)?.clone();
        let function = if function == "<main>" { "" } else { function };
        Some(Frame { function: function.into(), site: unit.call_site(numbers.next()?, numbers.next()?) })
    }
}
