// What a click does once its listeners have run: https://html.spec.whatwg.org/#activation

/** @import { TreeNode } from './types.js' */
/** @import { Activation } from '../web/route.js' */
const { click } = require('./click.js');
const { buttonType, formOf, isCheckable, isDisabled, isLink, labeledControlOf } = require('./controls.js');
const { nodeOf } = require('./node.js');
const { attributeOf, hasAttribute, lineageOf, setAttribute } = require('./tree.js');
const events = require('./ui-events.js');

/** @type {(element: TreeNode, event: any) => Activation | undefined} */
function activationOf(element, event) {
  if (!(event instanceof events.MouseEvent)) return undefined;
  if (isCheckable(element)) return require('./checkable.js').activationOf(element);
  if (buttonType(element)) return { run: () => pressButton(element) };
  if (isLink(element)) return { run: () => followLink(element) };
  if (element.tag === 'label') return { run: () => passToControl(element, event) };
  const details = element.parent;
  if (element.tag !== 'summary' || details?.tag !== 'details') return undefined;
  return { run: () => setAttribute(details, 'open', hasAttribute(details, 'open') ? null : '') };
}

/** @param {TreeNode} button */
function pressButton(button) {
  const form = formOf(button);
  if (!form || isDisabled(button)) return;
  if (buttonType(button) === 'submit') require('./form.js').submit(form, button);
  if (buttonType(button) === 'reset') require('./form.js').reset(form);
}

/** @param {TreeNode} link */
function followLink(link) {
  const href = attributeOf(link, 'href');
  // UNSUPPORTED: downloads, other windows, and `javascript:` addresses.
  if (href === null || hasAttribute(link, 'download') || attributeOf(link, 'target') === '_blank') return;
  const url = require('./resources.js').resolveUrl(href);
  if (url && !url.startsWith('javascript:')) require('../web/location.js').navigate(url);
}

/** @type {(label: TreeNode, event: any) => void} */
function passToControl(label, event) {
  const control = labeledControlOf(label);
  if (!control || lineageOf(nodeOf(event.target)).includes(control)) return;
  const { isFocusable, moveFocus } = require('./focus.js');
  if (event.isTrusted && isFocusable(control)) moveFocus(control);
  click(control, event.isTrusted, event.detail);
}

module.exports = { activationOf };
