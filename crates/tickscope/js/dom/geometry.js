// Nothing is laid out, so positions are 0, as are the sizes that nothing states. Reading one still brings styles up to date.

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { page } = require('./lifecycle.js');
const { nodeOf, wrap } = require('./node.js');
const { DOMRect } = require('./rect.js');
const { flushStyles } = require('./style-sources.js');
const { ELEMENT, document, lineageOf } = require('./tree.js');
const { isRendered, obstacleTo } = require('./visibility.js');

const scrolling = () => require('./scrolling.js');

/** @type {(element: TreeNode | undefined, side?: 'width' | 'height') => number} */
function measure(element, side) {
  if (page.isEmulated) return 0;
  flushStyles();
  const length = element && side && require('./sizes.js').lengthOf(element, side);
  if (length === undefined)
    loop.notice('there is no layout: positions read as 0, and so do sizes that no style gives in pixels');
  return length ?? 0;
}

/** @param {TreeNode | undefined} element */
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
  /** @param {Record<string, unknown>} [options] */
  checkVisibility(options) {
    const mindsVisibility = options?.visibilityProperty || options?.checkVisibilityCSS;
    return mindsVisibility ? obstacleTo(nodeOf(this)) !== 'hidden' : isRendered(nodeOf(this));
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
  get currentCSSZoom() {
    return 1;
  }
  scrollIntoViewIfNeeded() {
    Geometry.prototype.scrollIntoView.call(this);
  }
  scrollIntoView() {
    const { bringIntoView, isInView } = require('./in-view.js');
    flushStyles();
    if (isRendered(nodeOf(this)) && !isInView(nodeOf(this))) bringIntoView(nodeOf(this));
  }
}

class Offsets {
  get offsetParent() {
    const element = nodeOf(this);
    return element.tag !== 'body' && !page.isEmulated && isRendered(element) ? wrap(document).body : null;
  }
}

/** Whatever the point, it is where the pointer is. */
class HitTesting {
  elementFromPoint() {
    return this.elementsFromPoint()[0] ?? null;
  }
  elementsFromPoint() {
    measure(undefined);
    const { over } = require('./controls.js').pointer;
    return lineageOf(over?.connected ? over : nodeOf(wrap(document).body))
      .filter((node) => node.type === ELEMENT)
      .map(wrap);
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
    Object.defineProperty((name.startsWith('offset') ? Offsets : Geometry).prototype, name, {
      get() {
        return Math.round(measure(nodeOf(this), side));
      },
    });
  }
}

module.exports = { Geometry, HitTesting, Offsets, rectOf };
