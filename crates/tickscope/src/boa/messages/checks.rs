//! The hooks that `guards.rs` calls.

use boa_engine::builtins::proxy::Proxy;
use boa_engine::object::builtins::JsProxy;
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsArgs, JsError, JsObject, JsResult, JsString, JsSymbol, JsValue, js_string};

use super::phrases::not_iterable;

/// In a message, stands for `null` or `undefined`.
pub(super) const VALUE: &str = "\u{fffc}";

/// `(value, message)`
pub(in crate::boa) fn fail(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let message = args.get_or_undefined(1).to_string(context)?.to_std_string_lossy();
    let message = message.replace(VALUE, &args.get_or_undefined(0).display().to_string());
    Err(JsError::from_opaque(type_error(&message, context)?.into()))
}

/// `(value)`. The stand-in that it gives throws once the key, and any value to assign, have been evaluated.
pub(in crate::boa) fn absent(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let stand_in = JsProxy::builder(type_error(&args.get_or_undefined(0).display().to_string(), context)?)
        .get(|_, args, context| {
            refuse(args, |value, key| format!("Cannot read properties of {value} (reading '{key}')"), context)
        })
        .set(|_, args, context| {
            refuse(args, |value, key| format!("Cannot set properties of {value} (setting '{key}')"), context)
        })
        .delete_property(|_, args, context| {
            refuse(args, |_, _| "Cannot convert undefined or null to object".into(), context)
        });
    Ok(stand_in.build(context)?.into())
}

/// A trap of the stand-in, whose target is the error. So far, its message is the value alone.
fn refuse(args: &[JsValue], words: fn(&str, &str) -> String, context: &mut Context) -> JsResult<JsValue> {
    let (error, key) = (args.get_or_undefined(0).to_object(context)?, args.get_or_undefined(1));
    let value = error.get(js_string!("message"), context)?.to_string(context)?.to_std_string_lossy();
    let key = key.as_string().map_or_else(|| key.display().to_string(), |key| key.to_std_string_lossy());
    error.set(js_string!("message"), JsString::from(words(&value, &key)), false, context)?;
    Err(JsError::from_opaque(error.into()))
}

/// `(value, message?, messageIfNullish?)`
pub(in crate::boa) fn iterable(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    require_one_of(&[JsSymbol::iterator()], args, context)
}

pub(in crate::boa) fn async_iterable(
    _: &JsValue,
    args: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    require_one_of(&[JsSymbol::async_iterator(), JsSymbol::iterator()], args, context)
}

fn require_one_of(methods: &[JsSymbol], args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let value = args.get_or_undefined(0);
    let object = if value.is_null_or_undefined() { None } else { Some(value.to_object(context)?) };
    if methods.iter().any(|method| may_have(object.clone(), &method.clone().into())) {
        return Ok(value.clone());
    }
    let given = args.get(2).filter(|_| object.is_none()).or(args.get(1)).cloned();
    let message = given.unwrap_or_else(|| JsString::from(not_iterable(&describe(value))).into());
    fail(value, &[value.clone(), message], context)
}

/// Runs no getter and no trap, which Boa would then run a second time.
fn may_have(object: Option<JsObject>, key: &PropertyKey) -> bool {
    std::iter::successors(object, JsObject::prototype)
        .any(|object| object.is::<Proxy>() || object.borrow().properties().contains_key(key))
}

fn describe(value: &JsValue) -> String {
    match value.type_of() {
        kind if value.is_object() || value.is_undefined() => kind.to_owned(),
        kind => format!("{kind} {}", value.display()),
    }
}

/// Made by the constructor, so that it has the place of the hook's call.
fn type_error(message: &str, context: &mut Context) -> JsResult<JsObject> {
    let constructor = context.intrinsics().constructors().type_error().constructor();
    constructor.construct(&[JsString::from(message).into()], None, context)
}
