//! What a program finds around it. The parts that every run needs are here in Rust; the rest is in `js/`.

pub(crate) mod console;
mod error_stack;
pub(crate) mod frames;
mod globals;
mod hooks;
mod idle;
#[cfg(feature = "dom")]
pub(crate) mod input;
mod lifetime;
mod loading;
mod modules;
mod ops;
mod regexp_source;
mod requests;
mod scripts;
pub(crate) mod timers;

use std::cell::{Cell, RefCell};
use std::time::{Duration, SystemTime};

use boa_engine::object::FunctionObjectBuilder;
use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsString, JsValue, NativeFunction};
use tickscope_core::Moment;

pub(crate) use globals::{Globals, absent_global_help, install};
pub(crate) use hooks::Hook;
pub(crate) use lifetime::{digest, drain, eval, exit, finish, start};

use crate::TaskSource;
use crate::builder::{RenderHook, Settings};

/// A virtual clock starts at 2025-01-01T00:00:00Z.
const VIRTUAL_EPOCH: Duration = Duration::from_secs(1_735_689_600);

pub(crate) type Op = fn(&JsValue, &[JsValue], &mut Context) -> JsResult<JsValue>;

pub(crate) struct Platform {
    /// The running task's source, and when it was due.
    pub(crate) running: Cell<Option<(TaskSource, Moment)>>,
    pub(crate) reporting_error: Cell<bool>,
    pub(crate) time_origin: Duration,
    random: RefCell<fastrand::Rng>,
    console_indent: Cell<usize>,
    timers: timers::Timers,
    frames: frames::Frames,
    idle: idle::Idle,
    loading: loading::Loading,
    lifetime: lifetime::Lifetime,
    hooks: hooks::Hooks,
    globals: globals::Slots,
    modules: modules::Modules,
    /// Where the scenario has the input that is being delivered.
    #[cfg(feature = "dom")]
    input_span: RefCell<Option<std::ops::Range<usize>>>,
    /// How many requests each route of the scenario has had.
    route_uses: RefCell<Vec<usize>>,
}

impl Platform {
    pub(crate) fn new(settings: &Settings, on_render: Option<RenderHook>) -> Self {
        let real_epoch = || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Self {
            running: Cell::default(),
            reporting_error: Cell::default(),
            time_origin: if settings.real_clock { real_epoch() } else { VIRTUAL_EPOCH },
            random: fastrand::Rng::with_seed(settings.seed).into(),
            console_indent: Cell::default(),
            timers: timers::Timers::default(),
            frames: frames::Frames::new(on_render),
            idle: idle::Idle::default(),
            loading: loading::Loading::default(),
            lifetime: lifetime::Lifetime::default(),
            hooks: hooks::Hooks::default(),
            globals: globals::Slots::default(),
            modules: modules::Modules::default(),
            #[cfg(feature = "dom")]
            input_span: RefCell::default(),
            route_uses: vec![0; settings.scenario.tables.route.len()].into(),
        }
    }

    pub(crate) fn begin_turn(&self) {
        self.running.take();
        self.timers.begin_turn();
    }

    pub(crate) fn runs(&self, source: TaskSource) -> bool {
        self.running.get().is_some_and(|(running, _)| running == source)
    }
}

pub(crate) fn function(name: &str, body: NativeFunction, context: &Context) -> JsObject {
    FunctionObjectBuilder::new(context.realm(), body).name(JsString::from(name)).build().into()
}

/// Gives `object` a method, as a built-in one would be.
pub(crate) fn define(object: &JsObject, name: &str, length: usize, body: NativeFunction, context: &Context) {
    let method =
        FunctionObjectBuilder::new(context.realm(), body).name(JsString::from(name)).length(length).build();
    define_value(object, name, method.into());
}

fn define_value(object: &JsObject, name: &str, value: JsValue) {
    let property =
        PropertyDescriptor::builder().value(value).writable(true).configurable(true).enumerable(false);
    object.insert_property(JsString::from(name), property);
}

fn define_ops(object: &JsObject, ops: &[(&str, Op)], context: &Context) {
    for (name, op) in ops {
        define(object, name, 1, NativeFunction::from_fn_ptr(*op), context);
    }
}

fn text_argument(args: &[JsValue], index: usize, context: &mut Context) -> JsResult<String> {
    Ok(args.get_or_undefined(index).to_string(context)?.to_std_string_lossy())
}

fn callback_argument(args: &[JsValue], index: usize, api: &str) -> JsResult<JsObject> {
    let refuse =
        || JsNativeError::typ().with_message(format!("{api} needs a function as its callback")).into();
    args.get_or_undefined(index).as_callable().ok_or_else(refuse)
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

fn from_milliseconds(ms: f64) -> Duration {
    Duration::from_micros((ms * 1000.0).round() as u64)
}

/// A browser refuses one of the window's functions as another object's method.
fn check_receiver(this: &JsValue, context: &Context) -> JsResult<()> {
    let is_window = this.is_null_or_undefined() || this.as_object() == Some(context.global_object());
    if is_window { Ok(()) } else { Err(boa_engine::js_error!(TypeError: "Illegal invocation")) }
}
