//! Selector matching.

use std::cell::RefCell;
use std::iter::successors;

use boa_engine::object::builtins::JsFunction;
use boa_engine::{Context, JsError, JsObject, JsResult, JsString, JsValue};
use selectors::Element;
use selectors::context::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode, SelectorCaches,
};
use selectors::matching::matches_selector_list;

use super::selector::{self, Dialect, Pseudo};
use super::tree_node::TreeNode;
use crate::platform::bindings::{Ops, OrNull, enumeration, ops};

pub(super) const OPS: Ops = ops! {
    /// Null for a malformed selector.
    select(selector, node: "import('../dom/types.js').TreeNode", hasState: "import('../dom/types.js').HasState", search)
        -> "import('../dom/types.js').TreeNode[] | null" = select;
};

enum Search {
    All,
    First,
    Closest,
    Itself,
}

enumeration! {
    Search {
        "all" => All,
        "first" => First,
        "closest" => Closest,
        "self" => Itself,
    }
}

fn select(
    selector: String,
    node: JsObject,
    has_state: JsFunction,
    search: Search,
    context: &mut Context,
) -> JsResult<OrNull<Vec<JsObject>>> {
    let Some(selectors) = selector::parse(&selector) else { return Ok(OrNull(None)) };
    with_matcher(node, &has_state, context, |node, matching| {
        let mut matches =
            |node: &TreeNode| node.is_element() && matches_selector_list(&selectors, node, matching);
        let found = match search {
            Search::All => node.descendants().filter(matches).collect(),
            Search::First => Vec::from_iter(node.descendants().find(matches)),
            Search::Closest => Vec::from_iter(successors(Some(node), TreeNode::parent).find(matches)),
            Search::Itself => Vec::from_iter(matches(&node).then_some(node)),
        };
        OrNull(Some(found.into_iter().map(|node| node.object).collect()))
    })
}

/// Runs `work` with the node as `:scope`.
pub(super) fn with_matcher<T>(
    object: JsObject,
    has_state: &JsFunction,
    context: &mut Context,
    work: impl FnOnce(TreeNode, &mut MatchingContext<Dialect>) -> T,
) -> JsResult<T> {
    let (context, failure) = (RefCell::new(context), RefCell::new(None::<JsError>));
    let has_state = |element: &JsObject, state: &Pseudo| {
        let argument = JsString::from(state.argument.as_ref());
        let args = [element.clone().into(), JsString::from(state.name).into(), argument.into()];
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
    matching.current_host = node.containing_shadow_host().map(|host| host.opaque());
    let result = work(node, &mut matching);
    failure.take().map_or(Ok(result), Err)
}
