//! Boa's `JSON.parse` refuses half an emoji, `1e400` and more than 128 levels, and has other words for its errors.

mod scanner;

use std::ops::Range;

use boa_engine::object::builtins::JsArray;
use boa_engine::property::PropertyKey;
use boa_engine::{
    Context, JsArgs, JsNativeError, JsObject, JsResult, JsString, JsValue, NativeFunction, js_string,
};
use rustc_hash::FxHashMap;

use super::{own_value, wrap_built_in};
use crate::boa::Workarounds;
use crate::boa::limits::with_room_to_call;
use scanner::Scanner;

/// For each holder and key, the primitive that was read and where its text is.
type Sources = FxHashMap<(JsObject, PropertyKey), (JsValue, Range<usize>)>;

pub(super) fn install(context: &Context) {
    let (types, objects) = (context.intrinsics().constructors(), context.intrinsics().objects());
    let method = |object: JsObject, name: &str| own_value(&object, JsString::from(name))?.as_object();
    // Boa's API has no other way to these three steps. They are taken before the program can replace them.
    if let Some(built_in) = method(objects.json(), "parse")
        && let Some(is_array) = method(types.array().constructor(), "isArray")
        && let Some(keys) = method(types.object().constructor(), "keys")
        && let Some(delete) = method(objects.reflect(), "deleteProperty")
    {
        let steps = NativeFunction::from_copy_closure_with_captures(parse, (is_array, keys, delete));
        wrap_built_in(&built_in, context, |_| steps);
    }
}

/// <https://tc39.es/ecma262/#sec-json.parse>
fn parse(
    _: &JsValue,
    args: &[JsValue],
    (is_array, keys, delete): &(JsObject, JsObject, JsObject),
    context: &mut Context,
) -> JsResult<JsValue> {
    let text = args.get_or_undefined(0).to_string(context)?.to_vec();
    let reviver = args.get_or_undefined(1).as_callable();
    let has_lines = Workarounds::of(context).dialect.json_errors_have_lines;
    let mut sources = Sources::default();
    let root =
        read(Scanner { text: &text, at: 0, has_lines }, reviver.is_some().then_some(&mut sources), context)?;
    match reviver {
        Some(function) => Reviver { function, text: &text, sources, is_array, keys, delete }.revive(
            &root,
            js_string!(),
            context,
        ),
        None => root.get(js_string!(), context),
    }
}

/// Gives an object that has the value under the key `""`.
fn read(
    mut scanner: Scanner<'_>,
    mut sources: Option<&mut Sources>,
    context: &mut Context,
) -> JsResult<JsObject> {
    let fail = |message: String| JsNativeError::syntax().with_message(message);
    let root = JsObject::with_object_proto(context.intrinsics());
    // Where the next value goes, and the same for each array or object around that.
    let (mut holder, mut key) = (root.clone(), PropertyKey::from(js_string!()));
    let mut outer = Vec::new();
    loop {
        scanner.next_token();
        let start = scanner.at;
        let (value, first_key) = if scanner.token('[') {
            (JsArray::from_iter([], context).into(), (!scanner.token(']')).then(|| 0_u32.into()))
        } else if scanner.token('{') {
            let first = (!scanner.token('}')).then(|| scanner.key("Expected property name or '}'"));
            let object = JsObject::with_object_proto(context.intrinsics());
            (object.into(), first.transpose().map_err(fail)?.map(PropertyKey::from))
        } else {
            (scanner.primitive().map_err(fail)?, None)
        };
        if let Some(sources) = &mut sources {
            sources.insert((holder.clone(), key.clone()), (value.clone(), start..scanner.at));
        }
        holder.create_data_property(key.clone(), value.clone(), context)?;
        if let Some(inner) = value.as_object().zip(first_key) {
            outer.push((holder, key));
            (holder, key) = inner;
            continue;
        }
        while let Some(around) = outer.pop_if(|_| scanner.token(if holder.is_array() { ']' } else { '}' })) {
            (holder, key) = around;
        }
        key = match key {
            _ if outer.is_empty() && scanner.next_token().is_none() => return Ok(root),
            _ if outer.is_empty() => {
                return Err(fail(scanner.placed("Unexpected non-whitespace character after JSON")).into());
            }
            PropertyKey::Index(index) if holder.is_array() => {
                scanner.expect(',', "Expected ',' or ']' after array element").map_err(fail)?;
                (index.get() + 1).into()
            }
            _ => {
                scanner.expect(',', "Expected ',' or '}' after property value").map_err(fail)?;
                scanner.key("Expected double-quoted property name").map_err(fail)?.into()
            }
        };
    }
}

struct Reviver<'t> {
    function: JsObject,
    text: &'t [u16],
    sources: Sources,
    is_array: &'t JsObject,
    keys: &'t JsObject,
    delete: &'t JsObject,
}

impl Reviver<'_> {
    /// <https://tc39.es/ecma262/#sec-internalizejsonproperty>
    fn revive(&self, holder: &JsObject, name: JsString, context: &mut Context) -> JsResult<JsValue> {
        let value = holder.get(name.clone(), context)?;
        let details = JsObject::with_object_proto(context.intrinsics());
        if let Some(object) = value.as_object() {
            for name in self.names_in(&object, context)? {
                let revived = with_room_to_call(|| self.revive(&object, name.clone(), context))?;
                if revived.is_undefined() {
                    self.delete.call(&JsValue::undefined(), &[value.clone(), name.into()], context)?;
                } else {
                    object.create_data_property(name, revived, context)?;
                }
            }
        } else if let Some((read, range)) = self.sources.get(&(holder.clone(), name.clone().into()))
            && JsValue::same_value(read, &value)
        {
            let source = JsString::from(&self.text[range.clone()]);
            details.create_data_property(js_string!("source"), source, context)?;
        }
        self.function.call(&holder.clone().into(), &[name.into(), value, details.into()], context)
    }

    fn names_in(&self, object: &JsObject, context: &mut Context) -> JsResult<Vec<JsString>> {
        let (this, args) = (JsValue::undefined(), [object.clone().into()]);
        if self.is_array.call(&this, &args, context)?.to_boolean() {
            let length = object.get(js_string!("length"), context)?.to_length(context)?;
            return Ok((0..length).map(|index| JsString::from(index.to_string())).collect());
        }
        let keys = self.keys.call(&this, &args, context)?.to_object(context)?;
        Ok((0_u32..).map_while(|index| own_value(&keys, index)?.as_string()).collect())
    }
}
