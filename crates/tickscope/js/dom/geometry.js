// Nothing is laid out, so positions are 0, as are the sizes that nothing states. Reading one still brings styles up to date.

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { nodeOf, wrap } = require('./node.js');
const { DOMRect } = require('./rect.js');
const { flushStyles } = require('./style-sources.js');
const { document } = require('./tree.js');
const { isRendered } = require('./visibility.js');

const scrolling = () => require('./scrolling.js');

/** @type {(element: TreeNode, side?: 'width' | 'height') => number} */
function measure(element, side) {
  flushStyles();
  const length = side && require('./sizes.js').lengthOf(element, side);
  if (length === undefined)
    loop.notice('there is no layout: positions read as 0, and so do sizes that no style gives in pixels');
  return length ?? 0;
}

/** @param {TreeNode} element */
const rectOf = (element) =>
  new DOMRect(measure(element), 0, measure(element, 'width'), measure(element, 'height'));

class Geometry {
  getBoundingClientRect() {
    return rectOf(nodeOf(this));
  }
  getClientRects() {
    const rect = rectOf(nodeOf(this));
    return isRendered(nodeOf(this)) ? [rect] : [];
  }
  checkVisibility() {
    return isRendered(nodeOf(this));
  }
  get offsetParent() {
    const element = nodeOf(this);
    return element.tag !== 'body' && isRendered(element) ? wrap(document).body : null;
  }

  get scrollLeft() {
    return scrolling().positionOf(nodeOf(this)).left;
  }
  set scrollLeft(left) {
    scrolling().scrollForProgram(nodeOf(this), [{ left }], false);
  }
  get scrollTop() {
    return scrolling().positionOf(nodeOf(this)).top;
  }
  set scrollTop(top) {
    scrolling().scrollForProgram(nodeOf(this), [{ top }], false);
  }
  /** @param {unknown[]} args */
  scroll(...args) {
    scrolling().scrollForProgram(nodeOf(this), args, false);
  }
  /** @param {unknown[]} args */
  scrollTo(...args) {
    scrolling().scrollForProgram(nodeOf(this), args, false);
  }
  /** @param {unknown[]} args */
  scrollBy(...args) {
    scrolling().scrollForProgram(nodeOf(this), args, true);
  }
  scrollIntoView() {
    const { bringIntoView, isInView } = require('./in-view.js');
    flushStyles();
    if (isRendered(nodeOf(this)) && !isInView(nodeOf(this))) bringIntoView(nodeOf(this));
  }
}

/** @type {[names: string, side?: 'width' | 'height'][]} */
const MEASURES = [
  ['clientWidth offsetWidth scrollWidth', 'width'],
  ['clientHeight offsetHeight scrollHeight', 'height'],
  ['clientTop clientLeft offsetTop offsetLeft'],
];
for (const [names, side] of MEASURES) {
  for (const name of names.split(' ')) {
    Object.defineProperty(Geometry.prototype, name, {
      get() {
        return Math.round(measure(nodeOf(this), side));
      },
    });
  }
}

module.exports = { Geometry };
