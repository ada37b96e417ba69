//! Style sheets stay in Rust, since a large one has thousands of rules and a run asks about a few.

use std::cell::OnceCell;
use std::fmt::Write;

use boa_engine::object::builtins::JsFunction;
use boa_engine::{Context, JsData, JsObject, JsResult};
use boa_gc::{Finalize, Trace};
use selectors::matching::matches_selector;

use super::css::{Rule, rules_of};
use super::query::with_matcher;
use super::rule_index::{Key, Place, RuleIndex};
use crate::platform::bindings::{Handle, Ops, ops, record};

pub(super) const OPS: Ops = ops! {
    parseStyleSheet(css) = |css: String| Handle::new(Sheet { rules: rules_of(&css), index: OnceCell::new() });
    /// Inserts a rule, or without `css` removes one. False if the index or the rule is bad.
    spliceRule(sheet, index, css) = splice_rule;
    ruleCount(sheet) = |sheet: Handle<Sheet>| sheet.borrow().rules.len();
    ruleText(sheet, index) = |sheet: Handle<Sheet>, index: usize| sheet.borrow().rules.get(index).map(serialize);
    hasKeyframes(sheet, name) = |sheet: Handle<Sheet>, name: String| sheet.borrow().index().keyframes.contains(&name);
    /// The declarations that apply and whose names begin with `prefix`, in order. `asHost` asks for `:host` rules.
    matchRules(sheet, element: "import('../dom/types.js').TreeNode", hasState: "import('../dom/types.js').HasState", prefix, asHost)
        = match_rules;
};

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

record! {
    struct Matched {
        name: String,
        value: String,
        important: bool,
        specificity: u32,
        /// Its `@layer`, counted within its sheet.
        layer: Option<usize>,
        /// It applies only while each of these queries matches.
        media: Vec<String>,
    }
}

fn splice_rule(sheet: Handle<Sheet>, at: usize, css: Option<String>) -> bool {
    let Sheet { rules, index } = &mut *sheet.borrow_mut();
    match css.map(|css| rules_of(&css).into_iter().next()) {
        Some(Some(rule)) if at == rules.len() => {
            index.get_mut().into_iter().for_each(|index| index.add(&rule, &Place::default()));
            rules.push(rule);
            return true;
        }
        Some(Some(rule)) if at < rules.len() => rules.insert(at, rule),
        None if at < rules.len() => _ = rules.remove(at),
        _ => return false,
    }
    index.take();
    true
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

fn match_rules(
    sheet: Handle<Sheet>,
    element: JsObject,
    has_state: JsFunction,
    prefix: String,
    as_host: bool,
    context: &mut Context,
) -> JsResult<Vec<Matched>> {
    let sheet = sheet.borrow();
    with_matcher(element, &has_state, context, |element, matching| {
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
        each.collect()
    })
}
