use std::future::Future;
use std::pin::Pin;
use std::rc::Rc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tickscope_core::DelayRange;

use crate::boa::marks::Marks;
use crate::scenario::Incoming;
use crate::{Host, Program, Request, Scenario, TaskSource};

pub(crate) type Network = Rc<dyn Fn(Request) -> Pin<Box<dyn Future<Output = Result<Incoming, String>>>>>;
pub(crate) type ModuleSource = Box<dyn Fn(&str, &str) -> Option<Program>>;

/// What a runtime keeps of its builder.
pub(crate) struct Settings {
    pub(crate) host: Host,
    pub(crate) priority: Vec<TaskSource>,
    pub(crate) scenario: Scenario,
    pub(crate) seed: u64,
    /// For requests whose latency the scenario doesn't state.
    pub(crate) latency: Option<DelayRange>,
    pub(crate) real_clock: bool,
    /// Since the Unix epoch.
    pub(crate) start_date: Option<Duration>,
    pub(crate) until: Option<Duration>,
    pub(crate) traced: bool,
    pub(crate) manual_frames: bool,
    pub(crate) arguments: Vec<String>,
    pub(crate) unhandled_rejections: UnhandledRejections,
    pub(crate) max_microtasks: u64,
    pub(crate) max_call_depth: usize,
    pub(crate) max_loop_iterations: u64,
    pub(crate) timeout: Option<Duration>,
    pub(crate) supervised: bool,
    /// What the supervisor allows.
    pub(crate) max_memory: Option<u64>,
    pub(crate) network: Option<Network>,
    pub(crate) module_source: Option<ModuleSource>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            host: Host::default(),
            priority: Vec::new(),
            scenario: Scenario::default(),
            seed: 0,
            latency: None,
            real_clock: false,
            start_date: None,
            until: None,
            traced: false,
            manual_frames: false,
            arguments: Vec::new(),
            unhandled_rejections: UnhandledRejections::default(),
            max_microtasks: 250_000,
            max_call_depth: 512,
            max_loop_iterations: u64::MAX,
            timeout: None,
            supervised: false,
            max_memory: None,
            network: None,
            module_source: None,
        }
    }
}

impl Settings {
    pub(crate) fn marks(&self) -> Marks {
        Marks { waits: self.traced, loops: self.timeout.is_some() }
    }
}

/// What [`Host::Node`] does about a rejection with no handler, as Node's `--unhandled-rejections` says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum UnhandledRejections {
    /// Emit `unhandledRejection`. If nobody listens, raise it as an uncaught exception.
    #[default]
    Throw,
    /// Raise it as an uncaught exception. If that is handled, emit `unhandledRejection`.
    Strict,
    /// Emit `unhandledRejection`, and warn.
    Warn,
    /// Emit `unhandledRejection`. If nobody listens, warn and set the exit code to 1.
    WarnWithErrorCode,
    /// Emit `unhandledRejection`, and nothing more.
    None,
}
