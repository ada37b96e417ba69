//! How hosts differ: one table for each. A value names the fixture under `js-fixtures/` that measured it.
//!
//! What differs in the platform's JavaScript is in the library's `js/hosts/`.

use std::time::Duration;

/// The family of a host, which settles what its standard or manual fixes: its globals, its kind of script, and
/// when it looks at microtasks and rejections.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Environment {
    Window,
    Node,
}

/// What a host does where the standards leave it free, or where it departs from them.
#[derive(Clone, Copy, Debug)]
pub struct Profile {
    pub name: &'static str,
    pub environment: Environment,
    /// From the end of the main script to the loop's first turn.
    pub start_up: Duration,
    /// How many timers may nest before each takes 4 ms. The standard says 6.
    pub unclamped_timers: u32,
    /// Timers shorter than this run on time. Longer ones, and other delayed tasks, have some leeway.
    pub precise_timers_below: Option<Duration>,
    /// What falls due joins its queue while a task runs, and not only between tasks.
    pub has_timer_thread: bool,
    /// The timers that are due run one after another.
    pub batches_timers: bool,
    /// An interval is set again before its callback, on the grid that it began on. Otherwise that happens after
    /// its microtasks, counting from the callback's start.
    pub intervals_keep_their_grid: bool,
    /// Waking takes this long, so the loop finds all that is due by then, and puts it in line together.
    pub wake_up: Option<Duration>,
    /// No frame comes before this time.
    pub first_frame: Duration,
    /// From the wish for a frame, on a display that has been idle, until that frame goes ahead of other tasks.
    pub frame_from_idle: Duration,
    /// Input is delivered at the start of a frame.
    pub input_starts_a_frame: bool,
    /// In a hidden tab, timers with a delay wait for the next whole second. Otherwise each takes at least a second.
    pub hidden_timers_share_a_wake_up: bool,
    /// No idle period begins before this time.
    pub first_idle_period: Duration,
    /// An idle period follows straight after a frame.
    pub idle_follows_a_frame: bool,
    /// `DOMContentLoaded` goes ahead of the tasks that are waiting.
    pub content_loaded_goes_first: bool,
    /// `load` never shares the task of `DOMContentLoaded`.
    pub load_has_its_own_task: bool,
    /// An error of `JSON.parse` gives a line and a column, as well as a position.
    pub json_errors_have_lines: bool,
    pub has_temporal: bool,
    /// Node has `WebSocket`, `navigator` and the other globals that it gained after version 20.
    pub has_newer_node_globals: bool,
}

impl Profile {
    pub fn is_node(&self) -> bool {
        self.environment == Environment::Node
    }
}

pub(crate) const CHROMIUM: Profile = Profile {
    name: "chromium",
    environment: Environment::Window,
    start_up: Duration::ZERO,
    unclamped_timers: 6,                                   // scheduling/nesting-clamp.js
    precise_timers_below: Some(Duration::from_millis(32)), // scheduling/long-timer-leeway.js
    has_timer_thread: false,                               // scheduling/overdue-timer-and-later-zero.js
    batches_timers: false,                                 // scheduling/timers-around-a-message.js
    intervals_keep_their_grid: true,                       // scheduling/interval-rearms.js
    wake_up: Some(Duration::from_micros(50)),              // scheduling/equal-timers-then-zero.js
    first_frame: Duration::from_micros(3_500),             // scheduling/frame-and-timer-at-load.js
    frame_from_idle: Duration::from_micros(500),           // scheduling/frame-and-timer-later.js
    input_starts_a_frame: true,                            // scheduling/everything-ready.html
    hidden_timers_share_a_wake_up: true,                   // rendering/hidden-tab.js
    first_idle_period: Duration::ZERO,                     // scheduling/frame-and-idle-at-load.js
    idle_follows_a_frame: true,                            // scheduling/frame-and-idle-at-load.js
    content_loaded_goes_first: true,                       // scheduling/load-events-after-a-module.mjs
    load_has_its_own_task: false,                          // scheduling/load-follows-dom-content-loaded.js
    json_errors_have_lines: true,                          // language/json-errors.js
    has_temporal: true,                                    // language/temporal.js
    has_newer_node_globals: false,
};

pub(crate) const FIREFOX: Profile = Profile {
    name: "firefox",
    environment: Environment::Window,
    start_up: Duration::ZERO,
    unclamped_timers: 4,                          // scheduling/nesting-clamp.js
    precise_timers_below: None,                   // scheduling/long-timer-leeway.js
    has_timer_thread: true,                       // scheduling/overdue-timer-and-later-zero.js
    batches_timers: true,                         // scheduling/timers-around-a-message.js
    intervals_keep_their_grid: false,             // scheduling/interval-rearms.js
    wake_up: Some(Duration::from_micros(50)),     // scheduling/equal-timers-then-zero.js
    first_frame: Duration::ZERO,                  // scheduling/frame-and-timer-at-load.js
    frame_from_idle: Duration::ZERO,              // scheduling/frame-and-timer-later.js
    input_starts_a_frame: false,                  // scheduling/everything-ready.html
    hidden_timers_share_a_wake_up: false,         // rendering/hidden-tab.js
    first_idle_period: Duration::from_millis(30), // scheduling/frame-and-idle-at-load.js
    idle_follows_a_frame: false,                  // scheduling/frame-and-idle-at-load.js
    content_loaded_goes_first: false,             // scheduling/load-events-after-a-module.mjs
    load_has_its_own_task: true,                  // scheduling/load-follows-dom-content-loaded.js
    json_errors_have_lines: true,                 // DEVIATION: the engine's messages are V8's on every host.
    has_temporal: true,                           // language/temporal.js
    has_newer_node_globals: false,
};

/// Node has no page, frames or HTML timers, so the values for those are never read.
pub(crate) const NODE_20: Profile = Profile {
    name: "node",
    environment: Environment::Node,
    start_up: Duration::from_millis(1), // modules/next-tick-in-commonjs.cjs
    precise_timers_below: None,         // node/timers-of-one-length.js
    has_timer_thread: true,             // scheduling/overdue-timer-and-later-zero.js
    wake_up: None,                      // scheduling/equal-timers-then-zero.js
    json_errors_have_lines: false,      // language/json-errors.js
    has_temporal: false,                // language/temporal.js
    ..CHROMIUM
};

pub(crate) const NODE_26: Profile =
    Profile { name: "node26", has_newer_node_globals: true, json_errors_have_lines: true, ..NODE_20 };
