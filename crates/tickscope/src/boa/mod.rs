//! Boa's API as the rest of the library needs it, and every workaround for the engine.
//!
//! `tests.rs` runs each defect on a bare Boa, so a test fails once its workaround can go.

mod built_ins;
mod compile;
mod constructs;
mod delegation;
mod gc;
mod hooks;
mod iteration;
pub(crate) mod limits;
mod lines;
pub(crate) mod marks;
mod messages;
mod natives;
pub(crate) mod rewrite;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::job::PromiseJob;
use boa_engine::optimizer::OptimizerOptions;
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, js_string};

pub(crate) use compile::{Compiled, Failure, compile, compile_own};
pub(crate) use delegation::unless_hurried;
pub(crate) use gc::{collect_less_often, leave_room_for};
pub(crate) use hooks::define_hook;
pub(crate) use lines::Lines;
pub(crate) use messages::{place_of_name, reword, unbound_name};
pub(crate) use natives::{
    Op, define, define_ops, define_value, function, own_value, text_argument, wrap_built_in,
};
pub(crate) use rewrite::{Edits, Goal, Pass, Refusal, Rewritten, Spans, Splicer, Syntax, with_room_to_parse};

/// The start of the path of the platform's own modules. The program's units have the path `#INDEX`.
pub(crate) const PLATFORM_PATH: &str = "tickscope:";

/// What differs between versions of V8.
#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub(crate) json_errors_have_lines: bool,
    pub(crate) has_temporal: bool,
}

/// What the workarounds keep for one context.
struct Workarounds {
    dialect: Dialect,
    hooks: JsObject,
    /// Boa's own getter of `Error.prototype.stack`.
    read_backtrace: Option<JsObject>,
    registry: compile::Registry,
    headroom: gc::Headroom,
    rewordings: messages::Rewordings,
    regexps: built_ins::RegExps,
    buffers: built_ins::Buffers,
    tombstones: built_ins::Tombstones,
    weak_keys: built_ins::WeakKeys,
    /// While it is set, promise jobs go here and not to the host's queue.
    hurried: RefCell<Option<Vec<PromiseJob>>>,
}

impl Workarounds {
    fn of(context: &Context) -> Rc<Self> {
        context.get_data::<Rc<Self>>().expect("`install` comes first").clone()
    }
}

/// Prepares a new context.
pub(crate) fn install(dialect: Dialect, max_memory: Option<u64>, context: &mut Context) -> JsResult<()> {
    // The optimizer folds `(true && a.b)()` into a call of a method, and `x ** 2` into two conversions.
    context.set_optimizer_options(OptimizerOptions::empty());
    let errors = context.intrinsics().constructors().error().prototype();
    let stack = errors.borrow().properties().get(&js_string!("stack").into());
    let workarounds = Workarounds {
        dialect,
        hooks: hooks::declare(context)?,
        read_backtrace: stack.and_then(|stack| stack.get()?.as_object()),
        registry: compile::Registry::default(),
        headroom: gc::Headroom::new(max_memory),
        rewordings: messages::Rewordings::default(),
        regexps: built_ins::RegExps::default(),
        buffers: built_ins::Buffers::default(),
        tombstones: built_ins::Tombstones::new(context),
        weak_keys: built_ins::WeakKeys::default(),
        hurried: RefCell::default(),
    };
    context.insert_data(Rc::new(workarounds));
    built_ins::install(context)?;
    if !dialect.has_temporal {
        context.global_object().delete_property_or_throw(js_string!("Temporal"), context)?;
    }
    let own_hooks: [(&str, Op); 20] = [
        (hooks::CAUGHT, messages::caught),
        (hooks::ABSENT, messages::absent),
        (hooks::ITERABLE, messages::iterable),
        (hooks::ASYNC_ITERABLE, messages::async_iterable),
        (hooks::FAIL, messages::fail),
        (hooks::EVALUATED, built_ins::evaluated),
        (hooks::DELETING, built_ins::deleting),
        (hooks::INHERITED, built_ins::inherited),
        (hooks::ASSIGNED, built_ins::assigned),
        (hooks::SAME, |_, args, _| Ok(args.first().cloned().unwrap_or_default())),
        (hooks::ITERATE, iteration::iterate),
        (hooks::NEXT, iteration::next),
        (hooks::ITEM, iteration::item),
        (hooks::CLOSE, iteration::close),
        (hooks::CLOSED, iteration::closed),
        (hooks::POWER, built_ins::power),
        (hooks::APPEND, built_ins::append),
        (hooks::STORING, built_ins::storing),
        (hooks::FIELD, constructs::define_field),
        (hooks::DELEGATE, delegation::delegate),
    ];
    own_hooks.into_iter().try_for_each(|(name, hook)| define_hook(name, hook, context))
}

/// The calls under way when an `Error` was made: one `at NAME (PATH:LINE:COLUMN)` for each, innermost first.
pub(crate) fn backtrace_of(error: &JsValue, context: &mut Context) -> Option<JsString> {
    Workarounds::of(context).read_backtrace.as_ref()?.call(error, &[], context).ok()?.as_string()
}
