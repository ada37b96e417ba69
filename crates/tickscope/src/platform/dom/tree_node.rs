//! A `TreeNode` object of `js/dom/tree-nodes.js`, as selectors see it: nothing is copied or mirrored.

use std::fmt;
use std::iter::successors;

use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsString, JsValue, js_string};
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::BloomFilter;
use selectors::context::MatchingContext;
use selectors::matching::ElementSelectorFlags;
use selectors::{Element, OpaqueElement};

use super::rule_index::Key;
use super::selector::{Dialect, Name, Pseudo};

const ELEMENT_NODE: i32 = 1;
const TEXT_NODE: i32 = 3;
const DOCUMENT_NODE: i32 = 9;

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
pub(super) struct TreeNode<'a> {
    pub(super) object: JsObject,
    pub(super) has_state: &'a dyn Fn(&JsObject, &Pseudo) -> bool,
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

    pub(super) fn parent(&self) -> Option<Self> {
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

    pub(super) fn descendants(&self) -> impl Iterator<Item = Self> + use<'a> {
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

    pub(super) fn is_element(&self) -> bool {
        self.is(ELEMENT_NODE)
    }

    fn name(&self) -> JsString {
        text_field(&self.object, js_string!("name"))
    }

    fn namespace(&self) -> JsString {
        text_field(&self.object, js_string!("namespace"))
    }

    /// Where a [`super::rule_index::RuleIndex`] has the selectors that may match.
    pub(super) fn keys(&self) -> Vec<Key> {
        let mut keys = vec![Key::Any, Key::Tag(self.name().to_std_string_lossy().to_ascii_lowercase())];
        keys.extend(self.values_of(Some(""), "id").map(Key::Id));
        for classes in self.values_of(Some(""), "class") {
            keys.extend(classes.split_ascii_whitespace().map(|class| Key::Class(class.to_owned())));
        }
        keys
    }

    /// The values of the attributes of this name. Without a `namespace`, any will do.
    fn values_of(&self, namespace: Option<&str>, name: &str) -> impl Iterator<Item = String> {
        let list = field(&self.object, js_string!("attributes")).as_object();
        let all = (0u32..).map_while(move |index| field(list.as_ref()?, index).as_object());
        let named = all.filter(move |attribute| {
            text_field(attribute, js_string!("localName")) == name
                && namespace.is_none_or(|url| text_field(attribute, js_string!("namespace")) == url)
        });
        named.map(|attribute| text_field(&attribute, js_string!("value")).to_std_string_lossy())
    }

    fn has_attribute(&self, namespace: Option<&str>, name: &str, test: impl Fn(&str) -> bool) -> bool {
        self.values_of(namespace, name).any(|value| test(&value))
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
        (self.has_state)(&self.object, state)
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

    fn parent_node_is_shadow_root(&self) -> bool {
        self.parent().is_some_and(|parent| parent.link(js_string!("host")).is_some())
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        successors(Some(self.clone()), Self::parent).last()?.link(js_string!("host"))
    }

    // UNSUPPORTED: pseudo-elements, `::slotted` and `::part`.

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
