//! When `return()` ends a generator inside a `for…of`, Boa leaves that loop's iterator open.
//!
//! So the loop gets a stand-in for the iterator, and a `finally` that closes it if Boa has not: see `constructs/jumps.rs`.

use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsSymbol, JsValue, js_string};

use super::delegation::function;
use super::limits::with_room_to_call;

/// The statements that close the stand-in in `variable`. The loop's body sets its `open`.
pub(super) fn closing_statements(variable: &str, awaits: bool) -> String {
    // These take as many ticks as Boa's wrapper around a plain iterator does.
    let steps = if awaits {
        format!(
            "if({variable}.isAsync){{if(close)await close()}}else{{if(close)await close().value;await 0}}"
        )
    } else {
        "if(close)close()".to_owned()
    };
    format!("if({variable}?.open){{{variable}.delegating=false;const close={variable}.return;{steps}}}")
}

/// The hook `(iterable, awaits)`. What isn't iterable gives a stand-in that isn't either.
pub(super) fn closable(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (iterable, stand_in) = (args.get_or_undefined(0), JsObject::with_null_proto());
    let object = iterable.to_object(context)?;
    let mut method = JsValue::undefined();
    if args.get_or_undefined(1).to_boolean() {
        method = object.get(JsSymbol::async_iterator(), context)?;
    }
    let is_async = !method.is_null_or_undefined();
    let key = if is_async { JsSymbol::async_iterator() } else { JsSymbol::iterator() };
    if !is_async {
        method = object.get(key.clone(), context)?;
    }
    let Some(method) = method.as_callable() else { return Ok(stand_in.into()) };
    let Some(iterator) = method.call(iterable, &[], context)?.as_object() else { return Ok(stand_in.into()) };

    let next = forward(&stand_in, &iterator, iterator.get(js_string!("next"), context)?, context);
    let get_return = |_: &[JsValue], (stand_in, iterator): &(JsObject, JsObject), context: &mut Context| {
        // Out of a `yield*`, Boa closes every loop at once, ahead of the `finally` blocks between them.
        if stand_in.get(js_string!("delegating"), context)?.to_boolean() {
            return Ok(JsValue::undefined());
        }
        stand_in.set(js_string!("open"), false, true, context)?;
        Ok(forward(stand_in, iterator, iterator.get(js_string!("return"), context)?, context))
    };
    let get_return = function(get_return, (stand_in.clone(), iterator), context);
    let itself = function(|_, it: &JsObject, _| Ok(it.clone().into()), stand_in.clone(), context);
    stand_in.create_data_property(key, itself, context)?;
    stand_in.create_data_property(js_string!("next"), next, context)?;
    stand_in.create_data_property(js_string!("isAsync"), is_async, context)?;
    let accessor = PropertyDescriptor::builder().get(get_return).enumerable(false).configurable(true);
    stand_in.insert_property(js_string!("return"), accessor);
    Ok(stand_in.into())
}

/// Once Boa calls the iterator, the loop's body is over.
fn forward(stand_in: &JsObject, iterator: &JsObject, method: JsValue, context: &Context) -> JsValue {
    let call = |args: &[JsValue],
                (stand_in, iterator, method): &(JsObject, JsObject, JsObject),
                context: &mut Context| {
        stand_in.set(js_string!("open"), false, true, context)?;
        with_room_to_call(|| method.call(&iterator.clone().into(), args, context))
    };
    let forwarded = |method| function(call, (stand_in.clone(), iterator.clone(), method), context).into();
    method.as_callable().map_or(method, forwarded)
}
