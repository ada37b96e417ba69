//! Matching is done here, with the same engine as Boa's, regress.
//!
//! Boa's own `exec` copies the pattern and the text for each match, and lets a sticky pattern search to the text's end.
//! It also lacks `RegExp.$1`, and escapes a slash in `source` even when it is escaped already.

mod case_folding;
mod exec;
mod last_match;
mod matcher;
mod translation;

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::builtins::regexp::RegExp;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsSymbol, JsValue, js_string};
use rustc_hash::FxHashMap;

use super::{call_or_construct, patch, patch_member};
use crate::boa::Workarounds;
use matcher::Matcher;

/// Boa is given this, and then the code units in hexadecimal, in place of a pattern that it would wrongly refuse.
const STAND_IN: &str = "tickscope_pattern_";
/// Each flag's letter, and its getter.
const FLAGS: [(char, &str); 8] = [
    ('d', "hasIndices"),
    ('g', "global"),
    ('i', "ignoreCase"),
    ('m', "multiline"),
    ('s', "dotAll"),
    ('u', "unicode"),
    ('v', "unicodeSets"),
    ('y', "sticky"),
];
/// How many compiled patterns are kept, and for how many objects.
const PATTERNS_KEPT: usize = 2048;
const OBJECTS_KEPT: usize = 256;

#[derive(Default)]
pub(in crate::boa) struct RegExps {
    /// Boa's own getters, which are the only way to an object's pattern: `source`, then those of [`FLAGS`].
    getters: RefCell<Vec<JsObject>>,
    by_object: RefCell<FxHashMap<JsObject, Rc<Matcher>>>,
    by_pattern: RefCell<FxHashMap<(JsString, String), Rc<Matcher>>>,
    texts: exec::WideTexts,
    last_match: last_match::LastMatch,
}

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let regexp = context.intrinsics().constructors().regexp();
    let prototype = regexp.prototype();
    let getter =
        |name: &str| prototype.borrow().properties().get(&JsString::from(name).into())?.get()?.as_object();
    let mut getters = Vec::new();
    if let Some(getter) = getter("source") {
        crate::boa::wrap_built_in(&getter, context, |original| {
            getters.push(original.clone());
            boa_engine::NativeFunction::from_copy_closure_with_captures(source, original)
        });
    }
    getters.extend(FLAGS.iter().filter_map(|(_, name)| getter(name)));
    Workarounds::of(context).regexps.getters.replace(getters);
    patch(&regexp.constructor(), construct, context);
    patch_member(&prototype, "compile", compile, context);
    patch_member(&prototype, "exec", exec::exec, context);
    last_match::install(context);
    // Boa leaves one there, and it is enumerable.
    prototype.delete_property_or_throw(js_string!("lastIndex"), context).map(drop)
}

impl RegExps {
    fn matcher_of(&self, object: &JsObject, context: &mut Context) -> JsResult<Rc<Matcher>> {
        if let Some(known) = self.by_object.borrow().get(object) {
            return Ok(known.clone());
        }
        let (this, getters) = (JsValue::from(object.clone()), self.getters.borrow());
        let source = getters[0].call(&this, &[], context)?.to_string(context)?;
        let mut flags = String::new();
        for ((letter, _), getter) in FLAGS.iter().zip(&getters[1..]) {
            if getter.call(&this, &[], context)?.to_boolean() {
                flags.push(*letter);
            }
        }
        let key = (source, flags);
        let known = self.by_pattern.borrow().get(&key).cloned();
        let matcher = match known {
            Some(matcher) => matcher,
            None => {
                let matcher = Rc::new(Matcher::new(&as_written(&key.0), &key.1)?);
                keep(&mut self.by_pattern.borrow_mut(), key, &matcher, PATTERNS_KEPT);
                matcher
            }
        };
        keep(&mut self.by_object.borrow_mut(), object.clone(), &matcher, OBJECTS_KEPT);
        Ok(matcher)
    }
}

fn keep<K: Eq + std::hash::Hash>(
    cache: &mut FxHashMap<K, Rc<Matcher>>,
    key: K,
    matcher: &Rc<Matcher>,
    most: usize,
) {
    if cache.len() >= most {
        cache.clear();
    }
    cache.insert(key, matcher.clone());
}

/// What Boa must be given for a literal, if not the pattern itself.
pub(in crate::boa) fn literal_stand_in(pattern: &str, flags: &str) -> Option<String> {
    if !pattern.contains("\\u") {
        return None;
    }
    stand_in(&Vec::from_iter(pattern.encode_utf16()), flags)
}

/// Without `u`, regress still joins two escapes of surrogates, and so finds `[\ud83c\udf00-\udfff]` out of order.
fn stand_in(pattern: &[u16], flags: &str) -> Option<String> {
    let is_surrogate_escape = |it: &[u16]| matches!(it, [0x5c, 0x75, 0x44 | 0x64, _, _, _, 0x5c, 0x75]);
    let is_misread = pattern.windows(8).any(is_surrogate_escape)
        && !flags.contains(['u', 'v'])
        && regress::backends::try_parse(pattern.iter().map(|unit| u32::from(*unit)), flags.into()).is_err()
        && Matcher::new(pattern, flags).is_ok();
    is_misread.then(|| pattern.iter().fold(STAND_IN.to_owned(), |text, unit| text + &format!("{unit:04x}")))
}

fn with_stand_in(args: &[JsValue], make: impl FnOnce(&[JsValue]) -> JsResult<JsValue>) -> JsResult<JsValue> {
    let flags = args.get_or_undefined(1);
    let letters = flags.as_string().unwrap_or_default().to_std_string_lossy();
    match args.get_or_undefined(0).as_string().and_then(|pattern| stand_in(&pattern.to_vec(), &letters)) {
        Some(stand_in) => make(&[JsString::from(stand_in).into(), flags.clone()]),
        None => make(args),
    }
}

/// <https://tc39.es/ecma262/#sec-regexp-pattern-flags>. Boa's own no longer knows itself for `RegExp`, so step 2 is here.
fn construct(
    new_target: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    if let Some(pattern) = args.get_or_undefined(0).as_object()
        && new_target.is_undefined()
        && args.get_or_undefined(1).is_undefined()
    {
        let matcher = pattern.get(JsSymbol::r#match(), context)?;
        let is_regexp = if matcher.is_undefined() { pattern.is::<RegExp>() } else { matcher.to_boolean() };
        let own = context.intrinsics().constructors().regexp().constructor();
        if is_regexp && pattern.get(js_string!("constructor"), context)?.as_object() == Some(own) {
            return Ok(pattern.into());
        }
    }
    with_stand_in(args, |args| call_or_construct(new_target, args, original, context))
}

fn compile(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let result = with_stand_in(args, |args| original.call(this, args, context));
    Workarounds::of(context).regexps.by_object.borrow_mut().clear();
    result
}

/// The pattern behind what Boa's `source` gives, which has a backslash added before each slash.
fn as_written(source: &JsString) -> Vec<u16> {
    if source.starts_with(js_string!(STAND_IN).as_str()) {
        let digits = source.to_std_string_lossy();
        let units = (STAND_IN.len()..digits.len()).step_by(4).map(|at| digits.get(at..at + 4));
        if let Some(units) = units.map(|unit| u16::from_str_radix(unit?, 16).ok()).collect() {
            return units;
        }
    }
    let mut units = Vec::with_capacity(source.len());
    for unit in source.iter() {
        if unit == u16::from(b'/') {
            units.pop();
        }
        units.push(unit);
    }
    units
}

/// <https://tc39.es/ecma262/#sec-escaperegexppattern>, for slashes.
fn source(this: &JsValue, args: &[JsValue], original: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let source = original.call(this, args, context)?.to_string(context)?;
    let (mut escaped, mut follows_backslash, mut in_class) = (Vec::new(), false, false);
    for unit in as_written(&source) {
        match u8::try_from(unit) {
            _ if follows_backslash => {}
            Ok(b'/') if !in_class => escaped.push(b'\\'.into()),
            Ok(bracket @ (b'[' | b']')) => in_class = bracket == b'[',
            _ => {}
        }
        follows_backslash = unit == u16::from(b'\\') && !follows_backslash;
        escaped.push(unit);
    }
    Ok(JsString::from(&escaped[..]).into())
}

fn as_regexp(value: &JsValue) -> Option<JsObject> {
    value.as_object().filter(JsObject::is::<RegExp>)
}
