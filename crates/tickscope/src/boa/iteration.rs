//! The hooks by which a generator's loop steps and closes its own iterator: see `constructs/generator_loops.rs`.
//!
//! A *record* is an object with no prototype. It has the `iterator`, its `next`, and whether the loop's body is `open`.

use boa_engine::builtins::iterable::create_iter_result_object;
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsArgs, JsError, JsObject, JsResult, JsSymbol, JsValue, js_error, js_string};

use super::delegation::function;
use super::limits::with_room_to_call;

/// <https://tc39.es/ecma262/#sec-getiterator>. The hook `(iterable, awaits)`, which gives a record.
pub(super) fn iterate(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (iterable, awaits) = (args.get_or_undefined(0), args.get_or_undefined(1).to_boolean());
    let not_iterable = || js_error!(TypeError: "value with type `{}` is not iterable", iterable.type_of());
    let object = iterable.to_object(context)?;
    let mut method = JsValue::undefined();
    if awaits {
        method = object.get(JsSymbol::async_iterator(), context)?;
    }
    let is_plain = method.is_null_or_undefined();
    if is_plain {
        method = object.get(JsSymbol::iterator(), context)?;
    }
    let iterator = method.as_callable().ok_or_else(not_iterable)?.call(iterable, &[], context)?;
    let mut iterator = iterator
        .as_object()
        .ok_or_else(|| js_error!(TypeError: "Result of the Symbol.iterator method is not an object"))?;
    if awaits && is_plain {
        iterator = async_from_sync(iterator, context)?;
    }
    let record = JsObject::with_null_proto();
    record.create_data_property(js_string!("next"), iterator.get(js_string!("next"), context)?, context)?;
    record.create_data_property(js_string!("iterator"), iterator, context)?;
    Ok(record.into())
}

/// The hook `(record)`. It ends the loop's body, and gives what `next()` does.
pub(super) fn next(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (record, iterator) = end_body(args, context)?;
    call(&record.get(js_string!("next"), context)?, &iterator, context)
}

/// The hook `(record, result)`, which gives the result's value. If there are no more, it throws the record.
pub(super) fn item(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (record, result) = (args.get_or_undefined(0), as_result(args.get_or_undefined(1))?);
    if result.get(js_string!("done"), context)?.to_boolean() {
        return Err(JsError::from_opaque(record.clone()));
    }
    let value = result.get(js_string!("value"), context)?;
    record.to_object(context)?.set(js_string!("open"), true, true, context)?;
    Ok(value)
}

/// The hook `(record)`. It gives what `return()` does, or the record if there is no such method.
pub(super) fn close(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (record, iterator) = end_body(args, context)?;
    let method = iterator.get(js_string!("return"), context)?;
    if method.is_null_or_undefined() { Ok(record.into()) } else { call(&method, &iterator, context) }
}

/// The hook `(result)`, for what `return()` gave.
pub(super) fn closed(_: &JsValue, args: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    as_result(args.get_or_undefined(0)).map(JsValue::from)
}

fn end_body(args: &[JsValue], context: &mut Context) -> JsResult<(JsObject, JsObject)> {
    let record = args.get_or_undefined(0).to_object(context)?;
    record.set(js_string!("open"), false, true, context)?;
    let iterator = record.get(js_string!("iterator"), context)?.to_object(context)?;
    Ok((record, iterator))
}

/// <https://tc39.es/ecma262/#sec-createasyncfromsynciterator>, as far as a loop uses it. Boa's own is out of reach.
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

fn call(method: &JsValue, iterator: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let method = method
        .as_callable()
        .ok_or_else(|| js_error!(TypeError: "The iterator's method is not a function"))?;
    with_room_to_call(|| method.call(&iterator.clone().into(), &[], context))
}

fn as_result(result: &JsValue) -> JsResult<JsObject> {
    result
        .as_object()
        .ok_or_else(|| js_error!(TypeError: "Iterator result {} is not an object", result.display()))
}

/// <https://tc39.es/ecma262/#sec-asyncfromsynciteratorcontinuation>. A value that rejects closes `open`.
fn promise_of(
    result: JsResult<JsValue>,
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
        let result = as_result(&result)?;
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
