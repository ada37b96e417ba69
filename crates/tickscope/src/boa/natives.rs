//! Functions that are written in Rust.

use boa_engine::native_function::NativeFunctionObject;
use boa_engine::object::FunctionObjectBuilder;
use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue, NativeFunction, js_string};

pub(crate) type Op = fn(&JsValue, &[JsValue], &mut Context) -> JsResult<JsValue>;

pub(crate) fn function(name: &str, body: NativeFunction, context: &Context) -> JsObject {
    FunctionObjectBuilder::new(context.realm(), body).name(JsString::from(name)).build().into()
}

/// Gives `object` a method, as a built-in one would be.
pub(crate) fn define(object: &JsObject, name: &str, length: usize, body: NativeFunction, context: &Context) {
    let method =
        FunctionObjectBuilder::new(context.realm(), body).name(JsString::from(name)).length(length).build();
    define_value(object, name, method.into());
}

pub(crate) fn define_value(object: &JsObject, name: &str, value: JsValue) {
    let property =
        PropertyDescriptor::builder().value(value).writable(true).configurable(true).enumerable(false);
    object.insert_property(JsString::from(name), property);
}

pub(crate) fn define_ops(object: &JsObject, ops: &[(&str, Op)], context: &Context) {
    for (name, op) in ops {
        define(object, name, 1, NativeFunction::from_fn_ptr(*op), context);
    }
}

/// An argument as Web IDL's `USVString`: a lone surrogate becomes U+FFFD.
pub(crate) fn text_argument(args: &[JsValue], index: usize, context: &mut Context) -> JsResult<String> {
    Ok(args.get_or_undefined(index).to_string(context)?.to_std_string_lossy())
}

/// Changes what a built-in function does, and keeps its identity and properties. `body` is given the old one.
pub(crate) fn wrap_built_in(
    built_in: &JsObject,
    context: &Context,
    body: impl FnOnce(JsObject) -> NativeFunction,
) {
    let name = own_value(built_in, js_string!("name")).and_then(|name| name.as_string()).unwrap_or_default();
    let build = |body| -> JsObject {
        let builder = FunctionObjectBuilder::new(context.realm(), body).name(name.clone());
        builder.constructor(built_in.is_constructor()).build().into()
    };
    let swap = |other: &JsObject| {
        let data = [built_in, other].map(JsObject::downcast_mut::<NativeFunctionObject>);
        if let [Some(mut own), Some(mut others)] = data {
            std::mem::swap(&mut *own, &mut *others);
        }
    };
    let original = build(NativeFunction::from_fn_ptr(|_, _, _| Ok(JsValue::undefined())));
    swap(&original);
    swap(&build(body(original)));
}

/// Reads a data property without running any of the program's code.
pub(crate) fn own_value(object: &JsObject, key: impl Into<PropertyKey>) -> Option<JsValue> {
    object.try_borrow().ok()?.properties().get(&key.into())?.value().cloned()
}
