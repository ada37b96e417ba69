// An event's way through the tree, and what shadow trees hide on it: https://dom.spec.whatwg.org/#concept-event-dispatch

/** @import { TreeNode } from './types.js' */
/** @import { Route, Stop } from '../web/route.js' */
const { stateOf } = require('../web/event.js');
const { isNode, nodeOf, wrap } = require('./node.js');
const { eventParentOf } = require('./slots.js');
const { document, lineageOf, rootOf } = require('./tree.js');

const ACTIVATABLE = new Set(['a', 'area', 'button', 'input', 'label', 'summary']);

/** @type {(node: TreeNode, observer: TreeNode) => TreeNode} https://dom.spec.whatwg.org/#retarget */
function retarget(node, observer) {
  for (let root = rootOf(node); root.host && !lineageOf(observer, true).includes(root); root = rootOf(node)) {
    node = root.host;
  }
  return node;
}

/** @type {Route['isVisible']} */
function isVisible(observer, object) {
  if (!isNode(object)) return true;
  const around = isNode(observer) ? lineageOf(nodeOf(observer), true) : [];
  return lineageOf(nodeOf(object), true).every((node) => node.mode !== 'closed' || around.includes(node));
}

/** @type {(start: TreeNode, event: any) => Route} */
function routeFrom(start, event) {
  const { type, bubbles, composed, relatedTarget } = stateOf(event);
  const related = isNode(relatedTarget) ? nodeOf(relatedTarget) : undefined;
  const startRoot = rootOf(start);
  /** @type {Stop[]} */
  const stops = [];
  let activation;
  let root = startRoot;
  let target = start;
  for (let /** @type {TreeNode | undefined} */ node = start, next; node; node = next) {
    /** @type {TreeNode | undefined} */
    const relatedHere = related && retarget(related, node);
    // A move between two nodes of a shadow tree is no event outside it.
    if (relatedHere === target && node === target && related !== start) break;
    const seen = relatedHere ? wrap(relatedHere) : relatedTarget;
    const stop = { object: wrap(node), target: wrap(target), relatedTarget: seen, inShadowTree: !!root.host };
    stops.push(stop);
    if (node === document && type !== 'load') stops.push({ ...stop, object: globalThis });
    if (type === 'click' && (bubbles || node === target) && ACTIVATABLE.has(node.tag)) {
      activation ??= require('./activation.js').activationOf(node, event);
    }
    next = node === startRoot && !composed ? undefined : eventParentOf(node);
    if (!next || next === node.parent) continue;
    root = rootOf(next);
    target = retarget(target, next);
  }
  return { stops, activation, isVisible };
}

module.exports = { routeFrom };
