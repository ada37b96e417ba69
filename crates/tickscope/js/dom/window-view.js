// The window's size and scroll position, as its globals give them.

const { document } = require('./tree.js');
const { view } = require('./view.js');

const position = () => require('./scrolling.js').positionOf(document);
/** @type {(isRelative: boolean) => (...args: unknown[]) => void} */
const scrolling =
  (isRelative) =>
  (...args) =>
    require('./scrolling.js').scrollForProgram(document, args, isRelative);

/** @type {Record<string, () => number>} */
const READINGS = {
  innerWidth: () => view.width,
  innerHeight: () => view.height,
  outerWidth: () => view.width,
  outerHeight: () => view.height,
  scrollX: () => position().left,
  scrollY: () => position().top,
  pageXOffset: () => position().left,
  pageYOffset: () => position().top,
};

const { width, height } = view;
const members = {
  devicePixelRatio: 1,
  screen: { width, height, availWidth: width, availHeight: height, colorDepth: 24, pixelDepth: 24 },
  scroll: scrolling(false),
  scrollTo: scrolling(false),
  scrollBy: scrolling(true),
};

for (const [name, get] of Object.entries(READINGS)) {
  // https://webidl.spec.whatwg.org/#Replaceable
  const set = (/** @type {unknown} */ value) =>
    void Object.defineProperty(members, name, { value, writable: true });
  Object.defineProperty(members, name, { configurable: true, get, set });
}

module.exports = members;
