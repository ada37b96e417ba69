//! The functions through which the loop tells `js/` of errors, loading and exit. See `Hooks` in `js/loop.d.ts`.

use std::cell::{Cell, RefCell};

use boa_engine::{Context, JsObject, JsResult, JsString, JsValue};

#[derive(Clone, Copy)]
pub(crate) enum Hook {
    Error,
    UnhandledRejection,
    RejectionHandled,
    Loading,
    BeforeExit,
    Exit,
    Uncaught,
    IsWaiting,
    Ended,
}

/// In the order of [`Hook`].
const NAMES: [&str; 9] = [
    "error",
    "unhandledRejection",
    "rejectionHandled",
    "loading",
    "beforeExit",
    "exit",
    "uncaught",
    "isWaiting",
    "ended",
];

#[derive(Default)]
pub(crate) struct Hooks {
    functions: RefCell<[Option<JsObject>; NAMES.len()]>,
    pub(super) is_reporting_error: Cell<bool>,
}

impl Hooks {
    /// Takes the hooks that `given` has, and keeps the others.
    pub(crate) fn set(&self, given: &JsObject, context: &mut Context) -> JsResult<()> {
        for (index, name) in NAMES.into_iter().enumerate() {
            if let Some(hook) = given.get(JsString::from(name), context)?.as_callable() {
                self.functions.borrow_mut()[index] = Some(hook);
            }
        }
        Ok(())
    }

    pub(crate) fn has(&self, hook: Hook) -> bool {
        self.functions.borrow()[hook as usize].is_some()
    }

    /// The hook's answer, if one is set.
    pub(crate) fn call(
        &self,
        hook: Hook,
        args: &[JsValue],
        context: &mut Context,
    ) -> JsResult<Option<JsValue>> {
        let hook = self.functions.borrow()[hook as usize].clone();
        hook.map(|hook| hook.call(&JsValue::undefined(), args, context)).transpose()
    }
}
