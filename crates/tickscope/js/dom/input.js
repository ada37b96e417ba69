// What the user does to the page. Each gesture is made in a user-interaction task.

/**
 * @import { Finding, Gesture } from '../locators/types.js'
 * @import { Hold, TreeNode } from './types.js'
 * @typedef {Pick<Finding<TreeNode>, 'problem' | 'why'> | undefined} Obstacle
 */
const native = require('native:input');
const { pointer } = require('./controls.js');
const { focusedElement, isFocusable, moveFocus } = require('./focus.js');
const { find, pageText } = require('./targets.js');
require('./document.js');

/** How many gestures have been made. Only the last one's button or key can still be down. */
let made = 0;

/** @type {(found: Finding<TreeNode>) => Obstacle} */
const obstacleIn = ({ problem, why }) => problem && { problem, why };

/** @type {(gesture: Gesture, isStep: boolean) => Finding<TreeNode>} */
function look(gesture, isStep) {
  const { key, count } = gesture;
  if (count === 2) {
    // The second half of a double click lands where the first did, whatever has become of the element.
    const { element, problem } = find(gesture, false);
    return problem === 'unreachable' ? {} : { element };
  }
  if (key === undefined || [...key].length === 1 || require('./keys.js').chordNamed(key))
    return find(gesture, isStep);
  const why = `\`${key}\` is not a key; try a character, \`Enter\`, \`Escape\`, \`ArrowDown\` or \`Control+s\``;
  return { problem: 'invalid', why };
}

/** @param {TreeNode | undefined} element */
function goTo(element) {
  if (element && element !== focusedElement() && isFocusable(element)) moveFocus(element);
}

/** @type {(gesture: Gesture, found: Finding<TreeNode>, hold: Hold) => void} */
function act(gesture, found, hold) {
  const { kind, count = 1, width = 0, height = 0 } = gesture;
  const element = /** @type {TreeNode} */ (found.element);
  switch (kind) {
    case 'click':
      pointer.usedLast = true;
      return require('./mouse.js').click(found.element, count, hold);
    case 'hover':
      return require('./mouse.js').hover(element);
    case 'type':
    case 'press':
      pointer.usedLast = false;
      goTo(found.element);
      return require('./keyboard.js').press(gesture.character ?? gesture.key ?? '', hold);
    case 'fill':
      goTo(element);
      return require('./fill.js').fill(element, gesture.text ?? '', hold);
    case 'select':
      goTo(element);
      return require('./select.js').chooseForUser(element, /** @type {TreeNode} */ (found.option));
    case 'scrollTo':
      return require('./viewport.js').scrollTo(element);
    case 'resize':
      return require('./viewport.js').resize(element, width, height);
    case 'hide':
      return require('./viewport.js').setHidden(!!gesture.hidden);
    case 'back':
      return require('../web/session-history.js').traverse(-1);
  }
}

/** @type {(gesture: Gesture, isStep: boolean) => Obstacle} */
function make(gesture, isStep) {
  const found = look(gesture, isStep);
  // A user can try a control that ignores them, and the page hears of that.
  const isFutile =
    (found.problem === 'read-only' && gesture.kind === 'type') ||
    (found.problem === 'disabled' && gesture.kind === 'click');
  if (found.problem && !isFutile) return obstacleIn(found);
  const number = ++made;
  act(gesture, found, (...args) => number === made && native.hold(...args));
}

/** @type {(gesture: Gesture, isStep: boolean) => Obstacle} */
const examine = (gesture, isStep) => obstacleIn(look(gesture, isStep));

module.exports = { make, examine, pageText };
