// Tells form-associated custom elements when their form changes, and when they are disabled.
// https://html.spec.whatwg.org/#form-associated-custom-element

/** @import { TreeNode } from './types.js' */
const { formOf, isDisabled } = require('./controls.js');
const { enqueueCallback } = require('./custom-lifecycle.js');
const { wrap } = require('./node.js');
const { subtreeOf, watchers } = require('./tree.js');

/** @param {TreeNode} element */
function review(element) {
  if (!element.definition?.formAssociated) return;
  const { form, disabled = false } = element.formState ?? {};
  const now = (element.formState = { form: formOf(element), disabled: isDisabled(element) });
  if (now.form !== form) enqueueCallback(element, 'formAssociatedCallback', [wrap(now.form)]);
  if (now.disabled !== disabled) enqueueCallback(element, 'formDisabledCallback', [now.disabled]);
}

watchers.push({
  upgradedControl: review,
  children({ added, removed }) {
    for (const node of [...removed, ...added]) subtreeOf(node).forEach(review);
  },
  attribute(element, { name }) {
    if (name === 'form' || name === 'disabled') subtreeOf(element).forEach(review);
  },
});
