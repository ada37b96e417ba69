// What a click does once its listeners have run: https://html.spec.whatwg.org/#activation

/** @import { TreeNode } from './types.js' */
/** @import { Activation } from '../web/route.js' */
const loop = require('native:loop');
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
  if (isDisabled(button)) return;
  if (form && buttonType(button) === 'submit') return require('./form.js').submit(form, button);
  if (form && buttonType(button) === 'reset') require('./form.js').reset(form);
  if (hasAttribute(button, 'popovertarget')) require('./popover.js').invoke(button);
  if (hasAttribute(button, 'commandfor'))
    loop.notice("tickscope doesn't supply `commandfor`, so this button does nothing");
}

/** @param {TreeNode} link */
function followLink(link) {
  const href = attributeOf(link, 'href');
  // UNSUPPORTED: downloads and other windows.
  if (href === null || hasAttribute(link, 'download') || attributeOf(link, 'target') === '_blank') return;
  const url = require('./resources.js').resolveUrl(href);
  if (url?.startsWith('javascript:')) runAddress(url);
  else if (url) require('../web/location.js').navigate(url);
}

/** @param {string} url https://html.spec.whatwg.org/#evaluate-a-javascript:-url UNSUPPORTED: a result that replaces the page. */
function runAddress(url) {
  const code = url.slice('javascript:'.length).replace(/(%[\da-f]{2})+/gi, decodeURIComponent);
  loop.queueTask(
    { source: 'dom-manipulation', label: 'javascript: address' },
    // oxlint-disable-next-line no-eval -- the address is the program's code
    () => void loop.call(eval, undefined, [code]),
  );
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
