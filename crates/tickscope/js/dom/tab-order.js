// https://html.spec.whatwg.org/#sequential-focus-navigation

const { inputType, isTextField } = require('./controls.js');
const { focusedElement, isFocusable, moveFocus, tabIndexOf } = require('./focus.js');
const { document, subtreeOf } = require('./tree.js');

/** @param {boolean} backwards */
function focusNext(backwards) {
  const from = focusedElement();
  /** @param {import('./types.js').TreeNode} element */
  const isStop = (element) =>
    isFocusable(element) &&
    tabIndexOf(element) >= 0 &&
    (inputType(element) !== 'radio' ||
      (require('./checkable.js').checkedInGroup(element) ?? element) === element);
  /** @param {import('./types.js').TreeNode} element */
  const rank = (element) => (tabIndexOf(element) > 0 ? tabIndexOf(element) : Number.MAX_SAFE_INTEGER);
  const stops = subtreeOf(document, true)
    .filter((node) => node === from || isStop(node))
    .toSorted((a, b) => rank(a) - rank(b));
  if (backwards) stops.reverse();
  const next = stops[from ? stops.indexOf(from) + 1 : 0] ?? null;
  if (next?.tag === 'input' && isTextField(next))
    next.selection = [0, require('./value.js').shownTextOf(next).length];
  moveFocus(next);
}

module.exports = { focusNext };
