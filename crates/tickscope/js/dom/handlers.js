// The `onclick` properties of elements and documents, and the `onclick="..."` attributes behind them.

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { defineHandlers, setHandler } = require('../web/event-handlers.js');
const { HANDLED_EVENTS, WINDOW_EVENTS } = require('./member-names.js');
const { wrap } = require('./node.js');

/** Chromium honours these as attributes, though it has no such properties. */
const ATTRIBUTE_ONLY = ['focusin', 'focusout'];

class Handlers {}
defineHandlers(Handlers.prototype, HANDLED_EVENTS);

class BodyHandlers {}
defineHandlers(BodyHandlers.prototype, WINDOW_EVENTS, globalThis);

/** @type {(element: TreeNode, attribute: string, code: string | null) => void} */
function setInlineHandler(element, attribute, code) {
  const type = attribute.slice(2);
  const isWindows = element.tag === 'body' && WINDOW_EVENTS.includes(type);
  if (!isWindows && !HANDLED_EVENTS.includes(type) && !ATTRIBUTE_ONLY.includes(type)) return;
  const make = code === null ? undefined : () => compile(isWindows ? null : element, attribute, code);
  setHandler(isWindows ? globalThis : wrap(element), type, null, make);
}

/**
 * https://html.spec.whatwg.org/#getting-the-current-value-of-the-event-handler
 * @type {(element: TreeNode | null, name: string, code: string) => Function | null}
 */
function compile(element, name, code) {
  const parameters = !element && name === 'onerror' ? 'event, source, lineno, colno, error' : 'event';
  const object = wrap(element);
  const scopes = element ? [wrap(element.document), object.form, object].filter(Boolean) : [];
  const opening = scopes.map((_, index) => `with (this[${index}]) `).join('');
  try {
    return new Function(`${opening}return function (${parameters}) { ${code}\n}`).call(scopes);
  } catch (error) {
    loop.reportException(error);
    return null;
  }
}

module.exports = { Handlers, BodyHandlers, setInlineHandler };
