//! Parts of the language that browsers have and Boa lacks. Node 20 lacks them too.

use boa_engine::{Context, JsResult, JsValue, NativeFunction};
use tickscope_core::Environment;

use super::bindings::{self, Api, Globals};
use crate::agent::Agent;
use crate::boa::define;

const DISPOSAL: Globals =
    Globals::lazy("language/disposal.js", &["AsyncDisposableStack", "DisposableStack", "SuppressedError"]);

pub(super) const API: Api = Api {
    globals: |environment| if environment == Environment::Window { vec![DISPOSAL] } else { Vec::new() },
    install: add_byte_text,
    ..Api::EMPTY
};

fn add_byte_text(agent: &Agent, context: &mut Context) -> JsResult<()> {
    if agent.profile().environment != Environment::Window {
        return Ok(());
    }
    let class = context.intrinsics().constructors().typed_uint8_array();
    for name in ["fromBase64", "fromHex", "toBase64", "setFromBase64", "toHex", "setFromHex"] {
        let holder = if name.starts_with("from") { class.constructor() } else { class.prototype() };
        let steps = move |this: &JsValue, args: &[JsValue], context: &mut Context| {
            bindings::call(
                "language/byte-text.js",
                name,
                &[std::slice::from_ref(this), args].concat(),
                context,
            )
        };
        define(
            &holder,
            name,
            usize::from(!name.starts_with("to")),
            NativeFunction::from_copy_closure(steps),
            context,
        );
    }
    Ok(())
}
