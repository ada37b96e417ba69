//! Style sheets stay in Rust, since a large one has thousands of rules and a run asks about a few.

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::object::builtins::JsFunction;
use boa_engine::{Context, JsData, JsObject, JsResult};
use boa_gc::{Finalize, Trace};
use selectors::matching::matches_selector;

use super::css::{Declaration, Rule, rules_of};
use super::query::with_matcher;
use super::rule_index::{Key, Place, RuleIndex};
use crate::platform::bindings::{Handle, Ops, ops, record};

pub(super) const OPS: Ops = ops! {
    parseStyleSheet(css) = |css: String| Handle::new(Sheet(Rc::new(RefCell::new(Rules { list: rules_of(&css), edits: 0 }))));
    /// Inserts a rule, or without `css` removes one. False if the index or the rule is bad.
    spliceRule(sheet, index, css) = splice_rule;
    ruleCount(sheet) = |sheet: Handle<Sheet>| sheet.borrow().0.borrow().list.len();
    ruleText(sheet, index) = |sheet: Handle<Sheet>, index: usize| sheet.borrow().0.borrow().list.get(index).map(serialize);
    /// For the sheets of one tree.
    createRuleIndex() = || Handle::new(Sheets::default());
    /// The sheet comes after the others. The index follows what `spliceRule` does to it.
    indexSheet(index, sheet, media) = index_sheet;
    hasKeyframes(index, name) = |sheets: Handle<Sheets>, name: String| sheets.borrow_mut().refresh().keyframes.contains(&name);
    viewTransitionStyles(index) = |sheets: Handle<Sheets>| sheets.borrow_mut().refresh().view_transitions.clone();
    /// The declarations that apply and whose names begin with `prefix` or are `all`, in order. `asHost` asks for `:host` rules.
    matchRules(index, element: "import('../dom/types.js').TreeNode", hasState: "import('../dom/types.js').HasState", prefix, asHost)
        = match_rules;
};

#[derive(Trace, Finalize, JsData)]
struct Sheet(#[unsafe_ignore_trace] Rc<RefCell<Rules>>);

struct Rules {
    list: Vec<Rule>,
    /// Counts the changes other than a new last rule.
    edits: usize,
}

#[derive(Default, Trace, Finalize, JsData)]
struct Sheets {
    #[unsafe_ignore_trace]
    list: Vec<Indexed>,
    #[unsafe_ignore_trace]
    index: RuleIndex,
}

/// A sheet, and how it stood when it was last indexed.
struct Indexed {
    rules: Rc<RefCell<Rules>>,
    place: Place,
    count: usize,
    edits: usize,
}

impl Sheets {
    fn refresh(&mut self) -> &RuleIndex {
        if self.list.iter().any(|sheet| sheet.count > 0 && sheet.edits != sheet.rules.borrow().edits) {
            self.index = RuleIndex::default();
            self.list.iter_mut().for_each(|sheet| sheet.count = 0);
        }
        for sheet in &mut self.list {
            let rules = sheet.rules.borrow();
            rules.list[sheet.count..].iter().for_each(|rule| self.index.add(rule, &sheet.place));
            (sheet.count, sheet.edits) = (rules.list.len(), rules.edits);
        }
        &self.index
    }
}

record! {
    struct Matched {
        name: String,
        value: String,
        important: bool,
        specificity: u32,
        /// Its `@layer`.
        layer: Option<usize>,
        /// It applies only while each of these holds, such as `media (width > 1px)`.
        conditions: Vec<String>,
    }
}

fn index_sheet(sheets: Handle<Sheets>, sheet: Handle<Sheet>, media: String) {
    let list = &mut sheets.borrow_mut().list;
    let place = Place::in_sheet(list.len(), &media);
    list.push(Indexed { rules: sheet.borrow().0.clone(), place, count: 0, edits: 0 });
}

fn splice_rule(sheet: Handle<Sheet>, at: usize, css: Option<String>) -> bool {
    let rules = sheet.borrow().0.clone();
    let Rules { list, edits } = &mut *rules.borrow_mut();
    *edits += usize::from(at < list.len());
    match css.map(|css| rules_of(&css).into_iter().next()) {
        Some(Some(rule)) if at <= list.len() => list.insert(at, rule),
        None if at < list.len() => _ = list.remove(at),
        _ => return false,
    }
    true
}

/// <https://drafts.csswg.org/cssom/#serialize-a-css-rule>
fn serialize(rule: &Rule) -> String {
    let (head, block) = match rule {
        Rule::Style { selector, block, .. } => (selector.clone(), Some(block)),
        Rule::At { name, prelude, block } => {
            (format!("@{name} {prelude}").trim_end().to_owned(), block.as_ref())
        }
    };
    let Some(block) = block else { return head + ";" };
    let priority = |it: &Declaration| if it.important { " !important" } else { "" };
    let declarations =
        block.declarations.iter().map(|it| format!("{}: {}{}; ", it.name, it.value, priority(it)));
    let declarations = declarations.collect::<Vec<_>>().concat();
    if block.rules.is_empty() && (!declarations.is_empty() || matches!(rule, Rule::Style { .. })) {
        return format!("{head} {{ {declarations}}}");
    }
    let lines = [declarations.trim_end().to_owned()].into_iter().chain(block.rules.iter().map(serialize));
    lines.filter(|line| !line.is_empty()).fold(head + " {\n", |text, line| text + "  " + &line + "\n") + "}"
}

fn match_rules(
    sheets: Handle<Sheets>,
    element: JsObject,
    has_state: JsFunction,
    prefix: String,
    as_host: bool,
    context: &mut Context,
) -> JsResult<Vec<Matched>> {
    sheets.borrow_mut().refresh();
    let sheets = sheets.borrow();
    let is_wanted = |it: &&Declaration| it.name.starts_with(&prefix) || it.name == "all";
    with_matcher(element, &has_state, context, |element, matching| {
        let keys = if as_host { vec![Key::Host] } else { element.keys() };
        if as_host {
            matching.current_host = matching.scope_element;
        }
        let mut entries: Vec<_> = keys.iter().flat_map(|key| sheets.index.entries(key)).collect();
        entries.retain(|entry| {
            entry.declarations.iter().any(|it| is_wanted(&it))
                && matches_selector(&entry.selector, 0, None, &element, matching)
        });
        entries.sort_by_key(|entry| (entry.place.sheet, entry.order));
        let each = entries.into_iter().flat_map(|entry| {
            entry.declarations.iter().filter(is_wanted).map(|it| Matched {
                name: it.name.clone(),
                value: it.value.clone(),
                important: it.important,
                specificity: entry.selector.specificity(),
                layer: entry.place.layer,
                conditions: entry.place.conditions.to_vec(),
            })
        });
        each.collect()
    })
}
