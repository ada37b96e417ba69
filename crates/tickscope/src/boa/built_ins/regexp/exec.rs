//! `RegExp.prototype.exec`, which every method that matches goes through.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use boa_engine::object::builtins::JsArray;
use boa_engine::string::JsStrVariant;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue, js_string};
use regress::Match;

use crate::boa::Workarounds;

/// A shorter text is widened for each match.
const LONG: usize = 128;
const TEXTS_KEPT: usize = 4;

/// regress reads 16-bit units, and Boa stores most texts in 8. These are the latest long ones, in both forms.
#[derive(Default)]
pub(super) struct WideTexts(RefCell<Vec<(JsString, Rc<[u16]>)>>);

impl WideTexts {
    fn read<T>(&self, text: &JsString, read: impl FnOnce(&[u16]) -> T) -> T {
        let bytes = match text.variant() {
            JsStrVariant::Utf16(units) => return read(units),
            JsStrVariant::Latin1(bytes) if bytes.len() < LONG => return read(&text.to_vec()),
            JsStrVariant::Latin1(bytes) => bytes,
        };
        let mut kept = self.0.borrow_mut();
        // A substring shares its parent's bytes, as when a lexer cuts each token off its input.
        let found = kept.iter().enumerate().find_map(|(index, (whole, _))| {
            let JsStrVariant::Latin1(whole) = whole.variant() else { return None };
            let start = bytes.as_ptr().addr().checked_sub(whole.as_ptr().addr())?;
            (start + bytes.len() <= whole.len()).then_some((index, start))
        });
        let (entry, start) = match found {
            Some((index, start)) => (kept.remove(index), start),
            None => ((text.clone(), text.to_vec().into()), 0),
        };
        kept.truncate(TEXTS_KEPT - 1);
        kept.insert(0, entry);
        read(&kept[0].1[start..start + bytes.len()])
    }
}

/// <https://tc39.es/ecma262/#sec-regexpbuiltinexec>
pub(super) fn exec(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let Some(regexp) = super::as_regexp(this) else { return original.call(this, args, context) };
    let input = args.get_or_undefined(0).to_string(context)?;
    let last_index = regexp.get(js_string!("lastIndex"), context)?.to_length(context)?;
    let regexps = &Workarounds::of(context).regexps;
    let matcher = regexps.matcher_of(&regexp, context)?;
    let start = if matcher.uses_last_index { usize::try_from(last_index).unwrap_or(usize::MAX) } else { 0 };
    let found = regexps.texts.read(&input, |units| matcher.find(units, start));
    if matcher.uses_last_index {
        regexp.set(js_string!("lastIndex"), found.as_ref().map_or(0, Match::end), true, context)?;
    }
    let Some(found) = found else { return Ok(JsValue::null()) };
    let (result, groups) = list(&found, |range, _| input.get_expect(range).into(), context)?;
    result.create_data_property(js_string!("index"), found.start(), context)?;
    result.create_data_property(js_string!("input"), input.clone(), context)?;
    result.create_data_property(js_string!("groups"), groups, context)?;
    if matcher.has_indices {
        let pair = |range: Range<usize>, context: &mut Context| {
            JsArray::from_iter([range.start.into(), range.end.into()], context).into()
        };
        let (indices, groups) = list(&found, pair, context)?;
        indices.create_data_property(js_string!("groups"), groups, context)?;
        result.create_data_property(js_string!("indices"), indices, context)?;
    }
    regexps.last_match.note(input, found, context);
    Ok(result.into())
}

/// An array with an item for the match and each group, and an object with those of the named groups, if there are any.
fn list(
    found: &Match,
    item: impl Fn(Range<usize>, &mut Context) -> JsValue,
    context: &mut Context,
) -> JsResult<(JsArray, JsValue)> {
    let item =
        |range: Option<_>, context: &mut Context| range.map(|it| item(it, context)).unwrap_or_default();
    let items = Vec::from_iter(found.groups().map(|range| item(range, context)));
    let mut groups = None;
    for (name, range) in found.named_groups() {
        let value = item(range, context);
        groups.get_or_insert_with(JsObject::with_null_proto).create_data_property(
            JsString::from(name),
            value,
            context,
        )?;
    }
    Ok((JsArray::from_iter(items, context), groups.map(JsValue::from).unwrap_or_default()))
}
