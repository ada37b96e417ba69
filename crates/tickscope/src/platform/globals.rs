//! The global object. Most of its properties load their module on first use.

use std::cell::RefCell;

use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsArgs, JsResult, JsString, JsValue, NativeFunction};

use super::{
    Op, callback_argument, console, define_ops, define_value, error_stack, frames, function, timers,
};
use crate::Host;
use crate::engine::{MicrotaskWork, State};

/// Globals that one module of `js/` supplies.
#[derive(Clone, Copy)]
pub(crate) struct Globals {
    module: &'static str,
    names: &'static [&'static str],
    forwards: bool,
}

impl Globals {
    /// Each is the module's export of that name, until the program assigns to it.
    pub(crate) const fn lazy(module: &'static str, names: &'static [&'static str]) -> Self {
        Self { module, names, forwards: false }
    }

    /// Every read and assignment goes to the module's exports.
    pub(crate) const fn forwarded(module: &'static str, names: &'static [&'static str]) -> Self {
        Self { module, names, forwards: true }
    }
}

/// The values of the lazy globals. Those stay accessors: Boa's inline caches miss a change to a data property.
#[derive(Default)]
pub(super) struct Slots(RefCell<Vec<Option<JsValue>>>);

const BROWSER_OPS: &[(&str, Op)] = &[
    ("setTimeout", timers::set_timeout),
    ("setInterval", timers::set_interval),
    ("clearTimeout", timers::clear),
    ("clearInterval", timers::clear),
    ("requestAnimationFrame", frames::request),
    ("cancelAnimationFrame", frames::cancel),
];

fn lazy_globals(host: Host) -> impl Iterator<Item = Globals> {
    let all = crate::web::globals(host).chain(crate::inspect::globals(host));
    #[cfg(feature = "dom")]
    let all = all.chain(crate::dom::globals(host));
    #[cfg(feature = "node")]
    let all = all.chain(crate::node::globals(host));
    all
}

fn own_names(host: Host) -> &'static [&'static str] {
    if host == Host::Node { &["global"] } else { &["window", "self", "top", "parent", "frames"] }
}

pub(crate) fn install(state: &State, context: &mut Context) -> JsResult<()> {
    let global = context.global_object();
    state.stacks.install(context);
    error_stack::install(context);
    super::regexp_source::install(context);
    console::install(context);
    crate::web::install_locale_methods(context)?;
    define_ops(&global, &[("queueMicrotask", queue_microtask)], context);
    define_ops(&context.intrinsics().objects().math(), &[("random", random)], context);
    if state.host() != Host::Node {
        define_ops(&global, BROWSER_OPS, context);
    }
    for name in own_names(state.host()) {
        define_value(&global, name, global.clone().into());
    }
    for globals in lazy_globals(state.host()) {
        globals.names.iter().for_each(|name| define_lazy(state, globals, name, context));
    }
    // `process` connects itself to the loop only when something asks more of it than the defaults.
    if state.host() == Host::Node
        && state.settings.unhandled_rejections != crate::UnhandledRejections::default()
    {
        state.platform.call("node/process.js", "complete", &[], context)?;
    }
    if state.tracer.is_some() {
        State::trace_then_calls(context)?;
    }
    #[cfg(feature = "analysis")]
    if state.settings.marks_waits() || state.settings.marks_loops() {
        install_marks(context)?;
    }
    Ok(())
}

fn define_lazy(
    state: &State,
    Globals { module, forwards, .. }: Globals,
    name: &'static str,
    context: &Context,
) {
    let slot = {
        let mut slots = state.platform.globals.0.borrow_mut();
        slots.push(None);
        slots.len() - 1
    };
    let get = NativeFunction::from_copy_closure(move |_, _, context| {
        let platform = &State::of(context).platform;
        if let Some(value) = &platform.globals.0.borrow()[slot] {
            return Ok(value.clone());
        }
        let value = platform.require(module, context)?.get(JsString::from(name), context)?;
        platform.globals.0.borrow_mut()[slot] = (!forwards).then(|| value.clone());
        Ok(value)
    });
    let set = NativeFunction::from_copy_closure(move |_, args, context| {
        let (platform, value) = (&State::of(context).platform, args.get_or_undefined(0).clone());
        match forwards {
            true => {
                _ = platform.require(module, context)?.set(JsString::from(name), value, false, context)?
            }
            false => platform.globals.0.borrow_mut()[slot] = Some(value),
        }
        Ok(JsValue::undefined())
    });
    let accessor =
        PropertyDescriptor::builder().get(function("", get, context)).set(function("", set, context));
    context
        .global_object()
        .insert_property(JsString::from(name), accessor.configurable(true).enumerable(false));
}

/// The functions that marked code calls, and a `toString` that hides the marks.
#[cfg(feature = "analysis")]
fn install_marks(context: &mut Context) -> JsResult<()> {
    use crate::source::markers;

    let mark: Op = |_, args, context| {
        State::of(context).mark(context);
        Ok(args.get_or_undefined(0).clone())
    };
    let round: Op = |_, _, context| State::of(context).go_round(context).map(|()| JsValue::undefined());
    define_ops(&context.global_object(), &[(markers::MARK, mark), (markers::ROUND, round)], context);
    let prototype = context.intrinsics().constructors().function().prototype();
    let to_string = NativeFunction::from_copy_closure_with_captures(
        |this, args, original: &boa_engine::JsObject, context| {
            let source = original.call(this, args, context)?.to_string(context)?;
            Ok(JsString::from(markers::strip(&source.to_std_string_lossy())).into())
        },
        prototype.get(boa_engine::js_string!("toString"), context)?.to_object(context)?,
    );
    super::define(&prototype, "toString", 0, to_string, context);
    Ok(())
}

/// <https://html.spec.whatwg.org/#dom-queuemicrotask>
fn queue_microtask(this: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    if State::of(context).host() != Host::Node {
        super::check_receiver(this, context)?;
    }
    let (state, callback) = (State::of(context), callback_argument(args, 0, "queueMicrotask")?);
    let note = state.microtask_note("queueMicrotask callback", None, context);
    state.queue_microtask(MicrotaskWork::Callback(callback, state.continuation.borrow().clone()), note);
    Ok(JsValue::undefined())
}

pub(super) fn random(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    Ok(State::of(context).platform.random.borrow_mut().f64().into())
}

/// Why a name that real hosts have is not defined.
pub(crate) fn absent_global_help(name: &str, host: Host) -> Option<String> {
    let supplied_on = |host| {
        own_names(host).contains(&name)
            || lazy_globals(host).any(|globals| globals.names.contains(&name))
            || (host != Host::Node && BROWSER_OPS.iter().any(|(own, _)| *own == name))
    };
    let is_commonjs = ["require", "module", "exports", "__dirname", "__filename"].contains(&name);
    Some(match host {
        Host::Node if is_commonjs => {
            format!("an ES module has no `{name}`; use `import`, or name the file `.cjs`")
        }
        _ if supplied_on(host) => return None,
        _ if is_commonjs || supplied_on(Host::Node) => {
            format!("`{name}` is Node's, and browsers lack it; try --host node")
        }
        _ if supplied_on(Host::Chromium) => format!("{host} has no `{name}`; try --host chromium"),
        _ if crate::web::is_well_known(name) => {
            format!("tickscope doesn't supply `{name}`, though browsers do")
        }
        _ => return None,
    })
}
