//! When `return()` ends a generator inside a `for…of`, Boa leaves that loop's iterator open.
//!
//! So the loop gets a stand-in for the iterator, and a `finally` that closes it if Boa has not: see `constructs/jumps.rs`.

use boa_engine::builtins::iterable::create_iter_result_object;
use boa_engine::object::builtins::JsPromise;
use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsArgs, JsError, JsObject, JsResult, JsSymbol, JsValue, js_error, js_string};

use super::delegation::function;
use super::limits::with_room_to_call;

/// The statements that close the stand-in in `variable`. The loop's body sets its `open`.
pub(super) fn closing_statements(variable: &str, awaits: bool) -> String {
    let wait = if awaits { "await " } else { "" };
    format!(
        "if({variable}?.open){{{variable}.delegating=false;const close={variable}.return;if(close){wait}close()}}"
    )
}

/// The hook `(iterable, awaits)`. What isn't iterable gives a stand-in that isn't either.
pub(super) fn closable(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (iterable, stand_in) = (args.get_or_undefined(0), JsObject::with_null_proto());
    let object = iterable.to_object(context)?;
    let awaits = args.get_or_undefined(1).to_boolean();
    let key = if awaits { JsSymbol::async_iterator() } else { JsSymbol::iterator() };
    let mut method = object.get(key.clone(), context)?;
    let is_plain = awaits && method.is_null_or_undefined();
    if is_plain {
        method = object.get(JsSymbol::iterator(), context)?;
    }
    let Some(method) = method.as_callable() else { return Ok(stand_in.into()) };
    let Some(mut iterator) = method.call(iterable, &[], context)?.as_object() else {
        return Ok(stand_in.into());
    };
    if is_plain {
        iterator = async_from_sync(iterator, context)?;
    }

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

/// <https://tc39.es/ecma262/#sec-createasyncfromsynciterator>, as far as a loop uses it. Boa's own is out of reach, and
/// around the stand-in it would cost a tick even when there is nothing to close.
fn async_from_sync(iterator: JsObject, context: &mut Context) -> JsResult<JsObject> {
    let next = |_: &[JsValue], (iterator, next): &(JsObject, JsValue), context: &mut Context| {
        let result = call(next, iterator, context);
        promise_of(result, Some(iterator), context)
    };
    let close = |_: &[JsValue], iterator: &JsObject, context: &mut Context| match iterator
        .get(js_string!("return"), context)
    {
        Ok(method) if method.is_null_or_undefined() => {
            Ok(JsPromise::resolve(create_iter_result_object(JsValue::undefined(), true, context), context)?
                .into())
        }
        method => promise_of(method.and_then(|method| call(&method, iterator, context)), None, context),
    };
    let wrapper = JsObject::with_null_proto();
    let next = function(next, (iterator.clone(), iterator.get(js_string!("next"), context)?), context);
    wrapper.create_data_property(js_string!("next"), next, context)?;
    wrapper.create_data_property(js_string!("return"), function(close, iterator, context), context)?;
    Ok(wrapper)
}

fn call(method: &JsValue, iterator: &JsObject, context: &mut Context) -> JsResult<JsObject> {
    let method = method
        .as_callable()
        .ok_or_else(|| js_error!(TypeError: "The iterator's method is not a function"))?;
    let result = method.call(&iterator.clone().into(), &[], context)?;
    result
        .as_object()
        .ok_or_else(|| js_error!(TypeError: "Iterator result {} is not an object", result.display()))
}

/// <https://tc39.es/ecma262/#sec-asyncfromsynciteratorcontinuation>. A value that rejects closes `open`.
fn promise_of(
    result: JsResult<JsObject>,
    open: Option<&JsObject>,
    context: &mut Context,
) -> JsResult<JsValue> {
    let fulfilled = |args: &[JsValue], is_done: &bool, context: &mut Context| {
        Ok(create_iter_result_object(args.get_or_undefined(0).clone(), *is_done, context))
    };
    let rejected = |args: &[JsValue], iterator: &JsObject, context: &mut Context| {
        _ = iterator.get(js_string!("return"), context).and_then(|method| call(&method, iterator, context));
        Err(JsError::from_opaque(args.get_or_undefined(0).clone()))
    };
    let promise = result.and_then(|result| {
        let is_done = result.get(js_string!("done"), context)?.to_boolean();
        let value = JsPromise::resolve(result.get(js_string!("value"), context)?, context)?;
        let rejected =
            open.filter(|_| !is_done).map(|iterator| function(rejected, iterator.clone(), context));
        value.then(Some(function(fulfilled, is_done, context)), rejected, context)
    });
    match promise {
        Err(error) if error.as_engine().is_none() => Ok(JsPromise::reject(error, context)?.into()),
        other => other.map(JsValue::from),
    }
}
