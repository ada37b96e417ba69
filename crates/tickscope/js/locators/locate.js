// Finds the element that a scenario's gesture means. A real browser runs this file too, so it reaches the page only
// through `Dom`.

/** @import { Dom, Finding, Gesture } from './types.js' */
const { isCss, locators, tidy } = require('./locators.js');

const FIELDS = 'input, textarea, select, [contenteditable]';
const UNFILLABLE = ['button', 'checkbox', 'file', 'image', 'radio', 'reset', 'submit'];
/** The gestures that go to a field. */
const EDITS = ['type', 'fill', 'press', 'select'];

/**
 * @template Node
 * @param {Dom<Node>} dom
 */
function locator(dom) {
  const { lineageOf, matchesOf, shadowsIn } = locators(dom);

  /** @type {(element: Node) => string} What a user reads there. */
  function textOf(element) {
    const inShadows = shadowsIn(element).flatMap((shadow) => dom.childrenOf(shadow).map(dom.shownTextOf));
    return dom.valueOf(element) ?? [dom.shownTextOf(element), ...inShadows].join('\n').trim();
  }

  /** @type {(element: Node) => Node} Keys go to a label's control, and to the field inside a component. */
  function fieldOf(element) {
    const label = lineageOf(element).find((node) => dom.tagOf(node) === 'label');
    const isField = ['input', 'select', 'textarea'].includes(dom.tagOf(element));
    const shadow = dom.shadowOf(element);
    const inner = shadow ? dom.query(shadow, FIELDS) : null;
    return (!isField && label && dom.controlOf(label)) || (inner?.length === 1 ? inner[0] : element);
  }

  /** @type {(element: Node) => boolean} */
  function isFillable(element) {
    const tag = dom.tagOf(element);
    if (tag === 'input') return !UNFILLABLE.includes(dom.attributeOf(element, 'type')?.toLowerCase() ?? '');
    const states = lineageOf(element).map((it) =>
      dom.tagOf(it) ? dom.attributeOf(it, 'contenteditable') : null,
    );
    return tag === 'textarea' || (states.find((state) => state !== null) ?? 'false') !== 'false';
  }

  /** @type {(element: Node, gesture: Gesture) => Finding<Node>} */
  function examine(element, gesture) {
    const { kind, target } = gesture;
    const obstacle = dom.obstacleTo(element);
    if (obstacle === 'hidden' || (obstacle && kind !== 'expect'))
      return { problem: 'unreachable', why: `the element is ${obstacle}`, element };
    if (kind === 'expect') {
      const [found, wanted] = [tidy(textOf(element)), tidy(gesture.text ?? '')];
      if (gesture.exact ? found === wanted : found.includes(wanted)) return { element };
      return { problem: 'other-text', why: `its text is ${JSON.stringify(found.slice(0, 300))}`, element };
    }
    const isBlocked = (/** @type {Node} */ node) => dom.tagOf(node) !== 'fieldset' && dom.isDisabled(node);
    if ((kind === 'click' || EDITS.includes(kind)) && lineageOf(element).some(isBlocked))
      return { problem: 'disabled', why: 'the element is disabled', element };
    if ((kind === 'type' || kind === 'fill') && dom.isReadOnly(element))
      return { problem: 'read-only', why: 'the element is read-only', element };
    if (kind === 'fill' && !isFillable(element))
      return { problem: 'missing', why: `\`${target}\` is not a field that holds text` };
    if (kind !== 'select') return { element };
    if (dom.tagOf(element) !== 'select')
      return { problem: 'missing', why: `\`${target}\` is not a <select>` };
    const options = (dom.query(element, 'option') ?? []).filter((it) => !dom.isDisabled(it));
    const nameOf = (/** @type {Node} */ option) => tidy(dom.childrenOf(option).map(dom.dataOf).join(''));
    const option =
      options.find((it) => nameOf(it) === tidy(gesture.option ?? '')) ??
      options.find((it) => dom.valueOf(it) === gesture.option);
    if (option) return { element, option };
    return { problem: 'missing', why: `its options are ${JSON.stringify(options.slice(0, 20).map(nameOf))}` };
  }

  /**
   * @param {Gesture} gesture
   * @param {boolean} isStep A step takes the first match that can be used. So does a locator; an input's CSS, the first.
   * @returns {Finding<Node>}
   */
  function find(gesture, isStep) {
    const { kind, target } = gesture;
    if (typeof target !== 'string') return {};
    const matches = matchesOf(target);
    if (!matches) return { problem: 'invalid', why: `\`${target}\` is not a valid selector` };
    /** @type {Finding<Node> | undefined} */
    let best;
    for (const match of isStep || !isCss(target) ? matches : matches.slice(0, 1)) {
      const found = examine(EDITS.includes(kind) ? fieldOf(match) : match, gesture);
      if (!found.problem) return found;
      if (!best || (best.problem === 'unreachable' && found.problem !== 'unreachable')) best = found;
    }
    return best ?? { problem: 'missing', why: `no element matches \`${target}\`` };
  }

  return { find, pageText: () => (dom.query(dom.document, 'body') ?? []).map(textOf).join('') };
}

module.exports = { locator };
