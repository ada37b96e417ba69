// The window's simple properties. It is the only window: nothing opened it, and it is in no frame.

const { singleton } = require('./idl.js');

const [BarProp, bar] = singleton('BarProp', { visible: true });
/** A browser ignores these in a tab that no script opened. */
const ignored = () => {};

let [name, status] = ['', ''];

/** @global locationbar menubar personalbar scrollbars statusbar toolbar screenX screenY screenLeft screenTop */
/** @global blur close focus moveBy moveTo resizeBy resizeTo captureEvents releaseEvents */
/** @liveGlobal closed frameElement length name opener status */
module.exports = {
  get name() {
    return name;
  },
  set name(value) {
    name = `${value}`;
  },
  get status() {
    return status;
  },
  set status(value) {
    status = `${value}`;
  },
  opener: null,
  frameElement: null,
  closed: false,
  length: 0,
  BarProp,
  locationbar: bar,
  menubar: bar,
  personalbar: bar,
  scrollbars: bar,
  statusbar: bar,
  toolbar: bar,
  screenX: 0,
  screenY: 0,
  screenLeft: 0,
  screenTop: 0,
  blur: ignored,
  close: ignored,
  focus: ignored,
  moveBy: ignored,
  moveTo: ignored,
  resizeBy: ignored,
  resizeTo: ignored,
  captureEvents: ignored,
  releaseEvents: ignored,
};
