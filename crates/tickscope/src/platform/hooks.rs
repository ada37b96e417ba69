//! The functions through which the loop tells `js/` of errors, loading and exit. See `Hooks` in `js/loop.d.ts`.

use std::cell::RefCell;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue};

use crate::engine::State;

#[derive(Clone, Copy)]
pub(crate) enum Hook {
    Error,
    UnhandledRejection,
    RejectionHandled,
    Loading,
    BeforeExit,
    Exit,
}

/// In the order of [`Hook`].
const NAMES: [&str; 6] = ["error", "unhandledRejection", "rejectionHandled", "loading", "beforeExit", "exit"];

#[derive(Default)]
pub(super) struct Hooks(RefCell<[Option<JsObject>; NAMES.len()]>);

pub(super) fn set(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (state, given) = (State::of(context), args.get_or_undefined(0).to_object(context)?);
    for (index, name) in NAMES.into_iter().enumerate() {
        if let Some(hook) = given.get(JsString::from(name), context)?.as_callable() {
            state.platform.hooks.0.borrow_mut()[index] = Some(hook);
        }
    }
    Ok(JsValue::undefined())
}

impl State {
    pub(super) fn has_hook(&self, hook: Hook) -> bool {
        self.platform.hooks.0.borrow()[hook as usize].is_some()
    }

    /// The hook's answer, if one is set.
    pub(crate) fn call_hook(
        &self,
        hook: Hook,
        args: &[JsValue],
        context: &mut Context,
    ) -> JsResult<Option<JsValue>> {
        let hook = self.platform.hooks.0.borrow()[hook as usize].clone();
        hook.map(|hook| hook.call(&JsValue::undefined(), args, context)).transpose()
    }
}
