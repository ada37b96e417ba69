// Gets a gesture ready, and makes those for which a browser's protocol has no command.

/** @import { Dom, Gesture } from '../../tickscope/js/locators/types.js' */
const { chordNamed } = require('../../tickscope/js/dom/keys.js');
const { locator } = require('../../tickscope/js/locators/locate.js');

/** @type {(node: any) => any} */
const parentOf = (node) => node.parentNode ?? (node instanceof ShadowRoot ? node.host : null);
/** @type {(node: any, test: (element: Element) => boolean) => boolean} */
const isInside = (node, test) =>
  !!node && ((node instanceof Element && test(node)) || isInside(parentOf(node), test));
/** @type {(element: any) => boolean} */
const isDisplayed = (element) =>
  element.checkVisibility({ visibilityProperty: true }) ||
  (getComputedStyle(element).display === 'contents' &&
    isDisplayed(element.parentElement ?? parentOf(element).host));

/** @type {Dom<any>} */
const dom = {
  document: globalThis.document,
  attributeOf: (node, name) => node.getAttribute?.(name) ?? null,
  query(root, css) {
    try {
      return [...root.querySelectorAll(css)];
    } catch {
      return null;
    }
  },
  childrenOf: (node) => [...node.childNodes],
  parentOf,
  shadowOf: (node) => node.shadowRoot ?? null,
  tagOf: (node) => node.localName ?? '',
  dataOf(node) {
    if (node instanceof Text) return node.data;
    return node.matches?.('input:is([type=button], [type=submit], [type=reset])') ? node.value : undefined;
  },
  shownTextOf(node) {
    if (node instanceof Text) return node.data;
    return node instanceof Element && isDisplayed(node)
      ? (/** @type {any} */ (node).innerText ?? node.textContent)
      : '';
  },
  valueOf(node) {
    if (node instanceof HTMLSelectElement) return node.selectedOptions[0]?.text ?? '';
    return node.matches('input, textarea, option') ? node.value : undefined;
  },
  controlOf: (label) => label.control,
  obstacleTo(element) {
    if (!isDisplayed(element)) return 'hidden';
    if (isInside(element, (it) => it.hasAttribute('inert'))) return 'inert';
    const isBehind = document.querySelector(':modal') && !isInside(element, (it) => it.matches(':modal'));
    return isBehind ? 'behind a modal dialog' : undefined;
  },
  isDisabled: (node) => node instanceof Element && node.matches(':disabled'),
  isReadOnly: (element) => element.readOnly === true,
};
const { find } = locator(dom);

/** @param {Element} element */
function middleOf(element) {
  const range = new Range();
  range.selectNodeContents(element);
  const boxes = [...element.getClientRects(), ...range.getClientRects()];
  const box = boxes.find(({ width, height }) => width && height);
  return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** @param {Animation} it */
const isUnderWay = (it) => it.playState === 'running' && it.effect?.getComputedTiming().endTime !== Infinity;
/** @param {Element} element */
const isAnimated = (element) => element.getAnimations().some(isUnderWay);

let lastPoint = { aim: 'point', x: 0, y: 0 };

/** @param {Element} element */
function pointAt(element) {
  const first = middleOf(element);
  if (!first) return { aim: 'blocked', problem: 'unreachable', why: 'the element has no size' };
  const isInView = first.x > 0 && first.y > 0 && first.x < innerWidth && first.y < innerHeight;
  if (!isInView) element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  const { x, y } = middleOf(element) ?? first;
  const top = /** @type {Document} */ (element.getRootNode()).elementFromPoint(x, y);
  const isOwnLabel = top?.closest('label')?.control === element;
  const isCovered = !!top && !element.contains(top) && !top.contains(element) && !isOwnLabel;
  lastPoint = { aim: 'point', x, y };
  return {
    ...lastPoint,
    coveredBy: isCovered ? top.localName : null,
    isMoving: isInside(element, isAnimated),
  };
}

/** @type {(element: HTMLElement | undefined, name: string) => object} */
function keysFor(element, name) {
  if (element && !element.matches(':focus')) element.focus();
  const keys = chordNamed(name);
  return keys ? { aim: 'keys', keys } : { aim: 'text', text: name };
}

/** Their values can't be typed. */
const PICKERS = ['color', 'date', 'datetime-local', 'month', 'range', 'time', 'week'];

/** @param {Element} element */
function announceChange(element) {
  element.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  element.dispatchEvent(new Event('change', { bubbles: true }));
}

/** @type {(element: any, text: string) => object} */
function fill(element, text) {
  element.focus();
  if (element instanceof HTMLInputElement && PICKERS.includes(element.type)) {
    // A framework may have put its own setter on the element, and would then see no change.
    Reflect.set(HTMLInputElement.prototype, 'value', text, element);
    announceChange(element);
    return { aim: 'done' };
  }
  if (element.select) element.select();
  else getSelection()?.selectAllChildren(element);
  return text ? { aim: 'text', text } : keysFor(element, 'Delete');
}

/**
 * @param {Gesture} gesture
 * @param {boolean} isStep
 * @param {boolean} onlyLooks It only says whether the gesture can be made, and changes nothing but the scrolling.
 * @returns {object} `Aim` of `src/input.rs`.
 */
function aim(gesture, isStep, onlyLooks) {
  if (gesture.count === 2) return lastPoint;
  const { element, option, problem, why } = find(gesture, isStep);
  // A user can try a control that ignores them.
  const isFutile =
    !isStep && (problem === 'read-only' || (problem === 'disabled' && gesture.kind === 'click'));
  if (problem && !isFutile) return { aim: 'blocked', problem, why };
  if (gesture.kind === 'click' || gesture.kind === 'hover') return pointAt(element);
  if (onlyLooks) return { aim: 'done' };
  switch (gesture.kind) {
    case 'type':
    case 'press':
      return keysFor(element, gesture.character ?? gesture.key ?? '');
    case 'select':
      element.focus();
      if (option.selected) break;
      option.selected = true;
      announceChange(element);
      break;
    case 'fill':
      return fill(element, gesture.text ?? '');
    case 'scrollTo':
      element.scrollIntoView({ behavior: 'instant' });
      break;
    case 'resize':
      if (element === document.documentElement) return { aim: 'window' };
      // An animation changes no attribute that the page could observe.
      element.animate({ width: `${gesture.width}px`, height: `${gesture.height}px` }, { fill: 'forwards' });
      break;
    case 'back':
      if (/** @type {any} */ (globalThis).navigation?.canGoBack !== false) history.back();
  }
  return { aim: 'done' };
}

module.exports = { aim, isUnderWay };
