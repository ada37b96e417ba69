// What the user does to the page. Each gesture is made in a user-interaction task.

/**
 * @import { Finding, Gesture } from '../scenario/types.js'
 * @import { Hold, TreeNode } from './types.js'
 * @typedef {Pick<Finding<TreeNode>, 'problem' | 'why'> | undefined} Obstacle
 */
const native = require('native:input');
const { pointer } = require('./controls.js');
const { focusedElement, isFocusable, moveFocus } = require('./focus.js');
const { find, pageText } = require('./targets.js');
require('./document.js');

/** @type {Hold} */
const hold = (label, _delay, release) => void (native.hold(label, release, true) || release());

/** @type {(found: Finding<TreeNode>) => Obstacle} */
const obstacleIn = ({ problem, why }) => problem && { problem, why };

/** @type {(gesture: Gesture, isStep: boolean) => Finding<TreeNode>} */
function look(gesture, isStep) {
  const { key } = gesture;
  if (key === undefined || [...key].length === 1 || require('./keys.js').chordNamed(key))
    return find(gesture, isStep);
  const why = `\`${key}\` is not a key; try a character, \`Enter\`, \`Escape\`, \`ArrowDown\` or \`Control+s\``;
  return { problem: 'invalid', why };
}

/** @param {TreeNode | undefined} element */
function goTo(element) {
  if (element && element !== focusedElement() && isFocusable(element)) moveFocus(element);
}

/** @type {(gesture: Gesture, isStep: boolean) => Obstacle} */
function make(gesture, isStep) {
  const found = look(gesture, isStep);
  const { kind } = gesture;
  // A user can try a control that ignores them, and the page hears of that.
  const isFutile = found.problem === 'read-only' || (found.problem === 'disabled' && kind === 'click');
  if (found.problem && !isFutile) return obstacleIn(found);
  const element = /** @type {TreeNode} */ (found.element);
  pointer.usedLast = kind === 'click';
  if (kind === 'click') return void require('./mouse.js').click(element, hold);
  goTo(element);
  // Typing a character is pressing its key.
  require('./keyboard.js').press(gesture.character ?? gesture.key ?? '', hold);
}

/** @type {(gesture: Gesture, isStep: boolean) => Obstacle} */
const examine = (gesture, isStep) => obstacleIn(look(gesture, isStep));

module.exports = { make, examine, pageText };
