//! Selector matching, straight on the `TreeNode` objects of `js/dom/tree.js`: nothing is copied or mirrored.

use std::cell::RefCell;
use std::fmt;
use std::iter::successors;

use boa_engine::object::builtins::JsArray;
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsArgs, JsError, JsObject, JsResult, JsString, JsValue, js_string};
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::BloomFilter;
use selectors::context::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode, SelectorCaches,
};
use selectors::matching::{ElementSelectorFlags, matches_selector, matches_selector_list};
use selectors::{Element, OpaqueElement, SelectorList};

use super::selector::{self, Dialect, Name, Pseudo};
use crate::boa::text_argument;

const ELEMENT_NODE: i32 = 1;
const TEXT_NODE: i32 = 3;
const DOCUMENT_NODE: i32 = 9;

/// `select(selector, node, hasState, search)`
pub(super) fn select(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let search = text_argument(args, 3, context)?;
    let found = with_matcher(args, context, |selectors, node, matching| {
        let mut matches =
            |node: &TreeNode| node.is_element() && matches_selector_list(selectors, node, matching);
        let found = match search.as_str() {
            "all" => node.descendants().filter(matches).collect(),
            "first" => Vec::from_iter(node.descendants().find(matches)),
            "closest" => Vec::from_iter(successors(Some(node), TreeNode::parent).find(matches)),
            _ => Vec::from_iter(matches(&node).then_some(node)),
        };
        found.into_iter().map(|node| JsValue::from(node.object)).collect::<Vec<_>>()
    })?;
    Ok(found.map_or(JsValue::null(), |found| JsArray::from_iter(found, context).into()))
}

/// `specificity(selector, element, hasState)`
pub(super) fn specificity(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let highest = with_matcher(args, context, |selectors, element, matching| {
        let matched =
            selectors.slice().iter().filter(|one| matches_selector(one, 0, None, &element, matching));
        matched.map(selectors::parser::Selector::specificity).max()
    })?;
    Ok(highest.flatten().map_or(JsValue::null(), JsValue::from))
}

/// Runs `work` on the arguments `(selector, node, hasState)`, with the node as `:scope`. `None` for a bad selector.
fn with_matcher<T>(
    args: &[JsValue],
    context: &mut Context,
    work: impl FnOnce(&SelectorList<Dialect>, TreeNode, &mut MatchingContext<Dialect>) -> T,
) -> JsResult<Option<T>> {
    let Some(selectors) = selector::parse(&text_argument(args, 0, context)?) else {
        return Ok(None);
    };
    let object = args.get_or_undefined(1).to_object(context)?;
    let has_state = args.get_or_undefined(2).to_object(context)?;
    let (context, failure) = (RefCell::new(context), RefCell::new(None::<JsError>));
    let has_state = |element: &JsObject, state: &str| {
        let args = [element.clone().into(), JsString::from(state).into()];
        let answer = has_state.call(&JsValue::undefined(), &args, &mut context.borrow_mut());
        answer.map_err(|error| failure.replace(Some(error))).is_ok_and(|answer| answer.to_boolean())
    };

    let node = TreeNode { object, has_state: &has_state };
    let mut caches = SelectorCaches::default();
    let mut matching = MatchingContext::new(
        MatchingMode::Normal,
        None,
        &mut caches,
        QuirksMode::NoQuirks,
        NeedsSelectorFlags::No,
        MatchingForInvalidation::No,
    );
    matching.scope_element = node.is_element().then(|| node.opaque());
    let result = work(&selectors, node, &mut matching);
    failure.take().map_or(Ok(Some(result)), Err)
}

/// Reads an own data property, which runs no JavaScript.
fn field(object: &JsObject, key: impl Into<PropertyKey>) -> JsValue {
    let property = object.borrow().properties().get(&key.into());
    property.and_then(|property| property.value().cloned()).unwrap_or_default()
}

/// A null field counts as empty, which is how `selectors` spells "no namespace".
fn text_field(object: &JsObject, key: JsString) -> JsString {
    field(object, key).as_string().unwrap_or_default()
}

#[derive(Clone)]
struct TreeNode<'a> {
    object: JsObject,
    has_state: &'a dyn Fn(&JsObject, &str) -> bool,
}

impl fmt::Debug for TreeNode<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "<{}>", self.name().display_escaped())
    }
}

impl<'a> TreeNode<'a> {
    fn link(&self, key: JsString) -> Option<Self> {
        Some(Self { object: field(&self.object, key).as_object()?, has_state: self.has_state })
    }

    fn parent(&self) -> Option<Self> {
        self.link(js_string!("parent"))
    }

    fn next(&self) -> Option<Self> {
        self.link(js_string!("next"))
    }

    fn previous(&self) -> Option<Self> {
        self.link(js_string!("previous"))
    }

    fn first(&self) -> Option<Self> {
        self.link(js_string!("first"))
    }

    fn descendants(&self) -> impl Iterator<Item = Self> + use<'a> {
        let root = self.object.clone();
        successors(self.first(), move |node| {
            node.first().or_else(|| {
                successors(Some(node.clone()), Self::parent)
                    .take_while(|ancestor| ancestor.object != root)
                    .find_map(|ancestor| ancestor.next())
            })
        })
    }

    fn is(&self, node_type: i32) -> bool {
        field(&self.object, js_string!("type")).as_i32() == Some(node_type)
    }

    fn is_element(&self) -> bool {
        self.is(ELEMENT_NODE)
    }

    fn name(&self) -> JsString {
        text_field(&self.object, js_string!("name"))
    }

    fn namespace(&self) -> JsString {
        text_field(&self.object, js_string!("namespace"))
    }

    /// Whether an attribute of this name passes `test`. Without a `namespace`, any will do.
    fn has_attribute(&self, namespace: Option<&str>, name: &str, test: impl Fn(&str) -> bool) -> bool {
        let Some(list) = field(&self.object, js_string!("attributes")).as_object() else {
            return false;
        };
        (0u32..).map_while(|index| field(&list, index).as_object()).any(|attribute| {
            text_field(&attribute, js_string!("localName")) == name
                && namespace.is_none_or(|url| text_field(&attribute, js_string!("namespace")) == url)
                && test(&text_field(&attribute, js_string!("value")).to_std_string_lossy())
        })
    }
}

impl Element for TreeNode<'_> {
    type Impl = Dialect;

    fn opaque(&self) -> OpaqueElement {
        OpaqueElement::new(self.object.as_ref())
    }

    fn parent_element(&self) -> Option<Self> {
        self.parent().filter(Self::is_element)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        successors(self.previous(), Self::previous).find(Self::is_element)
    }

    fn next_sibling_element(&self) -> Option<Self> {
        successors(self.next(), Self::next).find(Self::is_element)
    }

    fn first_element_child(&self) -> Option<Self> {
        successors(self.first(), Self::next).find(Self::is_element)
    }

    fn is_html_element_in_html_document(&self) -> bool {
        self.namespace() == "http://www.w3.org/1999/xhtml"
    }

    fn has_local_name(&self, name: &Name) -> bool {
        self.name() == name.as_ref()
    }

    fn has_namespace(&self, url: &Name) -> bool {
        self.namespace() == url.as_ref()
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.name() == other.name() && self.namespace() == other.namespace()
    }

    fn attr_matches(
        &self,
        namespace: &NamespaceConstraint<&Name>,
        name: &Name,
        operation: &AttrSelectorOperation<&Name>,
    ) -> bool {
        let namespace = match namespace {
            NamespaceConstraint::Any => None,
            NamespaceConstraint::Specific(url) => Some(url.as_ref()),
        };
        self.has_attribute(namespace, name.as_ref(), |value| operation.eval_str(value))
    }

    fn has_id(&self, id: &Name, case: CaseSensitivity) -> bool {
        self.has_attribute(Some(""), "id", |value| case.eq(value.as_bytes(), id.as_ref().as_bytes()))
    }

    fn has_class(&self, name: &Name, case: CaseSensitivity) -> bool {
        self.has_attribute(Some(""), "class", |value| {
            value.split_ascii_whitespace().any(|class| case.eq(class.as_bytes(), name.as_ref().as_bytes()))
        })
    }

    fn match_non_ts_pseudo_class(&self, state: &Pseudo, _: &mut MatchingContext<Dialect>) -> bool {
        (self.has_state)(&self.object, state.0)
    }

    fn is_empty(&self) -> bool {
        !successors(self.first(), Self::next).any(|child| {
            child.is_element()
                || (child.is(TEXT_NODE) && !text_field(&child.object, js_string!("data")).is_empty())
        })
    }

    fn is_root(&self) -> bool {
        self.parent().is_some_and(|parent| parent.is(DOCUMENT_NODE))
    }

    // The rest serves a style engine: queries never cross a shadow root or yield a pseudo-element.

    fn parent_node_is_shadow_root(&self) -> bool {
        false
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        None
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn match_pseudo_element(&self, _: &Pseudo, _: &mut MatchingContext<Dialect>) -> bool {
        false
    }

    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}

    fn is_link(&self) -> bool {
        false
    }

    fn is_html_slot_element(&self) -> bool {
        false
    }

    fn has_custom_state(&self, _: &Name) -> bool {
        false
    }

    fn imported_part(&self, _: &Name) -> Option<Name> {
        None
    }

    fn is_part(&self, _: &Name) -> bool {
        false
    }

    fn add_element_unique_hashes(&self, _: &mut BloomFilter) -> bool {
        false
    }
}
