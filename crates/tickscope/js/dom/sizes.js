// An element's size, as far as it is known without layout.

/** @import { TreeNode } from './types.js' */
const { cascadedValue } = require('./cascade.js');
const { document } = require('./tree.js');
const { view } = require('./view.js');
const { isRendered } = require('./visibility.js');

/** @type {(element: TreeNode, side: 'width' | 'height') => number | undefined} From the scenario, or from a style in pixels. */
function lengthOf(element, side) {
  if (!isRendered(element)) return 0;
  if (element.parent === document) return view[side];
  const pixels = /^([\d.]+)px$/.exec(cascadedValue(element, side) ?? '')?.[1];
  const stated = element.size?.[side] ?? (pixels === undefined ? undefined : +pixels);
  return stated ?? (element.tag === 'body' && side === 'width' ? bodyWidth(element) : undefined);
}

/** @type {(body: TreeNode) => number} It fills the window, but for its margins. */
function bodyWidth(body) {
  const margins = ['margin-left', 'margin-right'].map(
    (side) => parseFloat(cascadedValue(body, side) ?? '8') || 0,
  );
  return view.width - margins[0] - margins[1];
}

module.exports = { lengthOf };
