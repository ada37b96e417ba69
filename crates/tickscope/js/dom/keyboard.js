// The events of a key press, and what keys do by default: https://w3c.github.io/uievents/#events-keyboard-event-order

/** @import { Hold, TreeNode } from './types.js' */
/** @typedef {import('./keys.js').Key & { shiftKey?: boolean, ctrlKey?: boolean, altKey?: boolean, metaKey?: boolean }} Stroke */
const { listenerWatchers, typesHeard } = require('../web/listeners.js');
const { buttonType, isCheckable, isLink } = require('./controls.js');
const { sectionOf } = require('./document.js');
const { edit, insertText } = require('./editing.js');
const { fireAt } = require('./fire.js');
const { focusedElement } = require('./focus.js');
const { MODIFIERS, chordNamed } = require('./keys.js');
const { document } = require('./tree.js');

/**
 * Queues the last key's release, which costs no task until the page has a `keyup` listener. That may be anywhere, since
 * the focus may move while the key is down.
 * @type {(() => void) | undefined}
 */
let holdIfHeard;
listenerWatchers.push(() => holdIfHeard?.());

const keyTarget = () => focusedElement() ?? sectionOf(document, 'body') ?? document;

/** @type {(type: string, stroke: Stroke, charCode?: number) => boolean} */
function send(type, stroke, charCode) {
  const init = { bubbles: true, cancelable: true, composed: true, view: globalThis, ...stroke };
  return fireAt(
    keyTarget(),
    type,
    charCode ? { ...init, charCode, keyCode: charCode } : init,
    'KeyboardEvent',
  );
}

/** @param {TreeNode} element */
const activate = (element) => require('./click.js').clickForUser(element);
/** @param {TreeNode} element */
const isButton = (element) => !!buttonType(element) || element.tag === 'summary';

/** @type {(name: string, hold: Hold) => void} `name` is a character, a key such as `Enter`, or a chord such as `Control+s`. */
function press(name, hold) {
  const keys = chordNamed(name);
  // A character that has no key comes from an input method.
  if (!keys) return insertText(keyTarget(), name);

  const strokes = keys.map((key, index) => {
    const modifiers = keys.slice(0, index + 1).filter((held) => Object.hasOwn(MODIFIERS, held.key));
    return /** @type {Stroke} */ ({
      ...key,
      ...Object.fromEntries(modifiers.map((held) => [MODIFIERS[held.key], true])),
    });
  });
  const allowed = strokes.map((stroke) => send('keydown', stroke)).pop();
  const target = keyTarget();
  if (allowed) act(strokes[strokes.length - 1]);

  const clicksOnRelease = !!allowed && keys.at(-1)?.key === ' ' && (isButton(target) || isCheckable(target));
  const release = () => {
    for (const stroke of strokes.toReversed()) {
      const unflagged = stroke.key in MODIFIERS ? { ...stroke, [MODIFIERS[stroke.key]]: false } : stroke;
      if (send('keyup', unflagged) && stroke.key === ' ' && clicksOnRelease && keyTarget() === target)
        activate(target);
    }
  };
  const holdDown = () => hold('key is released', release, clicksOnRelease || typesHeard.has('keyup'));
  holdIfHeard = holdDown() ? undefined : holdDown;
}

/** @param {Stroke} stroke Does what follows a `keydown` that nobody prevented. */
function act(stroke) {
  const { key } = stroke;
  const target = keyTarget();
  if (stroke.ctrlKey || stroke.metaKey || stroke.altKey) {
    if (key === 'a' && !stroke.altKey) edit(target, 'SelectAll');
  } else if (key === 'Tab') {
    require('./tab-order.js').focusNext(!!stroke.shiftKey);
  } else if (key === 'Escape') {
    require('./disclosure.js').cancelTopModal();
  } else if (key === 'Enter') {
    if (isLink(target)) activate(target);
    else if (send('keypress', stroke, 13)) enter(keyTarget());
  } else if (key.length === 1) {
    if (send('keypress', stroke, key.charCodeAt(0))) insertText(keyTarget(), key);
  } else {
    edit(target, key);
  }
}

/** @param {TreeNode} target */
function enter(target) {
  if (isButton(target)) activate(target);
  else if (edit(target, 'Enter') && target.tag === 'input') require('./form.js').submitImplicitly(target);
}

module.exports = { press };
