//! When `return()` ends an async `yield*`, Boa awaits the inner iterator's last value, which costs a tick too many.
//!
//! So `yield*` gets a stand-in for the iterator, which runs that extra job on the spot.

use boa_engine::builtins::promise::ResolvingFunctions;
use boa_engine::job::PromiseJob;
use boa_engine::object::builtins::{JsFunction, JsPromise};
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsSymbol, JsValue, NativeFunction, js_string};
use boa_gc::Trace;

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

pub(super) fn delegate(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let iterable = args.get_or_undefined(0);
    let Some(object) = iterable.as_object() else { return Ok(iterable.clone()) };
    let Some(method) = object.get(JsSymbol::async_iterator(), context)?.as_callable() else {
        return Ok(iterable.clone());
    };
    let inner = method.call(iterable, &[], context)?.to_object(context)?;
    let outer = JsObject::with_null_proto();
    let itself = NativeFunction::from_fn_ptr(|this, _, _| Ok(this.clone())).to_js_function(context.realm());
    outer.create_data_property(JsSymbol::async_iterator(), itself, context)?;
    for (name, is_return) in [("next", false), ("throw", false), ("return", true)] {
        let Some(method) = inner.get(js_string!(name), context)?.as_callable() else { continue };
        let forward =
            move |args: &[JsValue], (inner, method): &(JsObject, JsObject), context: &mut Context| {
                let result = with_room_to_call(|| method.call(&inner.clone().into(), args, context))?;
                if is_return { hurry_after(result, context) } else { Ok(result) }
            };
        outer.create_data_property(
            js_string!(name),
            function(forward, (inner.clone(), method), context),
            context,
        )?;
    }
    Ok(outer.into())
}

/// A promise of `result` whose reaction runs in the tick in which one on `result` would.
fn hurry_after(result: JsValue, context: &mut Context) -> JsResult<JsValue> {
    let (promise, ResolvingFunctions { resolve, reject }) = JsPromise::new_pending(context);
    let fulfilled = |args: &[JsValue], resolve: &JsFunction, context: &mut Context| {
        let done =
            args.get_or_undefined(0).as_object().map(|it| it.get(js_string!("done"), context)).transpose()?;
        settle(resolve, args, if done.is_some_and(|done| done.to_boolean()) { 2 } else { 1 }, context)
    };
    let rejected =
        |args: &[JsValue], reject: &JsFunction, context: &mut Context| settle(reject, args, 1, context);
    let (fulfilled, rejected) = (function(fulfilled, resolve, context), function(rejected, reject, context));
    JsPromise::resolve(result, context)?.then(Some(fulfilled), Some(rejected), context)?;
    Ok(promise.into())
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

fn function<T: Trace + 'static>(
    steps: impl Fn(&[JsValue], &T, &mut Context) -> JsResult<JsValue> + Copy + 'static,
    captures: T,
    context: &Context,
) -> JsFunction {
    let steps =
        move |_: &JsValue, args: &[JsValue], captures: &T, cx: &mut Context| steps(args, captures, cx);
    NativeFunction::from_copy_closure_with_captures(steps, captures).to_js_function(context.realm())
}
