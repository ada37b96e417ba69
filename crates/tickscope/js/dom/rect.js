const { defineInterface } = require('../web/idl.js');

/** https://drafts.fxtf.org/geometry/#DOMRect */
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

module.exports = { DOMRect };
