//! How an API reaches the program: its ops, its JavaScript and its globals.

pub(crate) mod compounds;
#[cfg(test)]
pub(crate) mod declarations;
mod globals;
mod library;
mod op;
mod originals;
mod primordials;
mod values;

use std::cell::RefCell;
use std::time::Duration;

use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue};
use tickscope_core::Environment;

pub(crate) use compounds::{dictionary, enumeration, interface, record};
pub(crate) use globals::{Globals, define_globals};
pub(crate) use library::{Library, call, require};
pub(crate) use op::{Export, Ops, Signature, ops};
pub(crate) use values::{ArrayBuffer, Bytes, FromJs, Handle, IntoJs, OrNull};

use crate::agent::Agent;

/// One unit of the platform.
pub(crate) struct Api {
    /// What it adds to each `require('native:NAME')`.
    pub(crate) natives: &'static [(&'static str, Ops)],
    /// The globals that its JavaScript supplies on first use.
    pub(crate) globals: fn(Environment) -> Vec<Globals>,
    /// What it must do to every new realm, which costs every run.
    pub(crate) install: fn(&Agent, &mut Context) -> JsResult<()>,
}

impl Api {
    pub(crate) const EMPTY: Self = Self { natives: &[], globals: |_| Vec::new(), install: |_, _| Ok(()) };
}

pub(crate) fn lazy_globals(apis: &'static [Api], environment: Environment) -> impl Iterator<Item = Globals> {
    apis.iter().flat_map(move |api| (api.globals)(environment))
}

pub(crate) fn install(apis: &'static [Api], agent: &Agent, context: &mut Context) -> JsResult<()> {
    agent.realm.unit::<Library>().apis.set(apis);
    for globals in lazy_globals(apis, agent.profile().environment) {
        define_globals(agent, globals, context);
    }
    apis.iter().try_for_each(|api| (api.install)(agent, context))?;
    originals::keep_originals(context);
    Ok(())
}

/// A worker's own address.
#[derive(Default)]
pub(crate) struct Address(pub(crate) RefCell<Option<url::Url>>);

/// Where the page starts, or a worker's script is.
pub(crate) fn page_url(agent: &Agent) -> url::Url {
    let of_the_page = || agent.run.settings.scenario.world.start_url(agent.run.sources.entry_url());
    agent.realm.unit::<Address>().0.borrow().clone().unwrap_or_else(of_the_page)
}

/// For the functions that the program calls itself.
pub(crate) fn callback_argument(args: &[JsValue], index: usize, api: &str) -> JsResult<JsObject> {
    let refuse =
        || JsNativeError::typ().with_message(format!("{api} needs a function as its callback")).into();
    args.get_or_undefined(index).as_callable().ok_or_else(refuse)
}

pub(crate) fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

pub(crate) fn from_milliseconds(ms: f64) -> Duration {
    Duration::from_micros((ms * 1000.0).round() as u64)
}

/// A browser refuses one of the window's functions as another object's method.
pub(crate) fn check_receiver(this: &JsValue, context: &Context) -> JsResult<()> {
    let is_window = this.is_null_or_undefined() || this.as_object() == Some(context.global_object());
    if is_window { Ok(()) } else { Err(boa_engine::js_error!(TypeError: "Illegal invocation")) }
}
