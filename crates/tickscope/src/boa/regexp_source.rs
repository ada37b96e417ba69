//! Boa escapes every slash in `RegExp.prototype.source`, even one that is escaped already, so that
//! `new RegExp(pattern.source)` would match something else.

use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsObject, JsString, NativeFunction, js_string};

pub(crate) fn install(context: &mut Context) {
    let prototype = context.intrinsics().constructors().regexp().prototype();
    let descriptor = prototype.borrow().properties().get(&js_string!("source").into());
    let Some(original) = descriptor.and_then(|source| source.get()?.as_object()) else { return };
    let get = NativeFunction::from_copy_closure_with_captures(
        |this, args, original: &JsObject, context| {
            let source = original.call(this, args, context)?;
            let text = source
                .as_string()
                .and_then(|text| text.to_std_string().ok())
                .filter(|text| text.contains('/'));
            Ok(text.map_or(source, |text| {
                JsString::from(escape_regexp_pattern(&text.replace(r"\/", "/"))).into()
            }))
        },
        original,
    );
    let accessor = PropertyDescriptor::builder().get(super::function("get source", get, context));
    prototype.insert_property(js_string!("source"), accessor.configurable(true).enumerable(false));
}

/// <https://tc39.es/ecma262/#sec-escaperegexppattern>, for slashes.
fn escape_regexp_pattern(pattern: &str) -> String {
    let (mut escaped, mut follows_backslash, mut in_class) = (String::new(), false, false);
    for letter in pattern.chars() {
        match letter {
            _ if follows_backslash => {}
            '/' if !in_class => escaped.push('\\'),
            '[' | ']' => in_class = letter == '[',
            _ => {}
        }
        follows_backslash = letter == '\\' && !follows_backslash;
        escaped.push(letter);
    }
    escaped
}
