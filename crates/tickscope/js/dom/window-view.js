// The window's size and scroll position, as its globals give them.

const { EventTarget } = require('../web/event-target.js');
const { singleton } = require('../web/idl.js');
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
const [ScreenOrientation, orientation] = singleton(
  'ScreenOrientation',
  { angle: 0, type: width > height ? 'landscape-primary' : 'portrait-primary' },
  EventTarget,
);
const [Screen, screen] = singleton(
  'Screen',
  {
    width,
    height,
    availWidth: width,
    availHeight: height,
    availLeft: 0,
    availTop: 0,
    colorDepth: 24,
    pixelDepth: 24,
    orientation,
  },
  EventTarget,
);
/** Nothing zooms. UNSUPPORTED: its own `scroll` and `resize` events. */
const [VisualViewport, visualViewport] = singleton(
  'VisualViewport',
  {
    offsetLeft: 0,
    offsetTop: 0,
    scale: 1,
    get width() {
      return view.width;
    },
    get height() {
      return view.height;
    },
    get pageLeft() {
      return position().left;
    },
    get pageTop() {
      return position().top;
    },
  },
  EventTarget,
);

const members = {
  Screen,
  ScreenOrientation,
  VisualViewport,
  visualViewport,
  devicePixelRatio: 1,
  screen,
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

/** @global Screen ScreenOrientation VisualViewport visualViewport devicePixelRatio screen scroll scrollBy scrollTo */
/** @liveGlobal innerHeight innerWidth outerHeight outerWidth pageXOffset pageYOffset scrollX scrollY */
module.exports = members;
