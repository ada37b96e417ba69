//! Deleting from a prototype moves its later properties, and code with inline caches goes on looking where they were.
//! The user's own code has no such caches. For a package's, all that can be done is to say so.

use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsArgs, JsResult, JsValue};

use crate::boa::Workarounds;

/// The hook around the object in `delete A.prototype.name`. It also gets the name.
pub(in crate::boa) fn deleting(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (prototype, name) = (args.get_or_undefined(0), args.get_or_undefined(1).to_string(context)?);
    let keys = prototype.as_object().map(|it| it.borrow().shape().keys()).unwrap_or_default();
    let moves_others = keys.iter().rev().skip(1).any(|key| *key == PropertyKey::from(name.clone()));
    let workarounds = Workarounds::of(context);
    if moves_others && workarounds.registry.has_unguarded_code() {
        let name = name.to_std_string_lossy();
        let text = format!(
            "`{name}` is deleted from a prototype, after which a package may get a wrong property of it; this is a defect of Boa, the engine"
        );
        (workarounds.warn)(text, context);
    }
    Ok(prototype.clone())
}
