// The ends of ranges, which follow changes to the tree: https://dom.spec.whatwg.org/#concept-live-range

/** @import { Point, TreeNode } from './types.js' */
const { FOLLOWING, positionOf } = require('./node-relations.js');
const { holdsData } = require('./node.js');
const { childrenOf, lineageOf, subtreeOf, watchers } = require('./tree.js');

/** @type {(node: TreeNode) => number} */
const lengthOf = (node) => (holdsData(node) ? node.data.length : childrenOf(node).length);

/** @type {(node: TreeNode) => number} */
function indexOf(node) {
  let index = 0;
  for (let sibling = node.previous; sibling; sibling = sibling.previous) index++;
  return index;
}

/** @type {(ancestor: TreeNode, node: TreeNode) => TreeNode | undefined} */
const childTowards = (ancestor, node) => lineageOf(node).find((it) => it.parent === ancestor);

/** @type {(a: Point, b: Point) => number} -1 if `a` comes first, and 1 if `b` does. They must share a root. */
function compare([a, from], [b, to]) {
  if (a === b) return Math.sign(from - to);
  const [towardsB, towardsA] = [childTowards(a, b), childTowards(b, a)];
  if (towardsB) return from <= indexOf(towardsB) ? -1 : 1;
  if (towardsA) return indexOf(towardsA) < to ? -1 : 1;
  return positionOf(a, b) & FOLLOWING ? -1 : 1;
}

/** @type {(point: Point, to: Point) => void} Each node knows its points, so a change elsewhere costs them nothing. */
function movePoint(point, [node, offset]) {
  point[0].points?.delete(point);
  (node.points ??= new Set()).add(point);
  point[0] = node;
  point[1] = offset;
}

watchers.push({
  children({ parent, added, removed, previous }) {
    const inside = removed.flatMap((child) => subtreeOf(child).flatMap((node) => [...(node.points ?? [])]));
    if (!inside.length && !parent.points?.size) return;
    const index = previous ? indexOf(previous) + 1 : 0;
    for (const point of parent.points ?? []) {
      if (point[1] > index + removed.length) point[1] += added.length - removed.length;
      else point[1] = Math.min(point[1], index);
    }
    for (const point of inside) movePoint(point, [parent, index]);
  },
  data(node, old, start, count) {
    for (const point of node.points ?? []) {
      if (point[1] > start + count) point[1] += node.data.length - old.length;
      else point[1] = Math.min(point[1], start);
    }
  },
  split(node, offset, tail) {
    for (const point of node.points ?? []) if (point[1] > offset) movePoint(point, [tail, point[1] - offset]);
    for (const point of node.parent?.points ?? []) if (point[1] === indexOf(tail)) point[1]++;
  },
  merging(node, next) {
    const offset = node.data.length - next.data.length;
    for (const point of next.points ?? []) movePoint(point, [node, offset + point[1]]);
    for (const point of node.parent?.points ?? [])
      if (point[1] === indexOf(next)) movePoint(point, [node, offset]);
  },
});

module.exports = { childTowards, compare, indexOf, lengthOf, movePoint };
