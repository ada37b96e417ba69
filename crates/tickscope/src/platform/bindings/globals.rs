//! The global object. Most of its properties load their module on first use.

use std::cell::RefCell;

use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsArgs, JsString, JsValue, NativeFunction};

use super::require;
use crate::agent::Agent;
use crate::boa::function;

/// Globals that one module of `js/` supplies.
#[derive(Clone, Copy)]
pub(crate) struct Globals {
    module: &'static str,
    pub(crate) names: &'static [&'static str],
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
struct Slots(RefCell<Vec<Option<JsValue>>>);

pub(crate) fn define_globals(agent: &Agent, globals: Globals, context: &Context) {
    globals.names.iter().for_each(|name| define_lazy(agent, globals, name, context));
}

fn define_lazy(
    agent: &Agent,
    Globals { module, forwards, .. }: Globals,
    name: &'static str,
    context: &Context,
) {
    let slot = {
        let slots = agent.realm.unit::<Slots>();
        let mut slots = slots.0.borrow_mut();
        slots.push(None);
        slots.len() - 1
    };
    let get = NativeFunction::from_copy_closure(move |_, _, context| {
        let slots = Agent::of(context).realm.unit::<Slots>();
        if let Some(value) = &slots.0.borrow()[slot] {
            return Ok(value.clone());
        }
        let value = require(module, context)?.get(JsString::from(name), context)?;
        slots.0.borrow_mut()[slot] = (!forwards).then(|| value.clone());
        Ok(value)
    });
    let set = NativeFunction::from_copy_closure(move |_, args, context| {
        let (slots, value) = (Agent::of(context).realm.unit::<Slots>(), args.get_or_undefined(0).clone());
        match forwards {
            true => _ = require(module, context)?.set(JsString::from(name), value, false, context)?,
            false => slots.0.borrow_mut()[slot] = Some(value),
        }
        Ok(JsValue::undefined())
    });
    let accessor =
        PropertyDescriptor::builder().get(function("", get, context)).set(function("", set, context));
    context
        .global_object()
        .insert_property(JsString::from(name), accessor.configurable(true).enumerable(false));
}
