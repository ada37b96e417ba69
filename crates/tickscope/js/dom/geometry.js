// Nothing is laid out, so every size and position is 0. Reading one still brings styles up to date, as in a browser.

const loop = require('native:loop');
const { defineInterface } = require('../web/idl.js');
const { flushStyles } = require('./style-sources.js');
const { nodeOf, wrap } = require('./node.js');
const { document } = require('./tree.js');
const { isRendered } = require('./visibility.js');

function measure() {
  flushStyles();
  loop.notice('there is no layout: sizes and positions read as 0, and nothing scrolls');
  return 0;
}

class DOMRect {
  constructor(x = 0, y = 0, width = 0, height = 0) {
    const [left, right] = [Math.min(x, x + width), Math.max(x, x + width)];
    const [top, bottom] = [Math.min(y, y + height), Math.max(y, y + height)];
    Object.assign(this, { x, y, width, height, top, right, bottom, left });
  }
  toJSON() {
    return { ...this };
  }
}
defineInterface(DOMRect);

class Geometry {
  getBoundingClientRect() {
    return new DOMRect(measure());
  }
  getClientRects() {
    measure();
    return isRendered(nodeOf(this)) ? [new DOMRect()] : [];
  }
  checkVisibility() {
    return isRendered(nodeOf(this));
  }
  get offsetParent() {
    const element = nodeOf(this);
    return element.tag !== 'body' && isRendered(element) ? wrap(document).body : null;
  }
}

for (const side of ['Width', 'Height', 'Top', 'Left']) {
  for (const box of ['client', 'offset', 'scroll']) {
    // An element whose content fits has scrolled by 0 in a browser too, so that needs no notice.
    const isScrollPosition = box === 'scroll' && (side === 'Top' || side === 'Left');
    Object.defineProperty(Geometry.prototype, box + side, { get: isScrollPosition ? () => 0 : measure });
  }
}
for (const name of ['scroll', 'scrollTo', 'scrollBy', 'scrollIntoView']) {
  Object.defineProperty(Geometry.prototype, name, { value: () => void measure() });
}

module.exports = { Geometry, DOMRect };
