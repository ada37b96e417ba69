//! What the console can't learn about a value from inside JavaScript: `native:inspect`.

use boa_engine::builtins::array_buffer::{ArrayBuffer, SharedArrayBuffer};
use boa_engine::builtins::map::ordered_map::OrderedMap;
use boa_engine::builtins::promise::PromiseState;
use boa_engine::builtins::set::ordered_set::OrderedSet;
use boa_engine::builtins::{dataview, date, error, generator, promise, proxy, regexp, typed_array};
use boa_engine::module::ModuleNamespace;
use boa_engine::object::builtins::{JsPromise, JsWeakMap, JsWeakSet};
use boa_engine::{Context, JsBigInt, JsObject, JsResult, JsString, JsSymbol, JsValue};
use unicode_width::UnicodeWidthStr;

use crate::platform::bindings::{Ops, ops};

pub(crate) const OPS: Ops = ops! {
    /// The built-in class whose internal slots the object has, whatever its prototype says: 'Array', 'Map', 'Date',
    /// 'Error', 'TypedArray', 'Number', 'Module', 'Proxy' and so on. 'Function' if it is callable, else 'Object'.
    kindOf(object) = kind_of;
    isClass(callable) = is_class;
    /// Reads a promise without handling it.
    promiseState(promise) -> "['pending' | 'fulfilled' | 'rejected', unknown]" = promise_state;
    /// The columns that the text takes in a terminal.
    displayWidth(text) = |text: String| text.width();
    /// The engine's own `Proxy`, which the global one wraps.
    nativeProxy() -> "ProxyConstructor" = |context: &mut Context| context.intrinsics().constructors().proxy().constructor();
};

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

fn kind_of(object: JsObject) -> &'static str {
    KINDS.iter().find(|(_, test)| test(&object)).map_or("Object", |(kind, _)| kind)
}

/// A class's `prototype` is fixed, as a built-in constructor's is and a plain function's isn't.
fn is_class(object: JsObject) -> bool {
    let prototype = object.borrow().properties().get(&boa_engine::js_string!("prototype").into());
    let is_fixed = prototype.is_some_and(|prototype| prototype.writable() == Some(false));
    is_fixed && object.is::<boa_engine::builtins::function::OrdinaryFunction>()
}

fn promise_state(promise: JsObject) -> JsResult<(&'static str, JsValue)> {
    Ok(match JsPromise::from_object(promise)?.state() {
        PromiseState::Pending => ("pending", JsValue::undefined()),
        PromiseState::Fulfilled(value) => ("fulfilled", value),
        PromiseState::Rejected(reason) => ("rejected", reason),
    })
}
