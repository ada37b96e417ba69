//! Code from `eval` and `new Function` gets the rewrite too, and `toString` gives a function's text without it.

use std::rc::Rc;
use std::sync::Arc;

use boa_engine::builtins::function::OrdinaryFunction;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue};
use oxc::allocator::Allocator;
use oxc::ast::ast::{Expression, Statement};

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

/// <https://tc39.es/ecma262/#sec-createdynamicfunction>. Boa's own keeps no text, and gets no edits.
fn create(
    keywords: &str,
    new_target: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let parts = args.iter().map(|part| part.to_string(context)).collect::<JsResult<Vec<_>>>()?;
    let values = Vec::from_iter(parts.iter().cloned().map(JsValue::from));
    let Some(text) = function_text(keywords, &parts) else {
        return call_or_construct(new_target, &values, original, context);
    };
    let function =
        context.intrinsics().objects().eval().call(&JsValue::undefined(), &[text.into()], context)?;
    let empty = call_or_construct(new_target, &[], original, context)?;
    function.to_object(context)?.set_prototype(empty.to_object(context)?.prototype());
    Ok(function)
}

/// Absent unless the parameters and the body are each valid alone.
fn function_text(keywords: &str, parts: &[JsString]) -> Option<JsString> {
    let mut parts = parts.iter().map(|part| part.to_std_string().ok()).collect::<Option<Vec<_>>>()?;
    let body = parts.pop().unwrap_or_default();
    let head = format!("({keywords} anonymous({}\n) ", parts.join(","));
    let (arena, text) = (Allocator::default(), format!("{head}{{\n{body}\n}})").into());
    let program = with_room_to_parse(|| Syntax::parse(&arena, &text, Goal::Script)).program?;
    let [Statement::ExpressionStatement(statement)] = &program.body[..] else { return None };
    let Expression::FunctionExpression(function) = statement.expression.without_parentheses() else {
        return None;
    };
    (function.body.as_ref()?.span.start as usize == head.len()).then(|| JsString::from(&*text))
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
