// The events of a key press, and what keys do by default: https://w3c.github.io/uievents/#events-keyboard-event-order

/** @import { Hold, TreeNode } from './types.js' */
/** @typedef {import('./keys.js').Key & { shiftKey?: boolean, ctrlKey?: boolean, altKey?: boolean, metaKey?: boolean }} Stroke */
const loop = require('native:loop');
const { listenerWatchers, typesHeard } = require('../web/listeners.js');
const { buttonType, isCheckable, isLink } = require('./controls.js');
const { sectionOf } = require('./document.js');
const { edit, insertText } = require('./editing.js');
const { fireAt } = require('./fire.js');
const { focusedElement } = require('./focus.js');
const { MODIFIERS, keyNamed } = require('./keys.js');
const { document } = require('./tree.js');

/** How many milliseconds a key stays down, unless the next input comes sooner. */
const HOLD_TIME = 30;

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
  const names = name.split(/\+(?=.)/);
  const last = /** @type {string} */ (names.pop());
  const key = keyNamed(last);
  // A character that has no key comes from an input method.
  if (!key && [...name].length === 1) return insertText(keyTarget(), name);
  if (!key || !names.every((it) => Object.hasOwn(MODIFIERS, it))) {
    loop.failScenario(
      `\`${name}\` is not a key; try a character, \`Enter\`, \`Escape\`, \`ArrowDown\` or \`Control+s\``,
    );
  }

  const strokes = [...names, last].map((it, index, all) => {
    const flags = all.slice(0, index + 1).filter((held) => Object.hasOwn(MODIFIERS, held));
    return /** @type {Stroke} */ ({
      ...keyNamed(it),
      ...Object.fromEntries(flags.map((held) => [MODIFIERS[held], true])),
    });
  });
  const allowed = strokes.map((stroke) => send('keydown', stroke)).pop();
  const target = keyTarget();
  if (allowed) act(strokes[strokes.length - 1]);

  const clicksOnRelease = allowed && key?.key === ' ' && (isButton(target) || isCheckable(target));
  const release = () => {
    for (const stroke of strokes.toReversed()) {
      const unflagged = stroke.key in MODIFIERS ? { ...stroke, [MODIFIERS[stroke.key]]: false } : stroke;
      if (send('keyup', unflagged) && stroke.key === ' ' && clicksOnRelease && keyTarget() === target)
        activate(target);
    }
  };
  holdIfHeard = undefined;
  if (clicksOnRelease || typesHeard.has('keyup')) return hold('key is released', HOLD_TIME, release);
  const releaseTime = loop.now() + HOLD_TIME;
  holdIfHeard = () => {
    if (!typesHeard.has('keyup')) return;
    holdIfHeard = undefined;
    const delay = Math.round(releaseTime - loop.now());
    if (delay > 0) hold('key is released', delay, release);
  };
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
