//! Boa refuses a symbol wherever a value is held weakly. An object stands in for each, and is never collected.

use std::cell::RefCell;

use boa_engine::{Context, JsObject, JsResult, JsSymbol, JsValue, js_string};
use rustc_hash::FxHashMap;

use super::{call_or_construct, own_value, patch, patch_member};
use crate::boa::Workarounds;

#[derive(Default)]
pub(in crate::boa) struct WeakKeys(RefCell<FxHashMap<JsSymbol, JsObject>>);

pub(super) fn install(context: &Context) {
    let types = context.intrinsics().constructors();
    for name in ["get", "set", "has", "delete", "getOrInsert"] {
        patch_member(&types.weak_map().prototype(), name, with_key, context);
    }
    for name in ["add", "has", "delete"] {
        patch_member(&types.weak_set().prototype(), name, with_key, context);
    }
    patch(&types.weak_ref().constructor(), construct, context);
    patch_member(&types.weak_ref().prototype(), "deref", dereference, context);
}

/// The arguments with a stand-in first, if they begin with a symbol that `Symbol.for` didn't make.
fn replaced(args: &[JsValue], context: &mut Context) -> JsResult<Option<Vec<JsValue>>> {
    let Some(symbol) = args.first().and_then(JsValue::as_symbol) else { return Ok(None) };
    let key_for =
        own_value(&context.intrinsics().constructors().symbol().constructor(), js_string!("keyFor"));
    if let Some(key_for) = key_for.and_then(|it| it.as_callable())
        && key_for.call(&JsValue::undefined(), args, context)?.is_string()
    {
        return Ok(None);
    }
    let (workarounds, fresh) = (Workarounds::of(context), args[0].to_object(context)?);
    let stand_in = workarounds.weak_keys.0.borrow_mut().entry(symbol).or_insert(fresh).clone();
    Ok(Some([&[stand_in.into()], &args[1..]].concat()))
}

fn with_key(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let replaced = replaced(args, context)?;
    original.call(this, replaced.as_deref().unwrap_or(args), context)
}

fn construct(
    new_target: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let replaced = replaced(args, context)?;
    call_or_construct(new_target, replaced.as_deref().unwrap_or(args), original, context)
}

fn dereference(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let target = original.call(this, args, context)?;
    let Some(object) = target.as_object() else { return Ok(target) };
    let symbol = object.downcast_ref::<JsSymbol>().map(|it| JsSymbol::clone(&it));
    let workarounds = Workarounds::of(context);
    let symbol = symbol.filter(|symbol| workarounds.weak_keys.0.borrow().get(symbol) == Some(&object));
    Ok(symbol.map_or(target, JsValue::from))
}
