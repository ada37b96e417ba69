//! Style sheets stay in Rust, since a large one has thousands of rules and a run asks about a few.

use std::cell::OnceCell;
use std::fmt::Write;

use boa_engine::value::TryIntoJs;
use boa_engine::{Context, JsArgs, JsData, JsObject, JsResult, JsValue, js_error};
use boa_gc::{Finalize, Trace};
use selectors::matching::matches_selector;

use super::css::{Rule, rules_of};
use super::query::with_matcher;
use super::rule_index::{Key, Place, RuleIndex};
use crate::boa::text_argument;

#[derive(Trace, Finalize, JsData)]
struct Sheet {
    #[unsafe_ignore_trace]
    rules: Vec<Rule>,
    #[unsafe_ignore_trace]
    index: OnceCell<RuleIndex>,
}

impl Sheet {
    fn index(&self) -> &RuleIndex {
        self.index.get_or_init(|| {
            let mut index = RuleIndex::default();
            self.rules.iter().for_each(|rule| index.add(rule, &Place::default()));
            index
        })
    }
}

/// `Matched` of `js/dom/types.d.ts`.
#[derive(TryIntoJs)]
struct Matched {
    name: String,
    value: String,
    important: bool,
    specificity: u32,
    layer: Option<usize>,
    media: Vec<String>,
}

fn with_sheet<T>(args: &[JsValue], work: impl FnOnce(&Sheet) -> JsResult<T>) -> JsResult<T> {
    let object = args.get_or_undefined(0).as_object();
    let sheet = object.as_ref().and_then(JsObject::downcast_ref::<Sheet>);
    work(&*sheet.ok_or_else(|| js_error!(TypeError: "not a style sheet"))?)
}

/// `parseStyleSheet(css)`
pub(super) fn parse(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let sheet = Sheet { rules: rules_of(&text_argument(args, 0, context)?), index: OnceCell::new() };
    Ok(JsObject::from_proto_and_data(None, sheet).into())
}

/// `spliceRule(sheet, index, css)`
pub(super) fn splice_rule(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (at, css) =
        (args.get_or_undefined(1).to_u32(context)? as usize, args.get_or_undefined(2).as_string());
    let object = args.get_or_undefined(0).to_object(context)?;
    let mut sheet =
        object.downcast_mut::<Sheet>().ok_or_else(|| js_error!(TypeError: "not a style sheet"))?;
    let Sheet { rules, index } = &mut *sheet;
    match css.map(|css| rules_of(&css.to_std_string_lossy()).into_iter().next()) {
        Some(Some(rule)) if at == rules.len() => {
            index.get_mut().into_iter().for_each(|index| index.add(&rule, &Place::default()));
            rules.push(rule);
            return Ok(true.into());
        }
        Some(Some(rule)) if at < rules.len() => rules.insert(at, rule),
        None if at < rules.len() => _ = rules.remove(at),
        _ => return Ok(false.into()),
    }
    index.take();
    Ok(true.into())
}

/// `ruleCount(sheet)`
pub(super) fn rule_count(_: &JsValue, args: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    with_sheet(args, |sheet| Ok(sheet.rules.len().into()))
}

/// `ruleText(sheet, index)`
pub(super) fn rule_text(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let at = args.get_or_undefined(1).to_u32(context)? as usize;
    with_sheet(args, |sheet| sheet.rules.get(at).map(serialize).try_into_js(context))
}

fn serialize(rule: &Rule) -> String {
    match rule {
        Rule::Style { selector, declarations } => {
            let body = declarations.iter().fold(String::new(), |mut text, it| {
                _ = write!(
                    text,
                    "{}: {}{}; ",
                    it.name,
                    it.value,
                    if it.important { " !important" } else { "" }
                );
                text
            });
            format!("{selector} {{ {body}}}")
        }
        Rule::At { name, prelude, rules } => {
            let body = rules.iter().fold(String::new(), |text, rule| text + "  " + &serialize(rule) + "\n");
            format!("@{name} {prelude} {{\n{body}}}")
        }
    }
}

/// `hasKeyframes(sheet, name)`
pub(super) fn has_keyframes(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let name = text_argument(args, 1, context)?;
    with_sheet(args, |sheet| Ok(sheet.index().keyframes.contains(&name).into()))
}

/// `matchRules(sheet, element, hasState, prefix, asHost)`
pub(super) fn match_rules(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (prefix, as_host) = (text_argument(args, 3, context)?, args.get_or_undefined(4).to_boolean());
    let matched = with_sheet(args, |sheet| {
        with_matcher(args, context, |element, matching| {
            let keys = if as_host { vec![Key::Host] } else { element.keys() };
            if as_host {
                matching.current_host = matching.scope_element;
            }
            let mut entries: Vec<_> = keys.iter().flat_map(|key| sheet.index().entries(key)).collect();
            entries.retain(|entry| {
                entry.declarations.iter().any(|it| it.name.starts_with(&prefix))
                    && matches_selector(&entry.selector, 0, None, &element, matching)
            });
            entries.sort_by_key(|entry| entry.order);
            let each = entries.into_iter().flat_map(|entry| {
                entry.declarations.iter().filter(|it| it.name.starts_with(&prefix)).map(|it| Matched {
                    name: it.name.clone(),
                    value: it.value.clone(),
                    important: it.important,
                    specificity: entry.selector.specificity(),
                    layer: entry.place.layer,
                    media: entry.place.media.clone(),
                })
            });
            each.collect::<Vec<_>>()
        })
    })?;
    matched.try_into_js(context)
}
