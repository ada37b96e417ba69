//! Code from `eval` and `new Function` gets the rewrite too, and `toString` gives a function's text without it.

use std::rc::Rc;
use std::sync::Arc;

use boa_engine::builtins::function::OrdinaryFunction;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue};
use oxc::allocator::Allocator;

use super::{call_or_construct, class_text, patch, patch_member};
use crate::boa::constructs::Spelling;
use crate::boa::{Goal, PLATFORM_PATH, Spans, Syntax, Workarounds, constructs, with_room_to_parse};

/// Longer code is a library's, as in a bundler's development build.
const LONGEST_GUARDED: usize = 10_000;

pub(super) fn install(context: &Context) {
    let types = context.intrinsics().constructors();
    patch(&context.intrinsics().objects().eval(), indirect_eval, context);
    patch(&types.function().constructor(), |t, a, o, c| create("function", t, a, o, c), context);
    patch(&types.async_function().constructor(), |t, a, o, c| create("async function", t, a, o, c), context);
    patch(&types.generator_function().constructor(), |t, a, o, c| create("function*", t, a, o, c), context);
    let async_generator = types.async_generator_function().constructor();
    patch(&async_generator, |t, a, o, c| create("async function*", t, a, o, c), context);
    patch_member(&types.function().prototype(), "toString", to_string, context);
}

/// The hook around a direct `eval`'s argument. It also gets what `eval` means there.
pub(in crate::boa) fn evaluated(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let is_eval = args.get_or_undefined(0).as_object() == Some(context.intrinsics().objects().eval().into());
    let code = args.get_or_undefined(1);
    Ok(is_eval.then(|| rewrite(code, context)).flatten().unwrap_or_else(|| code.clone()))
}

fn indirect_eval(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let code = args.get_or_undefined(0);
    original.call(this, &[rewrite(code, context).unwrap_or_else(|| code.clone())], context)
}

fn rewrite(code: &JsValue, context: &Context) -> Option<JsValue> {
    let text: Arc<str> = code.as_string()?.to_std_string().ok()?.into();
    let workarounds = Workarounds::of(context);
    let mut evaluated = workarounds.registry.evaluated.borrow_mut();
    if evaluated.last().is_none_or(|last| last.original != text) {
        let guarded = if text.len() <= LONGEST_GUARDED { Spans::All } else { Spans::None };
        let passes = constructs::passes(Spelling::AsWritten, &guarded);
        let rewritten = with_room_to_parse(|| {
            Syntax::parse(&Allocator::default(), &text, Goal::Script).rewrite(passes, &guarded)
        });
        evaluated.push(Rc::new(rewritten.ok()?));
    }
    Some(JsString::from(evaluated.last()?.text()).into())
}

/// <https://tc39.es/ecma262/#sec-createdynamicfunction>. Boa's own checks the parts, and keeps no text.
fn create(
    keywords: &str,
    new_target: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let parts = args.iter().map(|part| part.to_string(context)).collect::<JsResult<Vec<_>>>()?;
    let values = Vec::from_iter(parts.iter().cloned().map(JsValue::from));
    let checked = call_or_construct(new_target, &values, original, context)?;
    let Ok(mut parts) = parts.iter().map(JsString::to_std_string).collect::<Result<Vec<_>, _>>() else {
        return Ok(checked);
    };
    let body = parts.pop().unwrap_or_default();
    let text = JsString::from(format!("({keywords} anonymous({}\n) {{\n{body}\n}})", parts.join(",")));
    let function =
        context.intrinsics().objects().eval().call(&JsValue::undefined(), &[text.into()], context)?;
    function.to_object(context)?.set_prototype(checked.to_object(context)?.prototype());
    Ok(function)
}

fn to_string(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let edited = original.call(this, args, context)?;
    let mut as_written = || {
        let function = this.as_object()?;
        let (path, name) = function
            .downcast_ref::<OrdinaryFunction>()
            .map(|it| (it.codeblock().path().to_string(), it.codeblock().name().to_std_string_lossy()))?;
        let text = edited.as_string()?.to_std_string().ok()?;
        let is_class =
            text == format!("function {name}() {{ [native code] }}") && !path.starts_with(PLATFORM_PATH);
        Workarounds::of(context).registry.code_at(&path).iter().find_map(|code| {
            if is_class { class_text::find(&function, &name, code, context) } else { code.as_written(&text) }
                .map(JsString::from)
        })
    };
    Ok(as_written().map_or(edited, JsValue::from))
}
