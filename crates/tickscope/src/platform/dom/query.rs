//! Selector matching.

use std::cell::RefCell;
use std::iter::successors;

use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsArgs, JsError, JsObject, JsResult, JsString, JsValue};
use selectors::Element;
use selectors::context::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode, SelectorCaches,
};
use selectors::matching::matches_selector_list;

use super::selector::{self, Dialect, Pseudo};
use super::tree_node::TreeNode;
use crate::boa::text_argument;

/// `select(selector, node, hasState, search)`
pub(super) fn select(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let search = text_argument(args, 3, context)?;
    let Some(selectors) = selector::parse(&text_argument(args, 0, context)?) else {
        return Ok(JsValue::null());
    };
    let found = with_matcher(args, context, |node, matching| {
        let mut matches =
            |node: &TreeNode| node.is_element() && matches_selector_list(&selectors, node, matching);
        let found = match search.as_str() {
            "all" => node.descendants().filter(matches).collect(),
            "first" => Vec::from_iter(node.descendants().find(matches)),
            "closest" => Vec::from_iter(successors(Some(node), TreeNode::parent).find(matches)),
            _ => Vec::from_iter(matches(&node).then_some(node)),
        };
        found.into_iter().map(|node| JsValue::from(node.object)).collect::<Vec<_>>()
    })?;
    Ok(JsArray::from_iter(found, context).into())
}

/// Runs `work` on the arguments `(_, node, hasState)`, with the node as `:scope`.
pub(super) fn with_matcher<T>(
    args: &[JsValue],
    context: &mut Context,
    work: impl FnOnce(TreeNode, &mut MatchingContext<Dialect>) -> T,
) -> JsResult<T> {
    let object = args.get_or_undefined(1).to_object(context)?;
    let has_state = args.get_or_undefined(2).to_object(context)?;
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
