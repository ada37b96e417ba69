//! What the console can't learn about a value from inside JavaScript: `native:inspect`.

use boa_engine::builtins::array_buffer::{ArrayBuffer, SharedArrayBuffer};
use boa_engine::builtins::map::ordered_map::OrderedMap;
use boa_engine::builtins::promise::PromiseState;
use boa_engine::builtins::set::ordered_set::OrderedSet;
use boa_engine::builtins::{dataview, date, error, generator, promise, proxy, regexp, typed_array};
use boa_engine::module::ModuleNamespace;
use boa_engine::object::builtins::{JsArray, JsPromise, JsWeakMap, JsWeakSet};
use boa_engine::value::TryFromJs;
use boa_engine::{Context, JsArgs, JsBigInt, JsObject, JsResult, JsString, JsSymbol, JsValue};
use unicode_width::UnicodeWidthStr;

use crate::platform::bindings::Ops;

pub(crate) const OPS: Ops = &[
    ("kindOf", kind_of),
    ("isClass", is_class),
    ("promiseState", promise_state),
    ("displayWidth", display_width),
    ("nativeProxy", native_proxy),
];

type Test = fn(&JsObject) -> bool;

/// The first test that passes names the kind.
const KINDS: &[(&str, Test)] = &[
    ("Object", JsObject::is_ordinary),
    ("Array", JsObject::is_array),
    ("Proxy", |it| it.is::<proxy::Proxy>()),
    ("Function", JsObject::is_callable),
    ("Error", |it| it.is::<error::Error>()),
    ("Promise", |it| it.is::<promise::Promise>()),
    ("Map", |it| it.is::<OrderedMap<JsValue>>()),
    ("Set", |it| it.is::<OrderedSet>()),
    ("WeakMap", |it| JsWeakMap::from_object(it.clone()).is_ok()),
    ("WeakSet", |it| JsWeakSet::from_object(it.clone()).is_ok()),
    ("Date", |it| it.is::<date::Date>()),
    ("RegExp", |it| it.is::<regexp::RegExp>()),
    ("TypedArray", |it| it.is::<typed_array::TypedArray>()),
    ("ArrayBuffer", |it| it.is::<ArrayBuffer>()),
    ("SharedArrayBuffer", |it| it.is::<SharedArrayBuffer>()),
    ("DataView", |it| it.is::<dataview::DataView>()),
    ("Generator", |it| it.is::<generator::Generator>()),
    ("Module", |it| it.is::<ModuleNamespace>()),
    ("Number", |it| it.is::<f64>()),
    ("String", |it| it.is::<JsString>()),
    ("Boolean", |it| it.is::<bool>()),
    ("Symbol", |it| it.is::<JsSymbol>()),
    ("BigInt", |it| it.is::<JsBigInt>()),
];

fn kind_of(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let object = args.get_or_undefined(0).to_object(context)?;
    let kind = KINDS.iter().find(|(_, test)| test(&object)).map_or("Object", |(kind, _)| kind);
    Ok(JsString::from(kind).into())
}

/// A class's `prototype` is fixed, as a built-in constructor's is and a plain function's isn't.
fn is_class(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let object = args.get_or_undefined(0).to_object(context)?;
    let prototype = object.borrow().properties().get(&boa_engine::js_string!("prototype").into());
    let is_fixed = prototype.is_some_and(|prototype| prototype.writable() == Some(false));
    Ok((is_fixed && object.is::<boa_engine::builtins::function::OrdinaryFunction>()).into())
}

fn promise_state(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (state, value) = match JsPromise::try_from_js(args.get_or_undefined(0), context)?.state() {
        PromiseState::Pending => ("pending", JsValue::undefined()),
        PromiseState::Fulfilled(value) => ("fulfilled", value),
        PromiseState::Rejected(reason) => ("rejected", reason),
    };
    Ok(JsArray::from_iter([JsString::from(state).into(), value], context).into())
}

fn display_width(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    Ok(args.get_or_undefined(0).to_string(context)?.to_std_string_lossy().width().into())
}

fn native_proxy(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    Ok(context.intrinsics().constructors().proxy().constructor().into())
}
