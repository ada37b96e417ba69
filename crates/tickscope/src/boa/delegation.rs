//! When `return()` ends an async `yield*`, Boa awaits the inner iterator's last value, which costs a tick too many.
//!
//! So `yield*` gets a stand-in for the iterator, which runs that extra job on the spot.

use boa_engine::builtins::promise::ResolvingFunctions;
use boa_engine::job::PromiseJob;
use boa_engine::object::builtins::{JsFunction, JsPromise};
use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsSymbol, JsValue, NativeFunction, js_string};
use boa_gc::{Finalize, Trace};

use super::Workarounds;
use super::limits::with_room_to_call;

/// The host's job queue asks this of each promise job, and queues what it gets back.
pub(crate) fn unless_hurried(job: PromiseJob, context: &Context) -> Option<PromiseJob> {
    let Some(workarounds) = context.get_data::<std::rc::Rc<Workarounds>>() else { return Some(job) };
    match workarounds.hurried.borrow_mut().as_mut() {
        Some(jobs) => jobs.push(job),
        None => return Some(job),
    }
    None
}

/// The hook around the operand. The program sees each property read just when Boa reads the stand-in's.
pub(super) fn delegate(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let iterable = args.get_or_undefined(0);
    let Some(object) = iterable.as_object() else { return Ok(iterable.clone()) };
    let stand_in = JsObject::with_null_proto();
    let mut method = object.get(JsSymbol::async_iterator(), context)?;
    if let Some(own) = method.as_callable() {
        let iterator = stand_in_for(own.call(iterable, &[], context)?, context);
        method = function(|_, iterator: &JsValue, _| Ok(iterator.clone()), iterator, context).into();
    }
    stand_in.create_data_property(JsSymbol::async_iterator(), method, context)?;
    forward_method(&stand_in, &object, JsSymbol::iterator().into(), |result, _| Ok(result), context);
    Ok(stand_in.into())
}

fn stand_in_for(iterator: JsValue, context: &Context) -> JsValue {
    let Some(inner) = iterator.as_object() else { return iterator };
    let outer = JsObject::with_null_proto();
    forward_method(&outer, &inner, js_string!("next").into(), |result, _| Ok(result), context);
    forward_method(&outer, &inner, js_string!("throw").into(), |result, _| Ok(result), context);
    forward_method(&outer, &inner, js_string!("return").into(), hurry_after, context);
    outer.into()
}

/// Steps that get a result, and give the one to use.
type After = fn(JsValue, &mut Context) -> JsResult<JsValue>;

fn forward_method(outer: &JsObject, inner: &JsObject, key: PropertyKey, after: After, context: &Context) {
    let call = move |args: &[JsValue], (inner, method): &(JsObject, JsObject), context: &mut Context| {
        after(with_room_to_call(|| method.call(&inner.clone().into(), args, context))?, context)
    };
    let get = move |_: &[JsValue], (inner, key): &(JsObject, Key), context: &mut Context| {
        let value = inner.get(key.0.clone(), context)?;
        Ok(value
            .as_callable()
            .map_or(value, |method| function(call, (inner.clone(), method), context).into()))
    };
    let getter = function(get, (inner.clone(), Key(key.clone())), context);
    outer
        .insert_property(key, PropertyDescriptor::builder().get(getter).enumerable(false).configurable(true));
}

#[derive(Trace, Finalize)]
struct Key(#[unsafe_ignore_trace] PropertyKey);

/// A promise of `result` whose reaction runs in the tick in which one on `result` would.
fn hurry_after(result: JsValue, context: &mut Context) -> JsResult<JsValue> {
    let (promise, ResolvingFunctions { resolve, reject }) = JsPromise::new_pending(context);
    let fulfilled =
        |args: &[JsValue], (resolve, reject): &(JsFunction, JsFunction), context: &mut Context| {
            match copy_of_result(args.get_or_undefined(0), context) {
                Ok((copy, is_done)) => settle(resolve, &[copy], if is_done { 2 } else { 1 }, context),
                Err(error) => settle(reject, &[error.into_opaque(context)?], 1, context),
            }
        };
    let rejected =
        |args: &[JsValue], reject: &JsFunction, context: &mut Context| settle(reject, args, 1, context);
    let fulfilled = function(fulfilled, (resolve, reject.clone()), context);
    let rejected = function(rejected, reject, context);
    JsPromise::resolve(result, context)?.then(Some(fulfilled), Some(rejected), context)?;
    Ok(promise.into())
}

/// An iterator's result that can be read again unobserved, and whether it is the last.
fn copy_of_result(result: &JsValue, context: &mut Context) -> JsResult<(JsValue, bool)> {
    let Some(result) = result.as_object() else { return Ok((result.clone(), false)) };
    let is_done = result.get(js_string!("done"), context)?.to_boolean();
    let copy = JsObject::with_null_proto();
    copy.create_data_property(js_string!("done"), is_done, context)?;
    copy.create_data_property(js_string!("value"), result.get(js_string!("value"), context)?, context)?;
    Ok((copy.into(), is_done))
}

/// Settles a promise, and runs the next `ticks` of what waits for it at once.
fn settle(settler: &JsFunction, args: &[JsValue], ticks: u8, context: &mut Context) -> JsResult<JsValue> {
    let workarounds = Workarounds::of(context);
    workarounds.hurried.replace(Some(Vec::new()));
    let mut result = settler.call(&JsValue::undefined(), args, context);
    for ticks_left in (0..ticks).rev() {
        for job in workarounds.hurried.replace((ticks_left > 0).then(Vec::new)).unwrap_or_default() {
            result = result.and(job.call(context));
        }
    }
    result
}

pub(super) fn function<T: Trace + 'static>(
    steps: impl Fn(&[JsValue], &T, &mut Context) -> JsResult<JsValue> + Copy + 'static,
    captures: T,
    context: &Context,
) -> JsFunction {
    let steps =
        move |_: &JsValue, args: &[JsValue], captures: &T, cx: &mut Context| steps(args, captures, cx);
    NativeFunction::from_copy_closure_with_captures(steps, captures).to_js_function(context.realm())
}
