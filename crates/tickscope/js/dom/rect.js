// https://drafts.fxtf.org/geometry/#DOMRect

const { defineInterface } = require('../web/idl.js');

/** @type {(rect: any) => number[]} */
let numbersOf;

class DOMRectReadOnly {
  #numbers;

  static {
    numbersOf = (rect) => rect.#numbers;
  }

  constructor(x = 0, y = 0, width = 0, height = 0) {
    this.#numbers = [+x, +y, +width, +height];
  }

  /** @param {Partial<Record<string, number>>} [other] */
  static fromRect({ x, y, width, height } = {}) {
    return new this(x, y, width, height);
  }

  get x() {
    return this.#numbers[0];
  }
  get y() {
    return this.#numbers[1];
  }
  get width() {
    return this.#numbers[2];
  }
  get height() {
    return this.#numbers[3];
  }
  get top() {
    return Math.min(this.y, this.y + this.height);
  }
  get right() {
    return Math.max(this.x, this.x + this.width);
  }
  get bottom() {
    return Math.max(this.y, this.y + this.height);
  }
  get left() {
    return Math.min(this.x, this.x + this.width);
  }

  toJSON() {
    const { x, y, width, height, top, right, bottom, left } = this;
    return { x, y, width, height, top, right, bottom, left };
  }
}
defineInterface(DOMRectReadOnly);

class DOMRect extends DOMRectReadOnly {}
for (const [index, name] of ['x', 'y', 'width', 'height'].entries()) {
  Object.defineProperty(DOMRect.prototype, name, {
    configurable: true,
    get() {
      return numbersOf(this)[index];
    },
    set(value) {
      numbersOf(this)[index] = +value;
    },
  });
}
defineInterface(DOMRect);

module.exports = { DOMRect, DOMRectReadOnly };
