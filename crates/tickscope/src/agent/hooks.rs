//! The functions through which the loop tells `js/` of errors, loading and exit. See `Hooks` in `js/native/loop.d.ts`.

use std::cell::{Cell, RefCell};

use boa_engine::{Context, JsObject, JsResult, JsValue};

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

#[derive(Default)]
pub(crate) struct Hooks {
    functions: RefCell<[Option<JsObject>; Hook::Ended as usize + 1]>,
    pub(super) is_reporting_error: Cell<bool>,
}

impl Hooks {
    pub(crate) fn set(&self, hook: Hook, function: JsObject) {
        self.functions.borrow_mut()[hook as usize] = Some(function);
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
